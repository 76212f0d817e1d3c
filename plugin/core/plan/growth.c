/* Keeps the growth of the code in bounds. Each step that handles a pool, or bytes that may be too few, adds a
   few instructions, and a unit may have so many of those steps for each call that it makes. */
#include "planner.h"

#include <stdlib.h>

/* The first four were set by trial, to keep the growth of the benchmark's programs near a tenth. The other
   two are guesses. */
enum {
    /* In a small unit, a share of its size would forbid everything. */
    STEPS_IN_ANY_UNIT = 180,
    CALLS_PER_STEP = 4,
    /* The most rewarding owner alone may take this many times as much. */
    FIRST_OWNER_FACTOR = 4,
    /* A step that is inlined counts as this many. */
    INLINED_STEP = 3,
    /* A function with more steps than a constructor and its destructor has other work that hides the calls.
     */
    MOST_INLINED_PER_FUNCTION = 6,
    /* About what building or freeing one node of a tree takes. */
    DENSE_STATEMENTS_PER_STEP = 24,
};

/* Beside a profile's counts, GCC's guesses only break ties. Any small weight would do. */
#define UNSEEN_WEIGHT 1e-3

struct owner {
    function_id function;
    double reward;  /* Allocations saved per run, for each step. */
    bool is_needed; /* By an assertion, whatever it costs. */
};

typedef LIST(struct owner) owner_list;

/* The steps of FUNCTION that handle its own costly sites; or only those outside its pool. */
static int64_t own_steps(const struct frames *frames, function_id function, bool without_pool)
{
    int64_t count = 0;
    EACH (step, frames->analysis->summaries[function].steps) {
        bool touches = false;
        for (uint32_t i = 0; i < step_touch_count(step); i++) {
            const struct placement *place = &frames->of[function].sites.at[step_touch(step, i)];
            touches |= costs_code(place) && !(without_pool && is_pooled(place));
        }
        count += touches;
    }
    return count;
}

static struct owner owner_of(const struct frames *frames, function_id function, bool is_asserted)
{
    const struct summary *summary = &frames->analysis->summaries[function];
    struct owner owner = {function, 0, is_asserted};
    EACH (site, summary->sites)
        if (costs_code(&frames->of[function].sites.at[site - summary->sites.at])) {
            owner.reward +=
                (double)site->demand.traffic +
                site_step(summary, site)->weight * (frames->analysis->facts->profile ? UNSEEN_WEIGHT : 1);
            owner.is_needed |= site_is(site, SITE_REQUIRED);
        }
    owner.reward /= (double)own_steps(frames, function, false);
    return owner;
}

static int by_reward(const void *left, const void *right)
{
    const struct owner *a = left;
    const struct owner *b = right;
    if (a->is_needed != b->is_needed)
        return a->is_needed ? -1 : 1;
    if (a->reward != b->reward)
        return a->reward > b->reward ? -1 : 1;
    return a->function < b->function ? -1 : 1;
}

/* Per function: whether UNHEAP_NO_HEAP covers it. The caller frees the result. */
static bool *find_asserted(const struct call_graph *calls)
{
    bool *asserted = zeroed(calls->node_count, sizeof *asserted);
    index_list pending = {0};
    EACH (function, calls->order)
        if (calls->nodes[*function].asserts_no_heap)
            PUSH(pending, *function);
    while (pending.count) {
        function_id next = POP(pending);
        if (!asserted[next])
            EACH (callee, calls->nodes[next].callees)
                PUSH(pending, *callee);
        asserted[next] = true;
    }
    CLEAR(pending);
    return asserted;
}

static owner_list find_owners(const struct frames *frames)
{
    owner_list owners = {0};
    bool *asserted = find_asserted(frames->analysis->calls);
    EACH (function, frames->analysis->calls->order)
        if (own_steps(frames, *function, false))
            PUSH(owners, owner_of(frames, *function, asserted[*function]));
    free(asserted);
    if (owners.count)
        qsort(owners.at, owners.count, sizeof(struct owner), by_reward);
    return owners;
}

/* Routes the pools of the first KEPT owners, and returns the steps that all of those take. */
static int64_t steps_with(const struct frames *frames, const owner_list *owners, uint32_t kept,
                          struct growth *growth)
{
    int64_t steps = 0;
    for (uint32_t i = 0; i < owners->count; i++) {
        growth->too_costly[owners->at[i].function] = i >= kept;
        steps += i < kept ? own_steps(frames, owners->at[i].function, true) : 0;
    }
    routes_free(frames, growth->routes);
    growth->routes = routes_find(frames, growth->too_costly);
    EACH (function, frames->analysis->calls->order)
        for (uint32_t i = 0; i < frames->analysis->summaries[*function].steps.count; i++)
            steps += growth->routes[*function].steps[i].pool != POOL_NONE;
    return steps;
}

/* What is left goes to the functions that do little else than allocate and free, where a call costs most. */
static void choose_inlined(const struct analysis *analysis, int64_t spare, struct growth *growth)
{
    for (function_id function = 0; function < analysis->calls->node_count; function++) {
        const struct summary *summary = &analysis->summaries[function];
        int64_t count = 0;
        for (uint32_t i = 0; i < summary->steps.count; i++)
            count += can_be_inlined(&summary->steps.at[i], &growth->routes[function].steps[i]);
        /* GCC unrolls a small recursion many times over, because it expects the time to be there. */
        bool is_dense = analysis->calls->nodes[function].recursive &&
                        summary->traits.size <= count * DENSE_STATEMENTS_PER_STEP;
        growth->inlines[function] =
            is_dense || (count <= MOST_INLINED_PER_FUNCTION && count * (INLINED_STEP - 1) <= spare);
        spare -= growth->inlines[function] ? count * (INLINED_STEP - 1) : 0;
    }
}

struct growth growth_limit(const struct frames *frames)
{
    const struct call_graph *calls = frames->analysis->calls;
    struct growth growth = {zeroed(calls->node_count, sizeof(bool)), zeroed(calls->node_count, sizeof(bool)),
                            NULL};
    owner_list owners = find_owners(frames);
    uint32_t needed = 0;
    while (needed < owners.count && owners.at[needed].is_needed)
        needed++;
    int64_t allowance = larger(STEPS_IN_ANY_UNIT, calls->call_count / CALLS_PER_STEP);
    int64_t free_steps = needed ? steps_with(frames, &owners, needed, &growth) : 0;
    int64_t allowed = free_steps + allowance;
    int64_t steps = steps_with(frames, &owners, owners.count, &growth);
    if (steps > allowed) {
        uint32_t fits = needed + (steps_with(frames, &owners, needed + 1, &growth) <=
                                  free_steps + allowance * FIRST_OWNER_FACTOR);
        for (uint32_t too_many = owners.count; too_many - fits > 1;) {
            uint32_t middle = (fits + too_many) / 2;
            *(steps_with(frames, &owners, middle, &growth) <= allowed ? &fits : &too_many) = middle;
        }
        steps = steps_with(frames, &owners, fits, &growth);
    }
    choose_inlined(frames->analysis, allowed - steps, &growth);
    CLEAR(owners);
    return growth;
}

void growth_clear(const struct frames *frames, struct growth *growth)
{
    routes_free(frames, growth->routes);
    free(growth->too_costly);
    free(growth->inlines);
}
