/* Walks down the calls of an asserted function. A callee's site may use the stack for one caller and the heap
   for another, so each block is judged in the frame that decides its place, and followed down from there. */
#include "breaches.h"

#include <stdlib.h>

struct visit {
    function_id function;
    enum concern concern;
    uint32_t bits;
    uint32_t caller; /* Its visit. The asserted function's visits have no call. */
    struct call_edge call;
    const struct site *site; /* For a kind: the caller's site, or NULL if it has none. */
};

struct finding {
    uint32_t visit;
    const struct reason *chain;
    const struct site_name *name;
};

struct search {
    struct breach_finder *finder;
    const struct analysis *analysis;
    LIST(struct visit) visits;
    uint32_t at;
    struct finding allocation, unseen_call;
};

static const struct summary *summary_at(const struct search *search, uint32_t visit)
{
    return &search->analysis->summaries[search->visits.at[visit].function];
}

static const char *name_at(const struct search *search, uint32_t visit)
{
    return facts_function(search->analysis->facts, search->visits.at[visit].function)->name;
}

static const struct site_plan *plan_at(const struct search *search, uint32_t visit, const struct site *site)
{
    return &search->finder->plan->of[search->visits.at[visit].function]
                .sites.at[site - summary_at(search, visit)->sites.at];
}

static void descend(struct search *search, struct call_edge call, enum concern concern, uint32_t bits,
                    const struct site *site)
{
    uint32_t *cleared = &search->finder->cleared[call.callee][concern];
    if (bits & ~*cleared)
        PUSH(search->visits, (struct visit){call.callee, concern, bits & ~*cleared, search->at, call, site});
    *cleared |= bits;
}

/* For a caller that passes no pool, and of whose arguments nothing is known. */
static void descend_unaided(struct search *search, struct call_edge call)
{
    const struct summary *callee = &search->analysis->summaries[call.callee];
    for (uint32_t kind = 0; kind < callee->effects.kinds.count; kind++)
        descend(search, call, CONCERN_UNSERVED, 1U << kind, NULL);
    descend(search, call, CONCERN_FOREIGN, 1, NULL);
    descend(search, call, CONCERN_WRONG, callee->guesses.pending, NULL);
}

static struct call_edge call_of(const struct step *step)
{
    return (struct call_edge){step->callee, step->statement, step->is_guessed, true};
}

/* Why SITE, of the current visit, is on the heap: from there up to the frame that decides it. */
static const struct reason *why_on_heap(const struct search *search, const struct site *site)
{
    const struct reason *chain = NULL;
    for (uint32_t at = search->at;; at = search->visits.at[at].caller) {
        const struct visit *visit = &search->visits.at[at];
        if (site->exported != NOT_EXPORTED && !site->demand.placeable)
            return reason_join(chain, site->demand.obstacle);
        const struct reason *why = plan_at(search, at, site)->place.why;
        if (site->exported == NOT_EXPORTED)
            return reason_join(chain, why);
        if (why && cause_is_leaving(reason_last(why)->cause))
            chain = reason_join(chain, why);
        if (!visit->site)
            return reason_join(chain, reason_at(visit->call.statement,
                                                visit->call.statement ? CAUSE_UNFOLLOWED : CAUSE_OUTLIVES,
                                                name_at(search, at)));
        chain = reason_join(chain,
                            reason_at(visit->call.statement, CAUSE_RECEIVED, name_at(search, visit->caller)));
        site = visit->site;
    }
}

/* The same for a site that tries the stack. */
static const struct reason *why_uncertain(const struct search *search, const struct site *site)
{
    uint32_t at = search->at;
    for (; search->visits.at[at].site; at = search->visits.at[at].caller)
        site = search->visits.at[at].site;
    bool is_checked = search->finder->plan->of[search->visits.at[at].function].checked;
    return site->moved_at ? site->moved_at
                          : reason_at(site_step(summary_at(search, at), site)->statement,
                                      is_checked ? CAUSE_CHECKED : CAUSE_MAY_NOT_FIT, name_at(search, at));
}

static void find_allocation(struct search *search, statement_id statement, enum cause cause,
                            const struct reason *why, const struct site_name *name)
{
    if (!search->allocation.chain)
        search->allocation =
            (struct finding){search->at, reason_join(reason_at(statement, cause, NULL), why), name};
}

static void judge_site(struct search *search, const struct site *site, bool is_served)
{
    const struct step *step = site_step(summary_at(search, search->at), site);
    if (step->code == IR_CALL)
        descend(search, call_of(step), is_served ? CONCERN_SERVED : CONCERN_UNSERVED, 1U << site->callee_kind,
                site);
    else if (!is_served && search->finder->is_strict)
        find_allocation(search, step->statement, CAUSE_FALLS_BACK, why_uncertain(search, site), &site->name);
    else if (!is_served)
        find_allocation(search, step->statement,
                        step->allocator == ALLOCATOR_MOVE ? CAUSE_MOVES_BLOCK : CAUSE_ALLOCATES,
                        why_on_heap(search, site), &site->name);
}

