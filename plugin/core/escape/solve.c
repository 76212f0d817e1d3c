/* Runs a graph's rules until nothing changes. Rules add values and objects as they go, so nothing here keeps
   a pointer into the graph across a call that may. */
#include "graph.h"

enum { WORD = 8 };

static struct object *object_at(const struct graph *graph, uint32_t index)
{
    return &graph->objects.at[index];
}

static enum portion portion_of_load(struct span span)
{
    return span.type == TYPE_PIECE ? PORTION_PIECE : PORTION_SAME;
}

static int8_t portion_after(enum portion before, enum portion change)
{
    return (int8_t)(change == PORTION_SAME ? before : change);
}

static int8_t text_after(enum text before, enum text change)
{
    return (int8_t)(change == TEXT_SAME ? before : change);
}

static bool same_span(struct span a, struct span b)
{
    return span_is_like(a, b) && a.size == b.size && extent_equal(a.offset, b.offset);
}

static bool overlap(struct span a, struct span b)
{
    bool apart = (a.view == VIEW_POINTER && b.view == VIEW_NUMBER) ||
                 (a.view == VIEW_NUMBER && b.view == VIEW_POINTER);
    bool are_compatible =
        a.pointee == b.pointee || ((a.pointee == POINTEE_VOID || b.pointee == POINTEE_VOID) &&
                                   !((a.pointee | b.pointee) & POINTEE_IS_FUNCTION));
    apart |= a.field && b.field && a.field != b.field && !are_compatible;
    return !apart && extent_overlap(a.offset, a.size, b.offset, b.size);
}

static uint32_t initial_contents(struct graph *graph, uint32_t holder, struct span span, uint32_t rule)
{
    /* A field stays apart from its neighbours; the elements of an array do not. */
    bool is_field = extent_is_exact(span.offset);
    EACH (link, object_at(graph, holder)->links)
        if (link->initial && link->span.type == span.type &&
            (is_field ? same_span(link->span, span)
                      : !extent_is_exact(link->span.offset) && span_absorb(&link->span, span)))
            return link->target.object;
    uint32_t contents = grain_outside_object(graph, holder, span);
    PUSH(object_at(graph, holder)->links, (struct link){span, {.object = contents}, rule, true});
    return contents;
}

static void add_loaded(struct graph *graph, ir_value result, struct span span, struct pointer loaded)
{
    /* A parser's stack has text beside numbers, and those go on to the unions of its tree. */
    bool is_text_as_number = span.view == VIEW_MEMBER && loaded.text == TEXT_YES;
    loaded.portion = portion_after(loaded.portion, is_text_as_number ? PORTION_PIECE : portion_of_load(span));
    graph_point(graph, result, loaded);
}

static void load_unknown(struct graph *graph, ir_value result, struct span span)
{
    add_loaded(graph, result, span, (struct pointer){.object = UNKNOWN_OBJECT, .source = graph->source});
}

/* Of a writable table, only the hooks are checked, so any other bytes may be anything. */
static void load_from_table(struct graph *graph, ir_value result, struct constant from, struct span span)
{
    const struct ir_table *table = &graph->analysis->facts->tables.at[from.table];
    table_id hook_table = table->is_writable ? from.table : from.hook_table;
    bool is_hook = false;
    budget_spend(&graph->budget, table->entries.count / 4);
    EACH (entry, table->entries) {
        bool is_known = entry->function || entry->table;
        if (!overlap(span, (struct span){.offset = extent_exactly(entry->offset),
                                         .size = WORD,
                                         .view = is_known ? VIEW_POINTER : VIEW_BYTES}))
            continue;
        bool is_whole = span.size == WORD && extent_is_exact(span.offset) && span.offset.low == entry->offset;
        /* A constant rests on one table's hooks at most. */
        if (!is_known || (table->is_writable && from.hook_table) || (hook_table && !is_whole)) {
            load_unknown(graph, result, span);
            continue;
        }
        is_hook = true;
        uint32_t constant =
            graph_constant(graph, (struct constant){entry->function, entry->table, hook_table});
        graph_point(graph, result,
                    (struct pointer){.object = constant, .offset = extent_exactly(entry->table_offset)});
    }
    if (hook_table && !is_hook)
        load_unknown(graph, result, span);
}

