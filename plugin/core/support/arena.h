/* Memory for small things that many others point to, such as names and reasons. It is released in bulk. */
#ifndef UNHEAP_ARENA_H
#define UNHEAP_ARENA_H

#include <stddef.h>

void *arena_copy(const void *bytes, size_t size);
const char *arena_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
void arena_release(void);

/* For scratch: all that is made after a mark can be released early. */
size_t arena_mark(void);
void arena_release_since(size_t mark);

#endif
