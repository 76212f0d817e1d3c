#include "partial.h"

#include "costs.h"
#include "flow.h"
#include "graph.h"
#include "profile.h"

#include <stdlib.h>

enum {
    /* Each point and each cursor adds code. Real cases have one to three points. */
    MOST_POINTS = 8,
    MOST_CURSORS = 64,
    /* Of blocks, while following probabilities round loops. */
    MOST_STEPS = 2000,
    /* In statements: a constructor that sets a dozen fields. */
    LARGEST_WRAPPER = 40,
    /* The most instructions that a move may add if it could happen on every run: the allocation and the least
       work on a block then grow by under 15%. */
    CHEAP_MOVE = 8,
};

/* A block that escapes more often than this is left alone. */
static const double nearly_always = 0.9;
/* __builtin_expect gives a tenth. */
static const double unlikely = 0.105;

struct block_note {
    uint32_t site; /* The rest holds only for this site, counted from 1. */
    uint32_t walk; /* The last to pass. */
    bool frees, queued;
    double chance;
};

struct splitter {
    struct unit *unit;
    struct ir_function *function;
    const struct ir_body *body;
    struct flow flow;
    struct block_note *notes;
    uint32_t *owner; /* Per value: the site, counted from 1, whose block it names. */
    uint32_t site, walks;
    struct partial_plan plan;
    index_list cursors;  /* Names at offsets that are not constant. */
    bool cursors_inside; /* Each surely points into the block. */
    bool crosses_allocation;
    bool needs_pool;     /* A callee that stays one frees the block. */
    index_list wrappers; /* Calls that hide the allocation, a later one, or a free of the block. */
};

static struct block_note *note_for(const struct splitter *splitter, uint32_t block)
{
    struct block_note *note = &splitter->notes[block];
    if (note->site != splitter->site)
        *note = (struct block_note){.site = splitter->site};
    return note;
}

/* Whether the callee leaves no name for its argument behind. It may free it. */
static bool summary_borrows(const struct summary *summary, uint32_t parameter)
{
    ir_value value = SUMMARY_PARAMETERS + parameter;
    EACH (rule, summary->rules)
        if (rule->stored == value ||
            (rule->address == value && rule->kind != RULE_LOAD && rule->kind != RULE_STORE &&
             rule->kind != RULE_READ && rule->kind != RULE_RAW && rule->kind != RULE_RELEASE))
            return false;
    return true;
}

static bool call_borrows(const struct ir_body *body, const struct ir_op *call, ir_value value)
{
    if (call->a != IR_NONE || call->hook != IR_NONE)
        return false;
    const struct summary *summary = summary_for(call, call->callee);
    for (uint32_t i = 0; i < call->argument_count; i++) {
        bool declared = i < 64 && (call->borrowed >> i & 1) && call->result == IR_NONE;
        if (ir_arguments(body, call)[i].value == value && !(summary ? summary_borrows(summary, i) : declared))
            return false;
    }
    return true;
}

/* Whether OP, which is no copy, leaves no other name for the block behind. */
static bool only_uses(const struct ir_body *body, const struct ir_op *op, ir_value value)
{
    switch (op->kind) {
    case IR_LOAD:
    case IR_READ:
    case IR_COPY_BYTES:
    case IR_COMPARE:
    case IR_USE:
        return true;
    case IR_STORE:
        return op->b != value;
    case IR_FREE:
        return op->hook == IR_NONE;
    case IR_ALLOCATE:
        return op->a != value && op->hook == IR_NONE;
    case IR_CALL:
        return call_borrows(body, op, value);
    default:
        return false;
    }
}

/* A pointer that is merged or stored after that is dead, and there is nothing to move. */
static bool frees_block(const struct splitter *splitter, const struct ir_op *op)
{
    const struct summary *summary = op->kind == IR_CALL ? summary_for(op, op->callee) : NULL;
    for (uint32_t i = 0; summary && i < op->argument_count; i++)
        if (splitter->owner[ir_arguments(splitter->body, op)[i].value] == splitter->site)
            EACH (rule, summary->rules)
                if (rule->kind == RULE_RELEASE && rule->address == SUMMARY_PARAMETERS + i)
                    return true;
    return op->kind == IR_FREE && splitter->owner[op->a] == splitter->site;
}

static bool is_copy(const struct ir_op *op)
{
    return op->kind == IR_COPY || op->kind == IR_MERGE;
}

