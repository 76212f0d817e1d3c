/* Reads a function's steps and sites off its solved graph. */
#include "flow.h"
#include "graph.h"
#include "partial.h"

#include <stdlib.h>

enum {
    /* A free compares its argument with each slot that may reach it. */
    MOST_SLOTS_PER_FREE = 4,
    MOST_SITES_PER_CONSTRUCTOR = 4,
};

struct collector {
    struct graph *graph;
    struct ir_function *function;
    uint32_t *step_of; /* Per op: its step, plus one. */
};

static const struct reason *reason_at(const struct ir_op *op, enum reason_kind kind, const char *name)
{
    return reason_new((struct reason){.kind = kind, .statement = op->statement, .name = name});
}

static uint32_t *step_slot(const struct collector *collector, const struct ir_op *op)
{
    return &collector->step_of[op - collector->function->body.ops.at];
}

static struct site *site_of(const struct collector *collector, const struct pointer *pointer)
{
    const struct object *object = &collector->graph->objects.at[pointer->object];
    return object->kind == OBJECT_FRESH ? &collector->function->sites.at[object->site] : NULL;
}

static void make_steps(struct collector *collector, const struct flow *flow)
{
    const struct graph *graph = collector->graph;
    struct ir_function *function = collector->function;
    EACH (object, graph->objects)
        if (object->kind == OBJECT_FRESH)
            *step_slot(collector, object->op) = 1;
    EACH (rule, graph->rules)
        if (rule->kind == RULE_RELEASE)
            *step_slot(collector, rule->op) = 1;
    EACH (op, function->body.ops)
        if (*step_slot(collector, op) || (op->kind == IR_FREE && op->hook != IR_NONE)) {
            PUSH(function->steps, (struct step){.op = *op, .repeats = flow_repeats(flow, op)});
            *step_slot(collector, op) = function->steps.count;
        }
}

static void find_late_steps(const struct collector *collector)
{
    struct ir_function *function = collector->function;
    const struct ir_body *body = &function->body;
    bool *leads_to_more = zeroed(body->blocks.count, sizeof(bool));
    uint32_t *last_to_allocate = zeroed(body->blocks.count, sizeof(uint32_t)); /* A step, plus one. */
    index_list pending = {0};
    EACH (step, function->steps)
        if (step->site_count) {
            last_to_allocate[step->op.block] = (uint32_t)(step - function->steps.at) + 1;
            PUSH(pending, step->op.block);
        }
    while (pending.count) {
        const struct ir_block *block = &body->blocks.at[POP(pending)];
        EACH (earlier, block->predecessors)
            if (!leads_to_more[*earlier]) {
                leads_to_more[*earlier] = true;
                PUSH(pending, *earlier);
            }
    }
    EACH (step, function->steps)
        step->is_late =
            !leads_to_more[step->op.block] && step - function->steps.at >= last_to_allocate[step->op.block];
    CLEAR(pending);
    free(leads_to_more);
    free(last_to_allocate);
}

static void mark_passed(struct graph *graph)
{
    const struct ir_body *body = &graph->function->body;
    EACH (op, body->ops) {
        bool is_call = op->kind == IR_CALL || op->kind == IR_USE || op->allocator == ALLOCATOR_STRDUP ||
                       op->allocator == ALLOCATOR_STRNDUP;
        for (uint32_t i = 0; is_call && i < op->argument_count; i++)
            EACH (pointer, graph->values.at[ir_arguments(body, op)[i].value].pointers)
                graph_mark(graph, pointer->object, MARK_PASSED, NULL);
    }
}

/* Fresh objects were made in the order of their ops, so a step's sites are neighbours. */
static void make_sites(struct collector *collector)
{
    struct ir_function *function = collector->function;
    EACH (object, collector->graph->objects) {
        if (object->kind != OBJECT_FRESH)
            continue;
        struct site site = {.step = *step_slot(collector, object->op) - 1,
                            .kind_index = object->kind_index,
                            .exported = NOT_EXPORTED,
                            .state = object->marks & MARK_PASSED ? STATE_ARG_ESCAPE : STATE_NO_ESCAPE,
                            .lost = object_is_lost(object),
                            .unclaimed = object->op->kind == IR_CALL && !object->op->callee->is_constructor &&
                                         !object->marks,
                            .hooked = (object->marks & MARK_HOOKED) != 0};
        if (object->marks & (MARKS_LOST | MARKS_OUTGOING)) {
            site.state = STATE_GLOBAL_ESCAPE;
            site.why = site.lost ? object->why_leaked : object->why_outgoing;
        }
        EACH (pointer, collector->graph->values.at[object->op->result].pointers)
            site.is_result |= &collector->graph->objects.at[pointer->object] == object;
        site.unclaimed &= !site.is_result;
        struct step *step = &function->steps.at[site.step];
        if (!step->site_count++)
            step->first_site = function->sites.count;
        object->site = function->sites.count;
        PUSH(function->sites, site);
    }
}

