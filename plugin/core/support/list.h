/* Growable arrays. A zeroed list is empty. */
#ifndef UNHEAP_LIST_H
#define UNHEAP_LIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *at;                                                                                            \
        uint32_t count, room;                                                                                \
    }

/* Moves the elements, so the new one must not be read through a pointer into the list. */
#define PUSH(list, ...)                                                                                      \
    do {                                                                                                     \
        if ((list).count == (list).room)                                                                     \
            (list).at = (__typeof__((list).at))list_grow((list).at, &(list).room, sizeof(*(list).at));       \
        (list).at[(list).count] = (__VA_ARGS__);                                                             \
        (list).count++;                                                                                      \
    } while (0)

#define POP(list) ((list).at[--(list).count])
#define LAST(list) ((list).at[(list).count - 1])

/* ITEM is declared here, so it cannot be in parentheses. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH(item, list)                                                                                     \
    for (__typeof__((list).at + 0) item = (list).at; item && item != (list).at + (list).count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

#define CLEAR(list) (list_free((list).at), (list).at = NULL, (list).count = (list).room = 0)

typedef LIST(uint32_t) index_list;
typedef LIST(char) byte_list;

/* Also drops repeats. */
void index_list_sort(index_list *list);

/* Takes linear time. */
bool index_list_has(const index_list *list, uint32_t index);

void *list_grow(void *elements, uint32_t *room, size_t element_size);
void list_free(void *elements);

/* Like calloc, but never NULL. */
void *zeroed(size_t count, size_t size) __attribute__((returns_nonnull));

static inline uint64_t hash_scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15U + 1;
    bits = (bits ^ (bits >> 29)) * 0xd6e8feb86659fd93U;
    return bits ^ (bits >> 32);
}

/* HASH is scrambled first, so that two small numbers cannot cancel. Profiles depend on the results. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    return hash_scramble(hash_scramble(hash) + value);
}

static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = hash_mix(hash, (unsigned char)*text);
    return hash;
}

static inline int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

#endif
