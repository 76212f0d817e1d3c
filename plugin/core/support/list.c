#include "list.h"

#include <stdio.h>
#include <stdlib.h>

static void *checked(void *block)
{
    if (!block) {
        fputs("unheap: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return block;
}

void *list_grow(void *elements, uint32_t *room, size_t element_size)
{
    *room = *room ? 2 * *room : 2;
    return checked(realloc(elements, *room * element_size));
}

void list_free(void *elements)
{
    free(elements);
}

void *zeroed(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

static int by_number(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void index_list_sort(index_list *list)
{
    uint32_t kept = 0;
    if (list->count)
        qsort(list->at, list->count, sizeof *list->at, by_number);
    EACH (index, *list)
        if (!kept || list->at[kept - 1] != *index)
            list->at[kept++] = *index;
    list->count = kept;
}

bool index_list_has(const index_list *list, uint32_t index)
{
    EACH (member, *list)
        if (*member == index)
            return true;
    return false;
}
