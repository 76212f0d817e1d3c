/* Turns a body's ops, and its callees' effects, into the rules of an escape graph. */
#include "graph.h"

enum {
    WORD = 8,
    /* Each word costs two rules. Guesses: larger structs and elements are mostly arrays of data. */
    LARGEST_COPY_BY_WORDS = 512,
    LARGEST_ELEMENT = 128,
    /* While the reserve lasts, solving may take this many walks. Measured: with fewer, the benchmark's
       parsers need a coarse grain. */
    WALKS_PER_GRAPH = 5,
};

static struct span bytes_at(struct extent offset, int64_t size)
{
    return (struct span){.offset = offset, .size = size};
}

static void add_running(struct graph *graph, struct running_rule running)
{
    budget_spend(&graph->budget, 1);
    if (running.rule.address != IR_NONE)
        PUSH(graph->rules, running);
}

static void add(struct graph *graph, const struct ir_op *op, struct rule rule)
{
    rule.by_number |= op_is(op, OP_NUMBER);
    if (op_is(op, OP_JOINS))
        rule.portion = PORTION_JOINED;
    if (op->code == IR_STORE && op->shape == SHAPE_POINTER)
        rule.text = op_is(op, OP_TEXT) ? TEXT_YES : TEXT_NO;
    add_running(graph, (struct running_rule){.rule = rule, .op = op});
}

static void add_mark(struct graph *graph, const struct ir_op *op, ir_value value, unsigned marks,
                     const struct reason *why)
{
    if (value >= IR_FIRST_VALUE)
        add(graph, op, (struct rule){.action = RULE_MARK, .marks = marks, .address = value, .why = why});
}

static void add_copy(struct graph *graph, const struct ir_op *op, ir_value to, ir_value from,
                     struct extent offset)
{
    if (to != IR_NONE)
        add(graph, op,
            (struct rule){.action = RULE_COPY, .result = to, .address = from, .span = {.offset = offset}});
}

static void add_store(struct graph *graph, const struct ir_op *op, ir_value address, struct span span,
                      ir_value stored)
{
    if (stored != IR_NONE)
        add(graph, op,
            (struct rule){.action = RULE_STORE, .address = address, .span = span, .stored = stored});
}

static void add_span_copy(struct graph *graph, const struct ir_op *op, ir_value to, ir_value from,
                          struct span span)
{
    ir_value carried = from;
    if (from >= IR_FIRST_VALUE) {
        carried = graph_new_value(graph);
        add(graph, op, (struct rule){.action = RULE_LOAD, .result = carried, .address = from, .span = span});
    }
    bool keeps_words = span.size == WORD;
    if (carried != IR_NONE)
        add(graph, op,
            (struct rule){.action = RULE_STORE,
                          .portion = keeps_words ? PORTION_SAME : PORTION_JOINED,
                          .address = to,
                          .span = span,
                          .stored = carried});
}

static void add_retagging(struct graph *graph, const struct ir_op *op, struct span span)
{
    ir_value held = graph_new_value(graph);
    ir_value moved = graph_new_value(graph);
    add(graph, op, (struct rule){.action = RULE_LOAD, .result = held, .address = op->a, .span = span});
    add_copy(graph, op, moved, held, extent_any());
    add_store(graph, op, op->a, span, moved);
}

/* Word by word where the length allows, so that fields stay apart. */
static void add_byte_copy(struct graph *graph, const struct ir_op *op, ir_value to, ir_value from)
{
    struct extent length = op->length;
    bool tracked = to >= IR_FIRST_VALUE && from >= IR_FIRST_VALUE;
    if (tracked && extent_is_exact(length) && length.low <= LARGEST_COPY_BY_WORDS) {
        for (int64_t at = 0; at < length.low; at += WORD)
            add_span_copy(graph, op, to, from, bytes_at(extent_exactly(at), smaller(WORD, length.low - at)));
    } else if (tracked && length.stride && length.stride % WORD == 0 && length.stride <= LARGEST_ELEMENT) {
        for (int64_t at = 0; at < length.stride; at += WORD)
            add_span_copy(graph, op, to, from,
                          bytes_at(extent_between(at, length.high + at, length.stride), WORD));
    } else {
        add_span_copy(graph, op, to, from, bytes_at(extent_exactly(0), length.high));
    }
}

