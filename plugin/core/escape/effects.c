/* Boils a solved graph down to the rules that a caller has to run: what the function does to the objects that
   callers supply, and to the fresh ones that they receive. */
#include "graph.h"

#include <stdlib.h>

enum {
    /* Every call runs them all again, so these bound the work per call. The first holds while the reserve
       lasts, and is enough for the benchmark's programs. */
    MOST_RULES = 8 * WORK_PER_ITEM,
    MOST_CHEAP_RULES = WORK_PER_ITEM / 2,
};

struct node {
    ir_value value; /* In the effects; IR_NONE until it is needed. */
    int parameter;  /* From which it is reached. */
    bool reached, useful, released;
    uint32_t release_rule;
};

struct maker {
    const struct graph *graph;
    const struct summary *summary;
    struct effects *effects;
    struct node *nodes; /* Per object. */
    index_list reached;
    uint32_t most_rules;
    ir_value kind_values[MOST_KINDS];
    LIST(uint64_t) value_keys; /* Name each value whatever its number, for the hash. */
};

static const struct object *object_at(const struct maker *maker, uint32_t index)
{
    return &maker->graph->objects.at[index];
}

static bool is_recursive(const struct maker *maker)
{
    return graph_node(maker->graph, maker->graph->body->function)->recursive;
}

static ir_value new_value(struct maker *maker, uint64_t key)
{
    PUSH(maker->value_keys, key);
    return maker->effects->value_count++;
}

static bool same_rule(const struct rule *a, const struct rule *b)
{
    return a->action == b->action && a->result == b->result && a->address == b->address &&
           a->stored == b->stored && a->marks == b->marks && a->guess == b->guess &&
           a->portion == b->portion && a->text == b->text && a->span.type == b->span.type &&
           span_is_like(a->span, b->span) && a->span.size == b->span.size &&
           extent_equal(a->span.offset, b->span.offset) && extent_equal(a->shift, b->shift);
}

static void emit(struct maker *maker, struct rule rule)
{
    if (maker->effects->rules.count > maker->most_rules)
        return;
    EACH (known, maker->effects->rules)
        if (same_rule(known, &rule))
            return;
    PUSH(maker->effects->rules, rule);
}

static uint64_t rule_hash(const struct maker *maker, const struct rule *rule)
{
    const uint64_t *keys = maker->value_keys.at;
    uint64_t hash = hash_mix(
        hash_mix(hash_mix(rule->action, 3 * (uint64_t)rule->portion + (uint64_t)rule->text), rule->marks),
        keys[rule->result]);
    hash = hash_mix(hash_mix(hash, keys[rule->address]), keys[rule->stored]);
    hash = hash_mix(hash_mix(hash, extent_hash(rule->span.offset)),
                    (uint64_t)rule->span.size * VIEW_COUNT + rule->span.view);
    hash = hash_mix(hash_mix(hash, rule->span.type), (uint64_t)rule->span.pointee << 16 | rule->span.field);
    return hash_mix(hash_mix(hash, extent_hash(rule->shift)), rule->guess);
}

/* The value that names an object in the effects. */
static ir_value value_of(struct maker *maker, uint32_t index)
{
    const struct object *object = object_at(maker, index);
    struct node *node = &maker->nodes[index];
    if (node->value != IR_NONE)
        return node->value;
    if (object->origin == OBJECT_CONSTANT) {
        struct constant constant = object->constant;
        node->value =
            new_value(maker, hash_mix(hash_mix(constant.table, constant.hook_table), constant.function));
        emit(maker, (struct rule){.action = RULE_CONSTANT, .result = node->value, .constant = constant});
    } else if (object->origin == OBJECT_UNKNOWN) {
        unsigned marks = object_leaks(maker->graph, object);
        node->value = new_value(maker, hash_mix(RULE_STRAY, marks));
        emit(maker, (struct rule){.action = RULE_STRAY, .result = node->value, .marks = marks});
    } else if (object->origin == OBJECT_OUTSIDE) {
        node->value = new_value(maker, hash_mix(object->key, OBJECT_OUTSIDE));
    } else {
        node->value = maker->kind_values[maker->summary->sites.at[object->site].exported];
    }
    return node->value;
}

/* The same, for an object that is stored or returned. The stray of a guess that is right is nothing. */
static ir_value value_as_target(struct maker *maker, uint32_t index)
{
    const struct object *object = object_at(maker, index);
    if (object->origin == OBJECT_UNKNOWN && !object_is_lost(object))
        return object_leaks(maker->graph, object) ? value_of(maker, index) : IR_NONE;
    bool known =
        object->origin == OBJECT_CONSTANT || (!object_is_lost(object) && maker->nodes[index].reached);
    return known ? value_of(maker, index) : IR_UNKNOWN;
}

