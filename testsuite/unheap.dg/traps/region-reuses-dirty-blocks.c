/* calloc clears a reused block, blocks of several sizes never overlap, and each is aligned for any type. */
#include "../rewrite/support/probe.h"

typedef float four_floats __attribute__((vector_size(16)));
struct chunk { four_floats vector; struct chunk *next; size_t size; unsigned char data[]; };

static NOINLINE struct chunk *chunk_new(size_t size, struct chunk *next)
{
    struct chunk *c = calloc(1, sizeof *c + size);
    CHECK(c->next == NULL && c->vector[3] == 0);
    for (size_t i = 0; i < size; i++)
        CHECK(c->data[i] == 0);
    c->vector += (four_floats){1, 2, 3, 4};
    c->next = next;
    fill(c->data, c->size = size, size);
    return c;
}

static NOINLINE void drop_every(struct chunk **at, int period)
{
    for (int i = 1; *at; i++) {
        struct chunk *c = *at;
        CHECK(holds(c->data, c->size, c->size) && c->vector[0] == 1);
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
            head = chunk_new((round * 13 + i * 29) % 90, head);
        drop_every(&head, 2 + round % 3);
    }
    drop_every(&head, 1);
}

int main(void)
{
    churn(2000);
}
