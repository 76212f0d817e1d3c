/* Reads a function's steps and sites off its solved graph. */
#include "graph.h"

#include <stdlib.h>

/* A free compares its argument with each slot that may reach it. Past this, a pool's one test is cheaper,
   by an estimate of the instructions. */
enum { MOST_SLOTS_PER_FREE = 4 };

struct collector {
    struct graph *graph;
    const struct ir_body *body;
    struct summary *summary;
    struct flow flow;
    uint32_t *step_of; /* Per op: its step, plus one. */
    index_list *users; /* Per site: the statements that handle it. */
};

static uint32_t *step_slot(const struct collector *collector, const struct ir_op *op)
{
    return &collector->step_of[op - collector->body->ops.at];
}

static struct site *site_of(const struct collector *collector, const struct pointer *pointer)
{
    const struct object *object = &collector->graph->objects.at[pointer->object];
    return object->origin == OBJECT_FRESH ? &collector->summary->sites.at[object->site] : NULL;
}

static struct step step_for(const struct ir_body *body, const struct ir_op *op)
{
    return (struct step){.op = (uint32_t)(op - body->ops.at),
                         .statement = op->statement,
                         .code = op->code,
                         .allocator = op->allocator,
                         .callee = op->callee,
                         .is_guessed = op_is(op, OP_GUESSED),
                         .resizes = ir_resizes(op),
                         .alignment = op->code == IR_ALLOCATE ? op->number : 0,
                         .length = op->length,
                         .weight = op->weight};
}

static void make_steps(struct collector *collector)
{
    const struct graph *graph = collector->graph;
    struct summary *summary = collector->summary;
    EACH (object, graph->objects)
        if (object->origin == OBJECT_FRESH)
            *step_slot(collector, object->op) = 1;
    EACH (running, graph->rules)
        if (running->rule.action == RULE_RELEASE)
            *step_slot(collector, running->op) = 1;
    EACH (op, collector->body->ops)
        if (*step_slot(collector, op)) {
            PUSH(summary->steps, step_for(collector->body, op));
            LAST(summary->steps).component = collector->flow.cycles.number[op->bb];
            LAST(summary->steps).repeats = flow_repeats(&collector->flow, op);
            *step_slot(collector, op) = summary->steps.count;
        }
}

static void find_late_steps(const struct collector *collector)
{
    struct summary *summary = collector->summary;
    const struct ir_body *body = collector->body;
    bool *leads_to_more = zeroed(body->bbs.count, sizeof(bool));
    uint32_t *last_to_allocate = zeroed(body->bbs.count, sizeof(uint32_t)); /* A step, plus one. */
    index_list pending = {0};
    EACH (step, summary->steps)
        if (step->site_count) {
            last_to_allocate[body->ops.at[step->op].bb] = (uint32_t)(step - summary->steps.at) + 1;
            PUSH(pending, body->ops.at[step->op].bb);
        }
    while (pending.count) {
        const struct ir_bb *bb = &body->bbs.at[POP(pending)];
        EACH (earlier, bb->predecessors)
            if (!leads_to_more[*earlier]) {
                leads_to_more[*earlier] = true;
                PUSH(pending, *earlier);
            }
    }
    EACH (step, summary->steps) {
        uint32_t bb = body->ops.at[step->op].bb;
        step->is_late = !leads_to_more[bb] && step - summary->steps.at >= last_to_allocate[bb];
    }
    CLEAR(pending);
    free(leads_to_more);
    free(last_to_allocate);
}

static void mark_passed(struct graph *graph)
{
    EACH (op, graph->body->ops) {
        bool is_call = op->code == IR_CALL || op->code == IR_USE || op->allocator == ALLOCATOR_STRDUP ||
                       op->allocator == ALLOCATOR_STRNDUP;
        for (uint32_t i = 0; is_call && i < op->argument_count; i++)
            EACH (pointer, graph->values.at[ir_arguments(graph->body, op)[i].value].pointers)
                graph_mark(graph, pointer->object, MARK_PASSED, NULL);
    }
}

static void follow_leaders(struct graph *graph)
{
    EACH (object, graph->objects)
        if (object->origin == OBJECT_FRESH) {
            const struct object *leader = &graph->objects.at[object->leader];
            object->marks = leader->marks;
            object->why_leaked = leader->why_leaked;
            object->why_outgoing = leader->why_outgoing;
        }
}

