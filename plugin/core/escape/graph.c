/* The ways in which an escape graph grows. */
#include "graph.h"

/* A pointer may move this often before its offset is taken to keep moving: enough to show its stride. */
enum { EXACT_GROWTHS = 2 };

/* A caller's array that holds more objects than this is given up, before it swamps the graph. A guess. */
enum { MOST_ARRAY_LINKS = 16 };

struct marking {
    uint32_t object;
    unsigned marks;
    const struct reason *why;
};

ir_value graph_new_value(struct graph *graph)
{
    PUSH(graph->values, (struct points_to){0});
    return graph->values.count - 1;
}

uint32_t graph_new_object(struct graph *graph, struct object object)
{
    PUSH(graph->objects, object);
    return graph->objects.count - 1;
}

uint32_t graph_constant(struct graph *graph, function_id function, table_id table)
{
    budget_spend(&graph->budget, graph->constants.count);
    EACH (constant, graph->constants)
        if (graph->objects.at[*constant].function == function && graph->objects.at[*constant].table == table)
            return *constant;
    struct object constant = {
        .origin = OBJECT_CONSTANT, .marks = MARK_ESCAPED, .function = function, .table = table};
    PUSH(graph->constants, graph_new_object(graph, constant));
    return LAST(graph->constants);
}

static bool grow(struct pointer *pointer, struct extent offset)
{
    struct extent both = pointer->growths < EXACT_GROWTHS ? extent_join(pointer->offset, offset)
                                                          : extent_widen(pointer->offset, offset);
    if (extent_equal(both, pointer->offset))
        return false;
    pointer->offset = both;
    pointer->growths++;
    return true;
}

void graph_point(struct graph *graph, ir_value value, uint32_t object, struct extent offset)
{
    struct points_to *set = &graph->values.at[value];
    if (graph->objects.at[object].origin == OBJECT_UNKNOWN)
        offset = (struct extent){0};
    budget_spend(&graph->budget, 1 + set->pointers.count / 4);
    EACH (pointer, set->pointers)
        if (pointer->object == object) {
            if (grow(pointer, offset))
                set->changed_at = ++graph->clock;
            return;
        }
    PUSH(set->pointers, (struct pointer){object, 0, offset});
    set->changed_at = ++graph->clock;
}

/* A reason costs memory, so one is made only for an object that will keep it. */
static bool gains(const struct object *object, unsigned marks)
{
    return object->origin >= OBJECT_LOCAL && (marks & ~object->marks) != 0;
}

static void take_marks(struct graph *graph, struct object *object, struct marking *marking)
{
    /* Callers have no name for this frame's variables. */
    if (object->origin == OBJECT_LOCAL && (marking->marks & MARKS_OUTGOING))
        marking->marks |= MARK_ESCAPED;
    /* The gravest leak is the one to explain. */
    unsigned leak = marking->marks & MARKS_LEAK & ~object->marks;
    if (leak > (object->marks & MARKS_LEAK))
        object->why_leaked = marking->why;
    if ((marking->marks & MARKS_OUTGOING) && !(object->marks & MARKS_OUTGOING))
        object->why_outgoing = marking->why;
    object->marks |= marking->marks;
    object->changed_at = ++graph->clock;
}

void graph_mark(struct graph *graph, uint32_t object, unsigned marks, const struct reason *why)
{
    if (!gains(&graph->objects.at[object], marks))
        return;
    LIST(struct marking) pending = {0};
    PUSH(pending, (struct marking){object, marks, why});
    for (uint32_t next = 0; next < pending.count; next++) {
        struct marking marking = pending.at[next];
        struct object *holder = &graph->objects.at[marking.object];
        if (!gains(holder, marking.marks))
            continue;
        take_marks(graph, holder, &marking);
        budget_spend(&graph->budget, holder->links.count);
        EACH (link, holder->links)
            if (!link->initial && gains(&graph->objects.at[link->target.object], marking.marks)) {
                const struct reason *held =
                    marking.why ? prove_link(graph, marking.object, link->rule, marking.why) : NULL;
                PUSH(pending, (struct marking){link->target.object, marking.marks, held});
            }
    }
    CLEAR(pending);
}

static void inherit(struct graph *graph, uint32_t holder, uint32_t target, uint32_t rule, unsigned which)
{
    const struct object *from = &graph->objects.at[holder];
    unsigned marks = from->marks & which;
    if (gains(&graph->objects.at[target], marks))
        graph_mark(
            graph, target, marks,
            prove_link(graph, holder, rule, which == MARKS_LEAK ? from->why_leaked : from->why_outgoing));
}

static bool is_tangled(const struct object *object)
{
    uint32_t in_arrays = 0;
    if (object->origin != OBJECT_OUTSIDE || object->links.count <= MOST_ARRAY_LINKS)
        return false;
    EACH (link, object->links)
        in_arrays += !extent_is_exact(link->span.offset);
    return in_arrays > MOST_ARRAY_LINKS;
}

void graph_link(struct graph *graph, uint32_t holder, struct span span, struct pointer target, uint32_t rule)
{
    struct object *object = &graph->objects.at[holder];
    if (graph->objects.at[target.object].origin == OBJECT_UNKNOWN)
        target.offset = (struct extent){0};
    /* Whatever is loaded from a lost object is unknown already. */
    bool worth_keeping =
        object->origin >= OBJECT_LOCAL &&
        !(object_is_lost(object) && (target.object == UNKNOWN_OBJECT || (object->marks & MARK_ESCAPED)));
    if (worth_keeping) {
        budget_spend(&graph->budget, 1 + object->links.count / 4);
        EACH (link, object->links)
            if (link->target.object == target.object && !link->initial) {
                bool covered = span_covers(link->span, span);
                if (!span_absorb(&link->span, span))
                    continue;
                if (grow(&link->target, target.offset) || !covered)
                    object->changed_at = ++graph->clock;
                return;
            }
        PUSH(object->links, (struct link){span, {target.object, 0, target.offset}, rule, false});
        object->changed_at = ++graph->clock;
        if (is_tangled(object))
            graph_mark(graph, holder, MARK_ESCAPED,
                       reason_new((struct reason){.cause = CAUSE_TANGLED,
                                                  .statement = graph->rules.at[rule].op->statement}));
    }
    inherit(graph, holder, target.object, rule, MARKS_LEAK);
    inherit(graph, holder, target.object, rule, MARKS_OUTGOING);
    graph_mark(graph, target.object, object->marks & MARK_PASSED, NULL);
}

void graph_need_hooks(struct graph *graph, table_id table)
{
    if (!index_list_has(&graph->hook_tables, table))
        PUSH(graph->hook_tables, table);
}

void graph_clear(struct graph *graph)
{
    EACH (value, graph->values)
        CLEAR(value->pointers);
    EACH (object, graph->objects) {
        CLEAR(object->links);
        CLEAR(object->reads);
        CLEAR(object->descendants);
    }
    CLEAR(graph->values);
    CLEAR(graph->objects);
    CLEAR(graph->rules);
    CLEAR(graph->resolved);
    CLEAR(graph->hook_tables);
    CLEAR(graph->constants);
}
