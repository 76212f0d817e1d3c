/* Finds the steps that only take a region apart. When nothing more is allocated from a pool, and all that was
   asked of it fitted, freeing its blocks changes nothing, and neither does walking a tree to find them. */
#include "planner.h"

#include <stdlib.h>

/* Habits pass from callees to callers, so only a recursion takes more than one round. A generous guess. */
enum { MOST_ROUNDS = 12 };

struct callee_habits {
    bool has_effects; /* Other than to free blocks that its arguments lead to. */
    uint32_t
        stray_kinds; /* Of the blocks that it hands out, those that may be made without asking the pool. */
};

static bool asks_pool(const struct callee_habits *habits, const struct plan *plan, function_id function,
                      uint32_t index, enum storage storage)
{
    const struct summary *summary = &plan->analysis->summaries[function];
    const struct site *site = &summary->sites.at[index];
    const struct step *step = site_step(summary, site);
    if (plan->of[function].sites.at[index].place.storage != storage || site_is(site, SITE_HOOKED) ||
        step->allocator == ALLOCATOR_MOVE)
        return false;
    return step->code != IR_CALL || !(habits[step->callee].stray_kinds >> site->callee_kind & 1);
}

/* True if they changed. */
static bool update_habits(struct callee_habits *habits, const struct plan *plan, function_id function)
{
    const struct summary *summary = &plan->analysis->summaries[function];
    struct callee_habits found = {
        !(summary->traits.flags & TRAIT_ONLY_FREES) || !summary->effects.known || summary->sites.count, 0};
    /* Such a call may have become direct, and then its callee need not be among those below. */
    found.has_effects |= function_is(plan->analysis->facts, function, FUNCTION_CALLS_POINTER);
    EACH (callee, plan->analysis->calls->nodes[function].callees)
        found.has_effects |= habits[*callee].has_effects;
    EACH (step, summary->steps)
        found.has_effects |= step->releases_unknown;
    for (uint32_t i = 0; i < summary->sites.count; i++)
        if (summary->sites.at[i].exported != NOT_EXPORTED &&
            !asks_pool(habits, plan, function, i, STORAGE_CALLERS_POOL))
            found.stray_kinds |= 1U << summary->sites.at[i].exported;
    struct callee_habits known = habits[function];
    habits[function] = found;
    return found.has_effects != known.has_effects || found.stray_kinds != known.stray_kinds;
}

struct callee_habits *habits_find(const struct plan *plan)
{
    const struct call_graph *calls = plan->analysis->calls;
    struct callee_habits *habits = zeroed(calls->node_count, sizeof *habits);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool changed = false;
        EACH (function, calls->order)
            changed |= update_habits(habits, plan, *function);
        if (!changed)
            return habits;
    }
    free(habits);
    return NULL;
}

bool only_tears_down(const struct callee_habits *habits, const struct plan *plan, function_id function,
                     const struct step *step, const struct route *route)
{
    bool only_frees = step->code == IR_FREE || (step->code == IR_CALL && !habits[step->callee].has_effects);
    bool in_region = false;
    if (route->pool != POOL_OWN || !step->is_late || !only_frees || step->is_guessed ||
        step->releases_outside || step->releases_unknown)
        return false;
    EACH (index, step->released) {
        if (plan->of[function].sites.at[*index].shared ||
            !asks_pool(habits, plan, function, *index, STORAGE_POOL))
            return false;
        in_region |= plan->analysis->summaries[function].sites.at[*index].demand.many;
    }
    return in_region;
}
