/* Carries the reasons of callers down to the sites whose blocks they receive. */
#include "explain.h"

#include <stdlib.h>

struct hindrance hindrance_from_caller(const struct reason *why, statement_id call, const char *caller)
{
    if (why->cause == CAUSE_MADE)
        return (struct hindrance){why->next, .is_inherited = true};
    return (struct hindrance){.why = reason_new((struct reason){
                                  .cause = CAUSE_RECEIVED, .statement = call, .name = caller, .next = why})};
}

/* A block may be handed out only because callers must confirm a guess. That is no part of the reason. */
const struct reason *hindrance_chain(const struct site *site, struct hindrance of_kind)
{
    bool leaves = !of_kind.is_inherited && site->why && cause_is_leaving(reason_last(site->why)->cause);
    return leaves ? reason_join(site->why, of_kind.why) : of_kind.why;
}

/* Why no caller takes the block that SITE hands out; or NULL if that is not known. */
static const struct reason *fate_outside(const struct ir_function *function,
                                         const struct function_fates *fates, const struct site *site)
{
    if (!site->demand.placeable)
        return reason_join(site->why, site->demand.obstacle);
    if (fates->kinds[site->exported].why)
        return hindrance_chain(site, fates->kinds[site->exported]);
    return function->unseen_callers
               ? reason_join(site->why, reason_at(0, function->unseen_callers, function->name))
               : NULL;
}

static const struct reason *explain_site(struct explanation *explanation, function_id id,
                                         const struct site *site, const struct placement *place)
{
    const struct analysis *analysis = explanation->plan->analysis;
    const struct ir_function *function = facts_function(analysis->facts, id);
    const struct summary *summary = &analysis->summaries[id];
    const struct step *step = site_step(summary, site);
    if (place->storage != STORAGE_NONE)
        return place->why;
    const struct reason *fate =
        site->exported == NOT_EXPORTED || site_is(site, SITE_UNCLAIMED) || summary->traits.obstacle
            ? NULL
            : fate_outside(function, &explanation->fates[id], site);
    const struct reason *why = fate ? fate : place->why;
    if (step->code == IR_CALL && !site_is(site, SITE_UNCLAIMED) &&
        !explanation->fates[step->callee].kinds[site->callee_kind].why)
        explanation->fates[step->callee].kinds[site->callee_kind] =
            hindrance_from_caller(why, step->statement, function->name);
    return why;
}

struct explanation explanation_new(const struct plan *plan, const struct partials *partials)
{
    const struct call_graph *calls = plan->analysis->calls;
    struct explanation explanation = {.plan = plan,
                                      .partials = partials,
                                      .fates = zeroed(calls->node_count, sizeof(struct function_fates))};
    for (uint32_t position = calls->order.count; position-- > 0;) {
        function_id function = calls->order.at[position];
        const struct summary *summary = &plan->analysis->summaries[function];
        for (uint32_t i = 0; i < summary->sites.count; i++)
            PUSH(explanation.fates[function].sites,
                 explain_site(&explanation, function, &summary->sites.at[i],
                              &plan->of[function].sites.at[i].place));
    }
    return explanation;
}

void explanation_clear(struct explanation *explanation)
{
    EACH (function, explanation->plan->analysis->calls->order)
        CLEAR(explanation->fates[*function].sites);
    free(explanation->fates);
    hindrances_clear(explanation);
}
