/* Decides what each call is: of an allocator, of the rest of the C library, of the program, or of unknown
 * code. */
#include "escape.h"
#include "library_calls.h"

#include <string.h>

struct resolver {
    const struct facts *facts;
    const struct call_graph *calls;
    const struct ir_body *source;
    struct ir_body body;
};

static void add_argument(struct resolver *resolver, struct ir_op *op, struct ir_argument argument)
{
    PUSH(resolver->body.arguments, argument);
    op->argument_count++;
}

/* A copy of CALL that has the first COUNT of its arguments. */
static struct ir_op with_arguments(struct resolver *resolver, const struct ir_op *call, uint32_t count)
{
    struct ir_op op = *call;
    op.first_argument = resolver->body.arguments.count;
    op.argument_count = op.named_count = 0;
    for (uint32_t i = 0; i < count; i++)
        add_argument(resolver, &op, ir_arguments(resolver->source, call)[i]);
    return op;
}

/* A va_list holds all the unnamed arguments at once, so they are passed as one value. */
static ir_value merge_unnamed(struct resolver *resolver, const struct ir_op *call, uint32_t end)
{
    ir_value all = ir_new_value(&resolver->body);
    for (uint32_t i = call->named_count; i < end; i++) {
        const struct ir_argument *argument = &ir_arguments(resolver->source, call)[i];
        bool is_aggregate = argument->passing == PASS_AGGREGATE;
        struct ir_op *op = ir_add(&resolver->body, call, is_aggregate ? IR_READ : IR_COPY);
        op->a = argument->value;
        op->result = is_aggregate ? IR_NONE : all;
        op->size = is_aggregate ? argument->number.high : 0;
    }
    return all;
}

/* Across files, only functions of the same type are taken for a loop of tail calls. */
static uint32_t may_loop(const struct ir_op *op, bool is_outside)
{
    bool may_lead_back = !is_outside || (!op_is(op, OP_HARMLESS) && op_is(op, OP_SAME_TYPE));
    return flag_if(op_is(op, OP_MUST_TAIL) || (op_is(op, OP_LAST_ACT) && may_lead_back), OP_MAY_LOOP);
}

/* CALL with the arguments that a summary expects. */
static struct ir_op as_program_call(struct resolver *resolver, const struct ir_op *call)
{
    const struct ir_argument *arguments = ir_arguments(resolver->source, call);
    uint32_t passed = call->argument_count - (call->returns == PASS_AGGREGATE);
    struct ir_op op = with_arguments(resolver, call, call->named_count);
    op.signature = ir_signature_add(0, call->returns);
    for (uint32_t i = 0; i < call->named_count; i++)
        op.signature = ir_signature_add(op.signature, arguments[i].passing);
    if (call->returns == PASS_AGGREGATE)
        add_argument(resolver, &op, arguments[passed]);
    if (op_is(call, OP_VARIADIC)) {
        op.signature = ir_signature_add(op.signature, PASS_UNNAMED);
        add_argument(
            resolver, &op,
            (struct ir_argument){.passing = PASS_UNNAMED, .value = merge_unnamed(resolver, call, passed)});
    }
    return op;
}

static void add_program_call(struct resolver *resolver, struct ir_op op)
{
    op.flags |= may_loop(&op, false) | flag_if(resolver->calls->nodes[op.callee].may_jump, OP_MAY_JUMP);
    /* GCC may find the pointer's target and make a loop. In a clone it would find the original instead. */
    if (op_is(&op, OP_MAY_LOOP) && op_is(&op, OP_GUESSED) && op.callee == resolver->body.function)
        resolver->body.traits.flags &= ~(uint32_t)TRAIT_CLONABLE;
    PUSH(resolver->body.ops, op);
}

static void add_pointer_call(struct resolver *resolver, struct ir_op call);
static void add_unknown_call(struct resolver *resolver, struct ir_op op);

/* False if CALL, whose arguments are in FROM, is not what the library's function takes. The library makes no
   address of a number. */
