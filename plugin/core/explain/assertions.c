/* Checks what unheap.h lets a program assert. */
#include "breaches.h"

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

/* The advice of the chain's end, which is the cause; or else that of its start. */
static const char *advice_for(const struct reason *chain)
{
    const char *advice = reason_advice(chain);
    return advice ? advice : reason_advice(reason_at(0, chain->cause, chain->name));
}

static void add_requirement(violation_list *violations, function_id function, const struct site_name *site,
                            const struct reason *chain)
{
    if (chain)
        PUSH(*violations,
             (struct violation){ASSERTION_REMOVED, function, site, chain, .advice = advice_for(chain)});
}

static void check_requirements(const struct explanation *explanation, function_id function,
                               violation_list *violations)
{
    const struct summary *summary = &explanation->plan->analysis->summaries[function];
    EACH (site, explanation->plan->scalars->of[function].sites)
        if (site->required)
            add_requirement(violations, function, &site->name, site->moved_at);
    EACH (site, summary->sites)
        if (site_is(site, SITE_REQUIRED))
            add_requirement(violations, function, &site->name,
                            site_allocation(explanation, function, (uint32_t)(site - summary->sites.at)));
    add_requirement(violations, function, NULL, summary->unproven_requirement);
}

/* The graver fault comes first, so a strict one is told only if it is the only kind that is left. */
static void check_function(struct breach_finder *lenient, struct breach_finder *strict, function_id function,
                           violation_list *violations)
{
    bool is_strict = function_is(strict->plan->analysis->facts, function, FUNCTION_NO_HEAP);
    struct violation violation = {is_strict ? ASSERTION_NO_HEAP : ASSERTION_STACK_FIRST,
                                  .function = function};
    if (breach_find(lenient, &violation))
        violation.advice = advice_for(violation.chain);
    else if (is_strict && breach_find(strict, &violation))
        violation.advice =
            arena_format("if that may happen, declare '%s' UNHEAP_STACK_FIRST instead, which holds",
                         facts_function(strict->plan->analysis->facts, function)->name);
    if (violation.chain)
        PUSH(*violations, violation);
}

violation_list assertions_check(const struct explanation *explanation)
{
    const struct analysis *analysis = explanation->plan->analysis;
    const struct unheap_options *options = &analysis->facts->options;
    violation_list violations = {0};
    if (options->analyze_only || options->bisect != INT64_MAX)
        return violations;
    struct breach_finder lenient = breach_finder_new(explanation->plan, false);
    struct breach_finder strict = breach_finder_new(explanation->plan, true);
    for (function_id function = 0; function < analysis->calls->node_count; function++) {
        const struct call_node *node = &analysis->calls->nodes[function];
        if (node->has_assertion)
            check_function(&lenient, &strict, function, &violations);
        if (node->has_requirements && !facts_function(analysis->facts, function)->obstacle)
            check_requirements(explanation, function, &violations);
    }
    breach_finder_clear(&lenient);
    breach_finder_clear(&strict);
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
