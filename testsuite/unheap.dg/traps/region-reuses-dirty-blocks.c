/* calloc clears a reused block, blocks of several sizes never overlap, and each is aligned for any type. */
#include "../rewrite/support/probe.h"

typedef float four_floats __attribute__((vector_size(16)));
struct chunk { four_floats vector; struct chunk *next; size_t size; unsigned char data[]; };

/* The indexes into `data` are narrow: one that might wrap round to the link would make the list escape. */
static NOINLINE struct chunk *chunk_new(size_t size, struct chunk *next)
{
    struct chunk *c = calloc(1, sizeof *c + size);
    CHECK(c->next == NULL && c->vector[3] == 0);
    for (unsigned char i = 0; i < size; i++)
        CHECK(c->data[i] == 0);
    c->vector += (four_floats){1, 2, 3, 4};
    c->next = next;
    c->size = size;
    for (unsigned char i = 0; i < size; i++)
        c->data[i] = size + 7 * i;
    return c;
}

static int is_intact(const struct chunk *c)
{
    for (unsigned char i = 0; i < c->size; i++)
        if (c->data[i] != (unsigned char)(c->size + 7 * i))
            return 0;
    return 1;
}

static NOINLINE void drop_every(struct chunk **at, int period)
{
    for (int i = 1; *at; i++) {
        struct chunk *c = *at;
        CHECK(is_intact(c) && c->vector[0] == 1);
        if (i % period == 0) {
            *at = c->next;
            free(c);
        } else {
            at = &c->next;
        }
    }
}

CASE void churn(int rounds)
{
    struct chunk *head = NULL;
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < 5; i++)
            head = chunk_new((round * 13 + i * 29) % 90, head); /* { dg-rewritten {stack region} } */
        drop_every(&head, 2 + round % 3);
    }
    drop_every(&head, 1);
}

int main(void)
{
    churn(2000);
}
