/* Puts the plan together. Each of its fields is written here, once, from what the other files found. */
#include "planner.h"

#include "../../../runtime/pool/pool.h"

#include <stdlib.h>

/* What is known of one function. */
struct parts {
    const struct call_node *node;
    const struct summary *summary;
    const struct frame *frame;
    const struct function_routes *routes;
    enum cause too_costly;          /* Or CAUSE_NONE. */
    bool pool_suffices;             /* For all that its sites can ask at once. */
    const struct step *extra_taker; /* The first that may take more of the pool than that; or NULL. */
};

static bool pool_suffices(const struct summary *summary, const struct frame *frame)
{
    int64_t needed = POOL_OVERHEAD + frame->gap_bytes;
    EACH (site, summary->sites)
        if (frame->sites.at[site - summary->sites.at].storage == STORAGE_POOL)
            needed +=
                site->demand.bounded && !site_is(site, SITE_HOOKED) ? site->demand.pool_bytes : EXTENT_FAR;
    return needed <= frame->pool_bytes;
}

/* False only if FIRST never runs before or with SECOND. */
static bool may_precede(const struct step *first, const struct step *second)
{
    return first->component == second->component ? first->repeats || first->op <= second->op
                                                 : first->component > second->component;
}

static const struct step *first_extra_taker(const struct summary *summary,
                                            const struct function_routes *routes, function_id function)
{
    const struct step *first = NULL;
    EACH (step, summary->steps)
        if (routes[function].steps[step - summary->steps.at].pool != POOL_NONE &&
            step_takes_extra(routes, step) && (!first || may_precede(step, first)))
            first = step;
    return first;
}

static struct placement final_place(const struct parts *parts, uint32_t index)
{
    const struct site *site = &parts->summary->sites.at[index];
    statement_id statement = site_step(parts->summary, site)->statement;
    struct placement place = parts->frame->sites.at[index];
    if (parts->too_costly && costs_code(&place))
        return (struct placement){.why = reason_at(statement, parts->too_costly, NULL)};
    if (parts->routes->sites[index].from_caller)
        place.storage = STORAGE_CALLERS_POOL;
    return place;
}

static enum unheap_home home_of(const struct parts *parts, const struct site *site,
                                const struct placement *place)
{
    if (place->storage == STORAGE_NONE)
        return UNHEAP_HOME_HEAP;
    if (site->moved_at)
        return UNHEAP_HOME_PARTIAL;
    if (is_slot(place))
        return UNHEAP_HOME_SLOT;
    bool is_collection =
        site->demand.many || (place->storage == STORAGE_CALLERS_POOL && parts->node->recursive);
    return is_collection ? UNHEAP_HOME_REGION : UNHEAP_HOME_BUFFER;
}

static struct site_plan plan_site(const struct parts *parts, uint32_t index)
{
    const struct site *site = &parts->summary->sites.at[index];
    struct placement place = final_place(parts, index);
    bool shared = parts->routes->sites[index].shared;
    const struct step *step = site_step(parts->summary, site);
    bool is_crowded = parts->extra_taker && may_precede(parts->extra_taker, step);
    bool fits = place.storage == STORAGE_BYTES
                    ? step->length.high <= place.capacity
                    : place.storage == STORAGE_POOL && parts->pool_suffices && !is_crowded;
    return (struct site_plan){place, home_of(parts, site, &place), shared,
                              fits && !parts->frame->checked && !site->moved_at && !shared};
}

static bool is_edited(const struct facts *facts, function_id function, const struct parts *parts,
                      bool has_bytes)
{
    bool moves = false;
    if (function_is(facts, function, FUNCTION_BORROWED))
        return parts->routes->receives_pool;
    EACH (step, parts->summary->steps)
        moves |= step->allocator == ALLOCATOR_MOVE;
    /* The runtime calls a program's own allocator, which must not call it back. */
    bool counts = facts->options.count && (parts->node->frees || parts->summary->steps.count) &&
                  !facts_function(facts, function)->allocator;
    return moves || counts || has_bytes || parts->routes->receives_pool || parts->node->has_requirements;
}

/* All but its steps, which depend on its callees' sites. */
static struct function_plan plan_function(const struct frames *frames, const struct growth *growth,
                                          function_id function)
{
    const struct summary *summary = &frames->analysis->summaries[function];
    const struct frame *frame = &frames->of[function];
    enum cause growth_cause = frames->analysis->facts->profile ? CAUSE_GROWTH_BY_PROFILE : CAUSE_GROWTH;
    struct parts parts = {&frames->analysis->calls->nodes[function],
                          summary,
                          frame,
                          &growth->routes[function],
                          growth->too_costly[function] ? growth_cause : CAUSE_NONE,
                          pool_suffices(summary, frame),
                          first_extra_taker(summary, growth->routes, function)};
    struct function_plan plan = {.pool_bytes = parts.too_costly ? 0 : frame->pool_bytes,
                                 .receives_pool = parts.routes->receives_pool};
    bool has_bytes = plan.pool_bytes > 0;
    CHECK(frame->sites.count == summary->sites.count);
    for (uint32_t i = 0; i < summary->sites.count; i++) {
        PUSH(plan.sites, plan_site(&parts, i));
        has_bytes |= LAST(plan.sites).place.storage == STORAGE_BYTES;
    }
    plan.bytes = has_bytes ? frame->bytes : 0;
    plan.staying_bytes = has_bytes ? frame->staying_bytes : 0;
    plan.checked = has_bytes && frame->checked;
    /* Where the user limits frames, a size that varies would count as unbounded. */
    bool may_shrink =
        plan.checked && !summary->traits.frame_room.cause && !summary->traits.largest_alloca.cause;
    plan.least_pool_bytes = may_shrink ? smaller(plan.pool_bytes, SMALLEST_SHARE) : plan.pool_bytes;
    plan.is_edited = is_edited(frames->analysis->facts, function, &parts, has_bytes);
    return plan;
}

static bool must_search(const struct frame *frame, const struct function_plan *plan, const struct step *step)
{
    for (uint32_t i = step->first_site; frame->gap_bytes && i < step->first_site + step->site_count; i++)
        if (plan->sites.at[i].place.storage == STORAGE_POOL && plan->sites.at[i].certain)
            return true;
    return false;
}

struct plan plan_make(const struct frames *frames)
{
    const struct analysis *analysis = frames->analysis;
    struct plan plan = {analysis, frames->scalars,
                        zeroed(analysis->calls->node_count, sizeof(struct function_plan)), false};
    struct growth growth = growth_limit(frames);
    EACH (function, analysis->calls->order)
        plan.of[*function] = plan_function(frames, &growth, *function);
    struct callee_habits *habits = habits_find(&plan);
    EACH (function, analysis->calls->order)
        EACH (step, analysis->summaries[*function].steps) {
            const struct route *route = &growth.routes[*function].steps[plan.of[*function].steps.count];
            for (int bit = LOW_PERMITS; bit < PERMIT_BITS; bit++)
                plan.has_high_permits |= route->permits[bit].granted;
            PUSH(plan.of[*function].steps,
                 (struct step_plan){*route, habits && only_tears_down(habits, &plan, *function, step, route),
                                    growth.inlines[*function] && can_be_inlined(step, route),
                                    must_search(&frames->of[*function], &plan.of[*function], step)});
        }
    free(habits);
    growth_clear(frames, &growth);
    return plan;
}

void plan_clear(struct plan *plan)
{
    EACH (function, plan->analysis->calls->order) {
        CLEAR(plan->of[*function].sites);
        CLEAR(plan->of[*function].steps);
    }
    free(plan->of);
}
