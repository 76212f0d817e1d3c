#include "local.h"

#include "costs.h"

#include <stdlib.h>

enum {
    /* Each point and each cursor adds code. Guesses, well above the one to three points of the scenarios. */
    MOST_POINTS = 8,
    MOST_CURSORS = 64,
    /* Of basic blocks, while following chances round loops. A guess; what is left then counts as moving. */
    MOST_VISITS = 2000,

    /* The most instructions that a move may add if it could happen on every run: the allocation and the least
       work on a block then grow by under 15%. */
    CHEAP_MOVE = 8,
};

/* A block that escapes more often than this is left alone: a cheap move then costs about what the rest saves.
 */
static const double nearly_always = 0.9;
static const double unlikely = HINTED_CHANCE;
/* A walk that adds up chances goes no further from a bb with less. A guess, far below the two above. */
static const double negligible = 1e-4;

struct bb_note {
    uint32_t site; /* The rest holds only for this site, counted from 1. */
    uint32_t walk; /* The number of the last walk that visited it. */
    bool frees, queued;
    double chance;
};

struct splitter {
    const struct analysis *analysis;
    const struct ir_body *body;
    struct flow flow;
    struct bb_note *notes;
    uint32_t *site_of; /* Per value: the site, counted from 1, whose block it names. */
    uint32_t site, walks;
    struct partial_plan plan;
    index_list cursors;  /* Names at offsets that are not constant. */
    bool cursors_inside; /* Each surely points into the block. */
    bool crosses_allocation;
    bool needs_pool;     /* A callee that is not to be inlined frees the block. */
    index_list wrappers; /* Calls that hide the allocation, a later one, or a free of the block. */
};

static struct bb_note *note_for(const struct splitter *splitter, uint32_t bb)
{
    struct bb_note *note = &splitter->notes[bb];
    if (note->site != splitter->site)
        *note = (struct bb_note){.site = splitter->site};
    return note;
}

/* Whether the callee leaves no name for its argument behind, and learns nothing that a move would change. It
 * may free it. */
static bool callee_borrows(const struct summary *callee, uint32_t parameter)
{
    ir_value value = EFFECTS_PARAMETERS + parameter;
    if (summary_inspects(callee, parameter))
        return false;
    EACH (rule, callee->effects.rules)
        if (rule->stored == value ||
            (rule->address == value && rule->action != RULE_LOAD && rule->action != RULE_STORE &&
             rule->action != RULE_READ && rule->action != RULE_RAW && rule->action != RULE_RELEASE))
            return false;
    return true;
}

static bool call_borrows(const struct splitter *splitter, const struct ir_op *call, ir_value value)
{
    if (call->a != IR_NONE || op_is(call, OP_GUESSED))
        return false;
    const struct effects *effects = effects_for(splitter->analysis, call, call->callee);
    for (uint32_t i = 0; i < call->argument_count; i++) {
        /* It may still inspect the address. So no move may follow it, which may_cross sees to unless it is
         * pure. */
        bool declared =
            i < 64 && (call->borrowed >> i & 1) && call->result == IR_NONE && !op_is(call, OP_PURE);
        if (ir_arguments(splitter->body, call)[i].value == value &&
            !(effects ? callee_borrows(&splitter->analysis->summaries[call->callee], i) : declared))
            return false;
    }
    return true;
}

/* Whether OP, which is no copy, leaves no other name for the block behind. */
static bool only_uses(const struct splitter *splitter, const struct ir_op *op, ir_value value)
{
    switch (op->code) {
    case IR_FREE:
        return !op_is(op, OP_GUESSED);
    case IR_ALLOCATE:
        return op->a != value && !op_is(op, OP_GUESSED);
    case IR_CALL:
        return call_borrows(splitter, op, value);
    default:
        return op_only_accesses(op, value);
    }
}

/* Whether OP may free the block. Its address may still be merged or stored afterwards, but must not move
 * then. */
