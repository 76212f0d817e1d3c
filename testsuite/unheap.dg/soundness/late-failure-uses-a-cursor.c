/* Two blocks wait. The first has moved when the second fails, whose NULL branch writes the first through a cursor. */
/* { dg-do run } */
/* { dg-additional-options "-Wl,--wrap=malloc" } */
/* { dg-plain-sources support/refusing-malloc.c } */
#include <stdlib.h>
#include <string.h>

struct node {
    char *name;
    long last, unused;
} *volatile kept;

static __attribute__((noipa)) int work(const char *text, int cut, int is_named, int keeps)
{
    char *name = malloc(16); /* { dg-rewritten {only where it escapes} } */
    if (!name)
        abort();
    memcpy(name, text, 16);
    char *end = name + cut;
    int last = *end;
    struct node *node = malloc(sizeof *node); /* { dg-rewritten {only where it escapes} } */
    if (!node) {
        *end = 0;
        exit(strlen(name) != (size_t)cut);
    }
    node->name = NULL;
    node->last = last;
    if (is_named) {
        node->name = name;
        if (keeps) {
            kept = node;
            return 0;
        }
    }
    int result = node->last + (node->name != NULL);
    free(node);
    free(name);
    return result;
}

int main(void)
{
    work("abcdefghijklmno", 3, 1, 1);
    return 2;
}
