/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where the planner puts the blocks of small programs. */
#include "runtime-suite.h"
#include "stages.h"

/* An offset that varies keeps the block from scalars. */
#define INDEXES_A_BLOCK(function, bytes)                                                                     \
    "body " function "\n"                                                                                    \
    "  %3 = call malloc (size is=" #bytes ")\n"                                                              \
    "  read %3 offset=8..24/8 size=8 splittable\n"

static bool is(const char *function, enum escape_state state, enum storage storage)
{
    const struct placement *place = &first_site_plan(function)->place;
    return first_site(function)->state == state && place->storage == storage && !place->tests_size;
}

static bool is_refused_for(const char *function, enum cause cause)
{
    const struct site_plan *site = first_site_plan(function);
    return site->home == UNHEAP_HOME_HEAP && reason_last(site->place.why)->cause == cause;
}

static void a_loop_reuses_a_slot_only_if_the_block_is_dead(void)
{
    stages_run("body dead\n"
               " bb 0 -> 2\n"
               " bb 2 -> 1 chance=0.5 -> 2 chance=0.5\n"
               "  %3 = call malloc (size is=32)\n"
               "  read %3 offset=8..24/8 size=8 splittable\n"
               "  call free (pointer %3)\n"
               "body live\n"
               " bb 0 -> 2\n"
               " bb 2 -> 1 chance=0.5 -> 2 chance=0.5\n"
               "  %4 = merge null bb=0\n"
               "  %4 = merge %3 bb=2\n"
               "  %3 = call malloc (size is=32)\n"
               "  read %4 offset=8..24/8 size=8 splittable\n"
               "  call free (pointer %4)\n");
    CU_ASSERT(is("dead", STATE_NO_ESCAPE, STORAGE_BYTES));
    CU_ASSERT(is("live", STATE_NO_ESCAPE, STORAGE_POOL));
}

static void a_pool_reaches_those_who_allocate_or_free(void)
{
    stages_run("body maker\n"
               "  %3 = call malloc (size is=32)\n"
               "  return %3\n"
               "body destroyer %3\n"
               "  call free (pointer %3)\n"
               "body user\n"
               "  %3 = call maker ()\n"
               "  call destroyer (pointer %3)\n"
               "body loser\n"
               "  %3 = call maker ()\n"
               "  escape %3 cause=GLOBAL name=\"global\"\n");
    CU_ASSERT(is("maker", STATE_GLOBAL_ESCAPE, STORAGE_CALLERS_POOL));
    CU_ASSERT(plan_of("maker")->receives_pool && plan_of("destroyer")->receives_pool);
    CU_ASSERT(is("user", STATE_ARG_ESCAPE, STORAGE_POOL) && is("loser", STATE_GLOBAL_ESCAPE, STORAGE_NONE));
    CU_ASSERT(plan_of("user")->steps.at->route.permits[0].granted);
    CU_ASSERT(!plan_of("loser")->steps.at->route.permits[0].granted);
}

static void limits_are_exact(void)
{
    stages.facts.options.max_slot = 64;
    stages.facts.options.bisect = 1;
    stages_run(INDEXES_A_BLOCK("over", 65) INDEXES_A_BLOCK("within", 64) INDEXES_A_BLOCK("second", 64));
    CU_ASSERT(is_refused_for("over", CAUSE_TOO_LARGE));
    CU_ASSERT(is("within", STATE_NO_ESCAPE, STORAGE_BYTES));
    CU_ASSERT(is_refused_for("second", CAUSE_BISECT));
}

