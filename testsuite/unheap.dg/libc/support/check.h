#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CASE __attribute__((noinline)) static void

/* Not assert, which NDEBUG would empty. */
#define CHECK(condition)                                                                                     \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            fprintf(stderr, "line %d: %s\n", __LINE__, #condition);                                          \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)

#define SAME(left, right) (strcmp(left, right) == 0)

/* Each use is one site. */
#define NEW(type, count) ((type *)calloc(count, sizeof(type)))
#define TEXT(text) strcpy(NEW(char, 256), text)
