/* Summarizes the call graph's groups from the leaves up, and only those that an allocation makes worth it. */
#include "graph.h"

#include <stdlib.h>

enum {
    /* Two rounds show a recursion's fields; an offset that still moves after them keeps moving. */
    CHANGES_BEFORE_WIDENING = 2,
    /* Each change carries an effect at least one call further, and mostly all the way round the recursion.
       After this many, a member goes on at the next grain. A guess. */
    CHANGES_PER_GRAIN = 8,
    /* Measured: enough for each of the benchmark's programs. It is about a tenth of a second. */
    FIRST_RESERVE = 150 * WORK_PER_WALK,
};

struct analysis analysis_new(const struct facts *facts, const struct call_graph *calls, FILE *graph_dump)
{
    return (struct analysis){facts,
                             calls,
                             zeroed(facts->functions.count, sizeof(struct summary)),
                             zeroed(calls->groups.count, sizeof(bool)),
                             {FIRST_RESERVE},
                             graph_dump,
                             false};
}

void summary_clear(struct summary *summary)
{
    effects_clear(&summary->effects);
    EACH (step, summary->steps)
        CLEAR(step->released);
    EACH (site, summary->sites)
        CLEAR(site->blames);
    CLEAR(summary->steps);
    CLEAR(summary->sites);
    CLEAR(summary->calls);
    CLEAR(summary->unseen_calls);
    CLEAR(summary->hook_tables);
    *summary = (struct summary){0};
}

void analysis_clear(struct analysis *analysis)
{
    EACH (function, analysis->calls->order)
        summary_clear(&analysis->summaries[*function]);
    free(analysis->summaries);
    free(analysis->is_scheduled);
}

bool analysis_is_wanted(const struct analysis *analysis, uint32_t index)
{
    struct call_group group = analysis->calls->groups.at[index];
    for (uint32_t i = 0; i < group.count; i++) {
        const struct call_node *node = &analysis->calls->nodes[group.members[i]];
        if (node->allocates || node->has_assertion || node->has_requirements)
            return true;
        EACH (callee, node->callees)
            if (analysis->summaries[*callee].effects.kinds.count)
                return true;
    }
    return false;
}

static void want(struct analysis *analysis, uint32_t group, index_list *wanted)
{
    if (!analysis->is_scheduled[group])
        PUSH(*wanted, group);
    analysis->is_scheduled[group] = true;
}

index_list analysis_schedule(struct analysis *analysis, uint32_t index)
{
    const struct call_graph *calls = analysis->calls;
    index_list wanted = {0};
    want(analysis, index, &wanted);
    for (uint32_t next = 0; next < wanted.count; next++) {
        struct call_group group = calls->groups.at[wanted.at[next]];
        for (uint32_t i = 0; i < group.count; i++)
            EACH (callee, calls->nodes[group.members[i]].callees)
                want(analysis, calls->nodes[*callee].group, &wanted);
    }
    index_list_sort(&wanted);
    return wanted;
}

/* If the work runs out or the effects would be too many, leaves SUMMARY empty, and goes on to the next
 * COARSENESS. */
static bool try_to_solve(struct analysis *analysis, const struct ir_body *body, struct coarseness *coarseness,
                         bool *has_untangled, struct summary *summary)
{
    struct graph graph = graph_build(analysis, body, coarseness);
    *summary = (struct summary){.traits = body->traits, .grain = coarseness->grain};
    int64_t granted = graph.budget.left;
    bool solved = graph_solve(&graph);
    if (solved && analysis->is_lenient)
        graph_blame(&graph);
    if (solved)
        sites_collect(&graph, summary);
    if (analysis->graph_dump)
        graph_print(analysis->graph_dump, &graph);
    solved = solved && effects_find(&graph, summary);
    budget_spend(&analysis->reserve,
                 granted - graph.budget.left + WORK_PER_ITEM * (int64_t)graph.rules.count / 4);
    if (!solved) {
        summary_clear(summary);
        /* Tangles are merged once at each grain that has the other objects apart. */
        bool may_untangle =
            !*has_untangled && coarseness->grain > GRAIN_FIELDS && coarseness->grain < GRAIN_WHOLE;
        *has_untangled = may_untangle && grain_add_tangles(&graph, coarseness);
        coarseness->grain += !*has_untangled;
    }
    graph_clear(&graph);
    return solved;
}