/* Takes FIRST and all that is copied from it as cursors, if none of them escapes. */
static bool add_cursors(struct splitter *splitter, ir_value first)
{
    uint32_t start = splitter->cursors.count;
    bool harmless = true;
    if (splitter->owner[first] == splitter->site)
        return true;
    splitter->owner[first] = splitter->site;
    PUSH(splitter->cursors, first);
    for (uint32_t next = start; harmless && next < splitter->cursors.count; next++) {
        ir_value value = splitter->cursors.at[next];
        budget_spend(&splitter->flow.budget, splitter->flow.uses[value].count);
        EACH (use, splitter->flow.uses[value]) {
            const struct ir_op *op = &splitter->body->ops.at[*use];
            if (!is_copy(op)) {
                harmless &= only_uses(splitter->body, op, value);
            } else if (splitter->owner[op->result] != splitter->site) {
                splitter->owner[op->result] = splitter->site;
                PUSH(splitter->cursors, op->result);
            }
        }
        harmless &= splitter->cursors.count <= MOST_CURSORS;
    }
    while (!harmless && splitter->cursors.count > start)
        splitter->owner[POP(splitter->cursors)] = 0;
    return harmless;
}

static bool is_point(const struct splitter *splitter, uint32_t block, uint32_t from)
{
    EACH (point, splitter->plan.points)
        if (point->block == block && (point->from == AT_START || point->from == from))
            return true;
    return false;
}

static void add_point(struct splitter *splitter, const struct ir_op *op)
{
    struct move_point point = {op->block, op->kind == IR_MERGE ? op->from : AT_START, op->statement};
    /* A move at the start of a block comes too late for the block's merges, which need their own. */
    EACH (known, splitter->plan.points)
        if (known->block == point.block && known->from == point.from)
            return;
    PUSH(splitter->plan.points, point);
}

/* The callee's body must be as GCC left it, since nothing that unheap planned there is copied along. */
static bool can_inline(const struct unit *unit, const struct ir_function *function, const struct ir_op *op)
{
    const struct ir_function *callee = op->callee;
    if (op->kind != IR_CALL || op->hook != IR_NONE || !summary_for(op, callee) || callee->recursive ||
        callee->size > LARGEST_WRAPPER || !callee->clonable || callee->scalar_sites.count ||
        callee->has_requirements || callee->asserts_no_heap || function->frame_limit.exists)
        return false;
    EACH (step, callee->steps)
        if (step->op.allocator == ALLOCATOR_MOVE)
            return false;
    return unit->host.can_inline(function, op);
}

static void add_name(struct splitter *splitter, ir_value value, int64_t offset)
{
    splitter->owner[value] = splitter->site;
    PUSH(splitter->plan.names, (struct scalar_name){value, 0, offset});
}

static void find_names_and_points(struct splitter *splitter, const struct ir_op *allocation)
{
    add_name(splitter, allocation->result, 0);
    for (uint32_t next = 0; next < splitter->plan.names.count; next++) {
        struct scalar_name name = splitter->plan.names.at[next];
        budget_spend(&splitter->flow.budget, splitter->flow.uses[name.value].count);
        EACH (use, splitter->flow.uses[name.value]) {
            const struct ir_op *op = &splitter->body->ops.at[*use];
            if (frees_block(splitter, op)) {
                note_for(splitter, op->block)->frees = true;
                if (can_inline(splitter->unit, splitter->function, op))
                    PUSH(splitter->wrappers, *use);
                else
                    splitter->needs_pool |= op->kind == IR_CALL;
            }
            if (op->kind == IR_COPY && (op->splittable || op->same_address) && extent_is_exact(op->offset))
                add_name(splitter, op->result, name.offset + op->offset.low);
            else if (is_copy(op) ? !add_cursors(splitter, op->result)
                                 : !only_uses(splitter->body, op, name.value))
                add_point(splitter, op);
            if (splitter->plan.points.count > MOST_POINTS)
                return;
        }
    }
}

/* Whether every cursor surely points into the block, and not perhaps elsewhere or nowhere. */
static bool cursors_stay_inside(const struct splitter *splitter)
{
    const struct ir_body *body = splitter->body;
    EACH (cursor, splitter->cursors)
        for (uint32_t i = splitter->flow.definition[*cursor];
             i < body->ops.count && body->ops.at[i].result == *cursor; i++)
            if (splitter->owner[body->ops.at[i].a] != splitter->site ||
                !(body->ops.at[i].kind == IR_MERGE || body->ops.at[i].splittable))
                return false;
    return true;
}

