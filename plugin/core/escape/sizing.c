/* How many stack bytes a site is worth, from its size, the limits and the profile. */
#include "graph.h"

#include "../../../runtime/pool/pool.h"

#include <inttypes.h>

enum {
    SMALLEST_BUCKET = 16,
    /* In percent of a site's requests. A failed check costs about a tenth of what a served request saves. */
    WORTH_A_CHECK = 10,
    /* A guess: a rare large request should not set the size. */
    NEARLY_ALL = 99,
    /* As the defaults have it; and half of the usual limit on a stack. */
    SLOTS_PER_BUDGET = 16,
    LARGEST_ADVISED_BUDGET = 4 << 20,
};

static void refuse(struct demand *demand, const struct step *step, enum cause cause, const char *name,
                   long number)
{
    demand->placeable = demand->bounded = false;
    demand->obstacle = reason_new(
        (struct reason){.cause = cause, .statement = step->statement, .name = name, .number = number});
}

/* The reason has limits that would do. A larger max-slot enlarges every buffer, so the budget must keep pace.
 */
static void refuse_size(struct demand *demand, const struct step *step, const struct unheap_options *options)
{
    int64_t slot = SMALLEST_BUCKET;
    while (slot < smaller(step->length.low, LARGEST_ADVISED_BUDGET))
        slot *= 2;
    int64_t budget = larger(options->stack_budget, slot * SLOTS_PER_BUDGET);
    struct reason why = {.cause = CAUSE_TOO_LARGE, .statement = step->statement, .number = options->max_slot};
    if (slot * SLOTS_PER_BUDGET <= LARGEST_ADVISED_BUDGET) {
        why.name = arena_format("%" PRId64, slot);
        why.holder = arena_format("%" PRId64, budget);
    }
    demand->placeable = demand->bounded = false;
    demand->obstacle = reason_new(why);
}

static struct demand demand_of_allocation(const struct step *step, const struct site *site,
                                          const struct unheap_options *options)
{
    int64_t max_slot = options->max_slot;
    bool limited = step->length.high <= max_slot && !step->resizes;
    struct demand demand = {
        .placeable = true,
        .bounded = limited,
        .blocks = 1,
        .size = extent_is_exact(step->length) ? step->length.low : -1,
        .own_bytes = limited ? step->length.high : max_slot,
        .pool_bytes = limited ? (int64_t)pool_block_size((size_t)step->length.high) : max_slot,
    };
    bool needs_pool =
        !site_is(site, SITE_SINGLE) || site_is(site, SITE_HANDED_ON) || site->state == STATE_GLOBAL_ESCAPE;
    if (step->allocator == ALLOCATOR_POSIX_MEMALIGN)
        refuse(&demand, step, CAUSE_ALLOCATOR, allocator_symbol(step->allocator), 0);
    else if (!step->alignment || (step->alignment > POOL_ALIGNMENT && needs_pool))
        refuse(&demand, step, CAUSE_ALIGNMENT, NULL, 0);
    else if (step->length.low > max_slot || !max_slot)
        refuse_size(&demand, step, options);
    return demand;
}

/* The smallest size that serves nearly all the requests that can be served; 0 if those are too few. */
static int64_t size_for(const struct profile_site *run, int64_t largest)
{
    uint64_t requests = 0;
    uint64_t servable = 0;
    for (int i = 0; i < PROFILE_BUCKETS; i++) {
        requests += run->sizes[i];
        if (i < PROFILE_BUCKETS - 1 && (int64_t)SMALLEST_BUCKET << i <= largest)
            servable += run->sizes[i];
    }
    if ((double)servable * 100 < (double)requests * WORTH_A_CHECK)
        return 0;
    int bucket = 0;
    for (uint64_t served = run->sizes[0]; (double)served * 100 < (double)servable * NEARLY_ALL;)
        served += run->sizes[++bucket];
    return (int64_t)SMALLEST_BUCKET << bucket;
}

