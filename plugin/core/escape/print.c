/* Writes graphs and summaries for dumps. */
#include "graph.h"

#include <inttypes.h>

const char *state_name(enum escape_state state)
{
    static const char *const names[] = {"Unknown", "NoEscape", "ArgEscape", "GlobalEscape"};
    return names[state];
}

static void print_flags(FILE *out, uint32_t flags, const char *const *names)
{
    for (unsigned bit = 0; names[bit]; bit++)
        if (flags >> bit & 1)
            fprintf(out, " %s", names[bit]);
}

static void print_marks(FILE *out, unsigned marks)
{
    static const char *const names[] = {"foreign", "escaped", "visible", "returned", "passed", NULL};
    if (marks & MARKS_GUESSED)
        fprintf(out, " guesses=%#x", marks & MARKS_GUESSED);
    print_flags(out, marks >> GUESS_BITS, names);
}

static void print_word(FILE *out, bool holds, const char *word)
{
    if (holds)
        fprintf(out, " %s", word);
}

static void print_portion(FILE *out, enum portion portion, enum text text)
{
    print_word(out, portion != PORTION_SAME, portion == PORTION_PIECE ? "piece" : "joined");
    print_word(out, text == TEXT_YES, "text");
}

static void print_extent(FILE *out, const char *before, struct extent extent)
{
    fputs(before, out);
    ir_print_extent(out, extent);
}

static void print_span(FILE *out, struct span span)
{
    print_extent(out, " offset=", span.offset);
    if (span.size)
        fprintf(out, " size=%" PRId64, span.size);
    if (span.view)
        fprintf(out, " view=%s", view_names[span.view]);
}

static void print_constant(FILE *out, const struct facts *facts, struct constant constant)
{
    print_word(out, constant.function, facts_function(facts, constant.function)->symbol);
    if (constant.table)
        fprintf(out, " table=%u", constant.table);
    if (constant.hook_table)
        fprintf(out, " hook-table=%u", constant.hook_table);
}

static void print_indexes(FILE *out, const char *key, const index_list *list)
{
    EACH (index, *list)
        fprintf(out, "%s%u", index == list->at ? key : ",", *index);
}

static void print_pointer(FILE *out, const struct pointer *pointer)
{
    fprintf(out, " object %u", pointer->object);
    if (!extent_is_zero(pointer->offset))
        print_extent(out, "+", pointer->offset);
    print_portion(out, pointer->portion, pointer->text);
}

static void print_object(FILE *out, const struct graph *graph, uint32_t index)
{
    static const char *const origins[] = {"unknown", "constant", "local", "fresh", "outside"};
    const struct object *object = &graph->objects.at[index];
    fprintf(out, "  object %u %s", index, origins[object->origin]);
    if (object->op)
        fprintf(out, " @%u", object->op->statement);
    print_constant(out, graph->analysis->facts, object->constant);
    print_marks(out, object->marks);
    fputc('\n', out);
    EACH (link, object->links) {
        fputs(link->initial ? "    held at first" : "    holds", out);
        print_pointer(out, &link->target);
        print_span(out, link->span);
        fputc('\n', out);
    }
}

void graph_print(FILE *out, const struct graph *graph)
{
    fprintf(out, "graph %s%s\n", graph_function(graph, graph->body->function)->symbol,
            budget_holds(&graph->budget) ? "" : " unsolved");
    for (uint32_t i = FIRST_PARAMETER_OBJECT; i < graph->objects.count; i++)
        print_object(out, graph, i);
    for (ir_value value = IR_FIRST_VALUE; value < graph->body->value_count; value++)
        EACH (pointer, graph->values.at[value].pointers) {
            fprintf(out, "  %%%u points at", value);
            print_pointer(out, pointer);
            fputc('\n', out);
        }
}

static void print_effect_value(FILE *out, const struct effects *effects, ir_value value)
{
    fputc(' ', out);
    if (value == EFFECTS_RESULT)
        fputs("result", out);
    else if (value >= EFFECTS_PARAMETERS && value - EFFECTS_PARAMETERS < effects->parameter_count)
        fprintf(out, "parameter-%u", value - EFFECTS_PARAMETERS + 1);
    else
        ir_print_value(out, value);
}

