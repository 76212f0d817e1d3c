/* Which sites get a remark, and its words. */
#define _GNU_SOURCE 1
#include "explain.h"

#include "../../../runtime/pool/pool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Whether the user sees an allocation there: a call of an allocator or of a constructor. */
static bool looks_like_allocation(const struct analysis *analysis, const struct step *step)
{
    return step->code == IR_ALLOCATE ? step->allocator != ALLOCATOR_MOVE
                                     : analysis->summaries[step->callee].constructed_blocks > 0;
}

/* Any other call gets one remark, if it is given this frame's pool. */
static bool has_remark(const struct plan *plan, function_id function, uint32_t index)
{
    const struct summary *summary = &plan->analysis->summaries[function];
    const struct step *step = site_step(summary, &summary->sites.at[index]);
    if (looks_like_allocation(plan->analysis, step))
        return true;
    uint32_t first = step->first_site;
    while (first <= index && plan->of[function].sites.at[first].place.storage != STORAGE_POOL)
        first++;
    return step->code == IR_CALL && first == index;
}

static const char *outcome_of(const struct function_plan *function, const struct site_plan *site)
{
    int64_t bytes =
        site->place.storage == STORAGE_POOL ? function->pool_bytes - POOL_OVERHEAD : site->place.capacity;
    if (site->home == UNHEAP_HOME_HEAP)
        return "stays on the heap";
    if (site->place.storage == STORAGE_CALLERS_POOL)
        return arena_format("uses its caller's stack %s where there is one", unheap_home_name(site->home));
    if (site->home == UNHEAP_HOME_SLOT)
        return "moved to the stack";
    if (site->home == UNHEAP_HOME_REGION)
        return arena_format("uses a stack region of %" PRId64 " bytes while it has room", bytes);
    return arena_format("uses a stack buffer of %" PRId64 " bytes when it fits", bytes);
}

static const char *advice_for(const struct reason *chain, bool is_handled)
{
    /* An obstacle to the whole function comes first in its chain, and matters most. */
    struct reason obstacle = *chain;
    obstacle.next = NULL;
    const char *advice = reason_advice(cause_is_for_function(obstacle.cause) ? &obstacle : chain);
    if (!is_handled)
        return advice;
    return arena_format(
        "%s%sif it escapes only on rare paths, and the program may abort when memory runs out, "
        "use -fplugin-arg-unheap-partial=always",
        advice ? advice : "", advice ? "; or, " : "");
}

static struct remark with_text(struct remark remark, bool moves)
{
    const char *type = remark.name.type;
    bool is_analyzed = remark.state != STATE_UNKNOWN;
    /* An array's type says its size already. */
    bool sized = remark.size >= 0 && !(type && strchr(type, '['));
    if (moves)
        remark.state = STATE_GLOBAL_ESCAPE;
    if (remark.home == UNHEAP_HOME_PARTIAL)
        remark.outcome = "moves to the heap only where it escapes";
    remark.text = arena_format(
        "%s%s is %s: %s [unheap]", type ? arena_format("'%s'", type) : "a block",
        sized ? arena_format(" (%" PRId64 " byte%s)", remark.size, remark.size == 1 ? "" : "s") : "",
        is_analyzed ? state_name(remark.state) : "not analyzed", remark.outcome);
    return remark;
}

static struct remark remark_for_scalars(const struct scalar_site *site)
{
    const char *outcome = arena_format("replaced by %" PRIu32 " scalar%s", site->piece_count,
                                       site->piece_count == 1 ? "" : "s");
    return with_text((struct remark){site->name, site->size, STATE_NO_ESCAPE, site->home, outcome,
                                     .chain = site->moved_at},
                     site->moved_at);
}

static struct remark remark_for_site(const struct explanation *explanation, function_id function,
                                     uint32_t index)
{
    const struct site *site = &explanation->plan->analysis->summaries[function].sites.at[index];
    const struct function_plan *plan = &explanation->plan->of[function];
    const struct reason *why = explanation->fates[function].sites.at[index];
    struct remark remark = {site->name,
                            site->demand.size,
                            site->state,
                            plan->sites.at[index].home,
                            outcome_of(plan, &plan->sites.at[index]),
                            .chain = why ? why : site->moved_at,
                            .hindrances = hindrances_of(explanation, function, index)};
    if (remark.home == UNHEAP_HOME_HEAP && remark.hindrances.count)
        remark.chain = remark.hindrances.at[0].why;
    if (remark.home == UNHEAP_HOME_HEAP)
        remark.advice =
            advice_for(remark.chain, index_list_has(&explanation->partials->handled_sites[function], index));
    return with_text(remark, site->moved_at);
}

