/* A string builder that starts empty and doubles with realloc. */
#include "scenario.h"
typedef struct {
    char *data;
    size_t length, capacity;
    char *small;
} buffer;
static NOINLINE void grow(buffer *b, size_t needed)
{
    while (b->capacity < needed)
        b->capacity = b->capacity ? 2 * b->capacity : 8;
#ifdef BY_HAND
    if (b->data == b->small) {
        if (!(b->data = malloc(b->capacity)))
            out_of_memory();
        memcpy(b->data, b->small, b->length);
        return;
    }
#endif
    if (!(b->data = realloc(b->data, b->capacity)))
        out_of_memory();
}
static void append(buffer *b, const char *text)
{
    size_t size = strlen(text);
    if (b->length + size > b->capacity)
        grow(b, b->length + size);
    memcpy(b->data + b->length, text, size);
    b->length += size;
}
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    char small[128];
    buffer b = {small, 0, sizeof small, small};
#else
    buffer b = {0};
#endif
    for (int i = 0; i < 5; i++)
        append(&b, words[(seed >> 3 * i) & 7]);
    uint64_t result = b.length * 256 + b.data[b.length / 2];
#ifdef BY_HAND
    if (b.data != small)
#endif
        free(b.data);
    return result;
}