static void apply_profile(struct demand *demand, const struct step *step, const struct profile_site *run,
                          int64_t largest)
{
    bool direct = step->code == IR_ALLOCATE;
    demand->traffic = run->allocations + run->served;
    if (demand->bounded || !(demand->placeable || (direct && demand->obstacle->cause == CAUSE_TOO_LARGE)))
        return;
    int64_t size = size_for(run, largest);
    if (!size) {
        refuse(demand, step, CAUSE_PROFILE, NULL, 0);
        return;
    }
    demand->placeable = true;
    demand->own_bytes = direct && demand->size >= 0 ? smaller(size, demand->size) : size;
    /* Blocks that fell back on the heap together would have needed room together. A pool never shrinks, since
       the profile does not say how many of the blocks that it served were live at once. */
    int64_t block_bytes = (int64_t)pool_block_size((size_t)size);
    int64_t peak = (int64_t)(run->peak_live & INT32_MAX);
    int64_t blocks = smaller(peak + 1, largest);
    /* Where nearly all requests are surely too many, a pool would only take the room of other sites. */
    int64_t too_many = peak - largest / block_bytes;
    if ((double)too_many * 100 > (double)demand->traffic * (100 - WORTH_A_CHECK)) {
        demand->traffic = run->served;
        blocks = 1;
    }
    demand->pool_bytes = smaller(largest, larger(demand->pool_bytes, blocks * block_bytes));
}

static struct demand demand_of(const struct analysis *analysis, function_id function,
                               const struct summary *summary, const struct site *site)
{
    const struct facts *facts = analysis->facts;
    const struct step *step = site_step(summary, site);
    struct demand demand = step->code == IR_ALLOCATE
                               ? demand_of_allocation(step, site, &facts->options)
                               : analysis->summaries[step->callee].effects.kinds.at[site->callee_kind].demand;
    if (step->repeats && !site_is(site, SITE_SINGLE)) {
        demand.pool_bytes = larger(demand.pool_bytes, facts->options.max_slot);
        demand.bounded = false;
        /* A site that grows one block, or whose blocks go before the next turn, makes no collection. */
        demand.many |= site_is(site, SITE_LINKED);
    }
    const struct profile_site *run = facts->profile ? profile_find(facts->profile, site->name.id) : NULL;
    if (site->moved_at && site->state == STATE_GLOBAL_ESCAPE)
        refuse(&demand, step, CAUSE_MOVES, NULL, 0);
    else if (run)
        apply_profile(&demand, step, run, facts->options.stack_budget / 2);
    if (demand.placeable && site->state == STATE_GLOBAL_ESCAPE && !(summary->traits.flags & TRAIT_CLONABLE))
        refuse(&demand, step, CAUSE_UNCLONABLE, facts_function(facts, function)->name, 0);
    return demand;
}

void demands_find(const struct analysis *analysis, function_id function, struct summary *summary,
                  const struct step *step)
{
    struct site *sites = summary->sites.at + step->first_site;
    for (struct site *site = sites; site < sites + step->site_count; site++)
        site->demand = demand_of(analysis, function, summary, site);
}

int64_t shared_bytes(const struct analysis *analysis, const struct summary *summary)
{
    int64_t bytes = 0;
    EACH (step, summary->steps) {
        for (uint32_t i = 0; step->releases_outside && i < step_touch_count(step); i++) {
            const struct site *site = &summary->sites.at[step_touch(step, i)];
            if (!site->why && site->demand.placeable && site_needs_pool(site) &&
                !site_is(site, SITE_UNCLAIMED))
                bytes = larger(bytes, site->demand.pool_bytes);
        }
        if (step->releases_outside && step->code == IR_CALL)
            bytes = larger(bytes, analysis->summaries[step->callee].shared_bytes);
    }
    return bytes;
}

struct demand demand_for_kind(const struct demand *first)
{
    return (struct demand){.bounded = true, .size = first->size, .obstacle = first->obstacle};
}

void demand_add(struct demand *kind, const struct demand *part, bool recursive, int64_t max_slot)
{
    kind->placeable |= part->placeable;
    kind->bounded &= part->bounded;
    kind->many |= part->many || recursive;
    kind->size = kind->size == part->size ? kind->size : -1;
    int64_t most = larger(max_slot, larger(kind->pool_bytes, part->pool_bytes));
    kind->pool_bytes += part->placeable ? part->pool_bytes : 0;
    if (kind->pool_bytes > most || kind->many) {
        kind->pool_bytes = most;
        kind->bounded = false;
    }
    kind->blocks = kind->bounded ? kind->blocks + part->blocks : 0;
}
