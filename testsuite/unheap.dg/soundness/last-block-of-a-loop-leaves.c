/* The last block of a loop keeps its alignment, and may go into a block that becomes scalars too. */
/* { dg-do run } */
#include "support/outlives.h"

struct state { long a, b; };
struct box { struct state *state; long turns; };
struct state *last;

#define STEPS(state, allocation)                 \
    struct state *state = allocation;            \
    if (!state)                                  \
        abort();                                 \
    state->a = 0, state->b = 1;                  \
    for (int i = 0; i < turns; i++) {            \
        struct state *next = allocation;         \
        if (!next)                               \
            abort();                             \
        next->a = state->b;                      \
        next->b = state->a + state->b;           \
        free(state);                             \
        state = next;                            \
    }

CASE struct state *aligned(int turns)
{
    STEPS(state, aligned_alloc(64, 64))
    return state;
}

CASE long boxed(int turns)
{
    struct box *box = malloc(sizeof *box); /* { dg-rewritten {scalar} } */
    if (!box)
        abort();
    box->state = NULL, box->turns = turns;
    STEPS(state, malloc(sizeof(struct state)))
    if (turns > 3)
        box->state = state;
    else
        free(state);
    last = box->state;
    long result = box->turns;
    free(box);
    return result;
}

int main(void)
{
    for (int i = 0; i < 8; i++)
        assert((uintptr_t)aligned(10) % 64 == 0);
    assert(boxed(10) == 10 && last->a == 55);
}
