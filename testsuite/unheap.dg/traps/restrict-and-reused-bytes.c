/* A function frees its `restrict` argument, and its new block gets the same bytes. */
#include "../rewrite/support/probe.h"

struct state {
    long values[4];
};

static NOINLINE long digest(const struct state *state)
{
    long sum = 0;
    for (int i = 0; i < 4; i++)
        sum = sum * 31 + state->values[i];
    return sum;
}

#define STEP(name, qualifier)                                                                  \
    struct state *name(struct state *qualifier old)                                            \
    {                                                                                          \
        long a = old->values[0], b = old->values[1], c = old->values[2], d = old->values[3];   \
        free(old);                                                                             \
        struct state *next = malloc(sizeof *next);                                             \
        if (!next)                                                                             \
            abort();                                                                           \
        next->values[0] = d + 1;                                                               \
        next->values[1] = c ^ 5;                                                               \
        next->values[2] = b * 3;                                                               \
        next->values[3] = a - 7;                                                               \
        return next;                                                                           \
    }

#define RUN(name, step)                                 \
    CASE long name(int turns)                           \
    {                                                   \
        struct state *state = malloc(sizeof *state);    \
        if (!state)                                     \
            abort();                                    \
        for (int i = 0; i < 4; i++)                     \
            state->values[i] = i + turns;               \
        for (int i = 0; i < turns; i++)                 \
            state = step(state);                        \
        long result = digest(state);                    \
        free(state);                                    \
        return result;                                  \
    }

static inline __attribute__((always_inline)) STEP(step_in_slot, restrict)
static NOINLINE STEP(step_in_pool, restrict) /* { dg-rewritten {caller's stack} } */
CASE STEP(step_on_heap, )

RUN(in_slot, step_in_slot) /* { dg-rewritten {moved to the stack} } */
RUN(in_pool, step_in_pool)
RUN(on_heap, step_on_heap)

int main(void)
{
    for (int turns = 0; turns < 8; turns++) {
        long expected = on_heap(turns);
        CHECK(in_slot(turns) == expected && in_pool(turns) == expected);
    }
}
