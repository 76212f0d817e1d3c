/* Walks the call graph from the leaves up, and analyzes only what an allocation makes worth it. */
#include "unit.h"

#include "flow.h"
#include "frame.h"
#include "graph.h"
#include "partial.h"

#include <stdlib.h>

enum {
    /* Scalars for an outer block bare the blocks that it held, and so on. */
    MOST_SCALAR_ROUNDS = 6,
    /* Each layer of wrappers takes one, and so does each level of nested blocks. */
    MOST_SPLIT_ROUNDS = 8,
    ROUNDS_BEFORE_WIDENING = 2,
    MOST_RECURSION_ROUNDS = 12,
};

struct walk {
    struct unit *unit;
    struct components components;
    uint32_t *start_of; /* Per component: its first position in the order. One more ends the last. */
    bool rewrites;
};

struct group {
    const uint32_t *members;
    uint32_t count;
};

struct ir_function *unit_add_function(struct unit *unit)
{
    PUSH(unit->functions, zeroed(1, sizeof(struct ir_function)));
    LAST(unit->functions)->index = unit->functions.count - 1;
    return LAST(unit->functions);
}

struct ir_table *unit_add_table(struct unit *unit)
{
    PUSH(unit->tables, zeroed(1, sizeof(struct ir_table)));
    return LAST(unit->tables);
}

enum reason_kind unit_may_rewrite(const struct unit *unit, const struct ir_function *function)
{
    if (function->obstacle)
        return function->obstacle;
    if (unit->options.analyze_only)
        return REASON_ANALYZE_ONLY;
    return unit->rewritten < unit->options.bisect ? REASON_NONE : REASON_BISECT;
}

static const index_list *callees_of(const void *unit, uint32_t function)
{
    return &((const struct unit *)unit)->functions.at[function]->callees;
}

static struct group group_at(const struct walk *walk, uint32_t component)
{
    uint32_t start = walk->start_of[component];
    return (struct group){walk->components.order + start, walk->start_of[component + 1] - start};
}

static struct ir_function *member(const struct walk *walk, struct group group, uint32_t index)
{
    return walk->unit->functions.at[group.members[index]];
}

static void describe_component(const struct walk *walk, struct group group)
{
    bool reentrant = false;
    bool may_jump = false;
    for (uint32_t i = 0; i < group.count; i++) {
        const struct ir_function *function = member(walk, group, i);
        reentrant |= function->calls_unknown;
        may_jump |= function->calls_unknown || function->calls_unknown_noreturn;
        EACH (callee, function->callees) {
            reentrant |= walk->unit->functions.at[*callee]->reaches_unknown;
            may_jump |= walk->unit->functions.at[*callee]->may_jump;
        }
    }
    for (uint32_t i = 0; i < group.count; i++) {
        struct ir_function *function = member(walk, group, i);
        function->component = walk->components.number[function->index];
        function->recursive = walk->components.in_cycle[function->index];
        function->reaches_unknown = reentrant;
        function->may_jump = may_jump;
        function->reentrant = reentrant || function->recursive;
    }
}

static struct walk walk_new(struct unit *unit, bool rewrites)
{
    uint32_t count = unit->functions.count;
    struct walk walk = {unit, components_find(unit, count, callees_of), zeroed(count + 1, sizeof(uint32_t)),
                        rewrites};
    for (uint32_t i = 0; i < count; i++)
        walk.start_of[walk.components.number[walk.components.order[i]] + 1] = i + 1;
    for (uint32_t component = 0; walk.start_of[component] < count; component++)
        describe_component(&walk, group_at(&walk, component));
    return walk;
}

static void walk_clear(struct walk *walk)
{
    components_clear(&walk->components);
    free(walk->start_of);
}

static void lower(const struct walk *walk, struct ir_function *function)
{
    for (int round = 0;; round++) {
        ir_body_clear(&function->body);
        walk->unit->host.lower(function);
        if (!walk->rewrites || !function->allocates || round == MOST_SCALAR_ROUNDS ||
            !scalars_replace(walk->unit, function))
            return;
    }
}

static void forget_summary(struct ir_function *function)
{
    summary_free(function->summary);
    function->summary = NULL;
    function->is_constructor = false;
}

static void give_up(const struct unit *unit, struct ir_function *function)
{
    sites_give_up(unit, function);
    forget_summary(function);
}

/* NULL, and no sites, if the work ran out or the summary would be too large. */
static struct summary *try_to_solve(const struct unit *unit, struct ir_function *function, bool widens)
{
    struct graph graph = graph_build(unit, function, widens);
    struct summary *summary = NULL;
    if (function->loses_parameters)
        graph_lose_parameters(&graph);
    if (graph_solve(&graph)) {
        struct flow flow = flow_new(&function->body);
        sites_collect(&graph, &flow);
        flow_clear(&flow);
        summary = summary_make(&graph);
    }
    graph_clear(&graph);
    return summary;
}

/* True if the summary changed. */
static bool solve(const struct unit *unit, struct ir_function *function, bool widens)
{
    struct summary *summary = try_to_solve(unit, function, widens);
    if (!summary && !function->loses_parameters && function->body.parameters.count) {
        function->loses_parameters = true;
        summary = try_to_solve(unit, function, widens);
    }
    bool changed = !summary || !function->summary || summary->hash != function->summary->hash;
    summary_free(function->summary);
    function->summary = summary;
    if (!summary)
        give_up(unit, function);
    return changed;
}

/* Starts from summaries that do nothing, and stops when a whole round has changed none. A member that loses
   its summary is not tried again, so that the rounds can only go one way. */
