/* Finds every leak of each object in a lenient graph, where an ordinary graph knows only the first.

   Nothing escapes in a lenient graph, and every guess counts as right. So a leak hides no other, and has no
   consequences that could be taken for leaks of their own. Once the graph is solved its rules run one more
   time, and each leak leaves a blame on its objects. */
#include "graph.h"

/* What a leak with MARKS comes to: a certain one, one that rests on guesses that callers decide, or none. */
static unsigned weighed(const struct graph *graph, unsigned marks)
{
    if (marks & MARKS_LOST)
        return marks & MARKS_LOST;
    return marks & graph->doubts.refuted ? MARK_ESCAPED
                                         : marks & (graph->doubts.pending | graph->doubts.hooked);
}

/* A guess that may yet prove right needs only one blame, and must not crowd out the certain ones. */
static bool has_room(struct graph *graph, uint32_t index, unsigned marks, statement_id leak)
{
    const struct object *object = &graph->objects.at[index];
    uint32_t certain = 0;
    if (!marks || object->origin < OBJECT_LOCAL || !budget_spend(&graph->budget, object->blames.count))
        return false;
    EACH (blame, object->blames) {
        certain += blame_is_certain(blame);
        if (marks & MARKS_LOST ? blame_is_certain(blame) && blame->leak == leak : blame->marks == marks)
            return false;
    }
    return certain < MOST_BLAMES;
}

static void add(struct graph *graph, uint32_t object, unsigned marks, const struct reason *why)
{
    PUSH(graph->objects.at[object].blames, (struct blame){why, reason_last(why)->statement, marks});
}

void blame_rule(struct graph *graph, const struct running_rule *running, uint32_t object, unsigned marks)
{
    const struct reason *known = running->rule.why;
    /* A callee's marks have one reason for all its leaks. Its blames tell them apart. */
    if (running->replayed && running->rule.action == RULE_MARK && !running->is_blame)
        return;
    if (has_room(graph, object, weighed(graph, marks),
                 known ? reason_last(known)->statement : running->op->statement))
        add(graph, object, weighed(graph, marks), doubts_explain(graph, marks, prove_rule(graph, running)));
}

void blame_store(struct graph *graph, uint32_t holder, uint32_t object, uint32_t rule)
{
    if (has_room(graph, object, graph->objects.at[holder].marks & MARKS_LOST,
                 graph->rules.at[rule].op->statement))
        add(graph, object, MARK_ESCAPED, prove_link(graph, holder, rule, NULL));
}

void blame_reason(struct graph *graph, uint32_t object, const struct reason *why)
{
    if (has_room(graph, object, MARK_ESCAPED, reason_last(why)->statement))
        add(graph, object, MARK_ESCAPED, why);
}

/* Each round goes one link further, so that chains are short. */
void blames_spread(struct graph *graph)
{
    uint32_t *done = zeroed(graph->objects.count, sizeof *done);
    uint32_t *due = zeroed(graph->objects.count, sizeof *due);
    for (bool more = true; more && budget_spend(&graph->budget, graph->objects.count);) {
        more = false;
        for (uint32_t i = 0; i < graph->objects.count; i++)
            due[i] = graph->objects.at[i].blames.count;
        for (uint32_t i = 0; i < graph->objects.count; i++)
            for (; done[i] < due[i]; done[i]++) {
                struct blame blame = graph->objects.at[i].blames.at[done[i]];
                more = true;
                EACH (link, graph->objects.at[i].links)
                    if (!link->initial && has_room(graph, link->target.object, blame.marks, blame.leak))
                        add(graph, link->target.object, blame.marks,
                            prove_link(graph, i, link->rule, blame.why));
            }
    }
    list_free(done);
    list_free(due);
}