static void load(struct graph *graph, uint32_t rule, uint32_t from, struct span span, uint32_t since)
{
    ir_value result = graph->rules.at[rule].rule.result;
    const struct object *object = object_at(graph, from);
    unsigned marks = object->marks;
    if (object->constant.function && !object->constant.hook_table)
        return;
    if (object->constant.table) {
        load_from_table(graph, result, object->constant, span);
        return;
    }
    /* Nothing more can be learnt of what has escaped, and following it is most of the work. */
    for (uint32_t i = 0; !(marks & MARK_ESCAPED) && i < object->links.count; i++) {
        const struct link *link = &object->links.at[i];
        struct object *target = object_at(graph, link->target.object);
        budget_spend(&graph->budget, i % 4 == 0);
        if (link->target.changed_at <= since || link->initial || !overlap(link->span, span))
            continue;
        struct pointer loaded = link->target;
        if (target->origin >= OBJECT_LOCAL && (target->marks & MARK_ESCAPED)) {
            loaded.object = UNKNOWN_OBJECT;
            loaded.source = prove_escaped_source(target);
        }
        add_loaded(graph, result, span, loaded);
    }
    if (marks & MARKS_LOST) {
        if (object->origin >= OBJECT_LOCAL)
            graph->source = prove_escaped_source(object_at(graph, from));
        load_unknown(graph, result, span);
        return;
    }
    doubts_point_at_strays(graph, result, marks, portion_of_load(span));
    if (marks & MARK_VISIBLE)
        add_loaded(graph, result, span,
                   (struct pointer){.object = initial_contents(graph, from, span, rule)});
}

static const struct reason *source_of(struct graph *graph, uint32_t rule, struct pointer pointer)
{
    return pointer.source || object_at(graph, pointer.object)->origin >= OBJECT_LOCAL
               ? pointer.source
               : prove_source(&graph->rules.at[rule]);
}

static void store(struct graph *graph, uint32_t index, uint32_t into, struct span span, uint32_t since)
{
    const struct rule *rule = &graph->rules.at[index].rule;
    if (object_is_read_only(graph, object_at(graph, into)))
        return;
    /* Words that overlap can put pieces side by side, as narrow stores do. */
    bool joins =
        span.view == VIEW_BYTES && !object_at(graph, into)->is_shapeless &&
        (extent_is_exact(span.offset) ? span.offset.low : span.offset.phase | span.offset.stride) % WORD;
    EACH (stored, graph->values.at[rule->stored].pointers) {
        if (stored->changed_at <= since)
            continue;
        struct pointer target = {stored->object,
                                 0,
                                 portion_after(stored->portion, joins && rule->portion == PORTION_SAME
                                                                    ? PORTION_JOINED
                                                                    : rule->portion),
                                 text_after(stored->text, rule->text),
                                 extent_add(stored->offset, rule->shift),
                                 source_of(graph, index, *stored),
                                 0};
        graph_link(graph, into, span, target, index);
    }
}

static void mark(struct graph *graph, const struct running_rule *running, uint32_t index, unsigned marks)
{
    const struct object *object = object_at(graph, index);
    if (graph->is_blaming)
        blame_rule(graph, running, index, marks);
    else if (object->origin >= OBJECT_LOCAL &&
             (doubts_implied(graph, marks) & graph->heeded_marks & ~object->marks))
        graph_mark(graph, index, marks, doubts_explain(graph, marks, prove_rule(graph, running)));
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
    if (object->origin != OBJECT_OUTSIDE || (graph->body->traits.flags & TRAIT_CLONABLE) ||
        (object->marks & MARK_ESCAPED))
        return;
    const struct reason *why = reason_at(running->op->statement, CAUSE_FIXED_CALLEE,
                                         graph_function(graph, graph->body->function)->name);
    if (graph->is_blaming)
        blame_reason(graph, index, why);
    else
        graph_mark(graph, index, MARK_ESCAPED, why);
}