static bool solve_recursion(const struct walk *walk, struct group group)
{
    for (uint32_t i = 0; i < group.count; i++) {
        struct ir_function *function = member(walk, group, i);
        summary_free(function->summary);
        function->summary = zeroed(1, sizeof(struct summary));
        function->summary->value_count = SUMMARY_PARAMETERS;
    }
    for (int round = 0; round < MOST_RECURSION_ROUNDS; round++) {
        bool changed = false;
        for (uint32_t i = 0; i < group.count; i++) {
            struct ir_function *function = member(walk, group, i);
            if (function->summary)
                changed |= solve(walk->unit, function, round >= ROUNDS_BEFORE_WIDENING);
        }
        if (!changed)
            return true;
    }
    return false;
}

static void solve_group(const struct walk *walk, struct group group)
{
    if (!member(walk, group, 0)->recursive) {
        forget_summary(member(walk, group, 0));
        solve(walk->unit, member(walk, group, 0), false);
        return;
    }
    if (solve_recursion(walk, group))
        return;
    /* Calls within the recursion are then unknown, which still leaves each member its own blocks. */
    for (uint32_t i = 0; i < group.count; i++)
        give_up(walk->unit, member(walk, group, i));
    for (uint32_t i = 0; i < group.count; i++) {
        solve(walk->unit, member(walk, group, i), false);
        forget_summary(member(walk, group, i));
    }
}

static bool split_group(const struct walk *walk, struct group group)
{
    struct unit *unit = walk->unit;
    bool changed = false;
    for (uint32_t i = 0; walk->rewrites && unit->options.partial != PARTIAL_NEVER && i < group.count; i++) {
        struct ir_function *function = member(walk, group, i);
        if (function->sites.count && !unit_may_rewrite(unit, function) && partial_split(unit, function)) {
            lower(walk, function);
            changed = true;
        }
    }
    return changed;
}

static void analyze_group(const struct walk *walk, struct group group)
{
    if (!member(walk, group, 0)->has_body)
        return;
    for (uint32_t i = 0; i < group.count; i++)
        lower(walk, member(walk, group, i));
    solve_group(walk, group);
    for (int round = 0; round < MOST_SPLIT_ROUNDS && split_group(walk, group); round++)
        solve_group(walk, group);
    for (uint32_t i = 0; i < group.count; i++)
        ir_body_clear(&member(walk, group, i)->body);
}

static void want(const struct walk *walk, uint32_t component, index_list *wanted)
{
    struct group group = group_at(walk, component);
    if (member(walk, group, 0)->analyzed)
        return;
    for (uint32_t i = 0; i < group.count; i++)
        member(walk, group, i)->analyzed = true;
    PUSH(*wanted, component);
}

/* A callee that gets no pointer can touch no block; it matters only to hooks and assertions. */
static void analyze_with_callees(const struct walk *walk, uint32_t component)
{
    const struct unit *unit = walk->unit;
    index_list wanted = {0};
    want(walk, component, &wanted);
    for (uint32_t next = 0; next < wanted.count; next++) {
        struct group group = group_at(walk, wanted.at[next]);
        for (uint32_t i = 0; i < group.count; i++)
            EACH (index, member(walk, group, i)->callees) {
                const struct ir_function *callee = unit->functions.at[*index];
                if (callee->takes_pointers || unit->has_hooks || unit->has_assertions)
                    want(walk, callee->component, &wanted);
            }
    }
    index_list_sort(&wanted);
    EACH (next, wanted)
        analyze_group(walk, group_at(walk, *next));
    CLEAR(wanted);
}

static bool may_have_sites(const struct unit *unit, const struct ir_function *function)
{
    EACH (index, function->callees) {
        const struct summary *summary = unit->functions.at[*index]->summary;
        if (summary && summary->kinds.count)
            return true;
    }
    return function->allocates || function->asserts_no_heap || function->has_requirements;
}

static void plan_group(const struct walk *walk, uint32_t component)
{
    struct unit *unit = walk->unit;
    struct group group = group_at(walk, component);
    int64_t beneath = 0;
    bool has_sites = false;
    for (uint32_t i = 0; i < group.count; i++) {
        has_sites |= may_have_sites(unit, member(walk, group, i));
        EACH (callee, member(walk, group, i)->callees)
            beneath = larger(beneath, unit->functions.at[*callee]->frame.chain_bytes);
    }
    for (uint32_t i = 0; i < group.count; i++)
        member(walk, group, i)->frame.bytes_beneath = beneath;
    if (has_sites)
        analyze_with_callees(walk, component);
    for (uint32_t i = 0; i < group.count; i++)
        frame_plan(unit, member(walk, group, i));
}

void unit_plan(struct unit *unit)
{
    struct walk walk = walk_new(unit, true);
    for (uint32_t component = 0; walk.start_of[component] < unit->functions.count; component++)
        plan_group(&walk, component);
    growth_limit(unit);
    pools_explain(unit, walk.components.order);
    teardowns_find(unit, walk.components.order);
    walk_clear(&walk);
}

void unit_classify(struct unit *unit, const index_list *functions)
{
    struct walk walk = walk_new(unit, false);
    EACH (index, *functions)
        analyze_with_callees(&walk, unit->functions.at[*index]->component);
    walk_clear(&walk);
}

void unit_clear(struct unit *unit)
{
    EACH (entry, unit->functions) {
        struct ir_function *function = *entry;
        sites_clear(function);
        summary_free(function->summary);
        CLEAR(function->scalar_sites);
        CLEAR(function->callees);
        free(function);
    }
    EACH (table, unit->tables) {
        CLEAR((*table)->entries);
        free(*table);
    }
    CLEAR(unit->functions);
    CLEAR(unit->tables);
    reasons_release();
}