static bool add_library_call(struct resolver *resolver, const struct ir_body *from, const struct ir_op *call)
{
    const struct ir_function *callee = facts_function(resolver->facts, call->callee);
    const struct library_row *row = row_for(callee);
    bool fits = row ? library_fits_row(from, call, row)
                    : callee->allocator && library_fits_allocator(from, call, callee->allocator) &&
                          !op_is(call, OP_NO_POOL);
    if (!fits || op_is(call, OP_IRREGULAR) || call->returns == PASS_AGGREGATE)
        return false;
    struct ir_op op = *call;
    op.first_argument = resolver->body.arguments.count;
    op.argument_count = op.named_count = 0;
    for (uint32_t i = 0; i < call->argument_count; i++) {
        struct ir_argument argument = ir_arguments(from, call)[i];
        if (argument.passing < PASS_POINTER && !row_keeps_number(row, i))
            argument.value = IR_NONE;
        add_argument(resolver, &op, argument);
    }
    op.callee = op_is(&op, OP_GUESSED) ? op.callee : 0;
    if (!row) {
        op.allocator = callee->allocator;
        op.cause = callee->flags & FUNCTION_LIBRARY ? CAUSE_NONE : CAUSE_NOT_THE_LIBRARYS;
        library_add_allocation(&resolver->body, &op);
        return true;
    }
    /* Another library may write whatever it has been given. */
    op.flags |=
        flag_if(resolver->calls->hooks_exposed && !row->allocator && !libc_has(row->symbol), OP_MAY_SET_HOOK);
    struct ir_op comparison = library_add_call(&resolver->body, &op, row);
    if (comparison.code == IR_CALL)
        add_pointer_call(resolver, comparison);
    if (row->flags & ROW_RUNS_PROGRAM) {
        op.callee = call->callee;
        op.argument_count = 0;
        op.result = IR_NONE;
        add_unknown_call(resolver, op);
    }
    return true;
}

static bool never_comes_back(const struct ir_op *call)
{
    return op_is(call, OP_NORETURN) && !op_is(call, OP_MAY_THROW);
}

/* With no callee, it is one of GCC's internal functions. */
static void add_unknown_call(struct resolver *resolver, struct ir_op op)
{
    const struct ir_op *call = &op;
    const struct ir_function *callee = facts_function(resolver->facts, call->callee);
    bool is_internal = !call->callee;
    bool stays_outside = is_internal || library_cannot_call_program(callee);
    bool has_pointers = false;
    for (uint32_t i = 0; i < call->argument_count; i++)
        has_pointers |= ir_arguments(&resolver->body, call)[i].passing == PASS_POINTER;
    bool may_write = !op_is(call, OP_PURE) && has_pointers;
    op.callee = 0;
    op.cause = is_internal                        ? CAUSE_NOT_UNDERSTOOD
               : callee->flags & FUNCTION_DEFINED ? CAUSE_INDIRECT
                                                  : callee->obstacle;
    op.flags |= stays_outside ? OP_HARMLESS : OP_MAY_JUMP;
    op.flags |= flag_if(row_for(callee) && (row_for(callee)->flags & ROW_SYNCHRONIZES), OP_MAY_SET_HOOK);
    if (library_is_atomic(callee)) {
        /* It keeps nothing, but it may be how another thread's change of a hook arrives. */
        op.borrowed = 1;
        op.flags |= OP_MAY_SET_HOOK;
    } else {
        op.flags |= flag_if(!is_internal && !library_calls_no_allocator(callee), OP_MAY_ALLOCATE);
        op.tries_stack = (callee->flags & FUNCTION_STACK_FIRST) != 0;
        /* What cannot call the program can still write through its arguments. */
        op.flags |=
            flag_if(may_write && !never_comes_back(call) && (is_internal || resolver->calls->hooks_exposed),
                    OP_MAY_SET_HOOK);
        /* Any code may have run before setjmp returns again. */
        op.flags |= flag_if(op_is(call, OP_RETURNS_TWICE), OP_MAY_SET_HOOK);
    }
    op.flags |= is_internal ? 0 : may_loop(&op, true);
    PUSH(resolver->body.ops, op);
}

/* The call graph is made before GCC carries out its inlining, which can make a call through a pointer direct.
   Such a call is followed only if it fits the order of the groups. */
static bool fits_call_graph(const struct resolver *resolver, function_id callee)
{
    const struct call_node *from = &resolver->calls->nodes[resolver->body.function];
    const struct call_node *to = &resolver->calls->nodes[callee];
    return to->group < from->group || (to->group == from->group && index_list_has(&from->callees, callee));
}

/* Whether TARGET is the library's, or only gives memory back. A call that is meant for such a function is no
   link in an endless chain of tail calls. But one of the caller's own type may be the last step of such a
   chain. */
static bool is_a_leaf(const struct resolver *resolver, const struct ir_op *call, function_id target)
{
    if (!function_is(resolver->facts, target, FUNCTION_DEFINED))
        return library_cannot_call_program(facts_function(resolver->facts, target));
    const struct call_node *node = &resolver->calls->nodes[target];
    return call->returns == PASS_NOTHING && !op_is(call, OP_SAME_TYPE) && node->frees &&
           !node->reaches_unknown;
}

