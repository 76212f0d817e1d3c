/* A library with a heap of its own. It aborts if it is given a block that is not from there. */
#include <stddef.h>

struct store;
extern struct store *default_store;
extern long store_requests, store_live, store_refusals;

void *store_new(size_t size); /* Ends the process with status 3 when it refuses. */
void *store_take(struct store *store, int size);
void *store_zeroed(size_t count, size_t size);
void *store_resize(size_t size, void *block);
char *store_text(const char *text);
char *store_prefix(const char *text, size_t most);
void *store_copy(const void *bytes, size_t size);
char *store_format(const char *format, ...);
void store_drop(int reason, void *block);
long store_sum(const char *text);
void store_remember(void *block);
void *store_rows(unsigned char count, unsigned char size);
void **store_previous(void **element);
void **store_value(void **key, void **pairs, size_t size, int (*compare)(const void *, const void *));
