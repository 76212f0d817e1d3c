/* Routes pools from their owners to every step that may allocate or release their blocks.

   A step uses one pool. So where a function's own blocks meet those of an owner above, they are shared: they
   come from the pool that the function received, and from its own only when it received none. */
#include "planner.h"

#include <stdlib.h>

struct router {
    const struct analysis *analysis;
    struct function_routes *of;
    index_list pending;
};

/* True if that made more sites shared. */
static bool choose_pool(struct function_routes *routes, const struct step *step, struct route *route)
{
    bool spread = false;
    if (step->releases_outside && routes->receives_pool)
        route->pool = POOL_SHARED;
    for (uint32_t i = 0; route->pool != POOL_SHARED && i < step_touch_count(step); i++)
        if (routes->sites[step_touch(step, i)].pooled)
            route->pool = routes->sites[step_touch(step, i)].shared ? POOL_SHARED : POOL_OWN;
    for (uint32_t i = 0; route->pool == POOL_SHARED && i < step_touch_count(step); i++) {
        struct routed_site *site = &routes->sites[step_touch(step, i)];
        if (site->pooled && !site->shared)
            spread = site->shared = true;
    }
    return spread;
}

static void find_permits(const struct summary *summary, const struct function_routes *routes,
                         const struct step *step, struct route *route)
{
    *route = (struct route){.pool = route->pool};
    for (uint32_t i = step->first_site; i < step->first_site + step->site_count; i++) {
        const struct site *site = &summary->sites.at[i];
        struct permit *permit = &route->permits[site->permit];
        if (!routes->sites[i].pooled)
            continue;
        permit->granted = true;
        if (routes->sites[i].from_caller)
            permit->needs_bits |= 1U << summary->effects.kinds.at[site->exported].permit;
        else
            permit->needs_hooks |= site_is(site, SITE_HOOKED);
    }
}

static void hand_down(struct router *router, const struct summary *summary, const struct step *step,
                      const struct route *route)
{
    struct function_routes *callee = &router->of[step->callee];
    uint32_t kinds = callee->permitted_kinds;
    for (uint32_t i = 0; i < step->site_count; i++) {
        const struct site *site = &summary->sites.at[step->first_site + i];
        if (site_is(site, SITE_OFFERED) && route->permits[site->permit].granted)
            kinds |= 1U << site->callee_kind;
    }
    if (!callee->receives_pool || kinds != callee->permitted_kinds) {
        callee->receives_pool = true;
        callee->permitted_kinds = kinds;
        PUSH(router->pending, step->callee);
    }
}

static void choose_pools(const struct summary *summary, struct function_routes *routes)
{
    struct budget budget = budget_for(summary->steps.count);
    for (bool spread = true; spread;) {
        spread = false;
        /* Sharing all is always right. */
        if (!budget_spend(&budget, summary->steps.count))
            for (uint32_t i = 0; i < summary->sites.count; i++)
                routes->sites[i].shared |= routes->sites[i].pooled;
        for (uint32_t i = 0; i < summary->steps.count; i++)
            spread |= choose_pool(routes, &summary->steps.at[i], &routes->steps[i]);
    }
}

static void route_function(struct router *router, function_id function)
{
    const struct summary *summary = &router->analysis->summaries[function];
    struct function_routes *routes = &router->of[function];
    EACH (site, summary->sites)
        if (site->exported != NOT_EXPORTED && (routes->permitted_kinds >> site->exported & 1) &&
            site->demand.placeable)
            routes->sites[site - summary->sites.at] =
                (struct routed_site){.pooled = true, .shared = true, .from_caller = true};
    choose_pools(summary, routes);
    EACH (step, summary->steps) {
        struct route *route = &routes->steps[step - summary->steps.at];
        if (route->pool == POOL_NONE)
            continue;
        find_permits(summary, routes, step, route);
        if (step->code == IR_CALL)
            hand_down(router, summary, step, route);
    }
}

static bool takes_extra(const struct router *router, function_id function)
{
    const struct summary *summary = &router->analysis->summaries[function];
    const struct function_routes *routes = &router->of[function];
    bool takes = false;
    for (uint32_t i = 0; i < summary->steps.count; i++)
        takes |= routes->steps[i].pool == POOL_SHARED && step_takes_extra(router->of, &summary->steps.at[i]);
    for (uint32_t i = 0; i < summary->sites.count; i++)
        takes |= routes->sites[i].shared && !routes->sites[i].from_caller;
    return takes;
}

/* Callees come first. The members of a recursion share one answer. */
static void find_extra_takers(struct router *router)
{
    EACH (group, router->analysis->calls->groups) {
        bool takes = false;
        for (uint32_t i = 0; i < group->count; i++)
            takes |= takes_extra(router, group->members[i]);
        for (uint32_t i = 0; i < group->count; i++)
            router->of[group->members[i]].takes_extra = takes;
    }
}

struct function_routes *routes_find(const struct frames *frames, const bool *too_costly)
{
    const struct analysis *analysis = frames->analysis;
    struct router router = {.analysis = analysis,
                            .of = zeroed(analysis->calls->node_count, sizeof(struct function_routes))};
    for (function_id function = 0; function < analysis->calls->node_count; function++) {
        const struct summary *summary = &analysis->summaries[function];
        const struct frame *frame = &frames->of[function];
        struct function_routes *routes = &router.of[function];
        if (!summary->steps.count)
            continue;
        routes->sites = zeroed(summary->sites.count, sizeof(struct routed_site));
        routes->steps = zeroed(summary->steps.count, sizeof(struct route));
        if (!frame->pool_bytes || too_costly[function])
            continue;
        for (uint32_t i = 0; i < frame->sites.count; i++)
            routes->sites[i].pooled = frame->sites.at[i].storage == STORAGE_POOL;
        PUSH(router.pending, function);
    }
    while (router.pending.count)
        route_function(&router, POP(router.pending));
    CLEAR(router.pending);
    find_extra_takers(&router);
    return router.of;
}

void routes_free(const struct frames *frames, struct function_routes *routes)
{
    for (function_id function = 0; routes && function < frames->analysis->calls->node_count; function++) {
        free(routes[function].sites);
        free(routes[function].steps);
    }
    free(routes);
}