static const struct reason *source_of(const struct maker *maker, const struct pointer *pointer)
{
    struct object *object = &maker->graph->objects.at[pointer->object];
    return object_is_lost(object) && object->origin >= OBJECT_LOCAL ? prove_escaped_source(object)
                                                                    : pointer->source;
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
    for (uint32_t i = 0; i < maker->effects->parameter_count; i++) {
        reach(maker, FIRST_PARAMETER_OBJECT + i, (int)i);
        maker->nodes[FIRST_PARAMETER_OBJECT + i].value = EFFECTS_PARAMETERS + i;
    }
    for (uint32_t i = 0; i < graph->objects.count; i++)
        if (object_at(maker, i)->origin == OBJECT_FRESH && object_at(maker, i)->leader == i &&
            maker->summary->sites.at[object_at(maker, i)->site].exported != NOT_EXPORTED)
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
    EACH (running, graph->rules) {
        enum rule_action action = running->rule.action;
        if (action == RULE_RELEASE || action == RULE_EXPECT || action == RULE_RAW)
            EACH (pointer, graph->values.at[running->rule.address].pointers) {
                struct node *node = &maker->nodes[pointer->object];
                node->useful = true;
                if (action == RULE_RELEASE && !node->released) {
                    node->released = true;
                    node->release_rule = (uint32_t)(running - graph->rules.at);
                }
            }
    }
    EACH (pointer, graph->values.at[graph->result].pointers)
        maker->nodes[pointer->object].useful = true;
    EACH (index, maker->reached) {
        const struct object *object = object_at(maker, *index);
        maker->nodes[*index].useful |=
            object_leaks(graph, object) || object->reads.count || object->blames.count;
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

static struct rule rule_about(struct maker *maker, uint32_t index, enum rule_action action)
{
    int parameter = maker->nodes[index].parameter;
    return (struct rule){.action = action,
                         .address = value_of(maker, index),
                         .index = parameter,
                         .direct = parameter != NOT_A_PARAMETER && object_at(maker, index)->depth == 0};
}

/* Neighbouring fields that are only data make one rule. */
static bool extend_earlier(struct maker *maker, uint32_t first, struct rule rule)
{
    for (uint32_t i = first; extent_is_exact(rule.span.offset) && i < maker->effects->rules.count; i++) {
        struct rule *known = &maker->effects->rules.at[i];
        int64_t start = known->span.offset.low;
        int64_t end = start + known->span.size;
        int64_t low = rule.span.offset.low;
        if (known->action == rule.action && known->address == rule.address && known->stored == rule.stored &&
            known->result == rule.result && known->span.type == rule.span.type &&
            known->portion == rule.portion && known->text == rule.text &&
            span_is_like(known->span, rule.span) && extent_is_exact(known->span.offset) && low <= end &&
            start <= low + rule.span.size) {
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
    if (is_recursive(maker) || !extend_earlier(maker, first, rule))
        emit(maker, rule);
}

static void emit_contents(struct maker *maker, uint32_t index)
{
    const struct object *object = object_at(maker, index);
    uint32_t first = maker->effects->rules.count;
    EACH (link, object->links) {
        struct rule rule = rule_about(maker, index, link->initial ? RULE_LOAD : RULE_STORE);
        rule.span = link->span;
        if (link->initial && maker->nodes[link->target.object].useful) {
            rule.result = value_of(maker, link->target.object);
            if (rule.span.type == TYPE_NUMBER || rule.span.type == TYPE_PIECE)
                emit_data(maker, first, rule);
            else
                emit(maker, rule);
        } else if (!link->initial) {
            rule.stored = value_as_target(maker, link->target.object);
            const struct object *target = object_at(maker, link->target.object);
            rule.portion = (enum portion)link->target.portion;
            rule.text = (enum text)link->target.text;
            rule.source = source_of(maker, &link->target);
            if (target->origin == OBJECT_UNKNOWN && object_supplies(object, target))
                continue;
            if (rule.stored == IR_UNKNOWN) {
                emit_data(maker, first, rule);
            } else if (rule.stored != IR_NONE) {
                rule.shift = link->target.offset;
                rule.why = prove_link(maker->graph, index, link->rule, NULL);
                emit(maker, rule);
            }
        }
    }
    EACH (read, object->reads) {
        struct rule rule = rule_about(maker, index, RULE_READ);
        const struct running_rule *source = &maker->graph->rules.at[read->rule];
        rule.span = read->span;
        rule.direct = false;
        rule.why = prove_rule(maker->graph, source);
        emit_data(maker, first, rule);
    }
}

/* A recursion goes on until each object has some blame, not until it has all. */
static void emit_blames(struct maker *maker, uint32_t index)
{
    const blame_list *blames = &object_at(maker, index)->blames;
    if (!blames->count || maker->effects->blames.count > MOST_RULES)
        return;
    struct rule rule = rule_about(maker, index, RULE_MARK);
    EACH (blame, *blames) {
        rule.marks = blame->marks;
        rule.why = blame->why;
        PUSH(maker->effects->blames, rule);
    }
    maker->effects->hash += hash_scramble(maker->value_keys.at[rule.address]);
}

static void emit_object(struct maker *maker, uint32_t index)
{
    const struct object *object = object_at(maker, index);
    const struct node *node = &maker->nodes[index];
    unsigned leaks = object_leaks(maker->graph, object);
    if (leaks) {
        struct rule rule = rule_about(maker, index, RULE_MARK);
        rule.marks = leaks & MARK_ESCAPED ? MARK_ESCAPED : leaks;
        rule.why = object->why_leaked;
        emit(maker, rule);
    }
    emit_blames(maker, index);
    if (object->is_rejoined) {
        ir_value value = value_of(maker, index);
        emit(maker, (struct rule){
                        .action = RULE_COPY, .portion = PORTION_JOINED, .result = value, .address = value});
    }
    if (object_is_lost(object) || !(object->marks & MARKS_OUTGOING))
        return;
    emit_contents(maker, index);
    /* Only a release of a caller's block needs its pool for the caller's sake. */
    if (node->released && object->origin == OBJECT_OUTSIDE) {
        struct rule rule = rule_about(maker, index, RULE_RELEASE);
        rule.why = prove_rule(maker->graph, &maker->graph->rules.at[node->release_rule]);
        emit(maker, rule);
    }
}

static void emit_expectations(struct maker *maker)
{
    const struct graph *graph = maker->graph;
    EACH (source, graph->rules)
        if (source->rule.action == RULE_EXPECT || source->rule.action == RULE_RAW)
            EACH (pointer, graph->values.at[source->rule.address].pointers)
                if (object_at(maker, pointer->object)->origin == OBJECT_OUTSIDE &&
                    maker->nodes[pointer->object].reached) {
                    struct rule rule = rule_about(maker, pointer->object, source->rule.action);
                    rule.guess = source->rule.guess;
                    emit(maker, rule);
                }
}

static void emit_all(struct maker *maker)
{
    const struct graph *graph = maker->graph;
    struct effects *effects = maker->effects;
    for (uint32_t i = 0; i < effects->kinds.count; i++) {
        maker->kind_values[i] = new_value(maker, effects->kinds.at[i].key);
        emit(maker, (struct rule){.action = RULE_FRESH, .result = maker->kind_values[i], .index = (int)i});
        effects->hash += hash_mix(hash_mix(effects->kinds.at[i].key, (uint64_t)effects->kinds.at[i].element),
                                  effects->kinds.at[i].demand.placeable);
    }
    EACH (index, maker->reached)
        if (maker->nodes[*index].useful)
            emit_object(maker, *index);
    EACH (pointer, graph->values.at[graph->result].pointers) {
        ir_value value = value_as_target(maker, pointer->object);
        struct span span = {.offset = value < IR_FIRST_VALUE ? extent_exactly(0) : pointer->offset};
        if (value != IR_NONE)
            emit(maker, (struct rule){.action = RULE_COPY,
                                      .portion = pointer->portion,
                                      .text = pointer->text,
                                      .source = source_of(maker, pointer),
                                      .result = EFFECTS_RESULT,
                                      .address = value,
                                      .span = span});
    }
    emit_expectations(maker);
    EACH (table, graph->doubts.hook_tables) {
        PUSH(effects->hook_tables, *table);
        effects->hash += hash_mix(3, *table);
    }
    effects->may_set_hooks = graph->doubts.may_set_hooks;
    effects->merged_in = effects->merged_in ? effects->merged_in : graph->merged_in;
    effects->hooked = graph->doubts.hooked;
    effects->hash += hash_mix(effects->hooked, effects->may_set_hooks);
}

bool effects_find(const struct graph *graph, struct summary *summary)
{
    struct effects *effects = &summary->effects;
    struct maker maker = {.graph = graph,
                          .summary = summary,
                          .effects = effects,
                          .nodes = zeroed(graph->objects.count, sizeof(struct node))};
    /* The finest grain gives way sooner, or each of its callers would need a coarse one. */
    maker.most_rules = (budget_holds(&graph->analysis->reserve) ? MOST_RULES : MOST_CHEAP_RULES) /
                       (graph->coarseness->grain == GRAIN_FIELDS ? 2 : 1);
    effects->parameter_count = graph->body->parameters.count;
    do
        new_value(&maker, effects->value_count);
    while (effects->value_count < EFFECTS_PARAMETERS + effects->parameter_count);
    kinds_assign(graph, summary);
    find_reached(&maker);
    find_useful(&maker);
    emit_all(&maker);
    for (uint32_t i = 0; is_recursive(&maker) && i < effects->rules.count; i++)
        effects->hash += rule_hash(&maker, &effects->rules.at[i]);
    free(maker.nodes);
    CLEAR(maker.reached);
    CLEAR(maker.value_keys);
    effects->known = effects->rules.count <= maker.most_rules;
    return effects->known;
}

void effects_clear(struct effects *effects)
{
    CLEAR(effects->rules);
    CLEAR(effects->blames);
    CLEAR(effects->members);
    CLEAR(effects->kinds);
    CLEAR(effects->hook_tables);
    *effects = (struct effects){0};
}
