/* Confirms or refutes the guessed targets of calls through pointers.

   Such a call counts as one of each target. If the pointer holds anything else, unknown code runs instead. So
   what that code could reach gets the guess's mark, which means "lost if this guess is wrong", and what it
   could supply is the guess's stray object. A guess is then right, wrong, right while some hooks hold, or
   pending: only a caller can tell. */
#include "graph.h"

/* Each is checked whenever an owner starts. A library has one or a few, so this guess allows for several. */
enum { MOST_HOOK_TABLES = 8 };

#define EACH_BIT(bit, marks)                                                                                 \
    for (unsigned rest = (marks)&MARKS_GUESSED, (bit) = 0;                                                   \
         rest && ((bit) = (unsigned)__builtin_ctz(rest), true); rest &= rest - 1)

unsigned doubts_implied(const struct graph *graph, unsigned marks)
{
    unsigned all = marks;
    EACH_BIT (bit, marks)
        all |= graph->doubts.implied[bit];
    return all;
}

void doubts_point_at_strays(struct graph *graph, ir_value value, unsigned marks, enum portion portion)
{
    EACH_BIT (bit, marks) {
        if (!graph->doubts.strays[bit]) {
            struct object stray = {.origin = OBJECT_UNKNOWN, .marks = doubts_implied(graph, 1U << bit)};
            graph->doubts.strays[bit] = graph_new_object(graph, stray);
        }
        graph_point(graph, value, (struct pointer){.object = graph->doubts.strays[bit], .portion = portion});
    }
}

/* From now on, whatever has MARK also has MORE. All rules run again, and so each proves its own part. */
static void imply(struct graph *graph, unsigned mark, unsigned more)
{
    struct doubts *doubts = &graph->doubts;
    more = doubts_implied(graph, more);
    if (!(more & ~doubts_implied(graph, mark)))
        return;
    EACH_BIT (bit, MARKS_GUESSED)
        if (doubts_implied(graph, 1U << bit) & mark) {
            doubts->implied[bit] |= more;
            if (doubts->strays[bit])
                graph->objects.at[doubts->strays[bit]].marks |= more;
        }
    EACH (running, graph->rules)
        running->ran_at = 0;
    budget_spend(&graph->budget, graph->rules.count);
    graph->clock++;
}

static void refute(struct graph *graph, unsigned marks, const struct reason *source)
{
    graph->doubts.may_set_hooks = true;
    graph->doubts.refuted |= marks;
    EACH_BIT (bit, marks) {
        if (!graph->doubts.why_wrong[bit])
            graph->doubts.why_wrong[bit] = source;
        imply(graph, 1U << bit, MARK_ESCAPED & graph->heeded_marks);
    }
}

const struct reason *doubts_explain(const struct graph *graph, unsigned marks, const struct reason *why)
{
    if (!(marks & MARKS_LOST) && !reason_last(why)->next)
        EACH_BIT (bit, doubts_implied(graph, marks))
            if (graph->doubts.why_wrong[bit])
                return reason_join(why, graph->doubts.why_wrong[bit]);
    return why;
}

void doubts_need_hooks(struct graph *graph, table_id table, unsigned marks)
{
    struct doubts *doubts = &graph->doubts;
    bool is_new = !index_list_has(&doubts->hook_tables, table);
    if (is_new && doubts->hook_tables.count == MOST_HOOK_TABLES) {
        refute(graph, marks, reason_at(0, CAUSE_FROM_HOOKS, graph->analysis->facts->tables.at[table].name));
        return;
    }
    if (is_new)
        PUSH(doubts->hook_tables, table);
    doubts->hooked |= marks;
}

/* A pointer to data is no target: a program that called it would be invalid. */
void doubts_expect(struct graph *graph, guess_id guess, uint32_t index)
{
    const struct object *object = &graph->objects.at[index];
    const struct constant *constant = &object->constant;
    unsigned mark = guess_mark(guess);
    if (object->origin == OBJECT_CONSTANT) {
        if (constant->function &&
            !index_list_has(&graph->analysis->calls->guesses.at[guess], constant->function))
            refute(graph, mark,
                   reason_at(0, CAUSE_FROM_SURPRISE, graph_function(graph, constant->function)->name));
        else if (constant->hook_table)
            doubts_need_hooks(graph, constant->hook_table, mark);
    } else if (object->origin == OBJECT_OUTSIDE) {
        graph->doubts.pending |= mark;
    } else if (object_is_lost(object) && object->origin != OBJECT_LOCAL) {
        refute(graph, mark,
               object->origin == OBJECT_FRESH ? prove_escaped_source(&graph->objects.at[index])
                                              : graph->source);
    } else if (object->origin == OBJECT_UNKNOWN) {
        imply(graph, mark, object->marks);
    }
}

void doubts_note_raw_store(struct graph *graph, uint32_t index)
{
    const struct object *object = &graph->objects.at[index];
    if (object->origin == OBJECT_OUTSIDE)
        graph->doubts.may_store_in_hooks = true;
    else if (object->origin <= OBJECT_CONSTANT && object_is_lost(object) &&
             !object_is_read_only(graph, object))
        graph->doubts.may_set_hooks = true;
}

unsigned doubts_for_callers(const struct graph *graph)
{
    const struct doubts *doubts = &graph->doubts;
    /* While a guess is pending, unknown code may run, and replace any hook. */
    bool are_hooks_pending = !doubts->may_set_hooks && (doubts->pending || doubts->may_store_in_hooks);
    return doubts->pending | (are_hooks_pending ? doubts->hooked : 0);
}
