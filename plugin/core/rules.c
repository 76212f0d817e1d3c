/* Turns a body's ops, and its callees' summaries, into the rules of an escape graph. */
#include "graph.h"

enum {
    WORD = 8,
    LARGEST_COPY_BY_WORDS = 512,
    LARGEST_ELEMENT = 128,
};

static void add(struct graph *graph, struct rule rule)
{
    budget_spend(&graph->budget, 1);
    if (rule.address != IR_NONE)
        PUSH(graph->rules, rule);
}

static void add_mark(struct graph *graph, const struct ir_op *op, ir_value value, unsigned marks,
                     const struct reason *why)
{
    if (value >= IR_FIRST_VALUE)
        add(graph, (struct rule){.kind = RULE_MARK, .marks = marks, .address = value, .op = op, .why = why});
}

static void add_copy(struct graph *graph, const struct ir_op *op, ir_value to, ir_value from,
                     struct extent offset)
{
    if (to != IR_NONE)
        add(graph,
            (struct rule){.kind = RULE_COPY, .result = to, .address = from, .span = {offset, 0}, .op = op});
}

static void add_store(struct graph *graph, const struct ir_op *op, ir_value address, struct span span,
                      ir_value stored)
{
    if (stored != IR_NONE)
        add(graph,
            (struct rule){.kind = RULE_STORE, .address = address, .span = span, .stored = stored, .op = op});
}

static void add_span_copy(struct graph *graph, const struct ir_op *op, ir_value to, ir_value from,
                          struct span span)
{
    ir_value carried = from;
    if (from >= IR_FIRST_VALUE) {
        carried = graph_new_value(graph);
        add(graph,
            (struct rule){.kind = RULE_LOAD, .result = carried, .address = from, .span = span, .op = op});
    }
    add_store(graph, op, to, span, carried);
}

/* Word by word where the length allows, so that fields stay apart. */
static void add_byte_copy(struct graph *graph, const struct ir_op *op, ir_value to, ir_value from)
{
    struct extent length = op->length;
    bool tracked = to >= IR_FIRST_VALUE && from >= IR_FIRST_VALUE;
    if (tracked && extent_is_exact(length) && length.low <= LARGEST_COPY_BY_WORDS) {
        for (int64_t at = 0; at < length.low; at += WORD)
            add_span_copy(graph, op, to, from,
                          (struct span){extent_exactly(at), smaller(WORD, length.low - at)});
    } else if (tracked && length.stride && length.stride % WORD == 0 && length.stride <= LARGEST_ELEMENT) {
        for (int64_t at = 0; at < length.stride; at += WORD)
            add_span_copy(graph, op, to, from,
                          (struct span){extent_between(at, length.high + at, length.stride), WORD});
    } else {
        add_span_copy(graph, op, to, from, (struct span){extent_exactly(0), length.high});
    }
}

static void add_fresh(struct graph *graph, const struct ir_op *op, ir_value result, int kind_index,
                      uint64_t key)
{
    struct object fresh = {.kind = OBJECT_FRESH, .op = op, .kind_index = kind_index, .key = key};
    graph_point(graph, result, graph_new_object(graph, fresh), extent_exactly(0));
}

static void add_release(struct graph *graph, const struct ir_op *op)
{
    add(graph, (struct rule){.kind = RULE_RELEASE, .address = op->a, .op = op});
}

static void add_allocation(struct graph *graph, const struct ir_op *op)
{
    add_fresh(graph, op, op->result, 0, graph->op_key);
    add_release(graph, op);
    if (op->allocator == ALLOCATOR_UNKNOWN) {
        graph_mark(graph, graph->objects.count - 1, MARK_ESCAPED,
                   reason_new((struct reason){.kind = REASON_THROUGH_POINTER, .statement = op->statement}));
    } else if (ir_resizes(op)) {
        /* The old block stands for the new one too, so what it held need not be copied. */
        add_copy(graph, op, op->result, op->a, extent_exactly(0));
    } else if (op->allocator == ALLOCATOR_MOVE) {
        add_byte_copy(graph, op, op->result, op->a);
    }
}

