/* Runs a graph's rules until nothing changes. Rules add values and objects as they go, so nothing here keeps
   a pointer into the graph across a call that may. */
#include "graph.h"

enum {
    WORD = 8,
    /* Each is checked whenever an owner starts. A library has one, so this guess allows for several. */
    MOST_HOOK_TABLES = 8,
    /* Far beyond any block on the stack, and below the bounds that come only from an index's type. Any
       value between would do. */
    TELLING_BOUND = 1 << 24,
};

static struct object *object_at(const struct graph *graph, uint32_t index)
{
    return &graph->objects.at[index];
}

static bool same_span(struct span a, struct span b)
{
    return a.size == b.size && extent_equal(a.offset, b.offset);
}

static bool overlap(struct span a, struct span b)
{
    return extent_overlap(a.offset, a.size, b.offset, b.size);
}

/* The outside object for SPAN of HOLDER. Beyond a parameter's own fields, one serves each span, so that a
   walk along a list or a tree comes back to the same object. All fresh holders count as one such level. */
static uint32_t outside_object_for(struct graph *graph, uint32_t holder, struct span span)
{
    const struct object *parent = object_at(graph, holder);
    bool merged = parent->depth > 0 || parent->origin == OBJECT_FRESH;
    uint32_t ancestor = merged ? parent->ancestor : holder;
    uint64_t key =
        hash_mix(hash_mix(object_at(graph, ancestor)->key, extent_hash(span.offset)), (uint64_t)span.size);
    budget_spend(&graph->budget, object_at(graph, ancestor)->descendants.count);
    EACH (known, object_at(graph, ancestor)->descendants)
        if (object_at(graph, *known)->key == key)
            return *known;
    struct object outside = {
        .origin = OBJECT_OUTSIDE, .marks = MARK_VISIBLE, .key = key, .depth = parent->depth + 1};
    outside.ancestor = merged ? ancestor : graph->objects.count;
    uint32_t object = graph_new_object(graph, outside);
    PUSH(object_at(graph, ancestor)->descendants, object);
    return object;
}

static uint32_t initial_contents(struct graph *graph, uint32_t holder, struct span span, uint32_t rule)
{
    /* A field stays apart from its neighbours; the elements of an array do not. */
    bool is_field = extent_is_exact(span.offset);
    EACH (link, object_at(graph, holder)->links)
        if (link->initial &&
            (is_field ? same_span(link->span, span)
                      : !extent_is_exact(link->span.offset) && span_absorb(&link->span, span)))
            return link->target.object;
    uint32_t contents = outside_object_for(graph, holder, span);
    PUSH(object_at(graph, holder)->links, (struct link){span, {.object = contents}, rule, true});
    return contents;
}

static void load_from_table(struct graph *graph, ir_value result, table_id id, struct span span)
{
    const struct ir_table *table = &graph->analysis->facts->tables.at[id];
    if (extent_is_exact(span.offset) && span.size == WORD)
        EACH (entry, table->entries)
            if (entry->offset == span.offset.low) {
                uint32_t function = graph_constant(graph, entry->function, table->is_writable ? id : 0);
                graph_point(graph, result, function, extent_exactly(0));
                return;
            }
    graph_point(graph, result, UNKNOWN_OBJECT, extent_exactly(0));
}

static void load(struct graph *graph, uint32_t rule, uint32_t from, struct span span)
{
    ir_value result = graph->rules.at[rule].rule.result;
    const struct object *object = object_at(graph, from);
    unsigned marks = object->marks;
    if (object->table && !object->function) {
        load_from_table(graph, result, object->table, span);
        return;
    }
    /* Nothing more can be learnt of what has escaped, and following it is most of the work. */
    for (uint32_t i = 0; !(marks & MARK_ESCAPED) && i < object->links.count; i++) {
        const struct link *link = &object->links.at[i];
        const struct object *target = object_at(graph, link->target.object);
        bool is_gone = target->origin >= OBJECT_LOCAL && (target->marks & MARK_ESCAPED);
        budget_spend(&graph->budget, i & 1);
        if (!link->initial && overlap(link->span, span))
            graph_point(graph, result, is_gone ? UNKNOWN_OBJECT : link->target.object, link->target.offset);
    }
    if (marks & MARK_HOOKED)
        graph_point(graph, result, HOOKED_OBJECT, extent_exactly(0));
    if (marks & MARKS_LOST)
        graph_point(graph, result, UNKNOWN_OBJECT, extent_exactly(0));
    else if (marks & MARK_VISIBLE)
        graph_point(graph, result, initial_contents(graph, from, span, rule), extent_exactly(0));
}

