/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The shared library that every random program links: an allocator that checks its callers, and a few
   functions that the compiler cannot see into. With SANITIZED, it leaves allocation to the sanitizer. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEAD_STACK_BYTES = 48 * 1024, DEAD = 0xa5 };

static unsigned long allocations;
static long live_blocks;

#ifndef SANITIZED

enum { LIVE = 0x11fe11fe, GUARD_BYTES = 16, GUARD = 0xfd, FRESH = 0xcd, FREED = 0xdd };

/* Sits just below each block. */
struct header {
    void *base;
    uint32_t size;
    uint32_t state;
};

void *libc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void libc_free(void *block) __asm__("__libc_free");

static _Noreturn void fail(const char *fault)
{
    (void)fprintf(stderr, "checker: %s\n", fault);
    _Exit(EXIT_FAILURE);
}

static struct header *checked_header(void *block)
{
    /* Only the stack lies above this frame. */
    if ((uintptr_t)block > (uintptr_t)__builtin_frame_address(0))
        fail("a stack address reached free or realloc");
    struct header *header = (struct header *)block - 1;
    if (header->state != LIVE)
        fail("free or realloc of something that is not a live block");
    for (size_t i = 0; i < GUARD_BYTES; i++)
        if (((unsigned char *)block)[header->size + i] != GUARD)
            fail("a write past the end of a block");
    return header;
}

void *aligned_alloc(size_t alignment, size_t size)
{
    if (size > UINT32_MAX)
        fail("an absurd size");
    size_t offset = alignment > sizeof(struct header) ? alignment : sizeof(struct header);
    unsigned char *base = libc_memalign(offset, offset + size + GUARD_BYTES);
    if (!base)
        fail("out of memory");
    unsigned char *block = base + offset;
    ((struct header *)block)[-1] = (struct header){base, (uint32_t)size, LIVE};
    memset(block, FRESH, size);
    memset(block + size, GUARD, GUARD_BYTES);
    allocations++;
    live_blocks++;
    return block;
}

void *malloc(size_t size)
{
    return aligned_alloc(1, size);
}

void *calloc(size_t count, size_t size)
{
    return memset(malloc(count * size), 0, count * size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = aligned_alloc(alignment, size);
    return 0;
}

void free(void *block)
{
    if (!block)
        return;
    struct header *header = checked_header(block);
    header->state = 0;
    memset(block, FREED, header->size);
    live_blocks--;
    libc_free(header->base);
}

/* Always moves, so that a stale pointer shows. */
void *realloc(void *block, size_t size)
{
    void *moved = malloc(size);
    if (block) {
        size_t old_size = checked_header(block)->size;
        memcpy(moved, block, old_size < size ? old_size : size);
        free(block);
    }
    return moved;
}

#endif

unsigned long checker_start(void)
{
    allocations = 0;
    live_blocks = 0;
    return 1;
}

void checker_finish(unsigned long checksum)
{
    printf("checksum %lx leaked %ld allocations %lu\n", checksum, live_blocks, allocations);
}

/* Ruins any slot whose frame has returned. */
void checker_scribble(void)
{
    unsigned char dead[DEAD_STACK_BYTES];
    memset(dead, DEAD, sizeof dead);
}

void *checker_launder(void *pointer)
{
    return pointer;
}

void checker_free(void *block)
{
    free(block);
}

unsigned long checker_hash(const void *block, size_t size)
{
    unsigned long hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = hash * 31 + ((const unsigned char *)block)[i];
    return hash;
}