/* A cursor that is live where the block moves has to follow it. If the block waits across another allocation,
   all do: that one may move later too, and then run a NULL branch that the flow does not lead to yet. */
static bool plan_cursors(struct splitter *splitter)
{
    EACH (cursor, splitter->cursors) {
        const struct ir_op *definition = &splitter->body->ops.at[splitter->flow.definition[*cursor]];
        bool live = splitter->crosses_allocation;
        live_of_value(&splitter->flow, *cursor);
        EACH (point, splitter->plan.points) {
            if (definition->kind == IR_MERGE && definition->block == point->block)
                return false;
            live |= live_into(&splitter->flow, point->block);
        }
        if (live)
            PUSH(splitter->plan.cursors, *cursor);
    }
    return !splitter->plan.cursors.count || splitter->cursors_inside;
}

/* Follows the branch probabilities from the allocation until the block moves or is done with. */
static double chance_of_moving(struct splitter *splitter, uint32_t start)
{
    index_list queue = {0};
    double moved = 0;
    double stayed = 0;
    note_for(splitter, start)->chance = 1;
    PUSH(queue, start);
    for (uint32_t next = 0; next < queue.count; next++) {
        const struct ir_block *block = &splitter->body->blocks.at[queue.at[next]];
        struct block_note *note = note_for(splitter, queue.at[next]);
        double chance = note->chance;
        note->chance = 0;
        note->queued = false;
        budget_spend(&splitter->flow.budget, block->successors.count);
        for (uint32_t i = 0; i < block->successors.count; i++) {
            uint32_t successor = block->successors.at[i];
            struct block_note *target = note_for(splitter, successor);
            double share = chance * block->chances.at[i];
            if (is_point(splitter, successor, queue.at[next]) || next >= MOST_STEPS) {
                moved += share;
            } else if (target->frees || successor == start || successor == IR_EXIT_BLOCK) {
                stayed += share;
            } else {
                target->chance += share;
                if (!target->queued && target->chance > 1e-4)
                    PUSH(queue, successor);
                target->queued |= target->chance > 1e-4;
            }
        }
    }
    CLEAR(queue);
    return moved + stayed > 0 ? moved / (moved + stayed) : 1;
}

/* The allocation from whose result ADDRESS is computed, or NO_OP. */
static uint32_t allocation_behind(struct splitter *splitter, ir_value address)
{
    for (;;) {
        uint32_t index = splitter->flow.definition[address];
        if (index == NO_OP || !budget_spend(&splitter->flow.budget, 1))
            return NO_OP;
        const struct ir_op *op = &splitter->body->ops.at[index];
        if (op->kind != IR_COPY || !(op->splittable || op->same_address))
            return op->kind == IR_ALLOCATE || index == splitter->plan.op ? index : NO_OP;
        address = op->a;
    }
}

/* Whether ADDRESS lies in the block, or in one that was allocated after it. */
static bool is_new(struct splitter *splitter, ir_value address)
{
    if (splitter->owner[address] == splitter->site && splitter->cursors_inside)
        return true;
    uint32_t allocation = allocation_behind(splitter, address);
    return allocation != NO_OP && allocation >= splitter->plan.op;
}

/* The rule for what an allocation may wait across: nothing that changes what existed before it. So a late
   failure finds the program as an early one would have. Later allocations would leak, which does not matter
   if the failure ENDS_PROCESS. */
static bool may_cross(struct splitter *splitter, const struct ir_op *op, bool ends_process)
{
    switch (op->kind) {
    case IR_ADDRESS:
    case IR_COPY:
    case IR_MERGE:
    case IR_LOAD:
    case IR_READ:
    case IR_COMPARE:
    case IR_ESCAPE:
        return true;
    case IR_STORE:
    case IR_COPY_BYTES:
        return is_new(splitter, op->a);
    case IR_USE:
        return op->pure || (op->writes_first && is_new(splitter, ir_arguments(splitter->body, op)[0].value));
    case IR_CALL:
        return op->pure;
    case IR_ALLOCATE:
        return ends_process && op->a == IR_NONE && op->hook == IR_NONE && !op->reason;
    default:
        return false;
    }
}

/* Such a call is inlined, so that the rule can then judge what it does. */
static bool hides_allocation(const struct splitter *splitter, const struct ir_op *op)
{
    return can_inline(splitter->unit, splitter->function, op) && op->callee->is_constructor;
}

static void visit_predecessors(const struct splitter *splitter, uint32_t block, index_list *pending)
{
    EACH (from, splitter->body->blocks.at[block].predecessors)
        PUSH(*pending, *from);
}