static void find_linked(const struct collector *collector)
{
    EACH (holder, collector->graph->objects)
        EACH (link, holder->links) {
            struct site *site = site_of(collector, &link->target);
            if (!site)
                continue;
            site->linked |= !extent_is_exact(link->span.offset) || holder->kind == OBJECT_FRESH;
            site->unclaimed = false;
        }
}

static void note_release(const struct collector *collector, struct step *step, const struct pointer *pointer)
{
    const struct object *object = &collector->graph->objects.at[pointer->object];
    struct site *site = site_of(collector, pointer);
    if (!site) {
        bool outside = object->kind == OBJECT_OUTSIDE && !object_is_lost(object);
        step->releases_outside |= outside;
        step->releases_unknown |= !outside;
        return;
    }
    PUSH(step->released, object->site);
    if (step->op.allocator == ALLOCATOR_MOVE) {
        site->moves = true;
        site->moved_at = reason_new(
            (struct reason){.kind = REASON_MOVES, .statement = step->op.statement, .next = site->moved_at});
    } else if (step->op.kind != IR_FREE) {
        site->handed_on = true;
    }
}

static void find_releases(const struct collector *collector)
{
    struct ir_function *function = collector->function;
    EACH (rule, collector->graph->rules)
        if (rule->kind == RULE_RELEASE)
            EACH (pointer, collector->graph->values.at[rule->address].pointers)
                note_release(collector, &function->steps.at[*step_slot(collector, rule->op) - 1], pointer);
    EACH (step, function->steps) {
        uint32_t local = 0;
        EACH (site, step->released)
            local += function->sites.at[*site].state != STATE_GLOBAL_ESCAPE;
        if (local > MOST_SLOTS_PER_FREE)
            EACH (site, step->released)
                function->sites.at[*site].handed_on = true;
    }
}

static void note_user(const struct collector *collector, const struct ir_op *op, ir_value value)
{
    EACH (pointer, collector->graph->values.at[value].pointers) {
        struct site *site = site_of(collector, pointer);
        if (op->required && !site)
            collector->function->unproven_requirement = reason_at(op, REASON_NO_SITE, NULL);
        if (!site)
            continue;
        site->formatted |= op->formats;
        site->required |= op->required;
        if (collector->graph->unit->names_sites && op->kind != IR_MERGE)
            PUSH(site->users, op->statement);
    }
}

static void find_users(const struct collector *collector)
{
    const struct ir_body *body = &collector->function->body;
    EACH (op, body->ops) {
        note_user(collector, op, op->a);
        note_user(collector, op, op->b);
        for (uint32_t i = 0; i < op->argument_count; i++)
            note_user(collector, op, ir_arguments(body, op)[i].value);
    }
}

/* Whether a tail call of CALLEE may come back to FUNCTION by tail calls alone. */
static bool may_lead_back(const struct ir_function *function, const struct ir_function *callee)
{
    if (!callee || callee->component == function->component)
        return true;
    return callee->reaches_unknown && (callee->tail_call || !callee->summary);
}

static void find_calls(const struct graph *graph)
{
    struct ir_function *function = graph->function;
    EACH (op, function->body.ops) {
        if (op->tail_call && may_lead_back(function, op->callee))
            function->tail_call = op->statement;
        if (!graph->unit->has_assertions)
            continue;
        if (op->kind == IR_CALL && op->callee)
            PUSH(function->calls, (struct call_edge){op->callee, op->statement});
        if ((op->may_allocate || op->hook != IR_NONE) && !function->unseen_allocation)
            function->unseen_allocation = op->name ? reason_at(op, REASON_UNSEEN_CALL, op->name)
                                                   : reason_at(op, REASON_UNSEEN_POINTER, NULL);
    }
}