/* An op for each likely target, and last one for whatever else the pointer may hold. */
static void add_pointer_call(struct resolver *resolver, struct ir_op call)
{
    const struct call_graph *calls = resolver->calls;
    guess_id guess = calls->guess_of[call.holder];
    bool may_lead_back = true;
    call.flags |= flag_if(
        op_is(&call, OP_ENDS_BB | OP_IRREGULAR | OP_MUST_TAIL) || call.returns == PASS_AGGREGATE, OP_NO_POOL);
    EACH (target, calls->guesses.at[guess]) {
        struct ir_op op = call;
        op.a = op.holder = IR_NONE;
        op.callee = *target;
        op.name = facts_function(resolver->facts, *target)->name;
        op.flags |= OP_GUESSED;
        if (function_is(resolver->facts, *target, FUNCTION_DEFINED) && fits_call_graph(resolver, *target))
            add_program_call(resolver, op);
        else if (function_is(resolver->facts, *target, FUNCTION_DEFINED) || op_is(&op, OP_VARIADIC) ||
                 !add_library_call(resolver, &resolver->body, &op))
            add_unknown_call(resolver, op);
        may_lead_back &= !is_a_leaf(resolver, &call, *target);
    }
    call.cause = call.holder && !guess ? CAUSE_MANY_TARGETS : CAUSE_INDIRECT;
    call.flags |= OP_MAY_ALLOCATE | OP_MAY_JUMP | flag_if(may_lead_back, may_loop(&call, false));
    PUSH(resolver->body.ops, call);
}

static void add_call(struct resolver *resolver, struct ir_op call)
{
    const struct facts *facts = resolver->facts;
    call.flags |=
        flag_if(never_comes_back(&call) && !function_is(facts, resolver->body.function, FUNCTION_NORETURN),
                OP_HARMLESS);
    /* What it returns may hold what it borrowed. */
    if (call.returns == PASS_AGGREGATE)
        call.borrowed = 0;
    if (call.a != IR_NONE)
        add_pointer_call(resolver, as_program_call(resolver, &call));
    else if (function_is(facts, call.callee, FUNCTION_DEFINED) && fits_call_graph(resolver, call.callee))
        add_program_call(resolver, as_program_call(resolver, &call));
    else if (function_is(facts, call.callee, FUNCTION_DEFINED) ||
             !add_library_call(resolver, resolver->source, &call))
        add_unknown_call(resolver, with_arguments(resolver, &call, call.argument_count));
}

static struct ir_body without_ops(const struct ir_body *source)
{
    struct ir_body body = {.function = source->function,
                           .traits = source->traits,
                           .value_count = source->value_count,
                           .first_statement = source->first_statement,
                           .first_scope = source->first_scope};
    EACH (parameter, source->parameters)
        PUSH(body.parameters, *parameter);
    EACH (statement, source->statements)
        PUSH(body.statements, *statement);
    EACH (scope, source->scopes)
        PUSH(body.scopes, *scope);
    EACH (bb, source->bbs) {
        struct ir_bb copy = {0};
        EACH (successor, bb->successors)
            PUSH(copy.successors, *successor);
        EACH (chance, bb->chances)
            PUSH(copy.chances, *chance);
        EACH (predecessor, bb->predecessors)
            PUSH(copy.predecessors, *predecessor);
        PUSH(body.bbs, copy);
    }
    return body;
}

struct ir_body resolve_calls(const struct facts *facts, const struct call_graph *calls,
                             const struct ir_body *source)
{
    struct resolver resolver = {facts, calls, source, without_ops(source)};
    struct ir_body *body = &resolver.body;
    enum cause obstacle = facts_function(facts, source->function)->obstacle;
    body->traits.obstacle = obstacle ? obstacle : source->traits.obstacle;
    /* A clone keeps a few words more in its frame. */
    if (body->traits.obstacle || body->traits.frame_room.bytes < 0)
        body->traits.flags &= ~(uint32_t)TRAIT_CLONABLE;
    CHECK(body->bbs.at);
    EACH (op, source->ops) {
        if (op == source->ops.at + source->bbs.at[op->bb].first_op)
            body->bbs.at[op->bb].first_op = body->ops.count;
        if (op->code == IR_CALL)
            add_call(&resolver, *op);
        else
            PUSH(body->ops, with_arguments(&resolver, op, op->argument_count));
        body->bbs.at[op->bb].end_op = body->ops.count;
    }
    return *body;
}
