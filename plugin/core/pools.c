/* Routes pools from their owners to every step that may allocate or release their blocks.

   A step uses one pool. So where a function's own blocks meet those of an owner above, they are shared: they
   come from the pool that the function received, and from its own only when it received none. */
#include "frame.h"
#include "graph.h"

struct router {
    LIST(struct ir_function *) pending;
};

static bool is_pooled(const struct ir_function *function, const struct site *site)
{
    return (site->home == HOME_POOL && !function->too_costly) || site->home == HOME_CALLER;
}

/* True if that made more sites shared. */
static bool choose_pool(const struct ir_function *function, struct step *step)
{
    struct site *site = NULL;
    bool spread = false;
    if (step->releases_outside && function->receives_pool)
        step->pool = POOL_SHARED;
    for (uint32_t i = 0; step->pool != POOL_SHARED && (site = step_touches(function, step, i)); i++)
        if (is_pooled(function, site))
            step->pool = site->shared ? POOL_SHARED : POOL_OWN;
    for (uint32_t i = 0; step->pool == POOL_SHARED && (site = step_touches(function, step, i)); i++)
        if (is_pooled(function, site) && !site->shared)
            spread = site->shared = true;
    return spread;
}

static void find_permits(const struct ir_function *function, struct step *step)
{
    unsigned refused = 0;
    for (int bit = 0; bit < PERMIT_BITS; bit++)
        step->permits[bit] = (struct permit){0};
    for (uint32_t i = 0; i < step->site_count; i++) {
        const struct site *site = &step_sites(function, step)[i];
        struct permit *permit = &step->permits[site->kind.permit];
        if (!is_pooled(function, site)) {
            refused |= (unsigned)site->offered << site->kind.permit;
            continue;
        }
        permit->granted = true;
        if (site->home == HOME_CALLER)
            permit->needs_bits |= 1U << function->summary->kinds.at[site->exported].permit;
        else
            permit->needs_hooks |= site->hooked;
    }
    for (int bit = 0; bit < PERMIT_BITS; bit++)
        step->permits[bit].granted &= !(refused >> bit & 1);
}

static void hand_down(struct router *router, const struct ir_function *function, const struct step *step)
{
    struct ir_function *callee = step->op.callee;
    uint32_t kinds = callee->permitted_kinds;
    for (uint32_t i = 0; i < step->site_count; i++) {
        const struct site *site = &step_sites(function, step)[i];
        if (site->offered && step->permits[site->kind.permit].granted)
            kinds |= 1U << site->kind_index;
    }
    if (!callee->receives_pool || kinds != callee->permitted_kinds) {
        callee->receives_pool = true;
        callee->permitted_kinds = kinds;
        PUSH(router->pending, callee);
    }
}

static void route(struct router *router, struct ir_function *function)
{
    EACH (site, function->sites)
        if (site->exported != NOT_EXPORTED && (function->permitted_kinds >> site->exported & 1) &&
            site->kind.placeable) {
            site->home = HOME_CALLER;
            site->shared = true;
        }
    struct budget budget = budget_for(function->steps.count);
    for (bool spread = true; spread;) {
        spread = false;
        /* Sharing all is always right. */
        if (!budget_spend(&budget, function->steps.count))
            EACH (site, function->sites)
                site->shared |= is_pooled(function, site);
        EACH (step, function->steps)
            spread |= choose_pool(function, step);
    }
    EACH (step, function->steps) {
        if (step->pool == POOL_NONE)
            continue;
        find_permits(function, step);
        if (step->op.kind == IR_CALL)
            hand_down(router, function, step);
    }
}

/* A block that leaves its function stays on the heap for a reason that only a caller knows. */
static void explain_heap(const struct ir_function *function, struct site *site)
{
    const struct step *step = &function->steps.at[site->step];
    if (is_pooled(function, site) && !step->permits[site->kind.permit].granted) {
        site->home = HOME_HEAP;
        site->certain = false;
        site->why = reason_new((struct reason){.kind = REASON_SIBLING, .statement = step->op.statement});
    }
    if (site->home != HOME_HEAP)
        return;
    if (site->exported != NOT_EXPORTED && !function->obstacle) {
        const struct reason *fate =
            site->kind.placeable ? function->fates[site->exported] : site->kind.obstacle;
        if (!fate && function->unseen_callers)
            fate = reason_new((struct reason){.kind = function->unseen_callers, .name = function->name});
        site->why = fate ? reason_join(site->why, fate) : site->why;
    }
    if (step->op.kind == IR_CALL && !site->unclaimed && !step->op.callee->fates[site->kind_index])
        step->op.callee->fates[site->kind_index] = reason_new((struct reason){.kind = REASON_RECEIVED,
                                                                              .statement = step->op.statement,
                                                                              .name = function->name,
                                                                              .next = site->why});
}

static void forget_routes(struct ir_function *function)
{
    function->receives_pool = false;
    function->permitted_kinds = 0;
    EACH (step, function->steps)
        step->pool = POOL_NONE;
    EACH (site, function->sites) {
        site->shared = false;
        site->home = site->home == HOME_CALLER ? HOME_HEAP : site->home;
    }
}

void pools_route(struct unit *unit)
{
    struct router router = {0};
    EACH (function, unit->functions) {
        forget_routes(*function);
        if ((*function)->frame.pool_bytes && !(*function)->too_costly)
            PUSH(router.pending, *function);
    }
    while (router.pending.count)
        route(&router, POP(router.pending));
    CLEAR(router.pending);
}

void pools_explain(const struct unit *unit, const uint32_t *order)
{
    for (uint32_t i = unit->functions.count; i-- > 0;) {
        struct ir_function *function = unit->functions.at[order[i]];
        EACH (site, function->sites) {
            site->certain &= !site->shared;
            explain_heap(function, site);
        }
    }
}
