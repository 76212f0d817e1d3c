/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Small bodies through unit_plan, with a host that stands in for GCC. */
#include "runtime-suite.h"
#include "scalars.h"

enum { PARAMETER = IR_FIRST_VALUE, BLOCK, OTHER, VALUES, BODY_BLOCK = IR_EXIT_BLOCK + 1 };

/* A function of one pointer and one basic block. */
struct source {
    const struct ir_op *ops;
    uint32_t count;
    bool loops;
};

#define DEFINE(...)                                                                                          \
    define((struct ir_op[]){__VA_ARGS__}, sizeof((struct ir_op[]){__VA_ARGS__}) / sizeof(struct ir_op))
#define MALLOC(value, bytes)                                                                                 \
    {                                                                                                        \
        .kind = IR_ALLOCATE, .allocator = ALLOCATOR_MALLOC, .result = (value), .number = 16,                 \
        .length = extent_exactly(bytes)                                                                      \
    }
#define FREE(value)                                                                                          \
    {                                                                                                        \
        .kind = IR_FREE, .allocator = ALLOCATOR_FREE, .a = (value)                                           \
    }
#define STORE(to, value)                                                                                     \
    {                                                                                                        \
        .kind = IR_STORE, .a = (to), .b = (value), .size = 8, .splittable = true                             \
    }
#define READ(value, at)                                                                                      \
    {                                                                                                        \
        .kind = IR_READ, .a = (value), .offset = (at), .size = 8, .splittable = true                         \
    }
/* Keeps a block in memory. */
#define INDEX(value) READ(value, extent_between(8, 24, 8))
#define ESCAPE(value)                                                                                        \
    {                                                                                                        \
        .kind = IR_ESCAPE, .a = (value), .reason = REASON_GLOBAL, .name = "global"                           \
    }
#define RETURN(value)                                                                                        \
    {                                                                                                        \
        .kind = IR_RETURN, .a = (value)                                                                      \
    }
/* Passes BLOCK, and gives OTHER. */
#define CALL(function)                                                                                       \
    {                                                                                                        \
        .kind = IR_CALL, .callee = (function), .result = OTHER, .argument_count = 1, .name = "callee"        \
    }

static struct unit unit;
static struct source sources[32];
static uint32_t pieces_made;

static void add_edge(struct ir_body *body, uint32_t from, uint32_t to)
{
    PUSH(body->blocks.at[from].successors, to);
    PUSH(body->blocks.at[from].chances, 0.5F);
    PUSH(body->blocks.at[to].predecessors, from);
}

static void lower(struct ir_function *function)
{
    const struct source *source = &sources[function->index];
    struct ir_body *body = &function->body;
    body->value_count = function->name_count = VALUES;
    PUSH(body->parameters, PARAMETER);
    PUSH(body->arguments, (struct ir_argument){.value = BLOCK});
    for (uint32_t block = 0; block <= BODY_BLOCK; block++)
        PUSH(body->blocks, (struct ir_block){.end_op = block == BODY_BLOCK ? source->count : 0});
    add_edge(body, IR_ENTRY_BLOCK, BODY_BLOCK);
    add_edge(body, BODY_BLOCK, IR_EXIT_BLOCK);
    if (source->loops)
        add_edge(body, BODY_BLOCK, BODY_BLOCK);
    for (uint32_t i = 0; i < source->count; i++) {
        PUSH(body->ops, source->ops[i]);
        LAST(body->ops).block = BODY_BLOCK;
    }
}

static void make_scalars(struct ir_function *function, const struct scalar_plan *plans, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        pieces_made += plans[i].pieces.count;
    sources[function->index].count = 0;
}

static void set_up(void)
{
    unit_clear(&unit);
    unit =
        (struct unit){.options = options_default(), .host = {.lower = lower, .make_scalars = make_scalars}};
    unit.options.partial = PARTIAL_NEVER;
    pieces_made = 0;
}

static struct ir_function *define(const struct ir_op *ops, uint32_t count)
{
    struct ir_function *function = unit_add_function(&unit);
    sources[function->index] = (struct source){.ops = ops, .count = count};
    function->name = "function";
    function->has_body = function->takes_pointers = function->clonable = true;
    for (const struct ir_op *op = ops; op != ops + count; op++) {
        function->allocates |= op->kind == IR_ALLOCATE;
        function->frees |= op->kind == IR_FREE;
        if (op->callee)
            PUSH(function->callees, op->callee->index);
    }
    return function;
}

