/* The ways in which an escape graph grows. */
#include "graph.h"

#include <string.h>

/* A pointer may move this often before its offset is taken to keep moving: enough to show its stride. */
enum { EXACT_GROWTHS = 2 };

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

uint32_t graph_constant(struct graph *graph, struct constant constant)
{
    budget_spend(&graph->budget, graph->constants.count / 4);
    EACH (index, graph->constants)
        if (memcmp(&graph->objects.at[*index].constant, &constant, sizeof constant) == 0)
            return *index;
    struct object object = {.origin = OBJECT_CONSTANT, .marks = MARK_ESCAPED, .constant = constant};
    PUSH(graph->constants, graph_new_object(graph, object));
    return LAST(graph->constants);
}

static bool has_places(const struct graph *graph, uint32_t index)
{
    const struct object *object = &graph->objects.at[index];
    return object->origin >= OBJECT_LOCAL ||
           graph->analysis->facts->tables.at[object->constant.table].entries.count;
}

/* Drops what makes no difference, so that pointers repeat. */
static struct pointer simplified(const struct graph *graph, struct pointer pointer)
{
    if (!has_places(graph, pointer.object))
        pointer.offset = (struct extent){0};
    if (graph->objects.at[pointer.object].origin != OBJECT_OUTSIDE) {
        pointer.portion = (int8_t)smaller(pointer.portion, PORTION_SAME);
        pointer.text = (int8_t)larger(pointer.text, TEXT_SAME);
    }
    return pointer;
}

static bool grow(struct pointer *pointer, struct pointer added)
{
    struct extent both = pointer->growths < EXACT_GROWTHS ? extent_join(pointer->offset, added.offset)
                                                          : extent_widen(pointer->offset, added.offset);
    bool moves = !extent_equal(both, pointer->offset);
    bool gets_more = added.portion > pointer->portion || added.text < pointer->text;
    pointer->offset = both;
    pointer->growths += moves && pointer->growths < EXACT_GROWTHS;
    pointer->portion = (int8_t)larger(pointer->portion, added.portion);
    pointer->text = (int8_t)smaller(pointer->text, added.text);
    return moves || gets_more;
}

void graph_point(struct graph *graph, ir_value value, struct pointer target)
{
    struct points_to *set = &graph->values.at[value];
    target.growths = 0;
    target = simplified(graph, target);
    budget_spend(&graph->budget, 1 + set->pointers.count / 4);
    EACH (pointer, set->pointers)
        if (pointer->object == target.object) {
            if (grow(pointer, target))
                set->changed_at = pointer->changed_at = ++graph->clock;
            return;
        }
    set->changed_at = target.changed_at = ++graph->clock;
    PUSH(set->pointers, target);
}

/* A reason costs memory, so one is made only for an object that will keep it. */
static bool gains(const struct object *object, unsigned marks)
{
    return object->origin >= OBJECT_LOCAL && (marks & ~object->marks) != 0;
}

static void take_marks(struct graph *graph, struct object *object, struct marking *marking)
{
    /* Callers have no name for this frame's variables. */
    if (object->origin == OBJECT_LOCAL && (marking->marks & MARKS_OUTGOING)) {
        if (!(marking->marks & MARK_ESCAPED))
            marking->why = reason_join(marking->why, reason_at(0, CAUSE_LOCAL_LEAVES, object->op->name));
        marking->marks |= MARK_ESCAPED;
    }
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
    marks = doubts_implied(graph, marks) & graph->heeded_marks;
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
    unsigned marks = from->marks & which & graph->heeded_marks;
    if (gains(&graph->objects.at[target], marks))
        graph_mark(
            graph, target, marks,
            prove_link(graph, holder, rule, which == MARKS_LEAK ? from->why_leaked : from->why_outgoing));
}

void graph_link(struct graph *graph, uint32_t holder, struct span span, struct pointer target, uint32_t rule)
{
    struct object *object = &graph->objects.at[holder];
    bool is_unknown = graph->objects.at[target.object].origin == OBJECT_UNKNOWN;
    target = simplified(graph, target);
    bool worth_keeping = object->origin >= OBJECT_LOCAL && !(object->marks & MARK_ESCAPED) &&
                         !(is_unknown && object_supplies(object, &graph->objects.at[target.object]));
    if (worth_keeping) {
        budget_spend(&graph->budget, 1 + object->links.count / 4);
        EACH (link, object->links)
            if (link->target.object == target.object && !link->initial) {
                bool covered = span_covers(link->span, span);
                if (!span_absorb(&link->span, span))
                    continue;
                if (grow(&link->target, target) || !covered)
                    object->changed_at = link->target.changed_at = ++graph->clock;
                return;
            }
        object->changed_at = target.changed_at = ++graph->clock;
        PUSH(object->links, (struct link){span, target, rule, false});
    }
    if (graph->is_blaming && object->origin < OBJECT_LOCAL)
        blame_store(graph, holder, target.object, rule);
    inherit(graph, holder, target.object, rule, MARKS_LEAK);
    inherit(graph, holder, target.object, rule, MARKS_OUTGOING);
    graph_mark(graph, target.object, object->marks & MARK_PASSED, NULL);
}

void graph_clear(struct graph *graph)
{
    EACH (value, graph->values)
        CLEAR(value->pointers);
    EACH (object, graph->objects) {
        CLEAR(object->links);
        CLEAR(object->reads);
        CLEAR(object->blames);
    }
    CLEAR(graph->values);
    CLEAR(graph->objects);
    CLEAR(graph->rules);
    CLEAR(graph->callee_blames);
    CLEAR(graph->doubts.hook_tables);
    CLEAR(graph->constants);
    CLEAR(graph->outside);
    CLEAR(graph->leaders);
}