/* For a block that OP makes. Only a chain that leads through other objects can be a merged one's. */
static const struct reason *with_doubt(const struct graph *graph, const struct ir_op *op,
                                       const struct reason *why)
{
    return graph->merged_in && (op->code == IR_CALL || why->next)
               ? reason_join(why, reason_at(0, CAUSE_MERGED, graph_function(graph, graph->merged_in)->name))
               : why;
}

static struct site site_for(const struct collector *collector, const struct object *object)
{
    const struct graph *graph = collector->graph;
    const struct ir_op *op = object->op;
    struct site site = {
        .step = *step_slot(collector, op) - 1,
        .callee_kind = object->callee_kind,
        .exported = NOT_EXPORTED,
        .state = object->marks & MARK_PASSED ? STATE_ARG_ESCAPE : STATE_NO_ESCAPE,
        .flags = flag_if(object_is_lost(object), SITE_LOST) |
                 flag_if(object->marks & graph->doubts.hooked, SITE_HOOKED) |
                 flag_if(op_is(op, OP_GUESSED) || op->allocator == ALLOCATOR_FORMAT, SITE_HANDED_ON)};
    if (object_is_lost(object) || object_is_handed_out(graph, object)) {
        site.state = STATE_GLOBAL_ESCAPE;
        site.why = !object_is_lost(object) && (object->marks & MARKS_OUTGOING) ? object->why_outgoing
                                                                               : object->why_leaked;
    }
    if (site.why && !(object->marks & (MARKS_LOST | MARKS_OUTGOING | graph->doubts.pending)))
        site.why = reason_at(op->statement, CAUSE_HOOK, NULL);
    if (object_is_lost(object))
        site.why = with_doubt(graph, op, site.why);
    EACH (blame, graph->objects.at[object->leader].blames)
        PUSH(site.blames, (struct blame){with_doubt(graph, op, blame->why), blame->leak, blame->marks});
    EACH (pointer, graph->values.at[op->result].pointers)
        site.flags |= flag_if(pointer->object == object->leader, SITE_IS_RESULT);
    return site;
}

/* Fresh objects were made in the order of their ops, so a step's sites are neighbours. */
static void make_sites(struct collector *collector)
{
    struct summary *summary = collector->summary;
    EACH (object, collector->graph->objects) {
        if (object->origin != OBJECT_FRESH)
            continue;
        object->site = summary->sites.count;
        PUSH(summary->sites, site_for(collector, object));
        struct step *step = &summary->steps.at[LAST(summary->sites).step];
        if (!step->site_count++)
            step->first_site = object->site;
        CHECK(object->site == step->first_site + step->site_count - 1);
    }
    collector->users = zeroed(summary->sites.count, sizeof(index_list));
}

static const struct kind *callee_kind(const struct collector *collector, const struct site *site)
{
    const struct step *step = site_step(collector->summary, site);
    return step->code == IR_CALL
               ? &collector->graph->analysis->summaries[step->callee].effects.kinds.at[site->callee_kind]
               : NULL;
}

/* For a CALL whose block nothing takes. A callee that also frees, as realloc does, is called for that. But an
   assertion has to allow for a callee that makes the block anyway. */
static bool allocates_in_vain(const struct graph *graph, const struct ir_op *call)
{
    const struct summary *callee = &graph->analysis->summaries[call->callee];
    if (graph_node(graph, graph->body->function)->is_asserted)
        return true;
    EACH (step, callee->steps)
        if (step->releases_outside)
            return false;
    return callee->constructed_blocks;
}