/* Walks back from the moves to the allocation, and adds a move before each op that it may not cross. False if
   the block may be freed on the way. */
static bool move_before_effects(struct splitter *splitter, bool ends_process)
{
    uint32_t walk = ++splitter->walks;
    const struct ir_op *ops = splitter->body->ops.at;
    index_list pending = {0};
    bool possible = true;
    EACH (point, splitter->plan.points)
        if (point->from == AT_START)
            visit_predecessors(splitter, point->block, &pending);
        else
            PUSH(pending, point->from);
    while (pending.count && possible) {
        uint32_t index = POP(pending);
        const struct ir_block *block = &splitter->body->blocks.at[index];
        bool is_start = index == ops[splitter->plan.op].block;
        if (note_for(splitter, index)->walk == walk || is_point(splitter, index, AT_START))
            continue;
        note_for(splitter, index)->walk = walk;
        possible =
            budget_spend(&splitter->flow.budget, block->end_op - block->first_op + block->predecessors.count);
        for (uint32_t op = is_start ? splitter->plan.op + 1 : block->first_op; possible && op < block->end_op;
             op++) {
            if (ends_process && hides_allocation(splitter, &ops[op]))
                PUSH(splitter->wrappers, op);
            else if (!may_cross(splitter, &ops[op], ends_process))
                add_point(splitter, &ops[op]);
            splitter->crosses_allocation |= ops[op].kind == IR_ALLOCATE;
            possible = !frees_block(splitter, &ops[op]) && splitter->plan.points.count <= MOST_POINTS;
        }
        if (!is_start)
            visit_predecessors(splitter, index, &pending);
    }
    CLEAR(pending);
    return possible;
}

/* Whether every way from START to a move has a branch that GCC is sure is unlikely. Many even branches in a
   row prove nothing, and neither does the way out of a loop. */
static bool moves_seldom(struct splitter *splitter, uint32_t start)
{
    uint32_t walk = ++splitter->walks;
    index_list pending = {0};
    bool seldom = true;
    PUSH(pending, start);
    while (pending.count && seldom) {
        uint32_t index = POP(pending);
        const struct ir_block *block = &splitter->body->blocks.at[index];
        const uint32_t *cycle = splitter->flow.cycles.number;
        if (note_for(splitter, index)->walk == walk)
            continue;
        note_for(splitter, index)->walk = walk;
        seldom = budget_spend(&splitter->flow.budget, block->successors.count);
        for (uint32_t i = 0; i < block->successors.count; i++) {
            uint32_t successor = block->successors.at[i];
            bool in_own_loop = splitter->flow.cycles.in_cycle[index] && cycle[index] != cycle[start];
            if (block->successors.count == 2 && block->chances.at[i] <= unlikely && !in_own_loop)
                continue;
            seldom &= !is_point(splitter, successor, index);
            PUSH(pending, successor);
        }
    }
    CLEAR(pending);
    return seldom;
}

/* A wrapper's first number is mostly its size. The site is weighed again once the wrapper is inlined. */
static int64_t likely_size(const struct ir_body *body, const struct site *site, const struct ir_op *op)
{
    if (op->kind != IR_CALL || site->kind.size >= 0)
        return op->kind == IR_CALL ? site->kind.size : op->length.high;
    for (uint32_t i = 0; i < op->argument_count; i++)
        if (extent_is_exact(ir_arguments(body, op)[i].number))
            return ir_arguments(body, op)[i].number.low;
    return EXTENT_FAR;
}

/* A move copies the block. A small one costs little even if it always moves; a larger one needs evidence. */
static bool pays(struct splitter *splitter, const struct site *site, const struct ir_op *op)
{
    const struct unit *unit = splitter->unit;
    int64_t cost = copy_cost(smaller(likely_size(splitter->body, site, op), unit->options.max_slot)) +
                   (splitter->needs_pool ? POOL_COST : 0);
    const struct profile_site *run = unit->profile ? profile_find(unit->profile, site->name.id) : NULL;
    bool is_measured = run && run->split && run->allocations + run->served;
    double chance = is_measured ? (double)run->allocations / (double)(run->allocations + run->served)
                                : chance_of_moving(splitter, op->block);
    if (chance > nearly_always)
        return false;
    return cost <= CHEAP_MOVE || (chance * (double)cost <= (1 - chance) * ALLOCATION_COST &&
                                  (is_measured || moves_seldom(splitter, op->block)));
}