static bool is(const struct ir_function *function, enum escape_state state, enum site_home home)
{
    return function->sites.count && function->sites.at->state == state && function->sites.at->home == home;
}

static bool is_kept_by(const struct ir_function *function, enum reason_kind reason)
{
    const struct site *site = function->sites.at;
    return site && site->home == HOME_HEAP && reason_last(site->why)->kind == reason;
}

static void plain_accesses_become_scalars(void)
{
    struct ir_function *pair =
        DEFINE(MALLOC(BLOCK, 32), STORE(BLOCK, IR_NONE), READ(BLOCK, extent_exactly(16)), FREE(BLOCK));
    struct ir_function *overrun = DEFINE(MALLOC(BLOCK, 16), READ(BLOCK, extent_exactly(12)), FREE(BLOCK));
    unit_plan(&unit);
    CU_ASSERT(pair->scalar_sites.count == 1 && !pair->sites.count && pieces_made == 2);
    CU_ASSERT(!overrun->scalar_sites.count);
}

static void summaries_give_the_three_states(void)
{
    struct ir_function *reader = DEFINE(INDEX(PARAMETER));
    struct ir_function *keeper = DEFINE(ESCAPE(PARAMETER));
    struct ir_function *identity = DEFINE(RETURN(PARAMETER));
    struct ir_function *local = DEFINE(MALLOC(BLOCK, 32), INDEX(BLOCK), FREE(BLOCK));
    struct ir_function *lent = DEFINE(MALLOC(BLOCK, 32), CALL(reader), FREE(BLOCK));
    struct ir_function *kept = DEFINE(MALLOC(BLOCK, 32), CALL(keeper));
    struct ir_function *aliased = DEFINE(MALLOC(BLOCK, 32), CALL(identity), ESCAPE(OTHER));
    unit_plan(&unit);
    CU_ASSERT(is(local, STATE_NO_ESCAPE, HOME_SLOT) && local->frame.bytes == 32);
    CU_ASSERT(is(lent, STATE_ARG_ESCAPE, HOME_SLOT));
    CU_ASSERT_FATAL(is(kept, STATE_GLOBAL_ESCAPE, HOME_HEAP) && is_kept_by(kept, REASON_GLOBAL));
    CU_ASSERT(kept->sites.at->why->kind == REASON_PASSED);
    CU_ASSERT(is(aliased, STATE_GLOBAL_ESCAPE, HOME_HEAP));
}

static void a_block_shares_its_holders_fate(void)
{
    struct ir_function *safe =
        DEFINE(MALLOC(BLOCK, 32), MALLOC(OTHER, 32), STORE(OTHER, BLOCK), INDEX(OTHER));
    struct ir_function *lost =
        DEFINE(MALLOC(BLOCK, 32), MALLOC(OTHER, 32), STORE(OTHER, BLOCK), ESCAPE(OTHER));
    struct ir_function *read = DEFINE(MALLOC(BLOCK, 32), MALLOC(OTHER, 32), STORE(OTHER, BLOCK),
                                      READ(OTHER, extent_between(0, 8, 1)));
    unit_plan(&unit);
    CU_ASSERT(is(safe, STATE_NO_ESCAPE, HOME_SLOT));
    CU_ASSERT(is_kept_by(lost, REASON_GLOBAL));
    CU_ASSERT(is_kept_by(read, REASON_BYTES));
}

static void a_loop_reuses_a_slot_only_if_the_block_is_dead(void)
{
    struct ir_function *dead = DEFINE(MALLOC(BLOCK, 32), INDEX(BLOCK), FREE(BLOCK));
    struct ir_function *live = DEFINE({.kind = IR_MERGE, .result = OTHER, .from = IR_ENTRY_BLOCK},
                                      {.kind = IR_MERGE, .result = OTHER, .a = BLOCK, .from = BODY_BLOCK},
                                      MALLOC(BLOCK, 32), INDEX(OTHER), FREE(OTHER));
    sources[dead->index].loops = sources[live->index].loops = true;
    unit_plan(&unit);
    CU_ASSERT(is(dead, STATE_NO_ESCAPE, HOME_SLOT));
    CU_ASSERT(is(live, STATE_NO_ESCAPE, HOME_POOL));
}

