/* Gathers all that keeps a site on the heap: its blames in the lenient analysis, those of the callers that
   receive its blocks, and the obstacles that the plan met on the way. */
#include "explain.h"

#include "../../../runtime/pool/pool.h"

#include <stdlib.h>
#include <string.h>

/* Each round takes a recursion's hindrances at least one call further. A guess. */
enum { ROUNDS_PER_RECURSION = 3 };

/* What hinders some blocks, on all the paths of calls that have been seen so far. */
struct outlook {
    hindrance_list hindrances;
    bool has_paths; /* To the heap. */
    bool is_received;
};

struct function_outlooks {
    struct outlook *sites; /* Of the lenient summary. */
    struct outlook kinds[MOST_KINDS];
};

static bool end_alike(const struct reason *a, const struct reason *b)
{
    a = reason_last(a);
    b = reason_last(b);
    return a->cause == b->cause && a->statement == b->statement &&
           (a->statement || (a->name == b->name && a->number == b->number));
}

static struct hindrance *find(const hindrance_list *list, const struct reason *why)
{
    EACH (known, *list)
        if (end_alike(known->why, why))
            return known;
    return NULL;
}

static void add(hindrance_list *list, struct hindrance added)
{
    struct hindrance *known = find(list, added.why);
    if (known)
        known->is_everywhere |= added.is_everywhere;
    else if (list->count < MOST_BLAMES)
        PUSH(*list, added);
}

/* Adds a path of calls that has these HINDRANCES. Unless CALLER is NULL, they are those of its CALL. */
static void add_path(struct outlook *outlook, const hindrance_list *hindrances, statement_id call,
                     const char *caller)
{
    outlook->is_received = true;
    if (!hindrances->count)
        return;
    EACH (known, outlook->hindrances) {
        const struct hindrance *here = find(hindrances, known->why);
        known->is_everywhere &= here && here->is_everywhere;
    }
    EACH (here, *hindrances) {
        if (find(&outlook->hindrances, here->why))
            continue;
        struct hindrance added = caller ? hindrance_from_caller(here->why, call, caller) : *here;
        added.is_everywhere = here->is_everywhere && !outlook->has_paths;
        add(&outlook->hindrances, added);
    }
    outlook->has_paths = true;
}

static int by_op(const void *op, const void *step)
{
    uint32_t left = *(const uint32_t *)op;
    uint32_t right = ((const struct step *)step)->op;
    return (left > right) - (left < right);
}

/* The step of SUMMARY that is STEP in the other analysis; or one with no sites. */
static struct step counterpart(const struct summary *summary, const struct step *step)
{
    const struct step *found = summary->steps.count ? bsearch(&step->op, summary->steps.at,
                                                              summary->steps.count, sizeof *step, by_op)
                                                    : NULL;
    return found ? *found : (struct step){0};
}

/* Why the site INDEX, which has bytes or a pool in its own frame, may go to the heap all the same; or NULL.
 */
static const struct reason *lack_of_room(const struct plan *plan, function_id function, uint32_t index)
{
    const struct summary *summary = &plan->analysis->summaries[function];
    const struct function_plan *frame = &plan->of[function];
    const struct site_plan *site = &frame->sites.at[index];
    bool is_in_pool = site->place.storage == STORAGE_POOL;
    if (site->certain || site->home == UNHEAP_HOME_PARTIAL ||
        !(is_in_pool || site->place.storage == STORAGE_BYTES))
        return NULL;
    struct reason lack = {.cause = site->home == UNHEAP_HOME_SLOT ? CAUSE_SLOT_REFUSED : CAUSE_NO_ROOM,
                          .name = facts_function(plan->analysis->facts, function)->name,
                          .number = is_in_pool ? frame->pool_bytes - POOL_OVERHEAD : site->place.capacity,
                          .holder = "buffer"};
    /* A pool is one cause, at its first site. */
    for (uint32_t i = frame->sites.count; is_in_pool && i-- > 0;)
        if (frame->sites.at[i].place.storage == STORAGE_POOL) {
            lack.statement = site_step(summary, &summary->sites.at[i])->statement;
            lack.holder = frame->sites.at[i].home == UNHEAP_HOME_REGION ? "region" : lack.holder;
        }
    return reason_new(lack);
}

static void add_certain(hindrance_list *list, const struct reason *why)
{
    if (why)
        add(list, (struct hindrance){why, .is_everywhere = true});
}

