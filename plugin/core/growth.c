/* Keeps the growth of the code in bounds. Each step that handles a pool or a buffer adds a few instructions,
   and a unit may have so many of them for each call that it makes. Slots and scalars only make code smaller.
 */
#include "frame.h"

#include <stdlib.h>

enum {
    /* In a small unit, a share of its size would forbid everything. */
    STEPS_IN_ANY_UNIT = 180,
    CALLS_PER_STEP = 4,
    /* The most rewarding owner alone may take this many times as much. */
    FIRST_OWNER_FACTOR = 4,
    /* A step that is inlined counts as this many. */
    INLINED_STEP = 3,
    MOST_INLINED_PER_FUNCTION = 6,
    DENSE_STATEMENTS_PER_STEP = 24,
};

/* Beside a profile's counts, GCC's guesses only break ties. */
#define UNSEEN_WEIGHT 1e-3

struct owner {
    struct ir_function *function;
    double reward;  /* Allocations saved per run, for each step. */
    bool is_needed; /* By an assertion, whatever it costs. */
};

typedef LIST(struct owner) owner_list;

static bool costs_code(const struct site *site)
{
    return site->home == HOME_POOL || site->home == HOME_BUFFER;
}

static int64_t own_steps(const struct ir_function *function, bool only_buffers)
{
    int64_t count = 0;
    EACH (step, function->steps) {
        bool touches = false;
        for (uint32_t i = 0; i < step->site_count + step->released.count; i++) {
            const struct site *site = step_touches(function, step, i);
            touches |= only_buffers ? site->home == HOME_BUFFER : costs_code(site);
        }
        count += touches;
    }
    return count;
}

static double reward_of(const struct unit *unit, const struct ir_function *function)
{
    double saved = 0;
    EACH (site, function->sites)
        if (costs_code(site))
            saved +=
                (double)site->traffic + site_op(function, site)->weight * (unit->profile ? UNSEEN_WEIGHT : 1);
    return saved / (double)own_steps(function, false);
}

static int by_reward(const void *left, const void *right)
{
    const struct owner *a = left;
    const struct owner *b = right;
    if (a->is_needed != b->is_needed)
        return a->is_needed ? -1 : 1;
    if (a->reward != b->reward)
        return a->reward > b->reward ? -1 : 1;
    return a->function->index < b->function->index ? -1 : 1;
}

/* Per function: whether UNHEAP_NO_HEAP covers it. The caller frees the result. */
static bool *find_asserted(const struct unit *unit)
{
    bool *asserted = zeroed(unit->functions.count, sizeof *asserted);
    index_list pending = {0};
    EACH (function, unit->functions)
        if ((*function)->asserts_no_heap)
            PUSH(pending, (*function)->index);
    while (pending.count) {
        uint32_t next = POP(pending);
        if (!asserted[next])
            EACH (callee, unit->functions.at[next]->callees)
                PUSH(pending, *callee);
        asserted[next] = true;
    }
    CLEAR(pending);
    return asserted;
}

static bool has_required_site(const struct ir_function *function)
{
    EACH (site, function->sites)
        if (site->required && costs_code(site))
            return true;
    return false;
}

static owner_list find_owners(const struct unit *unit)
{
    owner_list owners = {0};
    bool *asserted = find_asserted(unit);
    EACH (function, unit->functions)
        if (own_steps(*function, false))
            PUSH(owners, (struct owner){*function, reward_of(unit, *function),
                                        asserted[(*function)->index] || has_required_site(*function)});
    free(asserted);
    if (owners.count)
        qsort(owners.at, owners.count, sizeof(struct owner), by_reward);
    return owners;
}

/* Routes the pools of the first KEPT owners, and returns the steps that all of those take. */
static int64_t steps_with(struct unit *unit, const owner_list *owners, uint32_t kept)
{
    int64_t steps = 0;
    for (uint32_t i = 0; i < owners->count; i++) {
        owners->at[i].function->too_costly = i >= kept;
        steps += i < kept ? own_steps(owners->at[i].function, true) : 0;
    }
    pools_route(unit);
    EACH (function, unit->functions)
        EACH (step, (*function)->steps)
            steps += step->pool != POOL_NONE;
    return steps;
}

static bool can_be_inlined(const struct step *step)
{
    return step->pool != POOL_NONE && step->op.kind != IR_CALL && !ir_resizes(&step->op);
}

/* What is left goes to the functions that do little else than allocate and free, where a call costs most. */
static void choose_inlined(const struct unit *unit, int64_t spare)
{
    EACH (function, unit->functions) {
        int64_t count = 0;
        EACH (step, (*function)->steps)
            count += can_be_inlined(step);
        /* GCC unrolls a small recursion many times over, because it expects the time to be there. */
        bool is_dense = (*function)->recursive && (*function)->size <= count * DENSE_STATEMENTS_PER_STEP;
        if (!is_dense && (count > MOST_INLINED_PER_FUNCTION || count * (INLINED_STEP - 1) > spare))
            continue;
        spare -= count * (INLINED_STEP - 1);
        EACH (step, (*function)->steps)
            step->inlined = can_be_inlined(step);
    }
}

void growth_limit(struct unit *unit)
{
    owner_list owners = find_owners(unit);
    uint32_t needed = 0;
    while (needed < owners.count && owners.at[needed].is_needed)
        needed++;
    int64_t allowance = larger(STEPS_IN_ANY_UNIT, unit->call_count / CALLS_PER_STEP);
    int64_t free_steps = needed ? steps_with(unit, &owners, needed) : 0;
    int64_t allowed = free_steps + allowance;
    int64_t steps = steps_with(unit, &owners, owners.count);
    if (steps > allowed) {
        uint32_t fits =
            needed + (steps_with(unit, &owners, needed + 1) <= free_steps + allowance * FIRST_OWNER_FACTOR);
        for (uint32_t too_many = owners.count; too_many - fits > 1;) {
            uint32_t middle = (fits + too_many) / 2;
            *(steps_with(unit, &owners, middle) <= allowed ? &fits : &too_many) = middle;
        }
        steps = steps_with(unit, &owners, fits);
    }
    EACH (owner, owners)
        if (owner->function->too_costly)
            frame_retract(owner->function);
    choose_inlined(unit, allowed - steps);
    CLEAR(owners);
}
