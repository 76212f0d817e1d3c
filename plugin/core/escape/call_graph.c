/* What follows from who calls whom. It needs no body, so it can tell which bodies are worth reading. */
#include "guesses.h"

#include <stdlib.h>

static void add_callee(struct call_node *node, const struct facts *facts, function_id callee)
{
    if (function_is(facts, callee, FUNCTION_DEFINED))
        PUSH(node->callees, callee);
}

static void add_outside_call(struct call_node *node, const struct ir_function *caller,
                             const struct ir_function *callee)
{
    node->allocates |= callee->allocator && callee->allocator != ALLOCATOR_FREE;
    node->frees |= callee->allocator == ALLOCATOR_FREE;
    node->has_requirements |= (callee->flags & FUNCTION_MUST_REMOVE) != 0;
    if (library_cannot_call_program(callee))
        return;
    /* A call that only reports a failure does not start a recursion. */
    bool only_fails = (callee->flags & FUNCTION_NORETURN) &&
                      ((callee->flags & FUNCTION_LIBRARY) || !(caller->flags & FUNCTION_NORETURN));
    node->reaches_unknown |= !only_fails;
    node->may_jump = true;
}

static struct call_node describe(const struct call_graph *calls, const struct facts *facts,
                                 const struct ir_function *function)
{
    bool calls_pointer = (function->flags & FUNCTION_CALLS_POINTER) != 0;
    struct call_node node = {
        .group = UINT32_MAX,
        .reaches_unknown = calls_pointer,
        .may_jump = calls_pointer,
        /* Any call through a pointer may be an allocator's, or turn into one when GCC inlines. */
        .allocates = calls_pointer,
        .frees = calls_pointer,
        .has_assertion = (function->flags & FUNCTION_DEFINED) && (function->flags & FUNCTION_ASSERTIONS) &&
                         !function->obstacle,
    };
    EACH (callee, function->calls) {
        add_callee(&node, facts, *callee);
        if (!function_is(facts, *callee, FUNCTION_DEFINED))
            add_outside_call(&node, function, facts_function(facts, *callee));
    }
    EACH (holder, function->pointer_calls)
        EACH (target, calls->guesses.at[calls->guess_of[*holder]])
            add_callee(&node, facts, *target);
    index_list_sort(&node.callees);
    return node;
}

static const index_list *callees_of(const void *nodes, uint32_t function)
{
    return &((const struct call_node *)nodes)[function].callees;
}

static void form_groups(struct call_graph *calls, const struct facts *facts)
{
    struct components found = components_find(calls->nodes, facts->functions.count, callees_of);
    for (uint32_t i = 0; i < facts->functions.count; i++)
        if (function_is(facts, found.order[i], FUNCTION_DEFINED))
            PUSH(calls->order, found.order[i]);
    EACH (function, calls->order) {
        if (function == calls->order.at || found.number[function[-1]] != found.number[*function])
            PUSH(calls->groups, (struct call_group){function, 0});
        calls->nodes[*function].place_in_group = LAST(calls->groups).count++;
        calls->nodes[*function].group = calls->groups.count - 1;
        calls->nodes[*function].recursive = found.in_cycle[*function];
    }
    components_clear(&found);
}

static void inherit_from_callees(struct call_graph *calls, const struct facts *facts, struct call_group group)
{
    bool reaches_unknown = false;
    bool may_jump = false;
    for (uint32_t i = 0; i < group.count; i++) {
        const struct call_node *node = &calls->nodes[group.members[i]];
        reaches_unknown |= node->reaches_unknown;
        may_jump |= node->may_jump;
        EACH (callee, node->callees) {
            reaches_unknown |= calls->nodes[*callee].reaches_unknown;
            may_jump |= calls->nodes[*callee].may_jump;
        }
    }
    for (uint32_t i = 0; i < group.count; i++) {
        struct call_node *node = &calls->nodes[group.members[i]];
        node->reaches_unknown = reaches_unknown;
        node->may_jump = may_jump;
        /* Another partition may give a lent function other bytes, which no sum along calls would see. */
        node->reentrant =
            reaches_unknown || node->recursive || function_is(facts, group.members[i], FUNCTION_LENT);
    }
}

static void find_asserted(struct call_graph *calls)
{
    index_list pending = {0};
    EACH (function, calls->order)
        if (calls->nodes[*function].has_assertion)
            PUSH(pending, *function);
    while (pending.count) {
        struct call_node *next = &calls->nodes[POP(pending)];
        if (!next->is_asserted)
            EACH (callee, next->callees)
                PUSH(pending, *callee);
        next->is_asserted = true;
    }
    CLEAR(pending);
}

struct call_graph call_graph_new(const struct facts *facts)
{
    struct call_graph calls = {.nodes = zeroed(facts->functions.count, sizeof(struct call_node)),
                               .node_count = facts->functions.count};
    guesses_find(&calls, facts);
    EACH (table, facts->tables)
        calls.hooks_exposed |= table->is_writable && table->is_exposed;
    for (function_id id = 0; id < facts->functions.count; id++) {
        calls.nodes[id] = describe(&calls, facts, facts_function(facts, id));
        calls.has_assertions |= calls.nodes[id].has_assertion;
        calls.call_count += facts_function(facts, id)->call_count;
    }
    form_groups(&calls, facts);
    EACH (group, calls.groups)
        inherit_from_callees(&calls, facts, *group);
    find_asserted(&calls);
    return calls;
}

void call_graph_clear(struct call_graph *calls)
{
    EACH (function, calls->order)
        CLEAR(calls->nodes[*function].callees);
    free(calls->nodes);
    CLEAR(calls->groups);
    CLEAR(calls->order);
    EACH (guess, calls->guesses)
        CLEAR(*guess);
    CLEAR(calls->guesses);
    free(calls->guess_of);
}