static void add_obstacles(const struct plan *plan, function_id function, const struct summary *lenient,
                          const struct site *site, hindrance_list *list)
{
    const struct step *step = site_step(lenient, site);
    struct step planned = counterpart(&plan->analysis->summaries[function], step);
    if (lenient->traits.obstacle)
        add_certain(list, reason_at(step->statement, lenient->traits.obstacle, NULL));
    if (!site->demand.placeable && cause_is_obstacle(site->demand.obstacle->cause))
        add_certain(list, site->demand.obstacle);
    for (uint32_t i = planned.first_site;
         site->exported == NOT_EXPORTED && i < planned.first_site + planned.site_count; i++) {
        const struct reason *why = plan->of[function].sites.at[i].place.why;
        if (why && !why->next && why->cause != CAUSE_UNCLAIMED &&
            (cause_is_obstacle(why->cause) || why->cause == CAUSE_HOOK))
            add_certain(list, why);
        if (!list->count)
            add_certain(list, lack_of_room(plan, function, i));
    }
}

/* Whether WHY holds only because something else has leaked. */
static bool is_consequence(const struct reason *why)
{
    const struct reason *last = reason_last(why);
    return last->cause == CAUSE_STRAY || (last->next && last->next->cause == CAUSE_FROM_ESCAPED);
}

static bool has_blame(const struct site *site, const struct reason *why)
{
    EACH (blame, site->blames)
        if (end_alike(blame->why, why))
            return true;
    return false;
}

/* The blames that a caller has inherited with a kind may be those of another of its sites. */
static void add_callers(const struct site *site, const struct outlook *kind, hindrance_list *list)
{
    EACH (theirs, kind->hindrances)
        if (!theirs->is_inherited || has_blame(site, theirs->why))
            add(list, (struct hindrance){hindrance_chain(site, *theirs), theirs->is_everywhere, false});
}

/* Calls through pointers are mostly followed, and a link's exported functions mostly have no other caller. */
static void add_unseen_callers(const struct ir_function *function, struct outlook *kind)
{
    enum cause cause = function->unseen_callers;
    bool is_unlikely = cause == CAUSE_CALLED_THROUGH_POINTER || cause == CAUSE_CALLED_FROM_OUTSIDE;
    if (!cause || (is_unlikely && kind->is_received))
        return;
    struct hindrance unseen = {reason_at(0, cause, function->name), true, false};
    add_path(kind, &(hindrance_list){&unseen, 1, 1}, 0, NULL);
}

static void visit(struct explanation *explanation, function_id id, bool is_last_round)
{
    const struct summary *summary = &explanation->lenient->summaries[id];
    const struct ir_function *function = facts_function(explanation->lenient->facts, id);
    struct function_outlooks *outlooks = &explanation->outlooks[id];
    if (!outlooks->sites)
        outlooks->sites = zeroed(summary->sites.count, sizeof(struct outlook));
    for (uint32_t i = 0; i < summary->effects.kinds.count; i++)
        add_unseen_callers(function, &outlooks->kinds[i]);
    EACH (site, summary->sites) {
        const struct step *step = site_step(summary, site);
        const struct outlook *kind = site->exported == NOT_EXPORTED ? NULL : &outlooks->kinds[site->exported];
        hindrance_list *list = &outlooks->sites[site - summary->sites.at].hindrances;
        if (kind && !kind->is_received && !is_last_round)
            continue;
        list->count = 0;
        if (site_is(site, SITE_UNCLAIMED) && !site->blames.count)
            add_certain(list, reason_at(step->statement, CAUSE_UNCLAIMED,
                                        facts_function(explanation->lenient->facts, step->callee)->name));
        EACH (blame, site->blames)
            if (blame_is_certain(blame) && !is_consequence(blame->why))
                add_certain(list, blame->why);
        add_obstacles(explanation->plan, id, summary, site, list);
        if (kind)
            add_callers(site, kind, list);
        if (step->code == IR_CALL)
            add_path(&explanation->outlooks[step->callee].kinds[site->callee_kind], list, step->statement,
                     function->name);
    }
}

void hindrances_gather(struct explanation *explanation, const struct analysis *lenient)
{
    const struct call_graph *calls = lenient->calls;
    explanation->lenient = lenient;
    explanation->outlooks = zeroed(calls->node_count, sizeof(struct function_outlooks));
    for (uint32_t index = calls->groups.count; index-- > 0;) {
        struct call_group group = calls->groups.at[index];
        for (int left = calls->nodes[group.members[0]].recursive ? ROUNDS_PER_RECURSION : 1; left-- > 0;)
            for (uint32_t i = group.count; i-- > 0;)
                visit(explanation, group.members[i], !left);
    }
}

