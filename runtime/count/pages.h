/* SPDX-License-Identifier: 0BSD */
/* The runtime's own memory. It comes straight from the kernel, past the program's own malloc or mmap.
   Nothing in the runtime takes a lock: it has to work inside malloc, and in the child of a fork. */
#ifndef UNHEAP_PAGES_H
#define UNHEAP_PAGES_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(hidden)

#define FAST_THREAD_LOCAL __attribute__((tls_model("initial-exec"))) _Thread_local

/* Set once memory has run out, and with it some count. */
extern atomic_bool unheap_incomplete;

/* All of these give zeroed memory or NULL, and leave errno alone. */
void *unheap_map(size_t size);
void unheap_unmap(void *pages, size_t size);
void unheap_wipe(void *pages, size_t size);

/* Small objects that last as long as the process. */
void *unheap_keep(size_t size);
const char *unheap_keep_text(const char *text);

#pragma GCC visibility pop

#endif