static void add_fresh(struct graph *graph, const struct ir_op *op, ir_value result, int callee_kind,
                      uint64_t key)
{
    struct object fresh = {.origin = OBJECT_FRESH, .op = op, .callee_kind = callee_kind, .key = key};
    fresh.element = op->code == IR_CALL
                        ? graph->analysis->summaries[op->callee].effects.kinds.at[callee_kind].element
                        : 0;
    fresh.element = fresh.element ? fresh.element : larger(op->size, 0);
    graph_point(graph, result, (struct pointer){.object = grain_fresh_object(graph, fresh)});
}

static void add_release(struct graph *graph, const struct ir_op *op)
{
    add(graph, op, (struct rule){.action = RULE_RELEASE, .address = op->a});
}

static void add_allocation(struct graph *graph, const struct ir_op *op)
{
    add_fresh(graph, op, op->result, 0, graph->op_key);
    add_release(graph, op);
    if (ir_resizes(op)) {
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
    struct span all = bytes_at(extent_any(), 1);
    add(graph, call, (struct rule){.action = RULE_READ, .address = block, .span = all, .why = why});
    add_store(graph, call, block, all, IR_UNKNOWN);
    if (call->returns == PASS_POINTER)
        add_copy(graph, call, call->result, block, extent_any());
    add_copy(graph, call, call->result, IR_UNKNOWN, extent_exactly(0));
}

static bool is_borrowed(const struct ir_op *call, uint32_t argument)
{
    return call->code == IR_CALL && argument < 64 && (call->borrowed >> argument & 1);
}

static bool lends_block(const struct graph *graph, const struct ir_op *call, uint32_t index)
{
    const struct ir_argument *argument = &ir_arguments(graph->body, call)[index];
    return is_borrowed(call, index) && argument->value >= IR_FIRST_VALUE && argument->passing >= PASS_POINTER;
}

static void mark_argument(struct graph *graph, const struct ir_op *call, uint32_t index, unsigned marks,
                          enum cause cause)
{
    const struct ir_argument *argument = &ir_arguments(graph->body, call)[index];
    struct reason why = {
        .cause = cause, .statement = call->statement, .name = call->name, .number = index + 1};
    if (argument->value >= IR_FIRST_VALUE)
        add(graph, call,
            (struct rule){.action = RULE_MARK,
                          .by_number = argument->passing < PASS_POINTER,
                          .marks = marks,
                          .address = argument->value,
                          .why = reason_new(why)});
}

static void add_unknown_call(struct graph *graph, const struct ir_op *call, enum cause cause)
{
    bool named = cause >= CAUSE_OTHER_FILE && cause <= CAUSE_LIBRARY;
    for (uint32_t i = 0; i < call->argument_count; i++) {
        if (lends_block(graph, call, i))
            add_borrow(graph, call, ir_arguments(graph->body, call)[i].value,
                       reason_new((struct reason){.cause = call->name ? CAUSE_REACHED : CAUSE_BEYOND_BORROWED,
                                                  .statement = call->statement,
                                                  .name = call->name,
                                                  .number = i + 1}));
        else
            mark_argument(graph, call, i, named ? MARK_FOREIGN : MARK_ESCAPED, cause);
    }
    add_copy(graph, call, call->result, op_is(call, OP_NARROW) ? IR_PIECE : IR_UNKNOWN, extent_exactly(0));
    graph->doubts.may_set_hooks |= !op_is(call, OP_HARMLESS | OP_PURE);
}

/* As add_borrow, but only if the guess is wrong. */
static void add_guessed_borrow(struct graph *graph, const struct ir_op *call, uint32_t index, unsigned mark)
{
    ir_value block = ir_arguments(graph->body, call)[index].value;
    ir_value held = graph_new_value(graph);
    ir_value strays = graph_new_value(graph);
    struct span all = bytes_at(extent_any(), 1);
    add(graph, call, (struct rule){.action = RULE_LOAD, .result = held, .address = block, .span = all});
    add_mark(graph, call, held, mark, reason_at(call->statement, CAUSE_BEYOND_BORROWED, NULL));
    doubts_point_at_strays(graph, strays, mark, PORTION_SAME);
    add_store(graph, call, block, all, strays);
    if (call->returns == PASS_POINTER)
        add_copy(graph, call, call->result, block, extent_any());
}

/* For the case that the pointer holds none of the guessed targets, which have ops of their own. */
static void add_guessed_call(struct graph *graph, const struct ir_op *call, guess_id guess)
{
    add(graph, call, (struct rule){.action = RULE_EXPECT, .address = call->a, .guess = guess});
    for (uint32_t i = 0; i < call->argument_count; i++)
        if (lends_block(graph, call, i))
            add_guessed_borrow(graph, call, i, guess_mark(guess));
        else
            mark_argument(graph, call, i, guess_mark(guess), CAUSE_INDIRECT);
    if (call->result != IR_NONE)
        doubts_point_at_strays(graph, call->result, guess_mark(guess),
                               op_is(call, OP_NARROW) ? PORTION_PIECE : PORTION_SAME);
}

struct replay {
    struct graph *graph;
    const struct ir_op *call;
    function_id callee;
    const struct effects *effects;
    bool is_recursive;
    ir_value *values; /* From those of the effects to the graph's. */
};

static void replay_fresh(const struct replay *replay, const struct rule *rule)
{
    uint64_t key = replay->effects->kinds.at[rule->index].key;
    /* Within a recursion, call paths are endless, so they are not told apart. */
    add_fresh(replay->graph, replay->call, rule->result, rule->index,
              replay->is_recursive ? key : hash_mix(replay->graph->op_key, key));
}

/* Whether RULE gives a parameter to code that is merely unknown, and CALL declares that it is borrowed. */
static bool is_overruled(const struct ir_op *call, const struct rule *rule)
{
    return rule->action == RULE_MARK && rule->marks == MARK_FOREIGN && rule->direct &&
           is_borrowed(call, (uint32_t)rule->index);
}

static void replay_rule(const struct replay *replay, const struct rule *original)
{
    struct graph *graph = replay->graph;
    const struct ir_op *call = replay->call;
    struct running_rule running = {.rule = *original, .op = call, .replayed = replay->callee};
    struct rule *rule = &running.rule;
    rule->result = replay->values[rule->result];
    rule->address = replay->values[rule->address];
    rule->stored = replay->values[rule->stored];
    bool indirect = op_is(call, OP_NO_POOL);
    if (rule->action == RULE_CONSTANT) {
        graph_point(graph, rule->result, (struct pointer){.object = graph_constant(graph, rule->constant)});
    } else if (rule->action == RULE_STRAY) {
        doubts_point_at_strays(graph, rule->result, rule->marks, PORTION_SAME);
    } else if (rule->action == RULE_FRESH && indirect) {
        add_copy(graph, call, rule->result, IR_UNKNOWN, extent_exactly(0));
    } else if (rule->action == RULE_FRESH) {
        replay_fresh(replay, rule);
    } else if (rule->action == RULE_RELEASE && indirect) {
        rule->action = RULE_MARK;
        rule->marks = MARK_ESCAPED;
        rule->why = reason_join(rule->why, reason_at(call->statement, CAUSE_POINTER_IN_THE_WAY,
                                                     graph_function(graph, replay->callee)->name));
        running.is_blame = true;
        add_running(graph, running);
    } else if (is_overruled(call, rule)) {
        add_borrow(graph, call, rule->address, prove_rule(graph, &running));
    } else if (rule->action != RULE_STORE || rule->stored != IR_NONE) {
        add_running(graph, running);
    }
}

static void replay_blame(const struct replay *replay, const struct rule *original)
{
    struct running_rule running = {
        .rule = *original, .op = replay->call, .replayed = replay->callee, .is_blame = true};
    running.rule.address = replay->values[original->address];
    if (running.rule.address != IR_NONE && !is_overruled(replay->call, original))
        PUSH(replay->graph->callee_blames, running);
}

/* A recursion that keeps advancing a pointer would otherwise never settle. */
static ir_value widened(struct graph *graph, const struct ir_op *call, ir_value argument)
{
    if (argument < IR_FIRST_VALUE)
        return argument;
    ir_value wide = graph_new_value(graph);
    add_running(graph,
                (struct running_rule){.rule = {.action = RULE_COPY, .result = wide, .address = argument},
                                      .op = call,
                                      .widens = true});
    return wide;
}

static void map_values(const struct replay *replay)
{
    struct graph *graph = replay->graph;
    const struct ir_op *call = replay->call;
    for (ir_value value = 0; value < replay->effects->value_count; value++) {
        uint32_t parameter = value - EFFECTS_PARAMETERS;
        bool is_parameter = value >= EFFECTS_PARAMETERS && parameter < replay->effects->parameter_count;
        if (value < IR_FIRST_VALUE)
            replay->values[value] = value;
        else if (value == EFFECTS_RESULT && call->result != IR_NONE)
            replay->values[value] = call->result;
        else if (!is_parameter)
            replay->values[value] = graph_new_value(graph);
        else if (parameter < call->argument_count)
            replay->values[value] = ir_arguments(graph->body, call)[parameter].value;
        if (is_parameter && replay->is_recursive && graph->coarseness->widens_recursion)
            replay->values[value] = widened(graph, call, replay->values[value]);
    }
}

static void add_effects(struct graph *graph, const struct ir_op *call)
{
    function_id callee = call->callee;
    const struct effects *effects = effects_for(graph->analysis, call, callee);
    if (!effects) {
        add_unknown_call(graph, call,
                         graph->analysis->summaries[callee].effects.known ? CAUSE_NOT_UNDERSTOOD
                                                                          : CAUSE_COMPLEX_CALLEE);
        return;
    }
    if (!budget_holds(&graph->budget))
        return;
    bool is_recursive = graph_node(graph, callee)->group == graph_node(graph, graph->body->function)->group;
    struct replay replay = {graph,   call,         callee,
                            effects, is_recursive, zeroed(effects->value_count, sizeof(ir_value))};
    if (budget_holds(&graph->analysis->reserve))
        graph->budget.left += WORK_PER_ITEM * (int64_t)effects->rules.count;
    map_values(&replay);
    EACH (rule, effects->rules)
        replay_rule(&replay, rule);
    EACH (blame, effects->blames)
        replay_blame(&replay, blame);
    list_free(replay.values);
    graph->merged_in = graph->merged_in ? graph->merged_in : effects->merged_in;
    EACH (table, effects->hook_tables)
        doubts_need_hooks(graph, *table, effects->hooked);
    graph->doubts.may_set_hooks |=
        effects->may_set_hooks && (!op_is(call, OP_HARMLESS) || effects->rules.count);
}

static void add_call(struct graph *graph, const struct ir_op *op)
{
    guess_id guess = graph->analysis->calls->guess_of[op->holder];
    if (op->callee)
        add_effects(graph, op);
    else if (op->a != IR_NONE && guess)
        add_guessed_call(graph, op, guess);
    else
        add_unknown_call(graph, op, op->cause);
}

static void add_address(struct graph *graph, const struct ir_op *op)
{
    uint32_t object = op->callee || op->table
                          ? graph_constant(graph, (struct constant){op->callee, op->table, 0})
                          : graph_new_object(graph, (struct object){.origin = OBJECT_LOCAL, .op = op});
    graph_point(graph, op->result, (struct pointer){.object = object});
}

static void add_op(struct graph *graph, const struct ir_op *op)
{
    struct span span = {op->offset, op->size, op->view, op->type, (uint16_t)op->pointee, (uint16_t)op->field};
    if (op->code == IR_ALLOCATE || (op->code == IR_CALL && op->callee))
        graph->op_key = hash_scramble(graph->op_key);
    switch (op->code) {
    case IR_ADDRESS:
        add_address(graph, op);
        break;
    case IR_COPY:
    case IR_INSPECT:
    case IR_MERGE:
        add_copy(graph, op, op->result, op->a, op->offset);
        break;
    case IR_LOAD:
        add(graph, op,
            (struct rule){.action = RULE_LOAD, .result = op->result, .address = op->a, .span = span});
        break;
    case IR_STORE:
        add_store(graph, op, op->a, span, op->b);
        if (op_is(op, OP_RETAGS) && op->a >= IR_FIRST_VALUE)
            add_retagging(graph, op, span);
        break;
    case IR_READ:
        if (op->a >= IR_FIRST_VALUE && op->view != VIEW_NONE)
            add(graph, op, (struct rule){.action = RULE_READ, .address = op->a, .span = span});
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
    default:
        break;
    }
    if (op_is(op, OP_UNTYPED) && graph->analysis->calls->hooks_exposed)
        add(graph, op, (struct rule){.action = RULE_RAW, .address = op->a});
    graph->doubts.may_set_hooks |= op_is(op, OP_MAY_SET_HOOK);
}

struct graph graph_build(const struct analysis *analysis, const struct ir_body *body,
                         const struct coarseness *coarseness)
{
    /* The last grain gets done only because all escapes. */
    bool is_lenient = analysis->is_lenient && coarseness->grain < GRAIN_LOST;
    struct graph graph = {.analysis = analysis,
                          .body = body,
                          .op_key = hash_text(0, facts_function(analysis->facts, body->function)->symbol),
                          .coarseness = coarseness,
                          .heeded_marks = is_lenient ? ~(unsigned)MARKS_LOST : ~0U,
                          .merged_in = coarseness->grain > GRAIN_FIELDS ? body->function : 0,
                          .budget = {(budget_holds(&analysis->reserve) ? WALKS_PER_GRAPH : 1) *
                                     budget_for(body->ops.count).left}};
    while (graph.values.count < body->value_count)
        graph_new_value(&graph);
    graph.result = graph_new_value(&graph);
    graph_new_object(&graph, (struct object){.origin = OBJECT_UNKNOWN, .marks = MARK_ESCAPED});
    graph_point(&graph, IR_UNKNOWN, (struct pointer){.object = UNKNOWN_OBJECT});
    graph_point(&graph, IR_PIECE, (struct pointer){.object = UNKNOWN_OBJECT, .portion = PORTION_PIECE});
    for (uint32_t i = 0; i < body->parameters.count; i++) {
        struct object outside = {.origin = OBJECT_OUTSIDE,
                                 .marks = MARK_VISIBLE,
                                 .key = hash_mix(2, i),
                                 .family = hash_mix(2, i),
                                 .parameter = i + 1};
        uint32_t object = graph_new_object(&graph, outside);
        if (coarseness->grain == GRAIN_LOST)
            graph_mark(&graph, object, MARK_ESCAPED, reason_at(body->first_statement, CAUSE_TANGLED, NULL));
        if (body->parameters.at[i] != IR_NONE)
            graph_point(&graph, body->parameters.at[i], (struct pointer){.object = object});
    }
    EACH (op, body->ops)
        add_op(&graph, op);
    return graph;
}
