#ifndef UTIL_H
#define UTIL_H
#include <stddef.h>
void *xmalloc(size_t size);
void *xcalloc(size_t count, size_t size);
void *xrealloc(void *block, size_t size);
char *xstrdup(const char *text);
char *url_decode(const char *text, size_t size);

struct string_builder {
    char *data;
    size_t length, capacity;
};

void builder_append(struct string_builder *builder, const char *text, size_t size);
void builder_puts(struct string_builder *builder, const char *text);
void builder_printf(struct string_builder *builder, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void builder_release(struct string_builder *builder);

struct shared_text {
    int references;
    size_t length;
    char data[];
};
struct shared_text *shared_text_new(const char *text, size_t size);
struct shared_text *shared_text_ref(struct shared_text *shared);
void shared_text_unref(struct shared_text *shared);
#endif
