/* SPDX-License-Identifier: 0BSD */
/* How often the C library's asprintf allocates depends on its version and on the text's length. To learn what
   a served request has saved, the real one is run on memory that the allocator never sees. */
#ifndef UNHEAP_REHEARSAL_H
#define UNHEAP_REHEARSAL_H

#include <stddef.h>

#pragma GCC visibility push(hidden)

/* Returns the allocations, or 0 if memory has run out. Only while unheap_sees_outside; absent from the static
   library. */
__attribute__((weak)) unsigned unheap_rehearse_text(size_t length);

/* The allocator during a rehearsal. New bytes are zero. */
void *unheap_rehearse_realloc(void *block, size_t size);
void unheap_rehearse_free(void *block);

#pragma GCC visibility pop

#endif
