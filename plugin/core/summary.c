/* Boils a solved graph down to the rules that a caller has to run: what the function does to the objects that
   callers supply, and to the fresh ones that they receive. */
#include "graph.h"

#include <stdlib.h>

enum { MOST_RULES = 400, NOT_A_PARAMETER = -1 };

struct node {
    ir_value value; /* In the summary; IR_NONE until it is needed. */
    int parameter;  /* From which it is reached. */
    bool reached, useful, released;
    uint32_t release_rule;
};

struct maker {
    struct graph *graph;
    struct summary *summary;
    struct node *nodes; /* Per object. */
    index_list reached;
    ir_value kind_values[MOST_KINDS];
    LIST(uint64_t) value_keys; /* Name each value whatever its number, for the hash. */
};

static const struct object *object_at(const struct maker *maker, uint32_t index)
{
    return &maker->graph->objects.at[index];
}

static ir_value new_value(struct maker *maker, uint64_t key)
{
    PUSH(maker->value_keys, key);
    return maker->summary->value_count++;
}

static bool same_rule(const struct rule *a, const struct rule *b)
{
    return a->kind == b->kind && a->result == b->result && a->address == b->address &&
           a->stored == b->stored && a->marks == b->marks && a->function == b->function &&
           a->span.size == b->span.size && extent_equal(a->span.offset, b->span.offset) &&
           extent_equal(a->shift, b->shift);
}

static void emit(struct maker *maker, struct rule rule)
{
    if (maker->summary->rules.count > MOST_RULES)
        return;
    EACH (known, maker->summary->rules)
        if (same_rule(known, &rule))
            return;
    PUSH(maker->summary->rules, rule);
}

static uint64_t rule_hash(const struct maker *maker, const struct rule *rule)
{
    const uint64_t *keys = maker->value_keys.at;
    uint64_t hash = hash_mix(hash_mix(rule->kind, rule->marks), keys[rule->result]);
    hash = hash_mix(hash_mix(hash, keys[rule->address]), keys[rule->stored]);
    hash = hash_mix(hash_mix(hash, extent_hash(rule->span.offset)), (uint64_t)rule->span.size);
    return hash_mix(hash_mix(hash, extent_hash(rule->shift)), rule->function ? rule->function->index : 0);
}

/* The value that names an object in the summary. */
static ir_value value_of(struct maker *maker, uint32_t index)
{
    const struct object *object = object_at(maker, index);
    struct node *node = &maker->nodes[index];
    if (node->value != IR_NONE)
        return node->value;
    if (object->kind == OBJECT_CONSTANT) {
        uint64_t table = (uintptr_t)object->table;
        node->value =
            new_value(maker, hash_mix(table, object->function ? object->function->index : UINT32_MAX));
        emit(maker, (struct rule){.kind = RULE_CONSTANT,
                                  .result = node->value,
                                  .function = object->function,
                                  .table = object->table});
    } else if (object->kind == OBJECT_OUTSIDE) {
        node->value = new_value(maker, object->key);
    } else {
        node->value = maker->kind_values[maker->graph->function->sites.at[object->site].exported];
    }
    return node->value;
}

/* The same, for an object that is stored or returned. */
static ir_value value_as_target(struct maker *maker, uint32_t index)
{
    const struct object *object = object_at(maker, index);
    if (index == HOOKED_OBJECT)
        return IR_HOOKED;
    bool known = object->kind == OBJECT_CONSTANT || (!object_is_lost(object) && maker->nodes[index].reached);
    return known ? value_of(maker, index) : IR_UNKNOWN;
}

static void reach(struct maker *maker, uint32_t index, int parameter)
{
    if (maker->nodes[index].reached)
        return;
    maker->nodes[index].reached = true;
    maker->nodes[index].parameter = parameter;
    PUSH(maker->reached, index);
}

/* Finds the objects that a caller can name: from the parameters and fresh blocks, through what they held. */
static void find_reached(struct maker *maker)
{
    const struct graph *graph = maker->graph;
    for (uint32_t i = 0; i < maker->summary->parameter_count; i++) {
        reach(maker, FIRST_PARAMETER_OBJECT + i, (int)i);
        maker->nodes[FIRST_PARAMETER_OBJECT + i].value = SUMMARY_PARAMETERS + i;
    }
    for (uint32_t i = 0; i < graph->objects.count; i++)
        if (object_at(maker, i)->kind == OBJECT_FRESH &&
            graph->function->sites.at[object_at(maker, i)->site].exported != NOT_EXPORTED)
            reach(maker, i, NOT_A_PARAMETER);
    for (uint32_t next = 0; next < maker->reached.count; next++) {
        uint32_t holder = maker->reached.at[next];
        if (!object_is_lost(object_at(maker, holder)))
            EACH (link, object_at(maker, holder)->links)
                if (link->initial)
                    reach(maker, link->target.object, maker->nodes[holder].parameter);
    }
}