/* A block that is on the heap stays there when it grows. */
static void judge_foreign_block(struct search *search, const struct step *step)
{
    if (step->code == IR_CALL)
        descend(search, call_of(step), CONCERN_FOREIGN, 1, NULL);
    else if (step->resizes)
        find_allocation(search, step->statement, CAUSE_RESIZES_FOREIGN, NULL, NULL);
}

static void judge_unseen_call(struct search *search, const struct unseen_call *call)
{
    if (!search->unseen_call.chain && (search->finder->is_strict || !call->is_tolerated))
        search->unseen_call = (struct finding){search->at, call->why, NULL};
}

static void judge_wrong_guesses(struct search *search, unsigned marks)
{
    const struct summary *summary = summary_at(search, search->at);
    EACH (call, summary->unseen_calls)
        if (call->guess && (guess_mark(call->guess) & marks))
            judge_unseen_call(search, call);
    EACH (call, summary->calls)
        descend(search, *call, CONCERN_WRONG,
                marks & search->analysis->summaries[call->callee].guesses.pending, NULL);
}

/* Other code may replace any hook, so only the lenient search takes one to keep its first value. */
static bool trusts_hooks(const struct search *search, const struct summary *summary)
{
    EACH (table, summary->hook_tables)
        if (search->analysis->facts->tables.at[*table].is_assigned)
            return false;
    return summary->hooks_hold && !search->finder->is_strict;
}

static bool is_served(const struct search *search, const struct site *site)
{
    const struct site_plan *plan = plan_at(search, search->at, site);
    if (search->finder->is_strict)
        return plan->certain;
    /* A move has no bytes of its own to go to. */
    return site_step(summary_at(search, search->at), site)->allocator == ALLOCATOR_MOVE
               ? is_pooled(&plan->place)
               : plan->place.storage != STORAGE_NONE;
}

static void judge_whole(struct search *search)
{
    const struct summary *summary = summary_at(search, search->at);
    EACH (site, summary->sites)
        if (site->exported == NOT_EXPORTED)
            judge_site(search, site, is_served(search, site));
    EACH (step, summary->steps)
        if (step->releases_foreign)
            judge_foreign_block(search, step);
    EACH (call, summary->unseen_calls)
        if (!call->guess)
            judge_unseen_call(search, call);
    judge_wrong_guesses(search, summary->guesses.wrong |
                                    flag_if(!trusts_hooks(search, summary), summary->guesses.hooked));
    EACH (call, summary->calls) {
        descend(search, *call, CONCERN_WHOLE, 1, NULL);
        if (!call->is_followed)
            descend_unaided(search, *call);
    }
}

static void judge(struct search *search)
{
    struct visit visit = search->visits.at[search->at];
    const struct summary *summary = summary_at(search, search->at);
    switch (visit.concern) {
    case CONCERN_WHOLE:
        judge_whole(search);
        break;
    case CONCERN_UNSERVED:
    case CONCERN_SERVED:
        EACH (site, summary->sites)
            if (site->exported != NOT_EXPORTED && (visit.bits >> site->exported & 1))
                judge_site(search, site,
                           visit.concern == CONCERN_SERVED &&
                               is_pooled(&plan_at(search, search->at, site)->place));
        break;
    case CONCERN_FOREIGN:
        EACH (step, summary->steps)
            if (step->releases_outside)
                judge_foreign_block(search, step);
        break;
    default:
        judge_wrong_guesses(search, visit.bits);
    }
}

static void describe(const struct search *search, const struct finding *found, struct violation *violation)
{
    violation->chain = found->chain;
    violation->site = found->name;
    for (uint32_t at = found->visit; search->visits.at[at].call.statement; at = search->visits.at[at].caller)
        violation->call_count++;
    struct call_edge *calls = zeroed(violation->call_count + 1, sizeof *calls);
    for (uint32_t i = violation->call_count, at = found->visit; i-- > 0; at = search->visits.at[at].caller)
        calls[i] = search->visits.at[at].call;
    violation->calls = arena_copy(calls, (violation->call_count + 1) * sizeof *calls);
    free(calls);
}

bool breach_find(struct breach_finder *finder, struct violation *violation)
{
    struct search search = {.finder = finder, .analysis = finder->plan->analysis};
    struct call_edge entry = {.callee = violation->function};
    descend(&search, entry, CONCERN_WHOLE, 1, NULL);
    descend_unaided(&search, entry);
    for (; search.at < search.visits.count && !search.allocation.chain; search.at++)
        judge(&search);
    const struct finding *found = search.allocation.chain ? &search.allocation : &search.unseen_call;
    if (found->chain) {
        describe(&search, found, violation);
        EACH (visit, search.visits)
            finder->cleared[visit->function][visit->concern] &= ~visit->bits;
    }
    CLEAR(search.visits);
    return found->chain != NULL;
}

struct breach_finder breach_finder_new(const struct plan *plan, bool is_strict)
{
    return (struct breach_finder){plan, is_strict,
                                  zeroed(plan->analysis->calls->node_count, sizeof(uint32_t[CONCERN_COUNT]))};
}

void breach_finder_clear(struct breach_finder *finder)
{
    free(finder->cleared);
}
