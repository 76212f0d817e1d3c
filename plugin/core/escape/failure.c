/* Finds what a program does when an allocation returns NULL. Only a test that follows at once counts. */
#include "escape.h"

enum {
    /* A NULL branch prints, cleans up and exits. One that takes more basic blocks than this may well retry.
     * Both are guesses.
     */
    MOST_HANDLER_BBS = 16,
    /* Between an allocation and its test there are at most a few other allocations, with theirs. */
    MOST_OPS_BEFORE_TEST = 64,
};

struct search {
    struct flow *flow;
    const struct ir_body *body;
    index_list same,
        inside;           /* The values so far that are the block's address, and that are computed from it. */
    uint32_t comparisons; /* Of those values. */
    index_list untested;
};

/* What follows from START on. Appends the basic blocks that may run to BBS. */
static enum failure classify(const struct search *search, uint32_t start, index_list *bbs)
{
    enum failure failure = FAILURE_ENDS_PROCESS;
    uint32_t first = bbs->count;
    PUSH(*bbs, start);
    for (uint32_t next = first; next < bbs->count; next++) {
        const struct ir_bb *bb = &search->body->bbs.at[bbs->at[next]];
        uint32_t flags = 0;
        if (next - first >= MOST_HANDLER_BBS ||
            !budget_spend(&search->flow->budget, bb->end_op - bb->first_op + bb->successors.count))
            return FAILURE_HANDLED;
        for (uint32_t op = bb->first_op; op < bb->end_op; op++)
            flags |= search->body->ops.at[op].flags;
        /* That is the function's exit, or __builtin_unreachable. */
        if (!bb->successors.count && !(flags & OP_NORETURN))
            return FAILURE_HANDLED;
        if (flags & OP_MAY_JUMP)
            failure = FAILURE_NEVER_RETURNS;
        /* One that is met twice counts twice, so a loop runs into the limit. */
        EACH (successor, bb->successors)
            PUSH(*bbs, *successor);
    }
    return failure;
}

/* The way on from a basic block whose other way, if any, only fails. 0 if there is none. */
static uint32_t only_way_on(struct search *search, const struct ir_bb *bb)
{
    uint32_t way = 0;
    if (bb->successors.count > 2 || (bb->successors.count == 2 && search->comparisons))
        return 0;
    EACH (successor, bb->successors) {
        uint32_t known = search->untested.count;
        if (bb->successors.count == 2 && classify(search, *successor, &search->untested) != FAILURE_HANDLED)
            continue;
        search->untested.count = known;
        if (way)
            return 0;
        way = *successor;
    }
    return way != IR_EXIT_BB && search->body->bbs.at[way].predecessors.count == 1 ? way : 0;
}

static bool is_derived(const struct search *search, ir_value value)
{
    return index_list_has(&search->same, value) || index_list_has(&search->inside, value);
}

static bool dereferences(const struct search *search, const struct ir_op *op)
{
    const struct ir_argument *arguments = ir_arguments(search->body, op);
    for (uint32_t i = 0; op->code == IR_USE && i < op->argument_count; i++)
        if (arguments[i].is_nonnull && index_list_has(&search->same, arguments[i].value))
            return true;
    return (op->code == IR_STORE || op->code == IR_COPY_BYTES) && is_derived(search, op->a);
}

/* False if OP may tell the program that the block is NULL in a way that is not followed. */
static bool follow(struct search *search, const struct ir_op *op)
{
    bool uses = is_derived(search, op->a) || is_derived(search, op->b);
    for (uint32_t i = 0; i < op->argument_count; i++)
        uses |= is_derived(search, ir_arguments(search->body, op)[i].value);
    if (!uses)
        return true;
    switch (op->code) {
    case IR_COPY:
        if (index_list_has(&search->same, op->a) && extent_is_zero(op->offset) && op_is(op, OP_SPLITTABLE))
            PUSH(search->same, op->result);
        else
            PUSH(search->inside, op->result);
        return true;
    case IR_COMPARE:
        search->comparisons++;
        return op_is(op, OP_ONLY_BRANCHES);
    case IR_USE:
        /* Only GCC's own questions about the object have no name. */
        return !op->name;
    default:
        return op->code == IR_LOAD || op->code == IR_READ || op->code == IR_COPY_BYTES ||
               op->code == IR_BRANCH;
    }
}

/* After a late failure, such a value would still be that of the block's first place. */
static bool uses_earlier_value(const struct search *search, const index_list *handler)
{
    EACH (value, search->inside)
        EACH (use, search->flow->uses[*value])
            if (index_list_has(handler, search->body->ops.at[*use].bb))
                return true;
    return search->comparisons > 1;
}

static struct failure_path follow_branch(struct search *search, const struct ir_op *branch)
{
    index_list handler = {0};
    enum failure failure = classify(search, branch->neighbour, &handler);
    bool usable = failure != FAILURE_HANDLED && !uses_earlier_value(search, &handler);
    EACH (bb, handler)
        PUSH(search->untested, *bb);
    CLEAR(handler);
    return usable
               ? (struct failure_path){.failure = failure, .test = branch->bb, .handler = branch->neighbour}
               : (struct failure_path){.failure = FAILURE_HANDLED};
}

static struct failure_path search_from(struct search *search, uint32_t allocation)
{
    const struct ir_body *body = search->body;
    uint32_t bb = body->ops.at[allocation].bb;
    uint32_t next = allocation + 1;
    PUSH(search->same, body->ops.at[allocation].result);
    PUSH(search->untested, bb);
    for (int seen = 0; seen < MOST_OPS_BEFORE_TEST; seen++) {
        if (next == body->bbs.at[bb].end_op) {
            bb = only_way_on(search, &body->bbs.at[bb]);
            if (!bb)
                break;
            next = body->bbs.at[bb].first_op;
            PUSH(search->untested, bb);
            continue;
        }
        const struct ir_op *op = &body->ops.at[next++];
        if (dereferences(search, op))
            return (struct failure_path){.failure = FAILURE_ENDS_PROCESS};
        if (op->code == IR_BRANCH && index_list_has(&search->same, op->a))
            return follow_branch(search, op);
        if (!follow(search, op))
            break;
    }
    return (struct failure_path){.failure = FAILURE_HANDLED};
}

struct failure_path failure_find(struct flow *flow, uint32_t allocation)
{
    /* It reports a failure itself, perhaps to a handler that the program has given it. */
    if (flow->body->ops.at[allocation].never_fails)
        return (struct failure_path){.failure = FAILURE_NEVER_RETURNS};
    struct search search = {.flow = flow, .body = flow->body};
    struct failure_path path = search_from(&search, allocation);
    path.untested = search.untested;
    CLEAR(search.same);
    CLEAR(search.inside);
    return path;
}
