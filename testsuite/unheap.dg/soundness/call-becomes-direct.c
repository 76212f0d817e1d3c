/* GCC's inlining turns these calls through pointers into direct ones, after the call graph was read. */
/* { dg-do run } */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *copy_with(const char *text, void *(*allocate)(size_t))
{
    if (!allocate)
        allocate = malloc;
    size_t length = strlen(text);
    char *result = allocate(length + 1);
    if (!result) {
        fprintf(stderr, "no memory for %zu bytes\n", length);
        exit(1);
    }
    for (size_t i = 0; i <= length; i++)
        result[i] = text[i] == ' ' ? '_' : text[i];
    return result;
}

__attribute__((noinline)) char *copy(const char *text)
{
    return copy_with(text, NULL);
}

struct node {
    struct node *next, *extra;
    int value;
};

int notified;

void count_one(void)
{
    notified++;
}

void on_free(void) __attribute__((alias("count_one")));

static void release(struct node *node, void (*notify)(void))
{
    if (!notify)
        notify = on_free;
    while (node) {
        struct node *next = node->next;
        notify();
        if (node->extra) {
            notify();
            free(node->extra);
            notify();
            notify();
        }
        free(node);
        node = next;
    }
}

__attribute__((noinline)) void destroy(struct node *node)
{
    release(node, NULL);
}

/* The destructor has an effect, so it may not be skipped. */
__attribute__((noinline)) int sum_list(int count)
{
    struct node *head = NULL;
    for (int i = 0; i < count; i++) {
        struct node *node = malloc(sizeof *node); /* { dg-rewritten {stack region} } */
        if (!node)
            abort();
        *node = (struct node){head, NULL, i};
        head = node;
    }
    int sum = 0;
    for (struct node *node = head; node; node = node->next)
        sum += node->value;
    destroy(head);
    return sum;
}

int main(int argc, char **argv)
{
    char *text = malloc(argc + 8);
    strcpy(text, "a c");
    char *copied = copy(text);
    int is_right = !strcmp(copied, "a_c");
    free(copied);
    free(text);
    return !(is_right && sum_list(argc + 4) == 10 && notified == 5);
}
