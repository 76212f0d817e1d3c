/* SPDX-License-Identifier: 0BSD */
/* Seeing what uncounted code allocates, and its frees of counted blocks. Only the shared library can. */
#ifndef UNHEAP_UNCOUNTED_H
#define UNHEAP_UNCOUNTED_H

#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(hidden)

/* Whether this library's free is the one that the process calls. If so, counted code then bypasses it.
   Also settles unheap_sees_outside. */
bool unheap_interpose(void);

/* Calls REALLOCATE. A counted block stays live under its site, and no allocation is counted. */
void *unheap_follow_realloc(void *(*reallocate)(void *, size_t), void *block, size_t size);

/* Watches the objects that are loaded now. Only for constructors, during which no other thread loads any.
   Absent from the static library. */
__attribute__((weak)) void unheap_watch_uncounted_code(void);

#pragma GCC visibility pop

#endif
