/* Summarizes the call graph's groups from the leaves up, and only those that an allocation makes worth it. */
#include "graph.h"

#include <stdlib.h>

enum {
    /* Two rounds show a recursion's fields; an offset that still moves after them keeps moving. */
    ROUNDS_BEFORE_WIDENING = 2,
    /* Each round carries an effect at least one call further, and mostly all the way round the recursion. A
       guess. */
    MOST_RECURSION_ROUNDS = 12,
};

struct analysis analysis_new(const struct facts *facts, const struct call_graph *calls, FILE *graph_dump)
{
    return (struct analysis){facts, calls, zeroed(facts->functions.count, sizeof(struct summary)),
                             zeroed(calls->groups.count, sizeof(bool)), graph_dump};
}

void summary_clear(struct summary *summary)
{
    effects_clear(&summary->effects);
    EACH (step, summary->steps)
        CLEAR(step->released);
    CLEAR(summary->steps);
    CLEAR(summary->sites);
    CLEAR(summary->calls);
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
        if (node->allocates || node->asserts_no_heap || node->has_requirements)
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

/* A callee that gets no pointer can touch no block; it matters only to hooks and assertions. */
index_list analysis_schedule(struct analysis *analysis, uint32_t index)
{
    const struct call_graph *calls = analysis->calls;
    index_list wanted = {0};
    want(analysis, index, &wanted);
    for (uint32_t next = 0; next < wanted.count; next++) {
        struct call_group group = calls->groups.at[wanted.at[next]];
        for (uint32_t i = 0; i < group.count; i++)
            EACH (callee, calls->nodes[group.members[i]].callees)
                if (function_is(analysis->facts, *callee, FUNCTION_TAKES_POINTERS) || calls->has_hooks ||
                    calls->has_assertions)
                    want(analysis, calls->nodes[*callee].group, &wanted);
    }
    index_list_sort(&wanted);
    return wanted;
}

/* Leaves SUMMARY empty if the work runs out or the effects would be too many. */
static bool try_to_solve(const struct analysis *analysis, const struct ir_body *body, bool widens,
                         bool loses_parameters, struct summary *summary)
{
    struct graph graph = graph_build(analysis, body, widens);
    *summary = (struct summary){.traits = body->traits, .loses_parameters = loses_parameters};
    if (loses_parameters)
        graph_lose_parameters(&graph);
    bool solved = graph_solve(&graph);
    if (solved)
        sites_collect(&graph, summary);
    if (analysis->graph_dump)
        graph_print(analysis->graph_dump, &graph);
    solved = solved && effects_find(&graph, summary);
    graph_clear(&graph);
    if (!solved)
        summary_clear(summary);
    return solved;
}

static void give_up(struct analysis *analysis, const struct ir_body *body)
{
    struct summary *summary = &analysis->summaries[body->function];
    summary_clear(summary);
    *summary = (struct summary){.traits = body->traits, .loses_parameters = true};
    sites_give_up(analysis, body, summary);
}

/* True if the effects changed. */
static bool solve(struct analysis *analysis, const struct ir_body *body, bool widens)
{
    struct summary *old = &analysis->summaries[body->function];
    struct summary summary = {0};
    bool solved = !old->loses_parameters && try_to_solve(analysis, body, widens, false, &summary);
    if (!solved && (old->loses_parameters || body->parameters.count))
        solved = try_to_solve(analysis, body, widens, true, &summary);
    if (!solved) {
        give_up(analysis, body);
        return true;
    }
    bool changed = !old->effects.known || summary.effects.hash != old->effects.hash;
    summary_clear(old);
    *old = summary;
    return changed;
}

/* Starts from effects that do nothing, and stops when a whole round has changed none. A member that becomes
   too complex is not tried again, so that the rounds can only go one way. */
static bool solve_recursion(struct analysis *analysis, const struct ir_body *bodies, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        analysis->summaries[bodies[i].function] = (struct summary){
            .traits = bodies[i].traits, .effects = {.known = true, .value_count = EFFECTS_PARAMETERS}};
    for (int round = 0; round < MOST_RECURSION_ROUNDS; round++) {
        bool changed = false;
        for (uint32_t i = 0; i < count; i++)
            if (analysis->summaries[bodies[i].function].effects.known)
                changed |= solve(analysis, &bodies[i], round >= ROUNDS_BEFORE_WIDENING);
        if (!changed)
            return true;
    }
    return false;
}

void analysis_summarize(struct analysis *analysis, uint32_t index, const struct ir_body *bodies)
{
    struct call_group group = analysis->calls->groups.at[index];
    for (uint32_t i = 0; i < group.count; i++) {
        CHECK(bodies[i].function == group.members[i]);
        summary_clear(&analysis->summaries[group.members[i]]);
    }
    if (!analysis->calls->nodes[group.members[0]].recursive) {
        solve(analysis, bodies, false);
        return;
    }
    if (solve_recursion(analysis, bodies, group.count))
        return;
    /* Calls within the recursion are then unknown, which still leaves each member its own blocks. */
    for (uint32_t i = 0; i < group.count; i++)
        effects_clear(&analysis->summaries[group.members[i]].effects);
    for (uint32_t i = 0; i < group.count; i++) {
        solve(analysis, &bodies[i], false);
        effects_clear(&analysis->summaries[group.members[i]].effects);
    }
}