static void a_pool_reaches_those_who_allocate_or_free(void)
{
    struct ir_function *maker = DEFINE(MALLOC(BLOCK, 32), RETURN(BLOCK));
    struct ir_function *destroyer = DEFINE(FREE(PARAMETER));
    struct ir_function *user = DEFINE({.kind = IR_CALL, .callee = maker, .result = BLOCK}, CALL(destroyer));
    struct ir_function *loser = DEFINE({.kind = IR_CALL, .callee = maker, .result = BLOCK}, ESCAPE(BLOCK));
    unit_plan(&unit);
    CU_ASSERT(is(maker, STATE_GLOBAL_ESCAPE, HOME_CALLER) && maker->receives_pool &&
              destroyer->receives_pool);
    CU_ASSERT_FATAL(is(user, STATE_ARG_ESCAPE, HOME_POOL) && is(loser, STATE_GLOBAL_ESCAPE, HOME_HEAP));
    CU_ASSERT(user->steps.at->permits[0].granted && !loser->steps.at->permits[0].granted);
}

static void limits_are_exact(void)
{
    unit.options.max_slot = 64;
    unit.options.bisect = 1;
    struct ir_function *over = DEFINE(MALLOC(BLOCK, 65), INDEX(BLOCK));
    struct ir_function *within = DEFINE(MALLOC(BLOCK, 64), INDEX(BLOCK));
    struct ir_function *second = DEFINE(MALLOC(BLOCK, 64), INDEX(BLOCK));
    unit_plan(&unit);
    CU_ASSERT(is_kept_by(over, REASON_TOO_LARGE));
    CU_ASSERT(is(within, STATE_NO_ESCAPE, HOME_SLOT));
    CU_ASSERT(is_kept_by(second, REASON_BISECT));
}

static void a_chain_of_calls_keeps_to_the_budget(void)
{
    enum { DEPTH = 20, BYTES = 1024 };
    struct ir_op ops[DEPTH][2];
    struct ir_function *callee = DEFINE(INDEX(PARAMETER));
    unit.options.stack_budget = 8 * BYTES;
    for (int i = 0; i < DEPTH; i++) {
        ops[i][0] = (struct ir_op)MALLOC(BLOCK, BYTES);
        ops[i][1] = (struct ir_op)CALL(callee);
        callee = define(ops[i], 2);
    }
    unit_plan(&unit);
    int64_t unchecked = 0;
    EACH (function, unit.functions)
        unchecked += (*function)->frame.checked ? 0 : (*function)->frame.bytes;
    CU_ASSERT(unchecked == unit.options.stack_budget / 2);
}

static void a_frame_that_may_recur_is_checked(void)
{
    struct ir_function *large = DEFINE(MALLOC(BLOCK, 1024), INDEX(BLOCK));
    struct ir_function *tiny = DEFINE(MALLOC(BLOCK, 32), INDEX(BLOCK));
    large->calls_unknown = tiny->calls_unknown = true;
    unit_plan(&unit);
    CU_ASSERT(is(large, STATE_NO_ESCAPE, HOME_SLOT) && large->frame.checked && !large->sites.at->certain);
    CU_ASSERT(is(tiny, STATE_NO_ESCAPE, HOME_SLOT) && !tiny->frame.checked && tiny->sites.at->certain);
}

int main(void)
{
    CU_TestInfo tests[] = {
        TEST(plain_accesses_become_scalars),
        TEST(summaries_give_the_three_states),
        TEST(a_block_shares_its_holders_fate),
        TEST(a_loop_reuses_a_slot_only_if_the_block_is_dead),
        TEST(a_pool_reaches_those_who_allocate_or_free),
        TEST(limits_are_exact),
        TEST(a_chain_of_calls_keeps_to_the_budget),
        TEST(a_frame_that_may_recur_is_checked),
        CU_TEST_INFO_NULL,
    };
    return run_tests("plan", set_up, tests);
}
