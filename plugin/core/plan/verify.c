/* What the writer takes for granted about the plan. Each of these, if broken, would miscompile. */
#include "plan.h"

static const char *verify_site(const struct function_plan *plan, const struct summary *summary,
                               uint32_t index)
{
    const struct site *site = &summary->sites.at[index];
    const struct placement *place = &plan->sites.at[index].place;
    bool is_local = place->storage == STORAGE_BYTES || place->storage == STORAGE_POOL;
    VERIFY(is_local == !place->why, "just the sites that this frame does not keep say why");
    VERIFY(!is_local || site->state == STATE_NO_ESCAPE || site->state == STATE_ARG_ESCAPE,
           "a block in this frame stays beneath it");
    VERIFY(place->storage != STORAGE_BYTES || (site_is(site, SITE_SINGLE) && !site_is(site, SITE_HANDED_ON) &&
                                               place->capacity <= plan->bytes),
           "a site's own bytes hold one block at a time, which only this function frees");
    VERIFY(place->storage != STORAGE_POOL || plan->pool_bytes, "a pooled site has a pool");
    VERIFY(place->storage != STORAGE_CALLERS_POOL || (plan->receives_pool && site->exported != NOT_EXPORTED),
           "a block in a caller's pool is handed out to callers");
    VERIFY(!plan->sites.at[index].certain || (is_local && !plan->checked), "a certain site needs no check");
    return NULL;
}

static const char *verify_step(const struct plan *plan, const struct function_plan *own,
                               const struct step *step, const struct route *route)
{
    for (uint32_t i = 0; i < step_touch_count(step); i++) {
        const struct site_plan *site = &own->sites.at[step_touch(step, i)];
        VERIFY(!is_pooled(&site->place) || route->pool == (site->shared ? POOL_SHARED : POOL_OWN),
               "a step is given the pool of each block that it handles");
    }
    VERIFY(!(step->releases_outside && own->receives_pool) || route->pool == POOL_SHARED,
           "a step that frees for a caller is given the caller's pool");
    VERIFY(step->code != IR_CALL || route->pool == POOL_NONE || plan->of[step->callee].receives_pool,
           "a callee that is given a pool takes it");
    return NULL;
}

const char *plan_verify(const struct plan *plan, function_id function)
{
    const struct summary *summary = &plan->analysis->summaries[function];
    const struct function_plan *own = &plan->of[function];
    const char *problem = NULL;
    VERIFY(own->sites.count == summary->sites.count && own->steps.count == summary->steps.count,
           "a plan matches its summary");
    VERIFY(own->pool_bytes <= own->bytes && (own->bytes || !own->checked),
           "a frame's bytes include its pool");
    VERIFY(!own->receives_pool || (summary->traits.flags & TRAIT_CLONABLE),
           "a function that receives a pool can be cloned");
    VERIFY(!own->bytes || !(summary->traits.obstacle || summary->tail_call),
           "a frame that cannot hold blocks has no bytes");
    for (uint32_t i = 0; !problem && i < own->sites.count; i++)
        problem = verify_site(own, summary, i);
    for (uint32_t i = 0; !problem && i < own->steps.count; i++)
        problem = verify_step(plan, own, &summary->steps.at[i], &own->steps.at[i].route);
    return problem;
}
