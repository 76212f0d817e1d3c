/* In a variable, GCC takes a struct's last array to end where it is declared to, and folds strcmp by that. */
#include "../rewrite/support/probe.h"

struct word {
    int length;
    char name[1];
};

struct atom {
    int length;
    union {
        char name[2];
        short number;
    } as;
};

struct symbol {
    long length;
    char name[1]; /* Runs into the padding. */
};

#define COMPARE(type, member, more)                                      \
    static struct type *type##_new(const char *text, size_t length)      \
    {                                                                    \
        if (length > 7)                                                  \
            return NULL;                                                 \
        struct type *made = malloc(sizeof *made + more);                 \
        if (!made)                                                       \
            return NULL;                                                 \
        made->length = length;                                           \
        memcpy(made->member, text, length);                              \
        made->member[length] = 0;                                        \
        return made;                                                     \
    }                                                                    \
    CASE int is_##type##_hello(const char *text)                         \
    {                                                                    \
        struct type *made = type##_new(text, strlen(text));              \
        if (!made)                                                       \
            return -1;                                                   \
        int is_hello = strcmp(made->member, "hello") == 0;               \
        free(made);                                                      \
        return is_hello;                                                 \
    }

COMPARE(symbol, name, 0)   /* { dg-rewritten {moved to the stack} } */
COMPARE(word, name, 40)    /* { dg-rewritten {moved to the stack} } */
COMPARE(atom, as.name, 40) /* { dg-rewritten {moved to the stack} } */

int main(void)
{
    CHECK(is_word_hello("hello") == 1 && is_word_hello("help") == 0);
    CHECK(is_symbol_hello("hello") == 1 && is_symbol_hello("help") == 0);
    CHECK(is_atom_hello("hello") == 1 && is_atom_hello("help") == 0);
}
