#define _GNU_SOURCE
#include "store.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct store *default_store;
long store_requests, store_live, store_refusals;
static _Alignas(16) char heap[1 << 24];
static size_t used;

static void *take(size_t size)
{
    store_requests++;
    if (!size || size > sizeof heap / 4 || (store_refusals && store_refusals--))
        return NULL;
    char *block = heap + used + 16;
    used += 16 + (size + 15) / 16 * 16;
    assert(used < sizeof heap);
    memcpy(block - 16, &size, sizeof size);
    store_live++;
    return memset(block, 0x5a, size);
}

static size_t size_of(const char *block)
{
    size_t size;
    assert(block > heap && block < heap + used);
    memcpy(&size, block - 16, sizeof size);
    assert(size);
    return size;
}

void store_drop(int reason, void *block)
{
    assert(reason == 7);
    if (block) {
        memset((char *)block - 16, 0, 16 + size_of(block));
        store_live--;
    }
}

void *store_new(size_t size)
{
    void *block = take(size);
    if (!block && size)
        exit(3);
    return block;
}

void *store_take(struct store *store, int size)
{
    assert(store == default_store);
    return take((size_t)size);
}

void *store_zeroed(size_t count, size_t size)
{
    void *block = take(__builtin_mul_overflow(count, size, &size) ? 0 : size);
    return block ? memset(block, 0, size) : NULL;
}

void *store_resize(size_t size, void *block)
{
    void *moved = take(size);
    if (moved && block)
        memcpy(moved, block, size < size_of(block) ? size : size_of(block));
    if (moved || !size)
        store_drop(7, block);
    return moved;
}

void *store_copy(const void *bytes, size_t size)
{
    void *block = take(bytes ? size : 0);
    return block ? memcpy(block, bytes, size) : NULL;
}

char *store_prefix(const char *text, size_t most)
{
    size_t length = text ? strnlen(text, most) : 0;
    char *block = take(text ? length + 1 : 0);
    if (block)
        *(char *)mempcpy(block, text, length) = '\0';
    return block;
}

char *store_text(const char *text)
{
    return store_prefix(text, (size_t)-1 / 2);
}

char *store_format(const char *format, ...)
{
    static char text[1 << 16];
    va_list rest;
    va_start(rest, format);
    vsnprintf(text, sizeof text, format, rest);
    va_end(rest);
    return store_text(text);
}

long store_sum(const char *text)
{
    return (long)strlen(text);
}

void store_remember(void *block)
{
    store_drop(7, block);
}

void *store_rows(unsigned char count, unsigned char size)
{
    return store_new((size_t)count * size);
}

void **store_previous(void **element)
{
    return element - 1;
}

void **store_value(void **key, void **pairs, size_t size, int (*compare)(const void *, const void *))
{
    while (compare(key, pairs))
        pairs += size / sizeof *pairs;
    return pairs + 1;
}