static int by_place(const void *left, const void *right, void *remarks)
{
    uint32_t first = *(const uint32_t *)left;
    uint32_t second = *(const uint32_t *)right;
    const struct position *a = &((const struct remark *)remarks)[first].name.position;
    const struct position *b = &((const struct remark *)remarks)[second].name.position;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    if (a->column != b->column)
        return a->column < b->column ? -1 : 1;
    return first < second ? -1 : 1;
}

/* Takes REMARKS, and keeps the order of those at one place. */
static remark_list in_source_order(remark_list remarks)
{
    remark_list sorted = {0};
    uint32_t *order = sets_new(remarks.count);
    qsort_r(order, remarks.count, sizeof *order, by_place, remarks.at);
    for (uint32_t i = 0; i < remarks.count; i++)
        PUSH(sorted, remarks.at[order[i]]);
    free(order);
    CLEAR(remarks);
    return sorted;
}

remark_list remarks_for(const struct explanation *explanation, function_id function)
{
    const struct plan *plan = explanation->plan;
    remark_list remarks = {0};
    /* The partition that emits it says the rest. */
    bool is_borrowed = function_is(plan->analysis->facts, function, FUNCTION_BORROWED);
    EACH (site, plan->scalars->of[function].sites)
        if (!is_borrowed)
            PUSH(remarks, remark_for_scalars(site));
    for (uint32_t i = 0; i < plan->of[function].sites.count; i++)
        if (has_remark(plan, function, i) &&
            (!is_borrowed || plan->of[function].sites.at[i].place.storage == STORAGE_CALLERS_POOL))
            PUSH(remarks, remark_for_site(explanation, function, i));
    EACH (remark, remarks)
        if (remark->home == UNHEAP_HOME_PARTIAL)
            remark->hindrances = hindrances_of_moves(explanation, function, &remark->name);
    return in_source_order(remarks);
}

void remarks_clear(remark_list *remarks)
{
    EACH (remark, *remarks)
        CLEAR(remark->hindrances);
    CLEAR(*remarks);
}

void states_print(FILE *out, const struct analysis *analysis, function_id function)
{
    const struct summary *summary = &analysis->summaries[function];
    remark_list remarks = {0};
    EACH (site, summary->sites)
        if (looks_like_allocation(analysis, site_step(summary, site)))
            PUSH(remarks, (struct remark){.name = site->name, .state = site->state});
    remarks = in_source_order(remarks);
    EACH (remark, remarks)
        fprintf(out, "%s: %u: '%s' is %s\n", facts_function(analysis->facts, function)->name,
                remark->name.position.line, remark->name.type ? remark->name.type : "block",
                state_name(remark->state));
    CLEAR(remarks);
}

static int by_id(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

const struct profile_site *profile_stale_site(const struct explanation *explanation)
{
    const struct analysis *analysis = explanation->plan->analysis;
    const struct profile *profile = analysis->facts->profile;
    LIST(uint64_t) known = {0}; /* Sites, and the functions that have them. */
    const struct profile_site *stale = NULL;
    EACH (function, analysis->calls->order) {
        remark_list remarks = remarks_for(explanation, *function);
        EACH (remark, remarks) {
            PUSH(known, remark->name.id);
            PUSH(known, name_function_id(remark->name.function, remark->name.position.file));
        }
        remarks_clear(&remarks);
    }
    if (known.count)
        qsort(known.at, known.count, sizeof(uint64_t), by_id);
    for (size_t i = 0; known.count && !stale && i < profile_site_count(profile); i++) {
        const struct profile_site *site = profile_at(profile, i);
        uint64_t function = name_function_id(site->function, site->file);
        if (bsearch(&function, known.at, known.count, sizeof(uint64_t), by_id) &&
            !bsearch(&site->id, known.at, known.count, sizeof(uint64_t), by_id))
            stale = site;
    }
    CLEAR(known);
    return stale;
}