/* Whether OTHERS make the plan's own reason needless. One that a limit has caused explains too little. */
static bool is_superseded(const struct reason *why, const hindrance_list *others)
{
    if (cause_is_leaving(reason_last(why)->cause))
        return others->count;
    EACH (other, *others)
        if (is_consequence(why) && !reason_has(other->why, CAUSE_MERGED))
            return true;
    return false;
}

/* Where objects are merged, it is true of nearly every statement. */
static bool is_vague(const struct reason *why)
{
    enum cause cause = reason_last(why)->cause;
    return reason_has(why, CAUSE_MERGED) && (cause == CAUSE_UNTRACKED || cause == CAUSE_UNTRACKED_BY_CALL ||
                                             cause == CAUSE_BYTES || cause == CAUSE_TANGLED);
}

static bool adds_nothing(const struct reason *why, const hindrance_list *told, enum unheap_home home)
{
    EACH (earlier, *told)
        if (is_vague(why) && is_vague(earlier->why) && !end_alike(why, earlier->why))
            return true;
    /* These matter only once some caller gives the site a pool. */
    enum cause cause = reason_last(why)->cause;
    return home == UNHEAP_HOME_HEAP && (cause_is_lack_of_room(cause) || cause == CAUSE_UNCLAIMED);
}

static bool have_same_type(const struct site *a, const struct site *b)
{
    return a->name.type && b->name.type && strcmp(a->name.type, b->name.type) == 0;
}

/* The two analyses may group a call's blocks into other kinds. Types are all that tells which is which. */
static struct outlook outlook_of(const struct explanation *explanation, function_id function,
                                 const struct site *planned)
{
    const struct summary *lenient = &explanation->lenient->summaries[function];
    struct step step =
        counterpart(lenient, site_step(&explanation->plan->analysis->summaries[function], planned));
    struct outlook outlook = {0};
    for (int takes_any = 0; takes_any < 2 && !outlook.is_received; takes_any++)
        for (uint32_t i = step.first_site; i < step.first_site + step.site_count; i++)
            if (takes_any || have_same_type(planned, &lenient->sites.at[i]))
                add_path(&outlook, &explanation->outlooks[function].sites[i].hindrances, 0, NULL);
    return outlook;
}

hindrance_list hindrances_of(const struct explanation *explanation, function_id function, uint32_t index)
{
    const struct site *site = &explanation->plan->analysis->summaries[function].sites.at[index];
    const struct reason *why = explanation->fates[function].sites.at[index];
    enum unheap_home home = explanation->plan->of[function].sites.at[index].home;
    hindrance_list list = {0};
    add_certain(&list, lack_of_room(explanation->plan, function, index));
    if (!explanation->lenient || !why || home == UNHEAP_HOME_PARTIAL)
        return list;
    struct outlook outlook = outlook_of(explanation, function, site);
    if (home == UNHEAP_HOME_HEAP && !is_superseded(why, &outlook.hindrances))
        add(&list,
            (struct hindrance){why, site->exported == NOT_EXPORTED || !outlook.hindrances.count, false});
    EACH (other, outlook.hindrances)
        if (!adds_nothing(other->why, &list, home))
            add(&list, *other);
    CLEAR(outlook.hindrances);
    return list;
}

hindrance_list hindrances_of_moves(const struct explanation *explanation, function_id function,
                                   const struct site_name *name)
{
    const struct summary *summary = &explanation->plan->analysis->summaries[function];
    struct outlook outlook = {0};
    EACH (site, summary->sites)
        if (site_step(summary, site)->allocator == ALLOCATOR_MOVE && site->name.id == name->id) {
            hindrance_list here = hindrances_of(explanation, function, (uint32_t)(site - summary->sites.at));
            add_path(&outlook, &here, 0, NULL);
            CLEAR(here);
        }
    return outlook.hindrances;
}

void hindrances_clear(struct explanation *explanation)
{
    if (!explanation->lenient)
        return;
    EACH (function, explanation->lenient->calls->order) {
        struct function_outlooks *outlooks = &explanation->outlooks[*function];
        for (uint32_t i = 0; i < explanation->lenient->summaries[*function].sites.count; i++)
            CLEAR(outlooks->sites[i].hindrances);
        for (int i = 0; i < MOST_KINDS; i++)
            CLEAR(outlooks->kinds[i].hindrances);
        free(outlooks->sites);
    }
    free(explanation->outlooks);
}
