#include "assertions.h"

#include "graph.h"

struct visit {
    const struct ir_function *function;
    uint32_t caller; /* Its visit. */
    void *call;
};

const struct reason *assertion_removed(const struct ir_function *function, const struct site *site)
{
    if (site->certain)
        return NULL;
    if (site->moves && site->home != HOME_HEAP)
        return site->moved_at;
    void *statement = site_op(function, site)->statement;
    if (site->home == HOME_HEAP || site->home == HOME_CALLER)
        return reason_new(
            (struct reason){.kind = REASON_ALLOCATES, .statement = statement, .next = site->why});
    return reason_new((struct reason){.kind = REASON_FALLS_BACK, .statement = statement});
}

/* What a callee hands out is judged as a site of its caller. */
static const struct reason *own_allocation(const struct ir_function *function, bool is_callee)
{
    EACH (site, function->scalar_sites)
        if (site->moves)
            return site->moved_at;
    EACH (site, function->sites)
        if (!site->certain && !(is_callee && function->summary && site->exported != NOT_EXPORTED))
            return assertion_removed(function, site);
    return function->unseen_allocation;
}

const struct reason *assertion_no_heap(const struct ir_function *function, bool *seen)
{
    LIST(struct visit) visits = {0};
    const struct reason *chain = NULL;
    uint32_t at = 0;
    PUSH(visits, (struct visit){function, 0, NULL});
    for (; at < visits.count && !(chain = own_allocation(visits.at[at].function, at > 0)); at++)
        EACH (call, visits.at[at].function->calls)
            if (!seen[call->callee->index]) {
                seen[call->callee->index] = true;
                PUSH(visits, (struct visit){call->callee, at, call->statement});
            }
    for (uint32_t i = 0; chain && i < visits.count; i++)
        seen[visits.at[i].function->index] = false;
    for (; chain && at; at = visits.at[at].caller)
        chain = reason_new((struct reason){.kind = REASON_CALLS,
                                           .statement = visits.at[at].call,
                                           .name = visits.at[at].function->name,
                                           .next = chain});
    CLEAR(visits);
    return chain;
}

/* What unheap merely cannot follow does not make a claim false. */
static bool is_proof(const struct reason *chain)
{
    enum reason_kind kind = reason_last(chain)->kind;
    return kind == REASON_GLOBAL || kind == REASON_UNTRACKED || kind == REASON_UNTRACKED_BY_CALL ||
           kind == REASON_KEPT || kind == REASON_FIXED_CALLEE;
}

const struct reason *assertion_borrows(const struct ir_function *function, uint32_t parameter)
{
    ir_value value = SUMMARY_PARAMETERS + parameter;
    if (!function->summary)
        return NULL;
    EACH (rule, function->summary->rules) {
        bool leaks = rule->kind == RULE_MARK && is_proof(rule->why);
        if (rule->stored == value || (rule->address == value && (leaks || rule->kind == RULE_RELEASE)))
            return rule->why;
    }
    return NULL;
}