/* The callee uses the block but keeps nothing of its address. What the block holds is anyone's guess. */
static void add_borrow(struct graph *graph, const struct ir_op *call, ir_value block,
                       const struct reason *why)
{
    struct span all = {extent_any(), 1};
    add(graph, (struct rule){.kind = RULE_READ, .address = block, .span = all, .op = call, .why = why});
    add_store(graph, call, block, all, IR_UNKNOWN);
    add_copy(graph, call, call->result, block, extent_any());
    add_copy(graph, call, call->result, IR_UNKNOWN, extent_exactly(0));
}

static bool is_borrowed(const struct ir_op *call, uint32_t argument)
{
    return call->kind == IR_CALL && call->a == IR_NONE && argument < 64 && (call->borrowed >> argument & 1);
}

void graph_add_unknown_call(struct graph *graph, const struct ir_op *call, enum reason_kind reason)
{
    bool named = reason == REASON_OTHER_FILE || reason == REASON_INTERPOSABLE || reason == REASON_LIBRARY;
    for (uint32_t i = 0; i < call->argument_count; i++) {
        ir_value value = ir_arguments(&graph->function->body, call)[i].value;
        if (value < IR_FIRST_VALUE)
            continue;
        if (is_borrowed(call, i))
            add_borrow(graph, call, value,
                       reason_new((struct reason){.kind = REASON_REACHED,
                                                  .statement = call->statement,
                                                  .name = call->name,
                                                  .number = i + 1}));
        else
            add_mark(graph, call, value, named ? MARK_FOREIGN : MARK_ESCAPED,
                     reason_new((struct reason){
                         .kind = reason, .statement = call->statement, .name = call->name, .number = i + 1}));
    }
    add_copy(graph, call, call->result, IR_UNKNOWN, extent_exactly(0));
    graph->may_set_hooks |= !call->harmless && !call->pure;
}

struct replay {
    struct graph *graph;
    const struct ir_op *call;
    struct ir_function *callee;
    ir_value *values; /* From the summary's to the graph's. */
};

static void replay_fresh(const struct replay *replay, const struct rule *rule)
{
    struct graph *graph = replay->graph;
    uint64_t key = replay->callee->summary->kinds.at[rule->index].key;
    /* Within a recursion, call paths are endless, so they are not told apart. */
    if (replay->callee->component != graph->function->component)
        key = hash_mix(graph->op_key, key);
    add_fresh(graph, replay->call, rule->result, rule->index, key);
}

static void replay_rule(const struct replay *replay, struct rule rule)
{
    struct graph *graph = replay->graph;
    const struct ir_op *call = replay->call;
    rule.result = replay->values[rule.result];
    rule.address = replay->values[rule.address];
    rule.stored = replay->values[rule.stored];
    if (rule.kind == RULE_CONSTANT) {
        graph_point(graph, rule.result, graph_constant(graph, rule.function, rule.table), extent_exactly(0));
        return;
    }
    if (rule.kind != RULE_EXPECT) {
        rule.function = replay->callee;
        rule.replayed = true;
    }
    rule.op = call;
    /* A call through a pointer cannot be handed a pool. */
    bool indirect = call->callee != replay->callee;
    if (rule.kind == RULE_FRESH && indirect) {
        add_copy(graph, call, rule.result, IR_UNKNOWN, extent_exactly(0));
    } else if (rule.kind == RULE_FRESH) {
        replay_fresh(replay, &rule);
    } else if (rule.kind == RULE_RELEASE && indirect) {
        rule.kind = RULE_MARK;
        rule.marks = MARK_ESCAPED;
        rule.why = reason_join(rule.why, reason_new((struct reason){.kind = REASON_POINTER_IN_THE_WAY,
                                                                    .statement = call->statement,
                                                                    .name = replay->callee->name}));
        add(graph, rule);
    } else if (rule.kind == RULE_MARK && rule.marks == MARK_FOREIGN && rule.direct &&
               is_borrowed(call, (uint32_t)rule.index)) {
        add_borrow(graph, call, rule.address, explain_rule(&rule));
    } else if (rule.kind != RULE_STORE || rule.stored != IR_NONE) {
        add(graph, rule);
    }
}

