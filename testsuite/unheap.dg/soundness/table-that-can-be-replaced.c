/* The executable may define its own table of this name. */
/* { dg-additional-options -fPIC } */
#include <stdlib.h>
#include <string.h>

static int total;

static void first(char *text) { total += text[0]; }
static void second(char *text) { total += text[1]; }

void (*const exported[2])(char *) = {first, second};
__attribute__((visibility("hidden"))) void (*const hidden[2])(char *) = {first, second};

#define USE(table)                           \
    int use_##table(int index, char *name)   \
    {                                        \
        char *text = strdup(name);           \
        table[index](text);                  \
        free(text);                          \
        return total;                        \
    }

USE(exported) /* { dg-refused {GlobalEscape} } */
USE(hidden)   /* { dg-rewritten {stack} } */