static void a_chain_of_calls_keeps_to_the_budget(void)
{
    enum { DEPTH = 20, BYTES = 1024 };
    const char *text = "body f0 %3\n  read %3 offset=8..24/8 size=8\n";
    for (int i = 1; i <= DEPTH; i++)
        text = arena_format("%sbody f%d %%3\n"
                            "  %%4 = call malloc (size is=%d)\n"
                            "  call f%d (pointer %%4)\n",
                            text, i, BYTES, i - 1);
    stages.facts.options.stack_budget = 8 * BYTES;
    stages_run(text);
    int64_t unchecked = 0;
    EACH (function, stages.calls.order)
        unchecked += stages.plan.of[*function].checked ? 0 : stages.plan.of[*function].bytes;
    CU_ASSERT(unchecked == stages.facts.options.stack_budget / 2);
}

static void a_frame_that_may_recur_is_checked(void)
{
    stages_run("function large calls-pointer\n"
               "function tiny calls-pointer\n" INDEXES_A_BLOCK("large", 1024) INDEXES_A_BLOCK("tiny", 32));
    CU_ASSERT(is("large", STATE_NO_ESCAPE, STORAGE_BYTES) && is("tiny", STATE_NO_ESCAPE, STORAGE_BYTES));
    CU_ASSERT(plan_of("large")->checked && !first_site_plan("large")->certain);
    CU_ASSERT(!plan_of("tiny")->checked && first_site_plan("tiny")->certain);
}

/* Symbol 0 wraps malloc and 1 wraps free. Each later one calls both, and the one before it if CHAINED. */
static link_symbol_list bundled(uint32_t count, bool chained, int64_t max_bundle)
{
    link_symbol_list symbols = {0};
    PUSH(symbols, (struct link_symbol){.size = 10, .habits = HABIT_ALLOCATES, .may_be_lent = true});
    PUSH(symbols, (struct link_symbol){.size = 10, .habits = HABIT_FREES, .may_be_lent = true});
    for (uint32_t i = 2; i < count; i++) {
        PUSH(symbols, (struct link_symbol){.size = 100});
        for (uint32_t used = 0; used < i; used++)
            if (used < 2 || (chained && used == i - 1))
                PUSH(LAST(symbols).uses, used);
    }
    stages.facts.options.max_bundle = max_bundle;
    bundles_find(&symbols, &stages.facts.options);
    return symbols;
}

static void forget(link_symbol_list symbols)
{
    double shares = 0;
    EACH (symbol, symbols) {
        shares += symbol->share;
        CLEAR(symbol->uses);
    }
    CU_ASSERT_DOUBLE_EQUAL(shares, 1, 1e-9);
    CLEAR(symbols);
}

static void a_small_program_is_one_bundle(void)
{
    link_symbol_list symbols = bundled(6, true, 420);
    for (uint32_t i = 0; i < symbols.count; i++)
        CU_ASSERT(symbols.at[i].bundle == 0 && symbols.at[i].host == i);
    forget(symbols);
}

static void bundles_keep_to_their_limit_and_share_helpers(void)
{
    link_symbol_list symbols = bundled(6, true, 320);
    CU_ASSERT(symbols.at[3].bundle == 2 && symbols.at[4].bundle == 2 && symbols.at[5].bundle == 5);
    CU_ASSERT(symbols.at[0].host >= 2 && symbols.at[1].host >= 2);
    forget(symbols);
    symbols = bundled(6, false, 1000);
    for (uint32_t i = 0; i < symbols.count; i++)
        CU_ASSERT(symbols.at[i].bundle == i && (symbols.at[i].host == i) == (i >= 2));
    forget(symbols);
}

int main(void)
{
    CU_TestInfo tests[] = {
        TEST(a_loop_reuses_a_slot_only_if_the_block_is_dead),
        TEST(a_pool_reaches_those_who_allocate_or_free),
        TEST(limits_are_exact),
        TEST(a_chain_of_calls_keeps_to_the_budget),
        TEST(a_frame_that_may_recur_is_checked),
        TEST(a_small_program_is_one_bundle),
        TEST(bundles_keep_to_their_limit_and_share_helpers),
        CU_TEST_INFO_NULL,
    };
    return run_tests("plan", stages_reset, tests);
}
