/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Summaries as bytes. */
#define _GNU_SOURCE 1
#include "runtime-suite.h"
#include "sample-program.h"
#include "stages.h"

#include <stdlib.h>
#include <string.h>

static void set_up(void)
{
    stages_reset();
    stages_run(sample_program);
}

static void replace_by_copy(struct summary *summary)
{
    byte_list bytes = {0};
    summary_write(&bytes, summary);
    summary_clear(summary);
    CU_ASSERT_FATAL(summary_read(&bytes, summary));
    CLEAR(bytes);
}

/* Each summary, and a new plan that is made from them. The caller frees it. */
static char *describe(void)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    struct frames frames = frames_new(&stages.analysis, &stages.scalars);
    for (uint32_t group = 0; group < stages.calls.groups.count; group++)
        frames_place(&frames, group);
    struct plan plan = plan_make(&frames);
    EACH (function, stages.calls.order) {
        summary_print(out, &stages.facts, *function, &stages.analysis.summaries[*function]);
        plan_print(out, &plan, *function);
    }
    plan_clear(&plan);
    frames_clear(&frames);
    fclose(out);
    return text;
}

static void copies_print_and_plan_the_same(void)
{
    char *before = describe();
    EACH (function, stages.calls.order)
        replace_by_copy(&stages.analysis.summaries[*function]);
    char *after = describe();
    CU_ASSERT(strstr(before, "storage=callers-pool") && strstr(before, "GLOBAL 'global'"));
    CU_ASSERT_STRING_EQUAL(before, after);
    free(before);
    free(after);
}

static void what_no_dump_shows_survives(void)
{
    struct summary *summary = summary_of("maker");
    summary->traits.frame_room = (struct limit){INT64_MIN, CAUSE_FRAME_LIMIT};
    summary->effects.hash = UINT64_MAX;
    summary->steps.at->weight = 0.1F;
    summary->sites.at->name = (struct site_name){1, "", NULL, {UINT64_MAX - 1, "größe.c", 2, 3}, 4};
    const struct reason *why =
        reason_join(reason_at(5, CAUSE_CALLS, "callee"), reason_at(6, CAUSE_UNSEEN_POINTER, NULL));
    PUSH(summary->unseen_calls, (struct unseen_call){why, 9, true});
    PUSH(summary->calls, (struct call_edge){7, 8, true, true});
    summary->guesses = (struct guess_marks){1, 2, 4};
    replace_by_copy(summary);
    const struct site_name *name = &summary->sites.at->name;
    const struct reason *chain = summary->unseen_calls.at->why;
    CU_ASSERT(summary->traits.frame_room.bytes == INT64_MIN);
    CU_ASSERT(summary->traits.frame_room.cause == CAUSE_FRAME_LIMIT);
    CU_ASSERT(summary->effects.hash == UINT64_MAX && summary->steps.at->weight == 0.1F);
    CU_ASSERT(name->id == 1 && name->type && !*name->type && !name->function && name->scope == 4);
    CU_ASSERT(name->position.location == UINT64_MAX - 1 && strcmp(name->position.file, "größe.c") == 0);
    CU_ASSERT(name->position.line == 2 && name->position.column == 3);
    CU_ASSERT(chain->length == 2 && chain->statement == 5 && chain->next->cause == CAUSE_UNSEEN_POINTER);
    CU_ASSERT(summary->calls.count == 1 && summary->calls.at->callee == 7 &&
              summary->calls.at->statement == 8);
    CU_ASSERT(summary->calls.at->is_guessed && summary->calls.at->is_followed);
    CU_ASSERT(summary->unseen_calls.at->guess == 9 && summary->unseen_calls.at->is_tolerated);
    CU_ASSERT(summary->guesses.wrong == 1 && summary->guesses.pending == 2 && summary->guesses.hooked == 4);
}

/* Reads from a block of just COUNT bytes, so that ASan sees a read past them. */
static bool is_refused(const byte_list *bytes, uint32_t count)
{
    byte_list exact = {memcpy(zeroed(larger(count, 1), 1), bytes->at, count), count, count};
    struct summary summary;
    bool refused = !summary_read(&exact, &summary) && !summary.effects.known &&
                   !summary.effects.rules.count && !summary.sites.count && !summary.steps.count;
    summary_clear(&summary);
    CLEAR(exact);
    return refused;
}

static void truncated_bytes_are_refused(void)
{
    EACH (function, stages.calls.order) {
        byte_list bytes = {0};
        summary_write(&bytes, &stages.analysis.summaries[*function]);
        CU_ASSERT(!is_refused(&bytes, bytes.count));
        for (uint32_t count = 0; count < bytes.count; count++)
            CU_ASSERT(is_refused(&bytes, count));
        CLEAR(bytes);
    }
}

static void extra_bytes_and_other_versions_are_refused(void)
{
    byte_list bytes = {0};
    summary_write(&bytes, summary_of("loser"));
    PUSH(bytes, 0);
    CU_ASSERT(is_refused(&bytes, bytes.count));
    bytes.at[0]++;
    CU_ASSERT(is_refused(&bytes, bytes.count - 1));
    CLEAR(bytes);
}

static void an_unknown_cause_is_refused(void)
{
    byte_list bytes = {0};
    summary_of("maker")->unproven_requirement = reason_at(1, CAUSE_COUNT, NULL);
    summary_write(&bytes, summary_of("maker"));
    CU_ASSERT(is_refused(&bytes, bytes.count));
    CLEAR(bytes);
}

int main(void)
{
    CU_TestInfo tests[] = {
        TEST(copies_print_and_plan_the_same), TEST(what_no_dump_shows_survives),
        TEST(truncated_bytes_are_refused),    TEST(extra_bytes_and_other_versions_are_refused),
        TEST(an_unknown_cause_is_refused),    CU_TEST_INFO_NULL,
    };
    return run_tests("bytes", set_up, tests);
}
