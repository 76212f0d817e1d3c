/* Keeps the growth of the code in bounds. Each step that handles a pool, or bytes that may be too few, adds a
   few instructions. The owners that save the most allocations for their steps come first. */
#include "planner.h"

#include <stdlib.h>

/* The defaults of max-growth. In a small unit, a share of its size would forbid everything. */
enum { GROWTH_PERCENT = 10, GROWTH_BYTES = 32768, SMALL_GROWTH_PERCENT = 2, SMALL_GROWTH_BYTES = 1024 };

/* The first three are averages over the benchmark's programs. The other two are guesses. */
enum {
    BYTES_PER_STEP = 32,
    /* Of a unit's code, for each call that it makes. */
    BYTES_PER_CALL = 60,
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
    double reward;  /* Allocations saved, for each step. */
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

static struct owner owner_of(const struct frames *frames, function_id function, double runs)
{
    const struct summary *summary = &frames->analysis->summaries[function];
    struct owner owner = {function, 0, frames->analysis->calls->nodes[function].is_asserted};
    EACH (site, summary->sites)
        if (costs_code(&frames->of[function].sites.at[site - summary->sites.at])) {
            owner.reward +=
                (double)site->demand.traffic + (frames->analysis->facts->profile
                                                    ? UNSEEN_WEIGHT * site_step(summary, site)->weight
                                                    : runs * site_step(summary, site)->weight);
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

/* Per function: how often it runs, by GCC's estimates along all chains of calls. The caller frees the result.
 */
static double *estimate_runs(const struct analysis *analysis)
{
    /* GCC's own guess for the turns of a loop; and a bound that keeps long chains from overflowing. */
    const double recursion_depth = 10;
    const double most_runs = 1e30;
    const struct call_graph *calls = analysis->calls;
    double *runs = zeroed(analysis->facts->functions.count, sizeof *runs);
    for (uint32_t index = calls->groups.count; index-- > 0;) {
        struct call_group group = calls->groups.at[index];
        double entries = 0;
        for (uint32_t i = 0; i < group.count; i++)
            entries += runs[group.members[i]] +
                       (facts_function(analysis->facts, group.members[i])->unseen_callers != CAUSE_NONE);
        entries = (entries < most_runs ? entries : most_runs) *
                  (calls->nodes[group.members[0]].recursive ? recursion_depth : 1);
        for (uint32_t i = 0; i < group.count; i++) {
            const struct ir_function *function = facts_function(analysis->facts, group.members[i]);
            for (uint32_t call = 0; call < function->call_rates.count; call++)
                runs[function->calls.at[call]] += entries * function->call_rates.at[call] / RUNS_PER_RATE;
            EACH (holder, function->pointer_calls) {
                const index_list *targets = &calls->guesses.at[calls->guess_of[*holder]];
                EACH (target, *targets)
                    runs[*target] += entries / targets->count;
            }
        }
        for (uint32_t i = 0; i < group.count; i++)
            runs[group.members[i]] = entries;
    }
    return runs;
}

static owner_list find_owners(const struct frames *frames)
{
    owner_list owners = {0};
    double *runs = estimate_runs(frames->analysis);
    EACH (function, frames->analysis->calls->order)
        if (own_steps(frames, *function, false))
            PUSH(owners, owner_of(frames, *function, runs[*function]));
    free(runs);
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

static int64_t allowed_steps(const struct analysis *analysis)
{
    const struct unheap_options *options = &analysis->facts->options;
    int64_t percent = options->growth_percent;
    int64_t bytes = options->growth_bytes;
    if (bytes < 0) {
        uint32_t for_size = 0;
        EACH (function, analysis->calls->order)
            for_size += function_is(analysis->facts, *function, FUNCTION_FOR_SIZE);
        bool is_tight = for_size > analysis->calls->order.count / 2;
        percent = is_tight ? SMALL_GROWTH_PERCENT : GROWTH_PERCENT;
        bytes = is_tight ? SMALL_GROWTH_BYTES : GROWTH_BYTES;
    }
    struct link_share link = analysis->facts->link;
    if (!link.call_count)
        link = (struct link_share){1, analysis->calls->call_count};
    int64_t steps = larger(bytes, link.call_count * BYTES_PER_CALL / 100 * percent) / BYTES_PER_STEP;
    return (int64_t)((double)steps * link.share + 0.5);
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
    int64_t free_steps = needed ? steps_with(frames, &owners, needed, &growth) : 0;
    int64_t allowed = free_steps + allowed_steps(frames->analysis);
    int64_t steps = steps_with(frames, &owners, owners.count, &growth);
    if (steps > allowed) {
        uint32_t fits = needed;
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