static bool frees_block(const struct splitter *splitter, const struct ir_op *op)
{
    const struct effects *effects =
        op->code == IR_CALL ? effects_for(splitter->analysis, op, op->callee) : NULL;
    for (uint32_t i = 0; effects && i < op->argument_count; i++)
        if (splitter->site_of[ir_arguments(splitter->body, op)[i].value] == splitter->site)
            EACH (rule, effects->rules)
                if (rule->action == RULE_RELEASE && rule->address == EFFECTS_PARAMETERS + i)
                    return true;
    return op->code == IR_FREE && splitter->site_of[op->a] == splitter->site;
}

static bool is_copy(const struct ir_op *op)
{
    return op->code == IR_COPY || op->code == IR_MERGE;
}

/* Takes FIRST and all that is copied from it as cursors, if none of them escapes. */
static bool add_cursors(struct splitter *splitter, ir_value first)
{
    uint32_t start = splitter->cursors.count;
    bool harmless = true;
    if (splitter->site_of[first] == splitter->site)
        return true;
    splitter->site_of[first] = splitter->site;
    PUSH(splitter->cursors, first);
    for (uint32_t next = start; harmless && next < splitter->cursors.count; next++) {
        ir_value value = splitter->cursors.at[next];
        budget_spend(&splitter->flow.budget, splitter->flow.uses[value].count);
        EACH (use, splitter->flow.uses[value]) {
            const struct ir_op *op = &splitter->body->ops.at[*use];
            if (!is_copy(op)) {
                harmless &= only_uses(splitter, op, value);
            } else if (splitter->site_of[op->result] != splitter->site) {
                splitter->site_of[op->result] = splitter->site;
                PUSH(splitter->cursors, op->result);
            }
        }
        harmless &= splitter->cursors.count <= MOST_CURSORS;
    }
    while (!harmless && splitter->cursors.count > start)
        splitter->site_of[POP(splitter->cursors)] = 0;
    return harmless;
}

static bool is_point(const struct splitter *splitter, uint32_t bb, uint32_t from)
{
    EACH (point, splitter->plan.points)
        if (point->bb == bb && (point->from == AT_START || point->from == from))
            return true;
    return false;
}

static void add_point(struct splitter *splitter, const struct ir_op *op)
{
    struct move_point point = {op->bb, op->code == IR_MERGE ? op->neighbour : AT_START, op->statement, false};
    /* A move at the start of a basic block comes too late for its merges, which need their own. */
    EACH (known, splitter->plan.points)
        if (known->bb == point.bb && known->from == point.from)
            return;
    PUSH(splitter->plan.points, point);
}

static void add_name(struct splitter *splitter, ir_value value, int64_t offset)
{
    splitter->site_of[value] = splitter->site;
    PUSH(splitter->plan.names, (struct block_name){value, 0, offset});
}

static void find_names_and_points(struct splitter *splitter, const struct ir_op *allocation)
{
    add_name(splitter, allocation->result, 0);
    for (uint32_t next = 0; next < splitter->plan.names.count; next++) {
        struct block_name name = splitter->plan.names.at[next];
        budget_spend(&splitter->flow.budget, splitter->flow.uses[name.value].count);
        EACH (use, splitter->flow.uses[name.value]) {
            const struct ir_op *op = &splitter->body->ops.at[*use];
            if (frees_block(splitter, op)) {
                note_for(splitter, op->bb)->frees = true;
                if (is_wrapper_call(splitter->analysis, splitter->body, op))
                    PUSH(splitter->wrappers, *use);
                else
                    splitter->needs_pool |= op->code == IR_CALL;
            }
            if (op->code == IR_COPY && op_is(op, OP_SPLITTABLE | OP_SAME_ADDRESS) &&
                extent_is_exact(op->offset))
                add_name(splitter, op->result, name.offset + op->offset.low);
            else if (is_copy(op) ? !add_cursors(splitter, op->result) : !only_uses(splitter, op, name.value))
                add_point(splitter, op);
            if (splitter->plan.points.count > MOST_POINTS)
                return;
        }
    }
}

/* C gives two blocks no order, but programs do sort by address. So the block moves before VALUE is ordered.
 */
