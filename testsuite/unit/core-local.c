/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plans for scalars and for partial escape, in small bodies. */
#include "runtime-suite.h"
#include "stages.h"

static void plain_accesses_become_scalars(void)
{
    stages_run("body pair\n"
               "  %3 = call malloc (size is=32)\n"
               "  store %3 null size=8 splittable\n"
               "  read %3 offset=16 size=8 splittable\n"
               "  call free (pointer %3)\n");
    const scalar_plan_list *plans = &stages.scalar_plans[id_of("pair")];
    CU_ASSERT(stages.scalars.of[id_of("pair")].sites.count == 1);
    CU_ASSERT_FATAL(plans->count == 1 && plans->at->pieces.count == 2);
    const struct scalar_piece *pieces = plans->at->pieces.at;
    CU_ASSERT(pieces[0].offset == 0 && pieces[0].size == 8 && pieces[1].offset == 16 && pieces[1].size == 8);
}

static void other_accesses_keep_a_block_in_memory(void)
{
    stages_run("body overrun\n"
               "  %3 = call malloc (size is=16)\n"
               "  read %3 offset=12 size=8 splittable\n"
               "  call free (pointer %3)\n"
               "body unsplittable\n"
               "  %3 = call malloc (size is=16)\n"
               "  read %3 offset=8 size=8\n"
               "  call free (pointer %3)\n");
    CU_ASSERT(!stages.scalars.site_count);
    CU_ASSERT(summary_of("overrun")->sites.count == 1 && summary_of("unsplittable")->sites.count == 1);
}

enum { TEST_BB = 2, HANDLER_BB = 3, ESCAPE_BB = 5 };

/* TEST stands between malloc and its NULL branch. HANDLER ends the basic block that runs if malloc fails. */
static const struct partial_plans *split_after(const char *test, const char *handler, double chance_of_escape)
{
    stages_run(arena_format("body f\n"
                            " bb 0 -> 2\n"
                            " bb 2 -> 3 chance=0 -> 4\n"
                            "  %%3 = call malloc (size is=16)\n"
                            "  %s\n"
                            "  branch %%3 bb=3\n"
                            " bb 3 %s\n"
                            " bb 4 -> 5 chance=%g -> 6 chance=%g\n"
                            "  store %%3 null size=8 splittable\n"
                            " bb 5 -> 1\n"
                            "  escape %%3 cause=GLOBAL name=\"global\"\n"
                            " bb 6 -> 1\n"
                            "  call free (pointer %%3)\n",
                            test, handler, chance_of_escape, 1 - chance_of_escape));
    return &stages.partial_plans[id_of("f")];
}

static const struct partial_plans *split(const char *handler, double chance_of_escape)
{
    return split_after("compare %3 only-branches", handler, chance_of_escape);
}

static const char aborts[] = "\n  call abort () noreturn";
static const char returns[] = "-> 1";

static void a_block_moves_where_it_escapes(void)
{
    const struct partial_plans *plans = split(aborts, 0.1);
    CU_ASSERT_FATAL(plans->splits.count == 1 && plans->splits.at->points.count == 1);
    const struct partial_plan *plan = plans->splits.at;
    CU_ASSERT(plan->points.at->bb == ESCAPE_BB && plan->points.at->from == AT_START);
    CU_ASSERT(plan->points.at->follows_test && plan->test == TEST_BB && plan->handler == HANDLER_BB);
}

static void a_block_that_nearly_always_escapes_is_left_alone(void)
{
    CU_ASSERT(!split(aborts, 0.95)->splits.count);
}

static void a_failure_that_returns_waits_only_on_request(void)
{
    CU_ASSERT(!split(returns, 0.1)->splits.count);
    CU_ASSERT(stages.partials.handled_sites[id_of("f")].count == 1);
    stages_reset();
    stages.facts.options.partial = PARTIAL_ALWAYS;
    CU_ASSERT(split(returns, 0.1)->splits.count == 1);
}

/* After a late failure, the handler would find that the block is not NULL. */
static void a_null_test_whose_result_is_kept_prevents_waiting(void)
{
    CU_ASSERT(!split_after("compare %3", aborts, 0.1)->splits.count);
    stages_reset();
    CU_ASSERT(
        !split_after("compare %3 only-branches\n  compare %3 only-branches", aborts, 0.1)->splits.count);
}

static void a_handler_must_not_use_an_earlier_inner_pointer(void)
{
    const char *test = "%4 = copy %3 offset=8 splittable\n  compare %3 only-branches";
    CU_ASSERT(split_after(test, aborts, 0.1)->splits.count == 1);
    stages_reset();
    CU_ASSERT(!split_after(test, "\n  compare %4\n  call abort () noreturn", 0.1)->splits.count);
}

static void partial_escape_can_be_turned_off(void)
{
    stages.facts.options.partial = PARTIAL_NEVER;
    CU_ASSERT(!split(aborts, 0.1)->splits.count);
}

int main(void)
{
    CU_TestInfo tests[] = {
        TEST(plain_accesses_become_scalars),
        TEST(other_accesses_keep_a_block_in_memory),
        TEST(a_block_moves_where_it_escapes),
        TEST(a_block_that_nearly_always_escapes_is_left_alone),
        TEST(a_failure_that_returns_waits_only_on_request),
        TEST(a_null_test_whose_result_is_kept_prevents_waiting),
        TEST(a_handler_must_not_use_an_earlier_inner_pointer),
        TEST(partial_escape_can_be_turned_off),
        CU_TEST_INFO_NULL,
    };
    return run_tests("scalars and partial escape", stages_reset, tests);
}