static bool is_plain_allocation(const struct unit *unit, const struct ir_op *op)
{
    bool plain = op->allocator == ALLOCATOR_MALLOC || op->allocator == ALLOCATOR_CALLOC ||
                 op->allocator == ALLOCATOR_STRDUP;
    return op->kind == IR_ALLOCATE && plain && op->hook == IR_NONE &&
           op->length.low <= unit->options.max_slot && op->splittable;
}

enum ir_failure partial_failure(const struct unit *unit, const struct ir_function *function,
                                const struct site *site)
{
    const struct ir_op *op = site_op(function, site);
    if (op->kind != IR_CALL)
        return is_plain_allocation(unit, op) ? op->failure : FAILURE_HANDLED;
    enum ir_failure failure = op->callee->summary->kinds.at[site->kind_index].failure;
    return failure != FAILURE_HANDLED && site->is_result && can_inline(unit, function, op) ? failure
                                                                                           : FAILURE_HANDLED;
}

static bool is_candidate(const struct unit *unit, const struct site *site, const struct ir_op *op)
{
    return site->state == STATE_GLOBAL_ESCAPE &&
           (is_plain_allocation(unit, op) || site->kind.failure != FAILURE_HANDLED);
}

static bool plan_site(struct splitter *splitter, struct site *site)
{
    const struct ir_op *op = &splitter->body->ops.at[splitter->plan.op];
    enum ir_failure failure = site->kind.failure;
    if (op->kind == IR_CALL)
        PUSH(splitter->wrappers, splitter->plan.op);
    find_names_and_points(splitter, op);
    splitter->cursors_inside = cursors_stay_inside(splitter);
    if (!splitter->plan.points.count || splitter->plan.points.count > MOST_POINTS ||
        !move_before_effects(splitter, failure != FAILURE_NEVER_RETURNS) ||
        is_point(splitter, op->block, AT_START) || !plan_cursors(splitter) || !pays(splitter, site, op))
        return false;
    site->cannot_wait = failure == FAILURE_HANDLED && splitter->unit->options.partial != PARTIAL_ALWAYS;
    return !site->cannot_wait;
}

static void plan_clear(struct partial_plan *plan)
{
    CLEAR(plan->names);
    CLEAR(plan->cursors);
    CLEAR(plan->points);
}

static void inline_wrappers(struct unit *unit, struct ir_function *function, index_list *wrappers)
{
    index_list_sort(wrappers);
    EACH (index, *wrappers) {
        const struct ir_function *callee = function->body.ops.at[*index].callee;
        EACH (inner, callee->callees)
            PUSH(function->callees, *inner);
        function->allocates |= callee->allocates;
        function->frees |= callee->frees;
        function->calls_unknown |= callee->calls_unknown;
        function->calls_unknown_noreturn |= callee->calls_unknown_noreturn;
    }
    index_list_sort(&function->callees);
    unit->host.inline_calls(function, wrappers);
}

bool partial_split(struct unit *unit, struct ir_function *function)
{
    const struct ir_body *body = &function->body;
    struct splitter splitter = {.unit = unit,
                                .function = function,
                                .body = body,
                                .flow = flow_new(body),
                                .notes = zeroed(body->blocks.count, sizeof(struct block_note)),
                                .owner = zeroed(body->value_count, sizeof(uint32_t))};
    LIST(struct partial_plan) plans = {0};
    EACH (site, function->sites) {
        const struct ir_op *op = site_op(function, site);
        if (!is_candidate(unit, site, op) || !budget_holds(&splitter.flow.budget))
            continue;
        splitter.site++;
        splitter.cursors.count = 0;
        splitter.crosses_allocation = splitter.needs_pool = false;
        splitter.plan = (struct partial_plan){.op = splitter.flow.definition[op->result], .name = site->name};
        uint32_t wrappers = splitter.wrappers.count;
        if (plan_site(&splitter, site)) {
            PUSH(plans, splitter.plan);
        } else {
            plan_clear(&splitter.plan);
            splitter.wrappers.count = wrappers;
        }
    }
    flow_clear(&splitter.flow);
    free(splitter.notes);
    free(splitter.owner);
    CLEAR(splitter.cursors);
    bool changed = plans.count > 0;
    if (splitter.wrappers.count)
        inline_wrappers(unit, function, &splitter.wrappers);
    else if (changed)
        unit->host.split_escapes(function, plans.at, plans.count);
    CLEAR(splitter.wrappers);
    EACH (plan, plans)
        plan_clear(plan);
    CLEAR(plans);
    return changed;
}
