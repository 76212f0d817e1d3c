/* Memory for small things that many others point to, such as names and reasons. It is all released at once.
 */
#ifndef UNHEAP_ARENA_H
#define UNHEAP_ARENA_H

#include <stddef.h>

void *arena_copy(const void *bytes, size_t size);
const char *arena_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
void arena_release(void);

#endif
