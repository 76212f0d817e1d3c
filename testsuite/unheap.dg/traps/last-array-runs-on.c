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

#define COMPARE(type, member)                                            \
    static struct type *type##_new(const char *text, size_t length)      \
    {                                                                    \
        if (length > 40)                                                 \
            return NULL;                                                 \
        struct type *made = malloc(sizeof *made + 40);                   \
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

COMPARE(word, name)    /* { dg-rewritten {moved to the stack} } */
COMPARE(atom, as.name) /* { dg-rewritten {moved to the stack} } */

int main(void)
{
    CHECK(is_word_hello("hello") == 1 && is_word_hello("help") == 0);
    CHECK(is_atom_hello("hello") == 1 && is_atom_hello("help") == 0);
}
