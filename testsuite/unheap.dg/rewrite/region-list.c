/* A list that lives beneath one frame takes its nodes from that frame, then from the heap. */
#include "support/probe.h"

struct node { struct node *next; long value; };

static long drain(struct node *head)
{
    long sum = 0;
    while (head) {
        struct node *next = head->next;
        sum += head->value;
        free(head);
        head = next;
    }
    return sum;
}

CASE long sum_to(int count)
{
    struct node *head = NULL;
    for (int i = 1; i <= count; i++) {
        struct node *n = malloc(sizeof *n); /* { dg-optimized {uses a stack region of ... bytes while it has room} } */
        if (!n)
            abort();
        *n = (struct node){head, i};
        head = n;
    }
    return drain(head);
}

CASE size_t array_of_strings(const char *word, int count)
{
    char *words[16];
    size_t total = 0;
    for (int i = 0; i < count; i++)
        if (!(words[i] = strdup(word + i))) /* { dg-optimized {uses a stack region} } */
            abort();
    for (int i = 0; i < count; i++) {
        total += strlen(words[i]);
        free(words[i]);
    }
    return total;
}

CASE long one_node_outlives(int count)
{
    struct node *head = NULL;
    for (int i = 1; i <= count; i++) {
        struct node *n = malloc(sizeof *n); /* { dg-missed {stays on the heap} } */
        if (!n)
            abort();
        *n = (struct node){head, i};
        head = n;
    }
    published = head;
    return drain(head->next);
}

int main(void)
{
    EXPECT(sum_to(20) == 210, 0);
    EXPECT_BETWEEN(sum_to(10000) == 50005000, 10000 - 2048, 10000 - 20);
    EXPECT(array_of_strings("abcdef", 4) == 18, 0);
    EXPECT(one_node_outlives(5) == 10 && (scribble(), ((struct node *)published)->value == 5), 5);
}
