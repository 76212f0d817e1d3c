/* Guesses the targets of each call through a pointer, from where the program puts the addresses of functions.
   A guess may be wrong: the escape graph has to confirm it before any block relies on it. */
#include "guesses.h"

#include <stdlib.h>
#include <string.h>

struct guesser {
    struct call_graph *calls;
    const struct facts *facts;
    holder_id *visited_for; /* Per holder. */
    struct budget budget;
};

static bool fits(const struct ir_function *function, const struct ir_holder *call)
{
    return !function->signature || !call->signature || function->signature == call->signature;
}

/* False if they are too many, or too much work. */
static bool find_targets(struct guesser *guesser, holder_id start, index_list *targets)
{
    const struct facts *facts = guesser->facts;
    index_list pending = {0};
    PUSH(pending, start);
    while (pending.count && budget_holds(&guesser->budget)) {
        holder_id id = POP(pending);
        const struct ir_holder *holder = &facts->holders.at[id];
        if (guesser->visited_for[id] == start)
            continue;
        guesser->visited_for[id] = start;
        budget_spend(&guesser->budget, 1 + holder->sources.count + holder->functions.count);
        EACH (source, holder->sources)
            PUSH(pending, *source);
        EACH (function, holder->functions)
            if (fits(facts_function(facts, *function), &facts->holders.at[start]))
                PUSH(*targets, *function);
    }
    CLEAR(pending);
    index_list_sort(targets);
    return budget_holds(&guesser->budget) && targets->count <= MOST_TARGETS;
}

static bool same_targets(const index_list *a, const index_list *b)
{
    return a->count == b->count && (!a->count || memcmp(a->at, b->at, a->count * sizeof *a->at) == 0);
}

/* Calls with the same targets share a guess. */
static guess_id guess_for(struct guesser *guesser, holder_id holder)
{
    struct call_graph *calls = guesser->calls;
    index_list targets = {0};
    guess_id guess = 0;
    if (find_targets(guesser, holder, &targets))
        for (guess = 1; guess < calls->guesses.count && !same_targets(&calls->guesses.at[guess], &targets);)
            guess++;
    budget_spend(&guesser->budget, guess);
    if (guess == calls->guesses.count)
        PUSH(calls->guesses, targets);
    else
        CLEAR(targets);
    return guess;
}

void guesses_find(struct call_graph *calls, const struct facts *facts)
{
    struct guesser guesser = {calls, facts, zeroed(facts->holders.count, sizeof(holder_id)),
                              budget_for(facts->holders.count + facts->functions.count)};
    calls->guess_of = zeroed(facts->holders.count, sizeof(guess_id));
    PUSH(calls->guesses, (index_list){0});
    EACH (function, facts->functions)
        EACH (holder, function->pointer_calls)
            if (guesser.visited_for[*holder] != *holder)
                calls->guess_of[*holder] = guess_for(&guesser, *holder);
    free(guesser.visited_for);
}