static void note_uses(struct maker *maker)
{
    const struct graph *graph = maker->graph;
    EACH (rule, graph->rules)
        if (rule->kind == RULE_RELEASE || rule->kind == RULE_EXPECT || rule->kind == RULE_RAW)
            EACH (pointer, graph->values.at[rule->address].pointers) {
                struct node *node = &maker->nodes[pointer->object];
                node->useful = true;
                if (rule->kind == RULE_RELEASE && !node->released) {
                    node->released = true;
                    node->release_rule = (uint32_t)(rule - graph->rules.at);
                }
            }
    EACH (pointer, graph->values.at[graph->result].pointers)
        maker->nodes[pointer->object].useful = true;
    EACH (index, maker->reached) {
        const struct object *object = object_at(maker, *index);
        maker->nodes[*index].useful |= (object->marks & MARKS_LEAK) || object->reads.count;
        EACH (link, object->links)
            if (!link->initial)
                maker->nodes[*index].useful = maker->nodes[link->target.object].useful = true;
    }
}

/* A load is worth replaying only if something is done with its result. */
static void find_useful(struct maker *maker)
{
    note_uses(maker);
    struct budget budget = budget_for(maker->reached.count);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = maker->reached.count; i-- > 0;) {
            struct node *node = &maker->nodes[maker->reached.at[i]];
            EACH (link, object_at(maker, maker->reached.at[i])->links)
                if (!node->useful && (maker->nodes[link->target.object].useful || !budget_spend(&budget, 1)))
                    changed = node->useful = true;
        }
    }
}

static struct rule rule_about(struct maker *maker, uint32_t index, enum rule_kind kind)
{
    int parameter = maker->nodes[index].parameter;
    return (struct rule){.kind = kind,
                         .address = value_of(maker, index),
                         .index = parameter == NOT_A_PARAMETER ? 0 : parameter,
                         .direct = parameter != NOT_A_PARAMETER && object_at(maker, index)->depth == 0};
}

/* Neighbouring fields that are only data make one rule. */
static bool extend_earlier(struct maker *maker, uint32_t first, struct rule rule)
{
    for (uint32_t i = first; extent_is_exact(rule.span.offset) && i < maker->summary->rules.count; i++) {
        struct rule *known = &maker->summary->rules.at[i];
        int64_t start = known->span.offset.low;
        int64_t end = start + known->span.size;
        int64_t low = rule.span.offset.low;
        if (known->kind == rule.kind && known->address == rule.address && known->stored == rule.stored &&
            extent_is_exact(known->span.offset) && low <= end && start <= low + rule.span.size) {
            known->span.offset = extent_exactly(smaller(start, low));
            known->span.size = smaller(EXTENT_FAR, larger(end, low + rule.span.size) - smaller(start, low));
            return true;
        }
    }
    return false;
}

static void emit_data(struct maker *maker, uint32_t first, struct rule rule)
{
    /* Rounds of a recursion find the fields in different orders, and must agree on the result. */
    if (maker->graph->function->recursive || !extend_earlier(maker, first, rule))
        emit(maker, rule);
}

static void emit_contents(struct maker *maker, uint32_t index)
{
    const struct object *object = object_at(maker, index);
    uint32_t first = maker->summary->rules.count;
    EACH (link, object->links) {
        struct rule rule = rule_about(maker, index, link->initial ? RULE_LOAD : RULE_STORE);
        rule.span = link->span;
        if (link->initial && maker->nodes[link->target.object].useful) {
            rule.result = value_of(maker, link->target.object);
            emit(maker, rule);
        } else if (!link->initial) {
            rule.stored = value_as_target(maker, link->target.object);
            if (rule.stored == IR_UNKNOWN) {
                emit_data(maker, first, rule);
            } else {
                rule.shift = link->target.offset;
                rule.why = explain_link(maker->graph, index, link->rule, NULL);
                emit(maker, rule);
            }
        }
    }
    EACH (read, object->reads) {
        struct rule rule = rule_about(maker, index, RULE_READ);
        const struct rule *source = &maker->graph->rules.at[read->rule];
        rule.span = read->span;
        rule.direct = false;
        rule.why = explain_rule(source);
        emit_data(maker, first, rule);
    }
}

