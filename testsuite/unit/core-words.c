/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The options that users write, and the reasons that they read. */
#include "explain/explain.h"
#include "runtime-suite.h"

#include <string.h>

static struct unheap_options options;
static char error[512];

static void set_up(void)
{
    options = options_default();
}

static bool set(const char *name, const char *value)
{
    return options_set(&options, name, value, error, sizeof error);
}

static void each_option_sets_its_field(void)
{
    CU_ASSERT(!options.remarks && !options.count && options.partial == PARTIAL_SAFE);
    CU_ASSERT(set("remarks", "missed") && options.remarks == REMARKS_MISSED);
    CU_ASSERT(set("remarks", "optimized") && options.remarks == (REMARKS_MISSED | REMARKS_OPTIMIZED));
    CU_ASSERT(set("count", NULL) && options.count);
    CU_ASSERT(set("analyze-only", NULL) && options.analyze_only);
    CU_ASSERT(set("record", NULL) && options.record);
    CU_ASSERT(set("dump", "plan,ir") && options.dump == (DUMP_IR | DUMP_PLAN));
    CU_ASSERT(set("dump", NULL) && options.dump == (DUMP_IR | DUMP_PLAN | DUMP_STATES));
    CU_ASSERT(set("max-scalars", "0") && options.max_scalars == 0);
    CU_ASSERT(set("max-slot", "010") && options.max_slot == 10);
    CU_ASSERT(set("stack-budget", "1073741824") && options.stack_budget == 1 << 30);
    CU_ASSERT(set("bisect", "7") && options.bisect == 7);
    CU_ASSERT(set("partial", "never") && options.partial == PARTIAL_NEVER);
    CU_ASSERT(set("profile", "a b") && strcmp(options.profile, "a b") == 0);
}

static void bad_options_are_named(void)
{
    static const char *const bad[][2] = {
        {"max-slot", NULL},
        {"max-slot", ""},
        {"max-slot", "-1"},
        {"max-slot", "4k"},
        {"max-slot", "1073741825"},
        {"bisect", "18446744073709551617"},
        {"count", "1"},
        {"remarks", "all"},
        {"partial", NULL},
        {"profile", ""},
        {"profile", NULL},
        {"%s%n", NULL},
        {"dump", ""},
        {"dump", "ir,"},
        {"dump", "plans"},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        char quoted[32];
        snprintf(quoted, sizeof quoted, "option '%s'", bad[i][0]);
        CU_ASSERT(!set(bad[i][0], bad[i][1]));
        CU_ASSERT(strstr(error, quoted) && strstr(error, "the valid options are"));
        CU_ASSERT(!bad[i][1] || strstr(error, bad[i][1]));
    }
}

static bool says(const char *text, const char *part)
{
    return text && strstr(text, part);
}

static void every_reason_has_words_after_every_other(void)
{
    for (enum cause cause = CAUSE_NONE + 1; cause < CAUSE_COUNT; cause++)
        for (enum cause before = CAUSE_NONE; before < CAUSE_COUNT; before++) {
            struct reason link = {.cause = cause, .name = "name", .holder = "holder"};
            const char *text = reason_text(&link, &(struct reason){.cause = before});
            CU_ASSERT(*text && !strpbrk(text, "@#$"));
        }
}

static void a_chain_reads_as_a_sentence(void)
{
    const struct reason *call =
        reason_new((struct reason){.cause = CAUSE_PASSED, .name = "f$#%s", .number = 2});
    const struct reason *store = reason_new((struct reason){.cause = CAUSE_GLOBAL, .name = "cache"});
    const struct reason *chain = reason_join(call, store);
    CU_ASSERT(!call->next && reason_last(chain) == store && reason_join(NULL, store) == store);
    CU_ASSERT(says(reason_text(chain, NULL), "passed to 'f$#%s' as argument 2"));
    CU_ASSERT(says(reason_text(store, chain), "which stores it in the global 'cache'"));
    CU_ASSERT(says(reason_advice(chain), "not in 'cache'"));
    CU_ASSERT(!says(reason_advice(call), ""));
    arena_release();
}

int main(void)
{
    CU_TestInfo tests[] = {
        TEST(each_option_sets_its_field),
        TEST(bad_options_are_named),
        TEST(every_reason_has_words_after_every_other),
        TEST(a_chain_reads_as_a_sentence),
        CU_TEST_INFO_NULL,
    };
    return run_tests("options and reasons", set_up, tests);
}
