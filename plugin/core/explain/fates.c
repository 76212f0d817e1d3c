/* Carries the reasons of callers down to the sites whose blocks they receive. */
#include "explain.h"

#include <stdlib.h>

/* Why no caller takes the block that SITE hands out; or NULL if that is not known. */
static const struct reason *fate_outside(const struct ir_function *function,
                                         const struct function_fates *fates, const struct site *site)
{
    const struct reason *fate = site->demand.placeable ? fates->kinds[site->exported] : site->demand.obstacle;
    return fate || !function->unseen_callers ? fate : reason_at(0, function->unseen_callers, function->name);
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
    const struct reason *fate = site->exported == NOT_EXPORTED || summary->traits.obstacle
                                    ? NULL
                                    : fate_outside(function, &explanation->fates[id], site);
    const struct reason *why = fate ? reason_join(place->why, fate) : place->why;
    if (step->code == IR_CALL && !site_is(site, SITE_UNCLAIMED) &&
        !explanation->fates[step->callee].kinds[site->callee_kind])
        explanation->fates[step->callee].kinds[site->callee_kind] = reason_new((struct reason){
            .cause = CAUSE_RECEIVED, .statement = step->statement, .name = function->name, .next = why});
    return why;
}

struct explanation explanation_new(const struct plan *plan, const struct partials *partials)
{
    const struct call_graph *calls = plan->analysis->calls;
    struct explanation explanation = {plan, partials,
                                      zeroed(calls->node_count, sizeof(struct function_fates))};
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
}