static void find_holders(const struct collector *collector)
{
    const struct graph *graph = collector->graph;
    bool *is_held = zeroed(graph->objects.count, sizeof(bool));
    EACH (holder, graph->objects)
        EACH (link, holder->links) {
            struct site *site = site_of(collector, &link->target);
            is_held[link->target.object] = true;
            if (site && (!extent_is_exact(link->span.offset) || holder->origin == OBJECT_FRESH))
                site->flags |= SITE_LINKED;
        }
    EACH (object, graph->objects) {
        if (object->origin != OBJECT_FRESH || object->op->code != IR_CALL)
            continue;
        struct site *site = &collector->summary->sites.at[object->site];
        const struct kind *kind = callee_kind(collector, site);
        site->flags |=
            collector->summary->sites.at[graph->objects.at[object->leader].site].flags & SITE_LINKED;
        bool unclaimed = !object->marks && !is_held[object->leader] && !site_is(site, SITE_IS_RESULT) &&
                         !allocates_in_vain(graph, object->op);
        site->flags |= unclaimed ? SITE_UNCLAIMED : flag_if(kind->demand.placeable, SITE_OFFERED);
        site->permit = kind->permit;
    }
    free(is_held);
}

static void note_release(const struct collector *collector, struct step *step, const struct pointer *pointer)
{
    const struct object *object = &collector->graph->objects.at[pointer->object];
    struct site *site = site_of(collector, pointer);
    if (!site) {
        bool outside = object->origin == OBJECT_OUTSIDE && !object_is_lost(object);
        step->releases_outside |= outside;
        step->releases_unknown |= !outside;
        step->releases_foreign |=
            object_is_lost(object) && (object->origin == OBJECT_UNKNOWN || object->origin == OBJECT_OUTSIDE);
        return;
    }
    PUSH(step->released, object->site);
    for (uint32_t next = object->follower; next; next = collector->graph->objects.at[next].follower)
        PUSH(step->released, collector->graph->objects.at[next].site);
    if (step->allocator == ALLOCATOR_MOVE)
        site->moved_at = reason_new(
            (struct reason){.cause = CAUSE_MOVES, .statement = step->statement, .next = site->moved_at});
    else if (step->code != IR_FREE || step->is_guessed)
        site->flags |= SITE_HANDED_ON;
}

static void find_releases(const struct collector *collector)
{
    struct summary *summary = collector->summary;
    EACH (running, collector->graph->rules)
        if (running->rule.action == RULE_RELEASE)
            EACH (pointer, collector->graph->values.at[running->rule.address].pointers)
                note_release(collector, &summary->steps.at[*step_slot(collector, running->op) - 1], pointer);
    EACH (step, summary->steps) {
        uint32_t local = 0;
        index_list_sort(&step->released);
        EACH (site, step->released)
            local += summary->sites.at[*site].state != STATE_GLOBAL_ESCAPE;
        if (local > MOST_SLOTS_PER_FREE)
            EACH (site, step->released)
                summary->sites.at[*site].flags |= SITE_HANDED_ON;
    }
}

static void note_user(const struct collector *collector, const struct ir_op *op, ir_value value)
{
    EACH (pointer, collector->graph->values.at[value].pointers) {
        struct site *site = site_of(collector, pointer);
        if (op_is(op, OP_REQUIRED) && !site)
            collector->summary->unproven_requirement = reason_at(op->statement, CAUSE_NO_SITE, NULL);
        if (!site)
            continue;
        site->flags |=
            flag_if(op_is(op, OP_FORMATS), SITE_FORMATTED) | flag_if(op_is(op, OP_REQUIRED), SITE_REQUIRED);
        if (collector->graph->analysis->facts->names_sites && op->code != IR_MERGE)
            PUSH(collector->users[site - collector->summary->sites.at], op->statement);
    }
}

static void find_users(const struct collector *collector)
{
    EACH (op, collector->body->ops) {
        note_user(collector, op, op->code == IR_BRANCH ? IR_NONE : op->a);
        note_user(collector, op, op->b);
        for (uint32_t i = 0; i < op->argument_count; i++)
            note_user(collector, op, ir_arguments(collector->body, op)[i].value);
    }
}

