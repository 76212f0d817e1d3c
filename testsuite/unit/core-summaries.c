/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the analysis finds in small programs. A read at an offset that varies keeps a block from scalars. */
#include "runtime-suite.h"
#include "stages.h"

static bool escapes_by(const char *function, enum cause cause)
{
    const struct site *site = first_site(function);
    return site->state == STATE_GLOBAL_ESCAPE && reason_last(site->why)->cause == cause &&
           first_site_plan(function)->home == UNHEAP_HOME_HEAP;
}

static bool has_slot(const char *function, enum escape_state state)
{
    return first_site(function)->state == state && first_site_plan(function)->home == UNHEAP_HOME_SLOT;
}

static void a_block_that_stays_is_no_escape_or_arg_escape(void)
{
    stages_run("body reader %3\n"
               "  read %3 offset=8..24/8 size=8 splittable\n"
               "body local\n"
               "  %3 = call malloc (size is=32)\n"
               "  read %3 offset=8..24/8 size=8 splittable\n"
               "  call free (pointer %3)\n"
               "body lent\n"
               "  %3 = call malloc (size is=32)\n"
               "  call reader (pointer %3)\n"
               "  call free (pointer %3)\n");
    CU_ASSERT(has_slot("local", STATE_NO_ESCAPE) && plan_of("local")->bytes == 32);
    CU_ASSERT(has_slot("lent", STATE_ARG_ESCAPE));
}

static void a_block_escapes_through_a_callee(void)
{
    stages_run("body keeper %3\n"
               "  escape %3 cause=GLOBAL name=\"global\"\n"
               "body identity %3\n"
               "  return %3\n"
               "body kept\n"
               "  %3 = call malloc (size is=32)\n"
               "  call keeper (pointer %3)\n"
               "body aliased\n"
               "  %3 = call malloc (size is=32)\n"
               "  %4 = call identity (pointer %3)\n"
               "  escape %4 cause=GLOBAL name=\"global\"\n");
    CU_ASSERT_FATAL(escapes_by("kept", CAUSE_GLOBAL));
    CU_ASSERT(first_site("kept")->why->cause == CAUSE_PASSED);
    CU_ASSERT(escapes_by("aliased", CAUSE_GLOBAL));
}

#define HELD_BY_4                                                                                            \
    "  %3 = call malloc (size is=32)\n"                                                                      \
    "  %4 = call malloc (size is=32)\n"                                                                      \
    "  store %4 %3 size=8 splittable\n"

static void a_block_shares_its_holders_fate(void)
{
    stages_run("body safe\n" HELD_BY_4 "  read %4 offset=8..24/8 size=8 splittable\n"
               "body lost\n" HELD_BY_4 "  escape %4 cause=GLOBAL name=\"global\"\n"
               "body read\n" HELD_BY_4 "  read %4 offset=0..8 size=8 splittable\n");
    CU_ASSERT(has_slot("safe", STATE_NO_ESCAPE));
    CU_ASSERT(escapes_by("lost", CAUSE_GLOBAL));
    CU_ASSERT(escapes_by("read", CAUSE_BYTES));
}

static void an_effect_goes_round_a_recursion(void)
{
    stages_run("body even %3 %4\n"
               "  call odd (pointer %4, pointer %3)\n"
               "body odd %3 %4\n"
               "  escape %3 cause=GLOBAL name=\"global\"\n"
               "  call even (pointer %3, pointer %4)\n"
               "body walk %3\n"
               "  %4 = load %3 size=8\n"
               "  call walk (pointer %4)\n"
               "body lost\n"
               "  %3 = call malloc (size is=32)\n"
               "  call even (pointer %3, pointer null)\n"
               "body walked\n"
               "  %3 = call malloc (size is=32)\n"
               "  call walk (pointer %3)\n");
    CU_ASSERT(escapes_by("lost", CAUSE_GLOBAL));
    CU_ASSERT(first_site("walked")->state == STATE_ARG_ESCAPE);
}

int main(void)
{
    CU_TestInfo tests[] = {
        TEST(a_block_that_stays_is_no_escape_or_arg_escape),
        TEST(a_block_escapes_through_a_callee),
        TEST(a_block_shares_its_holders_fate),
        TEST(an_effect_goes_round_a_recursion),
        CU_TEST_INFO_NULL,
    };
    return run_tests("summaries", stages_reset, tests);
}