static void store(struct graph *graph, uint32_t index, uint32_t into, struct span span)
{
    const struct rule *rule = &graph->rules.at[index].rule;
    graph->may_set_hooks |= object_at(graph, into)->table != 0;
    EACH (stored, graph->values.at[rule->stored].pointers) {
        struct pointer target = {stored->object, 0, extent_add(stored->offset, rule->shift)};
        graph_link(graph, into, span, target, index);
    }
}

static void mark(struct graph *graph, const struct running_rule *running, uint32_t index, unsigned marks)
{
    const struct object *object = object_at(graph, index);
    if (object->origin >= OBJECT_LOCAL && (marks & ~object->marks))
        graph_mark(graph, index, marks, prove_rule(graph, running));
}

static void read_as_data(struct graph *graph, const struct running_rule *running, uint32_t from,
                         struct span span)
{
    struct object *object = object_at(graph, from);
    budget_spend(&graph->budget, (object->links.count + object->reads.count) / 2);
    EACH (link, object->links)
        if (!link->initial && overlap(link->span, span))
            mark(graph, running, link->target.object, MARK_ESCAPED);
    if (!(object->marks & MARK_VISIBLE) || object_is_lost(object))
        return;
    EACH (known, object->reads)
        if (span_absorb(&known->span, span))
            return;
    PUSH(object->reads, (struct data_read){span, (uint32_t)(running - graph->rules.at)});
}

static void release(struct graph *graph, const struct running_rule *running, uint32_t index)
{
    const struct object *object = object_at(graph, index);
    /* Without a clone there is no way to tell this function about a caller's pool. */
    if (object->origin == OBJECT_OUTSIDE && !(graph->body->traits.flags & TRAIT_CLONABLE) &&
        !(object->marks & MARK_ESCAPED))
        graph_mark(graph, index, MARK_ESCAPED,
                   reason_new((struct reason){.cause = CAUSE_FIXED_CALLEE,
                                              .statement = running->op->statement,
                                              .name = graph_function(graph, graph->body->function)->name}));
}

/* Adds the effects of OP calling CALLEE, or unknown code if there is none. */
static void resolve(struct graph *graph, const struct ir_op *op, function_id callee)
{
    budget_spend(&graph->budget, graph->resolved.count / 4);
    EACH (known, graph->resolved)
        if (known->op == op && known->callee == callee)
            return;
    PUSH(graph->resolved, (struct resolved_call){op, callee});
    if (callee) {
        graph_add_effects(graph, op, callee);
        return;
    }
    graph_add_unknown_call(graph, op, CAUSE_INDIRECT);
    /* A result that was taken for a fresh block may be anything. */
    if (op->result != IR_NONE && (op->callee || op->allocator))
        PUSH(graph->rules,
             (struct running_rule){.op = op,
                                   .rule = {.action = RULE_MARK,
                                            .marks = MARK_ESCAPED,
                                            .address = op->result,
                                            .why = reason_at(op->statement, CAUSE_HOOK, NULL)}});
}

static void call_through(struct graph *graph, const struct ir_op *op, struct pointer pointer)
{
    const struct object *object = object_at(graph, pointer.object);
    resolve(graph, op, object->table ? 0 : object->function);
}

static void expect(struct graph *graph, const struct running_rule *running, uint32_t index)
{
    const struct object *object = object_at(graph, index);
    if (index == HOOKED_OBJECT)
        return;
    if (object->origin == OBJECT_OUTSIDE)
        graph->hooks_pending = true;
    else if (object->function != running->rule.function || graph->hook_tables.count >= MOST_HOOK_TABLES)
        resolve(graph, running->op, 0);
    else if (object->table)
        graph_need_hooks(graph, object->table);
}