/* A recursion that keeps advancing a pointer would otherwise never settle. */
static ir_value widened(struct graph *graph, const struct ir_op *call, ir_value argument)
{
    if (argument < IR_FIRST_VALUE)
        return argument;
    ir_value wide = graph_new_value(graph);
    add(graph,
        (struct rule){.kind = RULE_COPY, .widens = true, .result = wide, .address = argument, .op = call});
    return wide;
}

void graph_add_summary(struct graph *graph, const struct ir_op *call, struct ir_function *callee)
{
    const struct summary *summary = summary_for(call, callee);
    if (!summary) {
        enum reason_kind reason = callee->summary ? REASON_NOT_UNDERSTOOD : REASON_COMPLEX_CALLEE;
        graph_add_unknown_call(graph, call, call->callee ? reason : REASON_INDIRECT);
        return;
    }
    if (!budget_holds(&graph->budget))
        return;
    bool widens = graph->widens_recursion && callee->component == graph->function->component;
    struct replay replay = {graph, call, callee, zeroed(summary->value_count, sizeof(ir_value))};
    for (ir_value value = 0; value < summary->value_count; value++) {
        uint32_t parameter = value - SUMMARY_PARAMETERS;
        if (value < IR_FIRST_VALUE)
            replay.values[value] = value;
        else if (value == SUMMARY_RESULT && call->result != IR_NONE)
            replay.values[value] = call->result;
        else if (value == SUMMARY_RESULT || parameter >= summary->parameter_count)
            replay.values[value] = graph_new_value(graph);
        else if (parameter < call->argument_count)
            replay.values[value] = ir_arguments(&graph->function->body, call)[parameter].value;
        if (widens && value >= SUMMARY_PARAMETERS && parameter < summary->parameter_count)
            replay.values[value] = widened(graph, call, replay.values[value]);
    }
    EACH (rule, summary->rules)
        replay_rule(&replay, *rule);
    list_free(replay.values);
    EACH (table, summary->hook_tables)
        graph_need_hooks(graph, *table);
    graph->may_set_hooks |= summary->may_set_hooks && (!call->harmless || summary->rules.count);
}

/* The op was lowered as if the hook held its initial value. If not, unknown code runs in its place. */
static void add_hook(struct graph *graph, const struct ir_op *op)
{
    const struct reason *why = reason_new((struct reason){.kind = REASON_HOOK, .statement = op->statement});
    add(graph, (struct rule){.kind = RULE_EXPECT, .address = op->hook, .function = op->callee, .op = op});
    for (uint32_t i = 0; i < op->argument_count; i++)
        add_mark(graph, op, ir_arguments(&graph->function->body, op)[i].value, MARK_HOOKED, why);
    add_mark(graph, op, op->result, MARK_HOOKED, why);
    add_copy(graph, op, op->result, IR_HOOKED, extent_exactly(0));
}

static void add_call(struct graph *graph, const struct ir_op *op)
{
    if (op->callee)
        graph_add_summary(graph, op, op->callee);
    else if (op->a >= IR_FIRST_VALUE)
        add(graph, (struct rule){.kind = RULE_CALL, .address = op->a, .op = op});
    else
        graph_add_unknown_call(graph, op, op->reason);
}