static void add_orderings(struct splitter *splitter, ir_value value)
{
    EACH (use, splitter->flow.uses[value])
        if (splitter->plan.points.count <= MOST_POINTS &&
            op_orders_strangers(&splitter->body->ops.at[*use], splitter->site_of, !splitter->cursors_inside))
            add_point(splitter, &splitter->body->ops.at[*use]);
}

/* Whether every cursor surely points into the block, and not perhaps elsewhere or nowhere. */
static bool cursors_stay_inside(const struct splitter *splitter)
{
    const struct ir_body *body = splitter->body;
    EACH (cursor, splitter->cursors)
        for (uint32_t i = splitter->flow.definition[*cursor];
             i < body->ops.count && body->ops.at[i].result == *cursor; i++)
            if (splitter->site_of[body->ops.at[i].a] != splitter->site ||
                !(body->ops.at[i].code == IR_MERGE || op_is(&body->ops.at[i], OP_SPLITTABLE)))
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
            if (definition->code == IR_MERGE && definition->bb == point->bb)
                return false;
            live |= live_into(&splitter->flow, point->bb);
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
        const struct ir_bb *bb = &splitter->body->bbs.at[queue.at[next]];
        struct bb_note *note = note_for(splitter, queue.at[next]);
        double chance = note->chance;
        note->chance = 0;
        note->queued = false;
        budget_spend(&splitter->flow.budget, bb->successors.count);
        for (uint32_t i = 0; i < bb->successors.count; i++) {
            uint32_t successor = bb->successors.at[i];
            struct bb_note *target = note_for(splitter, successor);
            double share = chance * bb->chances.at[i];
            if (is_point(splitter, successor, queue.at[next]) || next >= MOST_VISITS) {
                moved += share;
            } else if (target->frees || successor == start || successor == IR_EXIT_BB) {
                stayed += share;
            } else {
                target->chance += share;
                if (!target->queued && target->chance > negligible)
                    PUSH(queue, successor);
                target->queued |= target->chance > negligible;
            }
        }
    }
    CLEAR(queue);
    return moved + stayed > 0 ? moved / (moved + stayed) : 1;
}

/* Whether ADDRESS lies in the block, or in one that was allocated after it. */
static bool is_new(struct splitter *splitter, ir_value address)
{
    if (splitter->site_of[address] == splitter->site && splitter->cursors_inside)
        return true;
    uint32_t origin = flow_origin(&splitter->flow, address);
    return origin == splitter->plan.op || (origin != NO_OP && origin > splitter->plan.op &&
                                           splitter->body->ops.at[origin].code == IR_ALLOCATE);
}

/* The rule for what an allocation may wait across: nothing that changes what existed before it. So a late
   failure finds the program as an early one would have. Later allocations would leak, which does not matter
   if the failure ENDS_PROCESS. */
static bool may_cross(struct splitter *splitter, const struct ir_op *op, bool ends_process)
{
    switch (op->code) {
    case IR_STORE:
    case IR_COPY_BYTES:
        return is_new(splitter, op->a);
    case IR_USE:
        return op_is(op, OP_PURE) ||
               (op_is(op, OP_WRITES_FIRST) && is_new(splitter, ir_arguments(splitter->body, op)[0].value));
    case IR_ALLOCATE:
        return ends_process && op->a == IR_NONE && !op_is(op, OP_GUESSED) && !op->cause;
    default:
        return op_changes_nothing(op);
    }
}

/* Such a call is inlined, so that the rule can then judge what it does. */
static bool hides_allocation(const struct splitter *splitter, const struct ir_op *op)
{
    return is_wrapper_call(splitter->analysis, splitter->body, op) &&
           splitter->analysis->summaries[op->callee].constructed_blocks;
}