/* One bit permits several kinds at once, so one that must stay on the heap keeps the others there. */
static void refuse_siblings(const struct ir_function *function, const struct step *step)
{
    struct site *sites = step_sites(function, step);
    unsigned refused = 0;
    for (uint32_t i = 0; step->op.kind == IR_CALL && i < step->site_count; i++) {
        const struct block_kind *offered = &step->op.callee->summary->kinds.at[sites[i].kind_index];
        sites[i].offered = offered->placeable && !sites[i].unclaimed;
        if (offered->placeable && (sites[i].lost || !sites[i].kind.placeable))
            refused |= 1U << offered->permit;
    }
    for (uint32_t i = 0; i < step->site_count; i++)
        if (sites[i].kind.placeable && (refused >> sites[i].kind.permit & 1)) {
            sites[i].kind.placeable = sites[i].kind.bounded = false;
            sites[i].kind.obstacle = reason_at(&step->op, REASON_SIBLING, NULL);
        }
}

/* A constructor hands out a few blocks, each once. One that only grows its caller's block is none. */
static void find_constructor(const struct graph *graph)
{
    struct ir_function *function = graph->function;
    bool plain = !function->recursive;
    function->constructed_sites = 0;
    EACH (object, graph->objects) {
        if (object->kind != OBJECT_FRESH || object_is_lost(object) || !(object->marks & MARKS_OUTGOING))
            continue;
        const struct site *site = &function->sites.at[object->site];
        const struct ir_op *op = object->op;
        bool returned = (object->marks & MARK_RETURNED) != 0;
        plain &= !site->kind.many && (returned || !function->steps.at[site->step].repeats);
        if (op->kind == IR_CALL && op->callee->is_constructor)
            function->constructed_sites += site->kind_index ? 0 : op->callee->constructed_sites;
        else if (op->kind == IR_ALLOCATE)
            function->constructed_sites += returned || !ir_resizes(op);
    }
    function->is_constructor =
        plain && function->constructed_sites && function->constructed_sites <= MOST_SITES_PER_CONSTRUCTOR;
}

static void name_site(const struct unit *unit, const struct ir_function *function, struct site *site)
{
    if (unit->names_sites)
        unit->host.name_site(function, site_op(function, site), site);
    CLEAR(site->users);
}

void sites_collect(struct graph *graph, struct flow *flow)
{
    struct ir_function *function = graph->function;
    struct collector collector = {graph, function, zeroed(function->body.ops.count, sizeof(uint32_t))};
    sites_clear(function);
    make_steps(&collector, flow);
    find_calls(graph);
    if (function->steps.count || function->has_requirements) {
        mark_passed(graph);
        make_sites(&collector);
        find_linked(&collector);
        find_releases(&collector);
        find_users(&collector);
        find_late_steps(&collector);
        lifetimes_find(graph, flow);
    }
    EACH (site, function->sites) {
        const struct ir_op *op = site_op(function, site);
        if (op->kind == IR_CALL)
            site->kind = op->callee->summary->kinds.at[site->kind_index];
        name_site(graph->unit, function, site);
        site_size(graph->unit, function, site);
        site->kind.failure = partial_failure(graph->unit, function, site);
    }
    EACH (step, function->steps)
        refuse_siblings(function, step);
    find_constructor(graph);
    EACH (table, graph->hook_tables)
        PUSH(function->hook_tables, *table);
    function->hooks_hold = !graph->hooks_pending && !(graph->may_set_hooks && graph->hook_tables.count);
    free(collector.step_of);
}

void sites_give_up(const struct unit *unit, struct ir_function *function)
{
    sites_clear(function);
    EACH (op, function->body.ops) {
        if (op->required || (op->kind == IR_CALL && unit->has_assertions))
            *(op->required ? &function->unproven_requirement : &function->unseen_allocation) =
                reason_at(op, REASON_WORK, function->name);
        if (op->kind != IR_ALLOCATE)
            continue;
        PUSH(function->steps, (struct step){.op = *op, .first_site = function->sites.count, .site_count = 1});
        PUSH(function->sites, (struct site){.step = function->steps.count - 1,
                                            .exported = NOT_EXPORTED,
                                            .kind.size = extent_is_exact(op->length) ? op->length.low : -1,
                                            .lost = true,
                                            .why = reason_at(op, REASON_WORK, function->name)});
        name_site(unit, function, &LAST(function->sites));
    }
}

void sites_clear(struct ir_function *function)
{
    EACH (step, function->steps)
        CLEAR(step->released);
    CLEAR(function->steps);
    CLEAR(function->sites);
    CLEAR(function->calls);
    CLEAR(function->hook_tables);
    function->unseen_allocation = function->unproven_requirement = NULL;
    function->tail_call = NULL;
}