/* The bytes that RULE touches through POINTER. Bounds that tell nothing are dropped, so that spans repeat. */
static struct span span_at(const struct rule *rule, struct pointer pointer)
{
    struct span span = {extent_add(pointer.offset, rule->span.offset), rule->span.size};
    if (rule->action == RULE_COPY)
        return span;
    if (span.size > TELLING_BOUND)
        span = (struct span){extent_between(span.offset.low, EXTENT_FAR, 1), 1};
    if (!extent_is_exact(span.offset) && span.offset.low < -TELLING_BOUND)
        span.offset.low = -EXTENT_FAR;
    if (!extent_is_exact(span.offset) && span.offset.high > TELLING_BOUND)
        span.offset.high = EXTENT_FAR;
    return span;
}

static void run_on(struct graph *graph, uint32_t index, struct pointer pointer)
{
    const struct running_rule *running = &graph->rules.at[index];
    const struct rule *rule = &running->rule;
    struct span span = span_at(rule, pointer);
    switch (rule->action) {
    case RULE_COPY:
        if (running->widens && !extent_is_zero(span.offset))
            span.offset = extent_widen(extent_exactly(0), span.offset);
        graph_point(graph, rule->result, pointer.object, span.offset);
        break;
    case RULE_LOAD:
        load(graph, index, pointer.object, span);
        break;
    case RULE_STORE:
        store(graph, index, pointer.object, span);
        break;
    case RULE_READ:
        read_as_data(graph, running, pointer.object, span);
        break;
    case RULE_MARK:
        mark(graph, running, pointer.object, rule->marks);
        break;
    case RULE_RELEASE:
        release(graph, running, pointer.object);
        break;
    case RULE_CALL:
        call_through(graph, running->op, pointer);
        break;
    case RULE_RAW:
        graph->may_set_hooks |= pointer.object == UNKNOWN_OBJECT || object_at(graph, pointer.object)->table;
        graph->hooks_pending |= object_at(graph, pointer.object)->origin == OBJECT_OUTSIDE;
        break;
    case RULE_EXPECT:
        expect(graph, running, pointer.object);
        break;
    default:
        CHECK(!"a rule of effects is in a graph");
    }
}

static void run(struct graph *graph, uint32_t index)
{
    struct running_rule *running = &graph->rules.at[index];
    const struct rule *rule = &running->rule;
    uint32_t last_run = running->ran_at;
    ir_value address = rule->address;
    bool reads_memory = rule->action == RULE_LOAD || rule->action == RULE_READ;
    bool inputs_changed = graph->values.at[address].changed_at > last_run ||
                          graph->values.at[rule->stored].changed_at > last_run;
    budget_spend(&graph->budget, 1);
    if (!inputs_changed && !reads_memory)
        return;
    running->ran_at = graph->clock;
    for (uint32_t i = 0; i < graph->values.at[address].pointers.count && budget_holds(&graph->budget); i++) {
        struct pointer pointer = graph->values.at[address].pointers.at[i];
        budget_spend(&graph->budget, 1);
        if (inputs_changed || object_at(graph, pointer.object)->changed_at > last_run)
            run_on(graph, index, pointer);
    }
}

bool graph_solve(struct graph *graph)
{
    /* Plain escapes first, before anything is built on objects that turn out to be lost. */
    for (uint32_t i = 0; i < graph->rules.count; i++)
        if (graph->rules.at[i].rule.action == RULE_COPY || graph->rules.at[i].rule.action == RULE_MARK)
            run(graph, i);
    uint32_t clock = 0;
    do {
        clock = graph->clock;
        for (uint32_t i = 0; i < graph->rules.count && budget_holds(&graph->budget); i++)
            run(graph, i);
    } while (clock != graph->clock && budget_holds(&graph->budget));
    return budget_holds(&graph->budget);
}