static void visit_predecessors(const struct splitter *splitter, uint32_t bb, index_list *pending)
{
    EACH (from, splitter->body->bbs.at[bb].predecessors)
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
            visit_predecessors(splitter, point->bb, &pending);
        else
            PUSH(pending, point->from);
    while (pending.count && possible) {
        uint32_t index = POP(pending);
        const struct ir_bb *bb = &splitter->body->bbs.at[index];
        bool is_start = index == ops[splitter->plan.op].bb;
        if (note_for(splitter, index)->walk == walk || is_point(splitter, index, AT_START))
            continue;
        note_for(splitter, index)->walk = walk;
        possible = budget_spend(&splitter->flow.budget, bb->end_op - bb->first_op + bb->predecessors.count);
        for (uint32_t op = is_start ? splitter->plan.op + 1 : bb->first_op; possible && op < bb->end_op;
             op++) {
            if (ends_process && hides_allocation(splitter, &ops[op]))
                PUSH(splitter->wrappers, op);
            else if (!may_cross(splitter, &ops[op], ends_process))
                add_point(splitter, &ops[op]);
            splitter->crosses_allocation |= ops[op].code == IR_ALLOCATE;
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
        const struct ir_bb *bb = &splitter->body->bbs.at[index];
        const uint32_t *cycle = splitter->flow.cycles.number;
        if (note_for(splitter, index)->walk == walk)
            continue;
        note_for(splitter, index)->walk = walk;
        seldom = budget_spend(&splitter->flow.budget, bb->successors.count);
        for (uint32_t i = 0; i < bb->successors.count; i++) {
            uint32_t successor = bb->successors.at[i];
            bool in_own_loop = splitter->flow.cycles.in_cycle[index] && cycle[index] != cycle[start];
            if (bb->successors.count == 2 && bb->chances.at[i] <= unlikely && !in_own_loop)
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
    if (op->code != IR_CALL || site->demand.size >= 0)
        return op->code == IR_CALL ? site->demand.size : op->length.high;
    for (uint32_t i = 0; i < op->argument_count; i++)
        if (extent_is_exact(ir_arguments(body, op)[i].number))
            return ir_arguments(body, op)[i].number.low;
    return EXTENT_FAR;
}

/* A move copies the block. A small one costs little even if it always moves; a larger one needs evidence. */
static bool pays(struct splitter *splitter, const struct site *site, const struct ir_op *op)
{
    const struct facts *facts = splitter->analysis->facts;
    int64_t cost = copy_cost(smaller(likely_size(splitter->body, site, op), facts->options.max_slot)) +
                   (splitter->needs_pool ? POOL_COST : 0);
    const struct profile_site *run = facts->profile ? profile_find(facts->profile, site->name.id) : NULL;
    bool is_measured = run && run->split && run->allocations + run->served;
    double chance = is_measured ? (double)run->allocations / (double)(run->allocations + run->served)
                                : chance_of_moving(splitter, op->bb);
    if (chance > nearly_always)
        return false;
    return cost <= CHEAP_MOVE || (chance * (double)cost <= (1 - chance) * ALLOCATION_COST &&
                                  (is_measured || moves_seldom(splitter, op->bb)));
}

static bool follows_test(const struct failure_path *path, const struct move_point *point)
{
    if (point->from == path->test)
        return point->bb != path->handler;
    return !index_list_has(&path->untested, point->from == AT_START ? point->bb : point->from);
}

/* Sends each move's failure to the program's handler. False if there is one, and some move cannot reach it.
 */
static bool plan_failures(struct splitter *splitter)
{
    struct failure_path path = failure_find(&splitter->flow, splitter->plan.op);
    bool all_follow = true;
    splitter->plan.test = path.test;
    splitter->plan.handler = path.handler;
    EACH (point, splitter->plan.points)
        all_follow &= point->follows_test = path.test && follows_test(&path, point);
    CLEAR(path.untested);
    return all_follow || (!path.test && path.failure != FAILURE_HANDLED);
}

enum verdict { LEAVE, HANDLED, SPLIT };

static enum verdict plan_site(struct splitter *splitter, const struct site *site)
{
    const struct ir_op *op = &splitter->body->ops.at[splitter->plan.op];
    bool may_abort = splitter->analysis->facts->options.partial == PARTIAL_ALWAYS;
    if (op->code == IR_CALL)
        PUSH(splitter->wrappers, splitter->plan.op);
    find_names_and_points(splitter, op);
    splitter->cursors_inside = cursors_stay_inside(splitter);
    EACH (name, splitter->plan.names)
        add_orderings(splitter, name->value);
    EACH (cursor, splitter->cursors)
        add_orderings(splitter, *cursor);
    if (!splitter->plan.points.count || splitter->plan.points.count > MOST_POINTS ||
        !move_before_effects(splitter, site->failure != FAILURE_NEVER_RETURNS) ||
        is_point(splitter, op->bb, AT_START) || !plan_cursors(splitter) || !pays(splitter, site, op))
        return LEAVE;
    if (site->failure == FAILURE_HANDLED)
        return may_abort ? SPLIT : HANDLED;
    return op->code == IR_CALL || plan_failures(splitter) || may_abort ? SPLIT : LEAVE;
}

static void plan_clear(struct partial_plan *plan)
{
    CLEAR(plan->names);
    CLEAR(plan->cursors);
    CLEAR(plan->points);
}

static void splits_clear(struct partial_plans *plans)
{
    EACH (plan, plans->splits)
        plan_clear(plan);
    CLEAR(plans->splits);
}

static struct partial_plans plan_sites(struct splitter *splitter, const struct summary *summary,
                                       index_list *handled)
{
    struct partial_plans plans = {0};
    EACH (site, summary->sites) {
        if (site->failure == FAILURE_IRRELEVANT || !budget_holds(&splitter->flow.budget))
            continue;
        splitter->site++;
        splitter->cursors.count = 0;
        splitter->crosses_allocation = splitter->needs_pool = false;
        splitter->plan = (struct partial_plan){.op = site_step(summary, site)->op, .name = site->name};
        uint32_t wrappers = splitter->wrappers.count;
        enum verdict verdict = plan_site(splitter, site);
        if (verdict == HANDLED)
            PUSH(*handled, (uint32_t)(site - summary->sites.at));
        if (verdict == SPLIT) {
            PUSH(plans.splits, splitter->plan);
        } else {
            plan_clear(&splitter->plan);
            splitter->wrappers.count = wrappers;
        }
    }
    plans.wrappers = splitter->wrappers;
    index_list_sort(&plans.wrappers);
    if (plans.wrappers.count)
        splits_clear(&plans);
    return plans;
}

struct partial_plans partials_find(struct partials *partials, const struct analysis *analysis,
                                   const struct ir_body *body, int64_t rewritten)
{
    const struct summary *summary = &analysis->summaries[body->function];
    index_list *handled = &partials->handled_sites[body->function];

    if (!summary->sites.count || analysis->facts->options.partial == PARTIAL_NEVER ||
        (body->traits.flags & TRAIT_FIXED_EDGES) ||
        rewrite_obstacle(analysis->facts, &body->traits, rewritten))
        return (struct partial_plans){0};
    struct splitter splitter = {.analysis = analysis,
                                .body = body,
                                .flow = flow_new(body),
                                .notes = zeroed(body->bbs.count, sizeof(struct bb_note)),
                                .site_of = zeroed(body->value_count, sizeof(uint32_t))};
    struct partial_plans plans = plan_sites(&splitter, summary, handled);
    flow_clear(&splitter.flow);
    free(splitter.notes);
    free(splitter.site_of);
    CLEAR(splitter.cursors);
    return plans;
}

void partials_forget(struct partials *partials, function_id function)
{
    CLEAR(partials->handled_sites[function]);
}

void partial_plans_clear(struct partial_plans *plans)
{
    splits_clear(plans);
    CLEAR(plans->wrappers);
}

struct partials partials_new(const struct call_graph *calls)
{
    return (struct partials){zeroed(calls->node_count, sizeof(index_list))};
}

void partials_clear(struct partials *partials, const struct call_graph *calls)
{
    EACH (function, calls->order)
        CLEAR(partials->handled_sites[*function]);
    free(partials->handled_sites);
}