static void give_up(struct analysis *analysis, const struct ir_body *body)
{
    struct summary *summary = &analysis->summaries[body->function];
    summary_clear(summary);
    *summary = (struct summary){.traits = body->traits, .grain = GRAIN_LOST};
    sites_give_up(analysis, body, summary);
}

/* At the first COARSENESS that works. True if the effects changed. */
static bool solve(struct analysis *analysis, const struct ir_body *body, struct coarseness *coarseness)
{
    struct summary *old = &analysis->summaries[body->function];
    struct summary summary = {0};
    bool has_untangled = false;
    while (coarseness->grain < GRAIN_COUNT &&
           !try_to_solve(analysis, body, coarseness, &has_untangled, &summary))
        continue;
    if (coarseness->grain >= GRAIN_COUNT) {
        give_up(analysis, body);
        return true;
    }
    bool changed = !old->effects.known || summary.effects.hash != old->effects.hash;
    summary_clear(old);
    *old = summary;
    return changed;
}

struct member {
    bool is_due;
    int changes;
    struct coarseness coarseness;
    index_list callers; /* Among the members. */
};

static struct member *members_of(const struct call_graph *calls, struct call_group group)
{
    struct member *members = zeroed(group.count, sizeof *members);
    for (uint32_t i = 0; i < group.count; i++) {
        members[i].is_due = true;
        EACH (callee, calls->nodes[group.members[i]].callees)
            if (calls->nodes[*callee].group == calls->nodes[group.members[i]].group)
                PUSH(members[calls->nodes[*callee].place_in_group].callers, i);
    }
    return members;
}

/* Starts from effects that do nothing, and solves a member again whenever one that it calls has changed.
   Grains only get coarser, and a member that is given up stays so; that is why this ends. */
static void solve_recursion(struct analysis *analysis, struct call_group group, const struct ir_body *bodies)
{
    struct member *members = members_of(analysis->calls, group);
    index_list queue = {0};
    for (uint32_t i = 0; i < group.count; i++) {
        analysis->summaries[bodies[i].function] = (struct summary){
            .traits = bodies[i].traits, .effects = {.known = true, .value_count = EFFECTS_PARAMETERS}};
        PUSH(queue, i);
    }
    for (uint32_t next = 0; next < queue.count; next++) {
        struct member *member = &members[queue.at[next]];
        const struct ir_body *body = &bodies[queue.at[next]];
        const struct summary *summary = &analysis->summaries[body->function];
        member->coarseness.grain =
            (enum grain)larger(member->coarseness.grain, member->changes / CHANGES_PER_GRAIN);
        member->coarseness.widens_recursion = member->changes >= CHANGES_BEFORE_WIDENING;
        member->is_due = false;
        if (!summary->effects.known || !solve(analysis, body, &member->coarseness))
            continue;
        member->changes++;
        EACH (caller, member->callers)
            if (!members[*caller].is_due) {
                members[*caller].is_due = true;
                PUSH(queue, *caller);
            }
    }
    for (uint32_t i = 0; i < group.count; i++) {
        CLEAR(members[i].callers);
        CLEAR(members[i].coarseness.tangled);
    }
    free(members);
    CLEAR(queue);
}

void analysis_summarize(struct analysis *analysis, uint32_t index, const struct ir_body *bodies)
{
    struct call_group group = analysis->calls->groups.at[index];
    for (uint32_t i = 0; i < group.count; i++) {
        CHECK(bodies[i].function == group.members[i]);
        summary_clear(&analysis->summaries[group.members[i]]);
        analysis->reserve.left += WORK_PER_ITEM * (int64_t)bodies[i].ops.count * 2;
    }
    struct coarseness coarseness = {0};
    if (analysis->calls->nodes[group.members[0]].recursive)
        solve_recursion(analysis, group, bodies);
    else
        solve(analysis, bodies, &coarseness);
    CLEAR(coarseness.tangled);
}
