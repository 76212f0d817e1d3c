/* The parts from which plan.c puts the plan together. */
#ifndef UNHEAP_PLANNER_H
#define UNHEAP_PLANNER_H

#include "plan.h"

/* routes.c: the ways of pools from their owners to each step that may allocate or release their blocks. */

struct routed_site {
    bool pooled, shared;
    bool from_caller; /* It is pooled because an owner above permits its kind. */
};

struct function_routes {
    struct routed_site *sites;
    struct route *steps;
    bool receives_pool;
    uint32_t permitted_kinds;
    bool takes_extra; /* From the pool that it receives, beyond the blocks of those kinds. */
};

/* Per function. The owners that are TOO_COSTLY get no pool. */
struct function_routes *routes_find(const struct frames *frames, const bool *too_costly);
void routes_free(const struct frames *frames, struct function_routes *routes);

/* Whether STEP may take more of its pool than its own sites ask for. ROUTES is per function. */
static inline bool step_takes_extra(const struct function_routes *routes, const struct step *step)
{
    return step->resizes || (step->code == IR_CALL && routes[step->callee].takes_extra);
}

/* growth.c: what the size of the code allows. */

struct growth {
    bool *too_costly; /* Per function: it loses its pool, and the bytes that need a test of the size. */
    bool *inlines;    /* Per function: its plain uses of a pool do without a call. */
    struct function_routes *routes;
};

struct growth growth_limit(const struct frames *frames);
void growth_clear(const struct frames *frames, struct growth *growth);

/* Whether the site needs code in each step that handles it. A slot only makes code smaller. */
static inline bool costs_code(const struct placement *place)
{
    return place->storage == STORAGE_POOL || (place->storage == STORAGE_BYTES && place->tests_size);
}

static inline bool can_be_inlined(const struct step *step, const struct route *route)
{
    return route->pool != POOL_NONE && step->code != IR_CALL && !step->resizes;
}

/* teardown.c: which steps only take a region apart, by the plan's sites. */

struct callee_habits;

/* Per function; NULL if they do not settle. The caller frees the result. */
struct callee_habits *habits_find(const struct plan *plan);
bool only_tears_down(const struct callee_habits *habits, const struct plan *plan, function_id function,
                     const struct step *step, const struct route *route);

#endif