static void print_rule(FILE *out, const struct facts *facts, const struct effects *effects,
                       const struct rule *rule)
{
    static const char *const actions[RULE_ACTION_COUNT] = {
        "copy", "load", "store", "read", "mark", "release", "fresh", "constant", "stray", "raw", "expect"};
    fputs("  rule", out);
    if (rule->result != IR_NONE) {
        print_effect_value(out, effects, rule->result);
        fputs(" =", out);
    }
    fprintf(out, " %s", actions[rule->action]);
    if (rule->address != IR_NONE)
        print_effect_value(out, effects, rule->address);
    if (rule->stored != IR_NONE)
        print_effect_value(out, effects, rule->stored);
    if (rule->action == RULE_FRESH)
        fprintf(out, " kind %d", rule->index);
    if (rule->span.size || !extent_is_zero(rule->span.offset))
        print_span(out, rule->span);
    if (!extent_is_zero(rule->shift))
        print_extent(out, " shift=", rule->shift);
    print_portion(out, rule->portion, rule->text);
    if (rule->guess)
        fprintf(out, " guess=%u", rule->guess);
    print_constant(out, facts, rule->constant);
    print_marks(out, rule->marks);
    reason_print(out, rule->why);
    fputc('\n', out);
}

static void print_demand(FILE *out, const struct demand *demand, enum failure failure)
{
    static const char *const failures[] = {"", "failure=handled", "failure=never-returns",
                                           "failure=ends-process"};
    if (demand->size >= 0)
        fprintf(out, " size=%" PRId64, demand->size);
    if (demand->placeable)
        fprintf(out, " pool-bytes=%" PRId64, demand->pool_bytes);
    if (demand->traffic)
        fprintf(out, " traffic=%" PRIu64, demand->traffic);
    print_word(out, demand->bounded, "bounded");
    print_word(out, demand->many, "many");
    print_word(out, failure, failures[failure]);
    print_word(out, !demand->placeable, "unplaceable");
    reason_print(out, demand->placeable ? NULL : demand->obstacle);
}

static void print_effects(FILE *out, const struct facts *facts, const struct effects *effects)
{
    EACH (kind, effects->kinds) {
        fprintf(out, "  kind %td permit=%u", kind - effects->kinds.at, kind->permit);
        print_demand(out, &kind->demand, kind->failure);
        fputc('\n', out);
    }
    EACH (rule, effects->rules)
        print_rule(out, facts, effects, rule);
}

static void print_site(FILE *out, const struct summary *summary, uint32_t index)
{
    static const char *const flags[] = {"lost",   "unclaimed", "offered",   "single",   "handed-on", "hooked",
                                        "linked", "result",    "formatted", "required", NULL};
    const struct site *site = &summary->sites.at[index];
    fprintf(out, "    site %u", index);
    if (site->name.type)
        fprintf(out, " '%s'", site->name.type);
    print_flags(out, site->flags, flags);
    if (site->exported != NOT_EXPORTED)
        fprintf(out, " kind=%d", site->exported);
    print_demand(out, &site->demand, site->failure);
    fprintf(out, " is %s", state_name(site->state));
    reason_print(out, site->why ? site->why : site->moved_at);
    fputc('\n', out);
}

static void print_step(FILE *out, const struct facts *facts, const struct summary *summary,
                       const struct step *step)
{
    const char *name = allocator_symbol(step->allocator);
    fprintf(out, "  step %td @%u calls %s", step - summary->steps.at, step->statement,
            name ? name : facts_function(facts, step->callee)->symbol);
    print_indexes(out, " releases=", &step->released);
    print_word(out, step->releases_outside, "releases-outside");
    print_word(out, step->releases_unknown, "releases-unknown");
    print_word(out, step->is_guessed, "guessed");
    print_word(out, step->repeats, "repeats");
    print_word(out, step->is_late, "late");
    fputc('\n', out);
    for (uint32_t i = 0; i < step->site_count; i++)
        print_site(out, summary, step->first_site + i);
}

void summary_print(FILE *out, const struct facts *facts, function_id function, const struct summary *summary)
{
    fprintf(out, "summary %s", facts_function(facts, function)->symbol);
    print_word(out, !summary->effects.known, "too-complex");
    static const char *const grains[GRAIN_COUNT] = {
        "", "grain=numbers", "grain=parameters", "grain=types", "grain=whole", "grain=lost"};
    print_word(out, summary->grain, grains[summary->grain]);
    print_word(out, summary->constructed_blocks, "constructor");
    if (summary->inspected)
        fprintf(out, " inspects=%#llx", (unsigned long long)summary->inspected);
    print_word(out, summary->tail_call, "tail-call");
    print_word(out, summary->starts_chain, "starts-chain");
    if (summary->staying_bytes)
        fprintf(out, " staying-bytes=%lld", (long long)summary->staying_bytes);
    print_word(out, summary->may_end_in_call, "may-end-in-call");
    print_word(out, summary->effects.may_set_hooks, "may-set-hooks");
    print_indexes(out, summary->hooks_hold ? " hooks-hold=" : " hooks-in-doubt=", &summary->hook_tables);
    fputc('\n', out);
    print_effects(out, facts, &summary->effects);
    EACH (step, summary->steps)
        print_step(out, facts, summary, step);
}