static void emit_object(struct maker *maker, uint32_t index)
{
    const struct object *object = object_at(maker, index);
    const struct node *node = &maker->nodes[index];
    if (object->marks & MARKS_LEAK) {
        struct rule rule = rule_about(maker, index, RULE_MARK);
        rule.marks = object->marks & MARK_ESCAPED ? MARK_ESCAPED : object->marks & MARKS_LEAK;
        rule.why = object->why_leaked;
        emit(maker, rule);
    }
    if (object_is_lost(object))
        return;
    emit_contents(maker, index);
    /* Only a release of a caller's block needs its pool for the caller's sake. */
    if (node->released && object->kind == OBJECT_OUTSIDE) {
        struct rule rule = rule_about(maker, index, RULE_RELEASE);
        rule.why = explain_rule(&maker->graph->rules.at[node->release_rule]);
        emit(maker, rule);
    }
}

static void emit_expectations(struct maker *maker)
{
    const struct graph *graph = maker->graph;
    EACH (source, graph->rules)
        if (source->kind == RULE_EXPECT || source->kind == RULE_RAW)
            EACH (pointer, graph->values.at[source->address].pointers)
                if (object_at(maker, pointer->object)->kind == OBJECT_OUTSIDE &&
                    maker->nodes[pointer->object].reached) {
                    struct rule rule = rule_about(maker, pointer->object, source->kind);
                    rule.function = source->kind == RULE_EXPECT ? source->function : NULL;
                    emit(maker, rule);
                }
}

static void emit_all(struct maker *maker)
{
    const struct graph *graph = maker->graph;
    struct summary *summary = maker->summary;
    for (uint32_t i = 0; i < summary->kinds.count; i++) {
        maker->kind_values[i] = new_value(maker, summary->kinds.at[i].key);
        emit(maker, (struct rule){.kind = RULE_FRESH, .result = maker->kind_values[i], .index = (int)i});
        summary->hash += hash_mix(summary->kinds.at[i].key, summary->kinds.at[i].placeable);
    }
    EACH (index, maker->reached)
        if (maker->nodes[*index].useful)
            emit_object(maker, *index);
    EACH (pointer, graph->values.at[graph->result].pointers) {
        ir_value value = value_as_target(maker, pointer->object);
        struct span span = {value == IR_UNKNOWN ? extent_exactly(0) : pointer->offset, 0};
        emit(maker,
             (struct rule){.kind = RULE_COPY, .result = SUMMARY_RESULT, .address = value, .span = span});
    }
    emit_expectations(maker);
    EACH (table, graph->hook_tables) {
        PUSH(summary->hook_tables, *table);
        summary->hash += hash_mix(3, (uintptr_t)*table);
    }
    summary->may_set_hooks = graph->may_set_hooks;
    summary->hash += graph->may_set_hooks;
}

struct summary *summary_make(struct graph *graph)
{
    struct summary *summary = zeroed(1, sizeof *summary);
    struct maker maker = {
        .graph = graph, .summary = summary, .nodes = zeroed(graph->objects.count, sizeof(struct node))};
    summary->parameter_count = graph->function->body.parameters.count;
    do
        new_value(&maker, summary->value_count);
    while (summary->value_count < SUMMARY_PARAMETERS + summary->parameter_count);
    kinds_assign(graph, summary);
    find_reached(&maker);
    find_useful(&maker);
    emit_all(&maker);
    for (uint32_t i = 0; graph->function->recursive && i < summary->rules.count; i++)
        summary->hash += rule_hash(&maker, &summary->rules.at[i]);
    free(maker.nodes);
    CLEAR(maker.reached);
    CLEAR(maker.value_keys);
    if (summary->rules.count <= MOST_RULES)
        return summary;
    summary_free(summary);
    return NULL;
}

void summary_free(struct summary *summary)
{
    if (!summary)
        return;
    CLEAR(summary->rules);
    CLEAR(summary->members);
    CLEAR(summary->kinds);
    CLEAR(summary->hook_tables);
    free(summary);
}
