/* A pool that is cut to fit its blocks is not sure to hold them, if anything else takes from it. */
#include <stdlib.h>
#include <string.h>
#include <unheap.h>

#define APART __attribute__((noinline))

static volatile long sink;

APART static void fill(char *block, int byte) { sink += *(char *)memset(block, byte, 64); }

APART static void release(char *block, size_t size)
{
    sink += block[size];
    free(block);
}

APART static void resize(char *block, size_t size) { release(realloc(block, size), size); }
APART static void resize_past_slot(char *block, size_t size) { release(realloc(block, 2049), size); }

APART static void release_with_own(char *block, size_t size)
{
    char *own = calloc(size, 2);
    release(size & 1 ? own : block, size);
    release(size & 1 ? block : own, size);
}

APART static void pass_on(char *block, size_t size)
{
    resize(block, size);
    sink++;
}

#define NEW(name, request) char *name = request; if (!name) abort(); fill(name, size)
#define BEFORE(use) NEW(first, malloc(64)); use(first, size)
#define AFTER release(last, 0); sink++

void with_free(size_t size)
{
    BEFORE(release);
    NEW(last, UNHEAP_MUST_REMOVE(malloc(2000)));
    AFTER;
}

void before_resize(size_t size)
{
    NEW(last, UNHEAP_MUST_REMOVE(malloc(2000)));
    BEFORE(resize);
    AFTER;
}

void after_resize_in_last_turn(size_t size)
{
    while (sink) {
        char *block = UNHEAP_MUST_REMOVE(malloc(2000)); /* { dg-error {} } */
        NEW(last, block);
        resize(last, size);
    }
}

void with_resize(size_t size)
{
    BEFORE(resize);
    char *block = UNHEAP_MUST_REMOVE(malloc(2000)); /* { dg-error {} } */
    NEW(last, block);
    AFTER;
}

void with_resize_past_slot(size_t size)
{
    BEFORE(resize_past_slot);
    char *block = UNHEAP_MUST_REMOVE(malloc(2000)); /* { dg-error {} } */
    NEW(last, block);
    AFTER;
}

void with_release_with_own(size_t size)
{
    BEFORE(release_with_own);
    char *block = UNHEAP_MUST_REMOVE(malloc(2000)); /* { dg-error {} } */
    NEW(last, block);
    AFTER;
}

void with_pass_on(size_t size)
{
    BEFORE(pass_on);
    char *block = UNHEAP_MUST_REMOVE(malloc(2000)); /* { dg-error {} } */
    NEW(last, block);
    AFTER;
}

/* { dg-final { scan-messages-times error: 5 } } */
