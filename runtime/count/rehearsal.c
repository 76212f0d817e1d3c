/* SPDX-License-Identifier: 0BSD */
#include "rehearsal.h"

#include "outside.h"

#include <errno.h>
#include <stdalign.h>
#include <string.h>

/* Longer than any text that fits a pool of the default stack budget. */
enum { REMEMBERED_LENGTHS = 1 << 15 };

/* The program may have an asprintf of its own. */
int glibc_asprintf(char **text, const char *format, ...) __asm__("__asprintf");

struct header {
    alignas(max_align_t) size_t size;
};

static FAST_THREAD_LOCAL unsigned allocations;

void unheap_rehearse_free(void *block)
{
    if (!block)
        return;
    struct header *header = (struct header *)block - 1;
    unheap_unmap(header, sizeof *header + header->size);
}

void *unheap_rehearse_realloc(void *block, size_t size)
{
    struct header *header = unheap_map(sizeof *header + size);
    if (!header)
        return NULL;
    allocations++;
    header->size = size;
    if (block) {
        size_t held = ((struct header *)block - 1)->size;
        memcpy(header + 1, block, held < size ? held : size);
        unheap_rehearse_free(block);
    }
    return header + 1;
}

static unsigned rehearse(size_t length)
{
    int saved = errno;
    char *text = NULL;
    allocations = 0;
    unheap_request = REQUEST_REHEARSED;
    bool succeeded = glibc_asprintf(&text, "%*s", (int)length, "") >= 0;
    unheap_request = REQUEST_NONE;
    if (succeeded)
        unheap_rehearse_free(text);
    errno = saved;
    return succeeded ? allocations : 0;
}

unsigned unheap_rehearse_text(size_t length)
{
    static atomic_uchar remembered[REMEMBERED_LENGTHS];
    if (length >= REMEMBERED_LENGTHS)
        return rehearse(length);
    if (!remembered[length])
        remembered[length] = (unsigned char)rehearse(length);
    return remembered[length];
}
