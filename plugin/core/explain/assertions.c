#include "explain.h"

#include <stdlib.h>

/* How a site may still allocate; or NULL. */
static const struct reason *site_allocation(const struct explanation *explanation, function_id function,
                                            uint32_t index)
{
    const struct summary *summary = &explanation->plan->analysis->summaries[function];
    const struct site *site = &summary->sites.at[index];
    const struct site_plan *plan = &explanation->plan->of[function].sites.at[index];
    const struct reason *why = explanation->fates[function].sites.at[index];
    if (plan->certain)
        return NULL;
    if (plan->home == UNHEAP_HOME_PARTIAL)
        return site->moved_at;
    return reason_new((struct reason){.cause = why ? CAUSE_ALLOCATES : CAUSE_FALLS_BACK,
                                      .statement = site_step(summary, site)->statement,
                                      .next = why});
}

/* What a callee hands out is judged as a site of its caller. */
static const struct reason *own_allocation(const struct explanation *explanation, function_id function,
                                           bool is_callee)
{
    const struct plan *plan = explanation->plan;
    const struct summary *summary = &plan->analysis->summaries[function];
    EACH (site, plan->scalars->of[function].sites)
        if (site->moved_at)
            return site->moved_at;
    for (uint32_t i = 0; i < summary->sites.count; i++)
        if (!plan->of[function].sites.at[i].certain &&
            !(is_callee && summary->effects.known && summary->sites.at[i].exported != NOT_EXPORTED))
            return site_allocation(explanation, function, i);
    return summary->unseen_allocation;
}

struct visit {
    function_id function;
    uint32_t caller; /* Its visit. */
    statement_id call;
};

/* How FUNCTION, or a callee, may still allocate; or NULL. CLEARED keeps the callees that are known not to. */
static const struct reason *any_allocation(const struct explanation *explanation, function_id function,
                                           bool *cleared)
{
    const struct analysis *analysis = explanation->plan->analysis;
    LIST(struct visit) visits = {0};
    const struct reason *chain = NULL;
    uint32_t at = 0;
    PUSH(visits, (struct visit){function, 0, 0});
    for (; at < visits.count && !(chain = own_allocation(explanation, visits.at[at].function, at > 0)); at++)
        EACH (call, analysis->summaries[visits.at[at].function].calls)
            if (!cleared[call->callee]) {
                cleared[call->callee] = true;
                PUSH(visits, (struct visit){call->callee, at, call->statement});
            }
    for (uint32_t i = 0; chain && i < visits.count; i++)
        cleared[visits.at[i].function] = false;
    for (; chain && at; at = visits.at[at].caller)
        chain =
            reason_new((struct reason){.cause = CAUSE_CALLS,
                                       .statement = visits.at[at].call,
                                       .name = facts_function(analysis->facts, visits.at[at].function)->name,
                                       .next = chain});
    CLEAR(visits);
    return chain;
}

static void add(violation_list *violations, struct violation violation)
{
    if (violation.chain)
        PUSH(*violations, violation);
}

static void check_requirements(const struct explanation *explanation, function_id function,
                               violation_list *violations)
{
    const struct summary *summary = &explanation->plan->analysis->summaries[function];
    EACH (site, explanation->plan->scalars->of[function].sites)
        if (site->required)
            add(violations, (struct violation){ASSERTION_REMOVED, function, &site->name, site->moved_at});
    EACH (site, summary->sites)
        if (site_is(site, SITE_REQUIRED))
            add(violations, (struct violation){ASSERTION_REMOVED, function, &site->name,
                                               site_allocation(explanation, function,
                                                               (uint32_t)(site - summary->sites.at))});
    add(violations, (struct violation){ASSERTION_REMOVED, function, NULL, summary->unproven_requirement});
}

violation_list assertions_check(const struct explanation *explanation)
{
    const struct analysis *analysis = explanation->plan->analysis;
    const struct unheap_options *options = &analysis->facts->options;
    violation_list violations = {0};
    if (options->analyze_only || options->bisect != INT64_MAX)
        return violations;
    bool *cleared = zeroed(analysis->calls->node_count, sizeof *cleared);
    for (function_id function = 0; function < analysis->calls->node_count; function++) {
        const struct call_node *node = &analysis->calls->nodes[function];
        if (node->asserts_no_heap)
            add(&violations, (struct violation){ASSERTION_NO_HEAP, function, NULL,
                                                any_allocation(explanation, function, cleared)});
        if (node->has_requirements && !facts_function(analysis->facts, function)->obstacle)
            check_requirements(explanation, function, &violations);
    }
    free(cleared);
    return violations;
}

/* What unheap merely cannot follow does not make an assertion false. */
static bool is_proof(const struct reason *chain)
{
    enum cause cause = reason_last(chain)->cause;
    return cause == CAUSE_GLOBAL || cause == CAUSE_UNTRACKED || cause == CAUSE_UNTRACKED_BY_CALL ||
           cause == CAUSE_KEPT || cause == CAUSE_FIXED_CALLEE;
}

const struct reason *assertion_borrows(const struct summary *summary, uint32_t parameter)
{
    ir_value value = EFFECTS_PARAMETERS + parameter;
    EACH (rule, summary->effects.rules) {
        bool leaks = rule->action == RULE_MARK && is_proof(rule->why);
        if (rule->stored == value || (rule->address == value && (leaks || rule->action == RULE_RELEASE)))
            return rule->why;
    }
    return NULL;
}
