/* How many stack bytes a site is worth, from its size, the limits and the profile. */
#include "../../runtime/pool.h"
#include "graph.h"
#include "profile.h"

enum {
    SMALLEST_BUCKET = 16,
    /* In percent of a site's requests. */
    WORTH_A_CHECK = 10,
    NEARLY_ALL = 99,
};

static void refuse(const struct ir_op *op, struct site *site, enum reason_kind reason, const char *name,
                   long number)
{
    site->kind.placeable = site->kind.bounded = false;
    site->kind.obstacle = reason_new(
        (struct reason){.kind = reason, .statement = op->statement, .name = name, .number = number});
}

static void size_from_source(const struct unit *unit, const struct step *step, struct site *site)
{
    const struct ir_op *op = &step->op;
    int64_t max_slot = unit->options.max_slot;
    bool limited = op->length.high <= max_slot && !ir_resizes(op);
    site->capacity = limited ? op->length.high : max_slot;
    site->kind = (struct block_kind){
        .placeable = true,
        .bounded = limited,
        .size = extent_is_exact(op->length) ? op->length.low : -1,
        .demand = limited ? (int64_t)pool_block_size((size_t)op->length.high) : max_slot,
    };
    if (op->allocator == ALLOCATOR_POSIX_MEMALIGN)
        refuse(op, site, REASON_ALLOCATOR, op->name, 0);
    else if (!op->number || (op->number > POOL_ALIGNMENT &&
                             (!site->single || site->handed_on || site->state == STATE_GLOBAL_ESCAPE)))
        refuse(op, site, REASON_ALIGNMENT, NULL, 0);
    else if (op->length.low > max_slot || !max_slot)
        refuse(op, site, REASON_TOO_LARGE, NULL, max_slot);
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

static void size_from_profile(const struct unit *unit, const struct step *step, struct site *site)
{
    const struct profile_site *run = profile_find(unit->profile, site->name.id);
    struct block_kind *kind = &site->kind;
    bool direct = step->op.kind == IR_ALLOCATE;
    if (!run)
        return;
    site->traffic = run->allocations + run->served;
    if (kind->bounded || !(kind->placeable || (direct && kind->obstacle->kind == REASON_TOO_LARGE)))
        return;
    int64_t largest = unit->options.stack_budget / 2;
    int64_t size = size_for(run, largest);
    if (!size) {
        refuse(&step->op, site, REASON_PROFILE, NULL, 0);
        return;
    }
    kind->placeable = true;
    site->capacity = direct && kind->size >= 0 ? smaller(size, kind->size) : size;
    /* Blocks that fell back on the heap together would have needed room together. A pool never shrinks, since
       the profile does not say how many of the blocks that it served were live at once. */
    int64_t blocks = smaller((int64_t)(run->peak_live & INT32_MAX) + 1, largest);
    kind->demand = smaller(largest, larger(kind->demand, blocks * (int64_t)pool_block_size((size_t)size)));
}

void site_size(const struct unit *unit, const struct ir_function *function, struct site *site)
{
    const struct step *step = &function->steps.at[site->step];
    if (step->op.kind == IR_ALLOCATE)
        size_from_source(unit, step, site);
    else
        site->kind = step->op.callee->summary->kinds.at[site->kind_index];
    if (step->repeats && !site->single) {
        site->kind.demand = larger(site->kind.demand, unit->options.max_slot);
        site->kind.bounded = false;
        /* A site that grows one block, or whose blocks go before the next turn, makes no collection. */
        site->kind.many |= site->linked;
    }
    if (site->moves && site->state == STATE_GLOBAL_ESCAPE)
        refuse(&step->op, site, REASON_MOVES, NULL, 0);
    else if (unit->profile)
        size_from_profile(unit, step, site);
    if (site->kind.placeable && site->state == STATE_GLOBAL_ESCAPE && !function->clonable)
        refuse(&step->op, site, REASON_UNCLONABLE, function->name, 0);
}