/* Links and stored pointers that have not changed SINCE then are done with. */
static void run_on(struct graph *graph, uint32_t index, struct pointer pointer, uint32_t since)
{
    const struct running_rule *running = &graph->rules.at[index];
    const struct rule *rule = &running->rule;
    struct span span = rule->span;
    if (rule->action != RULE_COPY && rule->action != RULE_MARK && rule->action != RULE_RELEASE) {
        if (pointer.portion == PORTION_PIECE)
            return;
        object_at(graph, pointer.object)->is_rejoined |= pointer.portion == PORTION_JOINED;
    }
    graph->source = source_of(graph, index, pointer);
    span.offset = extent_add(pointer.offset, span.offset);
    if (rule->action != RULE_COPY)
        span = grain_span(graph, pointer.object, span);
    switch (rule->action) {
    case RULE_COPY:
        if (running->widens && !extent_is_zero(span.offset))
            span.offset = extent_widen(extent_exactly(0), span.offset);
        graph_point(graph, rule->result,
                    (struct pointer){pointer.object, 0, portion_after(pointer.portion, rule->portion),
                                     text_after(pointer.text, rule->text), span.offset, graph->source, 0});
        break;
    case RULE_LOAD:
        load(graph, index, pointer.object, span, since);
        break;
    case RULE_STORE:
        store(graph, index, pointer.object, span, since);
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
    case RULE_RAW:
        doubts_note_raw_store(graph, pointer.object);
        break;
    case RULE_EXPECT:
        doubts_expect(graph, rule->guess, pointer.object);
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
    bool reads_memory = rule->action == RULE_LOAD || rule->action == RULE_READ || rule->action == RULE_EXPECT;
    bool stores_more = graph->values.at[rule->stored].changed_at > last_run;
    budget_spend(&graph->budget, 1);
    if (!reads_memory && !stores_more && graph->values.at[address].changed_at <= last_run)
        return;
    running->ran_at = graph->clock;
    for (uint32_t i = 0; i < graph->values.at[address].pointers.count && budget_holds(&graph->budget); i++) {
        struct pointer pointer = graph->values.at[address].pointers.at[i];
        budget_spend(&graph->budget, 1);
        if (pointer.changed_at > last_run)
            run_on(graph, index, pointer, 0);
        else if (stores_more || (reads_memory && object_at(graph, pointer.object)->changed_at > last_run))
            run_on(graph, index, pointer, last_run);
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

void graph_blame(struct graph *graph)
{
    struct budget spent = graph->budget;
    graph->is_blaming = true;
    for (uint32_t i = 0; i < graph->objects.count; i++)
        if (object_is_lost(object_at(graph, i)) && object_at(graph, i)->why_leaked)
            blame_reason(graph, i, object_at(graph, i)->why_leaked);
    uint32_t rule_count = graph->rules.count;
    EACH (blame, graph->callee_blames)
        PUSH(graph->rules, *blame);
    graph->budget = budget_for(graph->rules.count);
    for (uint32_t i = 0; i < graph->rules.count; i++) {
        enum rule_action action = graph->rules.at[i].rule.action;
        graph->rules.at[i].ran_at = 0;
        if (action == RULE_MARK || action == RULE_STORE || action == RULE_READ || action == RULE_RELEASE)
            run(graph, i);
    }
    graph->budget = budget_for(graph->rules.count);
    blames_spread(graph);
    graph->rules.count = rule_count;
    graph->budget = spent;
    graph->is_blaming = false;
}
