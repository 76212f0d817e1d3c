/* Finds the steps that only take a region apart. When nothing more is allocated from a pool, and all that was
   asked of it fitted, freeing its blocks changes nothing, and neither does walking a tree to find them. */
#include "frame.h"

#include <stdlib.h>

/* Facts flow from callees to callers, so only a recursion takes more than one round. */
enum { MOST_ROUNDS = 12 };

struct facts {
    bool has_effects; /* Other than to free blocks that its arguments lead to. */
    uint32_t
        stray_kinds; /* Of the blocks that it hands out, those that may be made without asking the pool. */
};

static bool asks_pool(const struct facts *facts, const struct ir_function *function, const struct site *site,
                      enum site_home home)
{
    const struct ir_op *op = site_op(function, site);
    if (site->home != home || site->hooked || op->allocator == ALLOCATOR_MOVE)
        return false;
    return op->kind != IR_CALL || !(facts[op->callee->index].stray_kinds >> site->kind_index & 1);
}

/* True if they changed. */
static bool update_facts(struct facts *facts, const struct ir_function *function)
{
    struct facts found = {!function->only_frees || !function->summary || function->sites.count, 0};
    EACH (callee, function->callees)
        found.has_effects |= facts[*callee].has_effects;
    EACH (step, function->steps)
        found.has_effects |= step->releases_unknown;
    EACH (site, function->sites)
        if (site->exported != NOT_EXPORTED && !asks_pool(facts, function, site, HOME_CALLER))
            found.stray_kinds |= 1U << site->exported;
    struct facts known = facts[function->index];
    facts[function->index] = found;
    return found.has_effects != known.has_effects || found.stray_kinds != known.stray_kinds;
}

static bool only_tears_down(const struct facts *facts, const struct ir_function *function,
                            const struct step *step)
{
    const struct ir_op *op = &step->op;
    bool only_frees = op->kind == IR_FREE || (op->kind == IR_CALL && !facts[op->callee->index].has_effects);
    bool in_region = false;
    if (step->pool != POOL_OWN || !step->is_late || !only_frees || op->hook != IR_NONE ||
        step->releases_outside || step->releases_unknown)
        return false;
    EACH (index, step->released) {
        const struct site *site = &function->sites.at[*index];
        if (site->shared || !asks_pool(facts, function, site, HOME_POOL))
            return false;
        in_region |= site->kind.many;
    }
    return in_region;
}

void teardowns_find(const struct unit *unit, const uint32_t *order)
{
    struct facts *facts = zeroed(unit->functions.count, sizeof *facts);
    bool changed = true;
    for (int round = 0; changed && round < MOST_ROUNDS; round++) {
        changed = false;
        for (uint32_t i = 0; i < unit->functions.count; i++)
            changed |= update_facts(facts, unit->functions.at[order[i]]);
    }
    EACH (function, unit->functions)
        EACH (step, (*function)->steps)
            step->tears_down = !changed && only_tears_down(facts, *function, step);
    free(facts);
}