static void add_address(struct graph *graph, const struct ir_op *op)
{
    uint32_t object = op->callee || op->table
                          ? graph_constant(graph, op->callee, op->table)
                          : graph_new_object(graph, (struct object){.kind = OBJECT_LOCAL, .op = op});
    graph_point(graph, op->result, object, extent_exactly(0));
}

static void add_op(struct graph *graph, const struct ir_op *op)
{
    struct span span = {op->offset, op->size};
    if (op->kind == IR_ALLOCATE || (op->kind == IR_CALL && op->callee))
        graph->op_key = hash_scramble(graph->op_key);
    switch (op->kind) {
    case IR_ADDRESS:
        add_address(graph, op);
        break;
    case IR_COPY:
    case IR_MERGE:
        add_copy(graph, op, op->result, op->a, op->offset);
        break;
    case IR_LOAD:
        add(graph,
            (struct rule){.kind = RULE_LOAD, .result = op->result, .address = op->a, .span = span, .op = op});
        break;
    case IR_STORE:
        add_store(graph, op, op->a, span, op->b);
        break;
    case IR_READ:
        if (op->a >= IR_FIRST_VALUE)
            add(graph, (struct rule){.kind = RULE_READ, .address = op->a, .span = span, .op = op});
        break;
    case IR_COPY_BYTES:
        add_byte_copy(graph, op, op->a, op->b);
        break;
    case IR_ESCAPE:
        add_mark(graph, op, op->a, MARK_ESCAPED, NULL);
        break;
    case IR_RETURN:
        add_copy(graph, op, graph->result, op->a, extent_exactly(0));
        add_mark(graph, op, op->a, MARK_RETURNED, NULL);
        break;
    case IR_ALLOCATE:
        add_allocation(graph, op);
        break;
    case IR_FREE:
        add_release(graph, op);
        break;
    case IR_CALL:
        add_call(graph, op);
        break;
    case IR_COMPARE:
    case IR_USE:
    case IR_EFFECT:
        break;
    }
    if (op->hook != IR_NONE)
        add_hook(graph, op);
    if (op->untyped && graph->unit->hooks_exposed)
        add(graph, (struct rule){.kind = RULE_RAW, .address = op->a, .op = op});
    graph->may_set_hooks |= op->may_set_hook;
}

struct graph graph_build(const struct unit *unit, struct ir_function *function, bool widens_recursion)
{
    const struct ir_body *body = &function->body;
    struct graph graph = {.unit = unit,
                          .function = function,
                          .op_key = function->key,
                          .widens_recursion = widens_recursion,
                          .budget = budget_for(body->ops.count)};
    while (graph.values.count < body->value_count)
        graph_new_value(&graph);
    graph.result = graph_new_value(&graph);
    graph_new_object(&graph, (struct object){.kind = OBJECT_UNKNOWN, .marks = MARK_ESCAPED});
    graph_new_object(&graph, (struct object){.kind = OBJECT_UNKNOWN, .marks = MARK_HOOKED});
    graph_point(&graph, IR_UNKNOWN, UNKNOWN_OBJECT, extent_exactly(0));
    graph_point(&graph, IR_HOOKED, HOOKED_OBJECT, extent_exactly(0));
    for (uint32_t i = 0; i < body->parameters.count; i++) {
        struct object outside = {.kind = OBJECT_OUTSIDE, .marks = MARK_SHARED, .key = hash_mix(2, i)};
        uint32_t object = graph_new_object(&graph, outside);
        if (body->parameters.at[i] != IR_NONE)
            graph_point(&graph, body->parameters.at[i], object, extent_exactly(0));
    }
    EACH (op, body->ops)
        add_op(&graph, op);
    return graph;
}

void graph_lose_parameters(struct graph *graph)
{
    const struct reason *why = reason_new((struct reason){.kind = REASON_TANGLED});
    for (uint32_t i = 0; i < graph->function->body.parameters.count; i++)
        graph_mark(graph, FIRST_PARAMETER_OBJECT + i, MARK_ESCAPED, why);
}