/* For a call: what would follow a failure once the wrappers are inlined. */
static enum failure failure_of(struct collector *collector, const struct site *site)
{
    const struct analysis *analysis = collector->graph->analysis;
    const struct step *step = site_step(collector->summary, site);
    const struct ir_op *op = &collector->body->ops.at[step->op];
    const struct kind *kind = callee_kind(collector, site);
    if (site->state != STATE_GLOBAL_ESCAPE || site->moved_at)
        return FAILURE_IRRELEVANT;
    if (kind)
        return kind->failure > FAILURE_HANDLED && site_is(site, SITE_IS_RESULT) &&
                       is_wrapper_call(analysis, collector->body, op)
                   ? kind->failure
                   : FAILURE_IRRELEVANT;
    bool is_plain = op->allocator == ALLOCATOR_MALLOC || op->allocator == ALLOCATOR_CALLOC ||
                    op->allocator == ALLOCATOR_STRDUP;
    /* A move calls the library with nothing but the size, and takes NULL for a failure. */
    if (op->is_described)
        is_plain = (op->allocator == ALLOCATOR_MALLOC || op->allocator == ALLOCATOR_CALLOC) &&
                   extent_is_exact(op->length) && op_is(op, OP_SPLITTABLE);
    if (!is_plain || op_is(op, OP_GUESSED) || op->cause || op->length.low > analysis->facts->options.max_slot)
        return FAILURE_IRRELEVANT;
    struct failure_path path = failure_find(&collector->flow, step->op);
    CLEAR(path.untested);
    return path.failure;
}

static void describe_sites(struct collector *collector)
{
    struct summary *summary = collector->summary;
    struct namer namer = namer_new(collector->graph->analysis->facts, collector->body);
    for (uint32_t i = 0; i < summary->sites.count; i++) {
        struct site *site = &summary->sites.at[i];
        site->name =
            namer_name(&namer, &collector->body->ops.at[site_step(summary, site)->op], &collector->users[i],
                       callee_kind(collector, site), site_is(site, SITE_IS_RESULT));
        site->failure = failure_of(collector, site);
        CLEAR(collector->users[i]);
    }
    namer_clear(&namer);
    EACH (step, summary->steps)
        if (step->site_count)
            demands_find(collector->graph->analysis, collector->body->function, summary, step);
    summary->shared_bytes = shared_bytes(collector->graph->analysis, summary);
}

void sites_collect(struct graph *graph, struct summary *summary)
{
    const struct ir_body *body = graph->body;
    struct collector collector = {
        graph, body, summary, flow_new(body), zeroed(body->ops.count, sizeof(uint32_t)), NULL};
    make_steps(&collector);
    if (graph->analysis->calls->has_assertions)
        calls_beneath_find(graph, summary);
    if (summary->steps.count || graph_node(graph, body->function)->has_requirements) {
        mark_passed(graph);
        follow_leaders(graph);
        make_sites(&collector);
        find_holders(&collector);
        find_releases(&collector);
        find_users(&collector);
        find_late_steps(&collector);
        lifetimes_find(graph, &collector.flow, summary);
        describe_sites(&collector);
    }
    tail_calls_find(graph, summary);
    summary->constructed_blocks = constructed_blocks(graph, summary);
    summary->inspected = inspections_find(graph, &collector.flow);
    EACH (table, graph->doubts.hook_tables)
        PUSH(summary->hook_tables, *table);
    summary->hooks_hold = !graph->doubts.may_set_hooks;
    flow_clear(&collector.flow);
    free(collector.step_of);
    free(collector.users);
}

void sites_give_up(const struct analysis *analysis, const struct ir_body *body, struct summary *summary)
{
    const char *name = facts_function(analysis->facts, body->function)->name;
    struct namer namer = namer_new(analysis->facts, body);
    EACH (op, body->ops) {
        if (op_is(op, OP_REQUIRED))
            summary->unproven_requirement = reason_at(op->statement, CAUSE_WORK, name);
        if ((op->code == IR_CALL || op_is(op, OP_MAY_ALLOCATE)) && analysis->calls->has_assertions)
            PUSH(summary->unseen_calls,
                 (struct unseen_call){.why = reason_at(op->statement, CAUSE_WORK, name)});
        if (op->code != IR_ALLOCATE)
            continue;
        PUSH(summary->steps, step_for(body, op));
        LAST(summary->steps).first_site = summary->sites.count;
        LAST(summary->steps).site_count = 1;
        PUSH(summary->sites, (struct site){.step = summary->steps.count - 1,
                                           .exported = NOT_EXPORTED,
                                           .flags = SITE_LOST,
                                           .why = reason_at(op->statement, CAUSE_WORK, name),
                                           .name = namer_name(&namer, op, NULL, NULL, true)});
    }
    namer_clear(&namer);
    EACH (step, summary->steps)
        demands_find(analysis, body->function, summary, step);
}
