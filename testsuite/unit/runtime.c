/* SPDX-License-Identifier: GPL-3.0-or-later */
/* libunheap, called as counted code calls it. unheap.dg/count tests what needs whole processes. */
#define _GNU_SOURCE 1
#include "events.h"
#include "../../plugin/core/facts/profile.h"
#include "runtime-suite.h"
#include "snapshot.h"
#include "unheap.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROFILE "unit.profile"

enum { THREADS = 6, EACH = 5000, MANY_SITES = 3000 };

static const size_t impossible = (size_t)1 << 62;

static struct unheap_site new_site(enum unheap_home home)
{
    static uint64_t last_id;
    return (struct unheap_site){++last_id, "struct vec", "area", "shape.c", 31, 14, home, 0};
}

static struct totals totals_of(const struct unheap_site *site)
{
    struct totals totals = {0};
    unheap_total(site->index, &totals);
    return totals;
}

static void counts_every_function(void)
{
    struct unheap_site site = new_site(UNHEAP_HOME_HEAP);
    void *aligned = NULL;
    CU_ASSERT(unheap_v1_posix_memalign(&aligned, 256, 7, &site) == 0 && (uintptr_t)aligned % 256 == 0);
    char *blocks[] = {unheap_v1_strdup("four", &site),        unheap_v1_strndup("four", 2, &site),
                      unheap_v1_calloc(3, 5, &site),          unheap_v1_malloc(10, &site),
                      unheap_v1_aligned_alloc(64, 64, &site), aligned};
    CU_ASSERT(strcmp(blocks[0], "four") == 0 && strcmp(blocks[1], "fo") == 0 && blocks[2][14] == 0);
    struct unheap_counters counters = unheap_read_counters();
    CU_ASSERT(counters.allocations == 6 && counters.live == 6 && counters.fallbacks == 0);
    CU_ASSERT(counters.bytes == 7 + 5 + 3 + 15 + 10 + 64);
    for (size_t i = 0; i < 6; i++)
        unheap_v1_free(blocks[i]);
    CU_ASSERT(totals_of(&site).live == 0 && totals_of(&site).peak_live == 6);
}

static void realloc_is_one_allocation_at_its_own_site(void)
{
    struct unheap_site first = new_site(UNHEAP_HOME_HEAP), second = new_site(UNHEAP_HOME_HEAP);
    void *block = unheap_v1_realloc(NULL, 8, &first);
    block = unheap_v1_realloc(block, 9, &second);
    block = unheap_v1_realloc(block, 100000, &second);
    CU_ASSERT(totals_of(&first).allocations == 1 && totals_of(&first).live == 0);
    struct totals totals = totals_of(&second);
    CU_ASSERT(totals.allocations == 2 && totals.bytes == 100009 && totals.live == 1 && totals.peak_live == 1);
    CU_ASSERT(unheap_v1_realloc(block, 0, &second) == NULL);
    CU_ASSERT(totals_of(&second).allocations == 2 && totals_of(&second).live == 0);
}

static void failures_count_nothing(void)
{
    struct unheap_site site = new_site(UNHEAP_HOME_HEAP);
    void *block = unheap_v1_malloc(1, &site);
    errno = 0;
    CU_ASSERT(!unheap_v1_malloc(impossible, &site) && errno == ENOMEM);
    CU_ASSERT(!unheap_v1_calloc(impossible, 16, &site) && !unheap_v1_realloc(block, impossible, &site));
    CU_ASSERT(unheap_v1_posix_memalign(&block, 16, impossible, &site) == ENOMEM);
    CU_ASSERT(totals_of(&site).allocations == 1 && totals_of(&site).live == 1);
    unheap_v1_free(block);
    CU_ASSERT(totals_of(&site).live == 0);
}

static void ignores_uncounted_blocks(void)
{
    struct unheap_site site = new_site(UNHEAP_HOME_HEAP);
    void *block = unheap_v1_malloc(1, &site);
    unheap_v1_free(malloc(1));
    unheap_v1_free(NULL);
    CU_ASSERT(unheap_read_counters().live == 1);
    unheap_v1_free(block);
}

static void a_reused_address_ends_its_last_block(void)
{
    struct unheap_site first = new_site(UNHEAP_HOME_HEAP), second = new_site(UNHEAP_HOME_HEAP);
    void *block = unheap_v1_malloc(1, &first);
    unheap_own((uintptr_t)block, unheap_enrol(&second));
    CU_ASSERT(totals_of(&first).live == 0 && disown(block) == second.index);
    free(block);
}

static void neighbours_of_any_alignment_stay_apart(void)
{
    static const char bytes[64];
    for (uint32_t i = 0; i < sizeof bytes; i++)
        unheap_own((uintptr_t)&bytes[i], i + 1);
    for (uint32_t i = 0; i < sizeof bytes; i++)
        CU_ASSERT(disown(&bytes[i]) == i + 1 && disown(&bytes[i]) == 0);
}

static void sorts_sizes_into_buckets(void)
{
    struct unheap_site site = new_site(UNHEAP_HOME_BUFFER);
    const size_t sizes[] = {0, 1, 16, 17, 32, 33, 16 << 14, (16 << 14) + 1, SIZE_MAX};
    const uint64_t expected[SIZE_BUCKETS] = {3, 2, 1, [14] = 1, [15] = 2};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        unheap_v1_served(sizes[i], &site);
    struct totals totals = totals_of(&site);
    CU_ASSERT(memcmp(totals.sizes, expected, sizeof expected) == 0);
}

static void a_move_takes_its_serving_back(void)
{
    struct unheap_site site = new_site(UNHEAP_HOME_PARTIAL);
    for (int i = 0; i < 3; i++)
        unheap_v1_served(24, &site);
    unheap_v1_free(unheap_v1_moved(24, &site));
    struct totals totals = totals_of(&site);
    CU_ASSERT(totals.served == 2 && totals.served_bytes == 48 && totals.sizes[1] == 3);
    CU_ASSERT(totals.allocations == 1 && totals.fallbacks == 1 && totals.live == 0);
}

static void a_block_may_move_to_another_site(void)
{
    struct unheap_site first = new_site(UNHEAP_HOME_PARTIAL), caller = new_site(UNHEAP_HOME_REGION);
    unheap_v1_served(24, &first);
    unheap_v1_served(24, &first);
    unheap_v1_served(24, &caller);
    unheap_v1_take_back(24, &first);
    CU_ASSERT(totals_of(&first).served_bytes == 24 && totals_of(&first).sizes[1] == 1);
    CU_ASSERT(unheap_read_totals().removed == 2);
    unheap_reset_counters();
    unheap_v1_take_back(24, &first);
    CU_ASSERT(unheap_read_totals().removed == 0);
}

static void copies_of_a_site_are_one(void)
{
    struct unheap_site plain = new_site(UNHEAP_HOME_HEAP), inlined = plain;
    inlined.home = UNHEAP_HOME_BUFFER;
    unheap_v1_free(unheap_v1_malloc(1, &plain));
    unheap_v1_free(unheap_v1_malloc(1, &inlined));
    struct totals totals = totals_of(&plain);
    CU_ASSERT(totals.allocations == 2 && totals.fallbacks == 1);
    CU_ASSERT(totals.site && totals.site->home == UNHEAP_HOME_BUFFER);
}

static void a_reset_forgets_live_blocks(void)
{
    struct unheap_site site = new_site(UNHEAP_HOME_HEAP);
    void *old = unheap_v1_malloc(1, &site);
    unheap_reset_counters();
    CU_ASSERT(unheap_read_counters().allocations == 0 && unheap_read_counters().live == 0);
    void *fresh = unheap_v1_malloc(5, &site);
    unheap_v1_free(old);
    struct totals totals = totals_of(&site);
    CU_ASSERT(totals.allocations == 1 && totals.bytes == 5 && totals.live == 1 && totals.peak_live == 1);
    unheap_v1_free(fresh);
}

static void in_threads(void *(*work)(void *))
{
    static int numbers[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        numbers[i] = i;
        CU_ASSERT_FATAL(pthread_create(&threads[i], NULL, work, &numbers[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static struct unheap_site shared_site;
static pthread_barrier_t all_allocated;

static void *free_a_neighbours_blocks(void *number)
{
    static void *blocks[THREADS][EACH];
    int self = *(int *)number;
    for (int i = 0; i < EACH; i++)
        blocks[self][i] = unheap_v1_malloc(40, &shared_site);
    pthread_barrier_wait(&all_allocated);
    for (int i = 0; i < EACH; i++)
        unheap_v1_free(blocks[(self + 1) % THREADS][i]);
    unheap_write_profile();
    return NULL;
}

static void threads_lose_no_count(void)
{
    const uint64_t all = (uint64_t)THREADS * EACH;
    shared_site = new_site(UNHEAP_HOME_HEAP);
    pthread_barrier_init(&all_allocated, NULL, THREADS);
    in_threads(free_a_neighbours_blocks);
    in_threads(free_a_neighbours_blocks);
    struct totals totals = totals_of(&shared_site);
    CU_ASSERT(totals.allocations == 2 * all && totals.bytes == 80 * all && totals.sizes[2] == 2 * all);
    CU_ASSERT(totals.live == 0 && totals.peak_live == all);
}

static void *meet_many_sites(void *unused)
{
    for (uint64_t i = 0; i < MANY_SITES; i++) {
        struct unheap_site site = {.id = (i + 1) << 32};
        unheap_v1_free(unheap_v1_malloc(i * 7 % MANY_SITES, &site));
    }
    return unused;
}

static void racing_threads_agree_on_sites(void)
{
    in_threads(meet_many_sites);
    struct snapshot *snapshot = unheap_take_snapshot();
    CU_ASSERT_FATAL(snapshot && snapshot->count == MANY_SITES);
    for (size_t i = 0; i < MANY_SITES; i++)
        CU_ASSERT(snapshot->sites[i].allocations == THREADS &&
                  snapshot->sites[i].bytes == THREADS * (MANY_SITES - 1 - i));
    unheap_drop_snapshot(snapshot);
}

static atomic_int names_taken;

static void *take_caller(void *unused)
{
    names_taken += unheap_v1_take_caller() != NULL;
    return unused;
}

static void a_callers_name_is_taken_once_by_its_thread(void)
{
    unheap_v1_name_caller(&shared_site);
    in_threads(take_caller);
    CU_ASSERT(names_taken == 0 && unheap_v1_take_caller() == &shared_site);
    CU_ASSERT(unheap_v1_take_caller() == NULL);
}

static void the_compiler_reads_what_the_runtime_writes(void)
{
    char file[] = "odd\t%41\r\nna\xC3\xAFve.c ", error[200];
    struct unheap_site site = new_site(UNHEAP_HOME_PARTIAL);
    site.file = file;
    errno = EDOM;
    unheap_v1_served(20, &site);
    unheap_v1_free(unheap_v1_malloc(5000, &site));
    file[0] = '\0'; /* As if unloaded. */
    CU_ASSERT(unheap_write_profile() == 0 && errno == EDOM);
    struct profile *profile = profile_read(PROFILE, error, sizeof error);
    CU_ASSERT_FATAL(profile && profile_site_count(profile) == 1);
    const struct profile_site *read = profile_at(profile, 0);
    CU_ASSERT(read->id == site.id && read->allocations == 1 && read->served == 1 && read->peak_live == 1);
    CU_ASSERT(read->sizes[1] == 1 && read->sizes[9] == 1 && read->split);
    CU_ASSERT_STRING_EQUAL(read->file, "odd\t%41\r\nna\xC3\xAFve.c ");
    profile_free(profile);
}

static void a_child_counts_only_its_own(void)
{
    struct unheap_site site = new_site(UNHEAP_HOME_HEAP);
    void *inherited = unheap_v1_malloc(1, &site);
    pid_t child = fork();
    if (child == 0) {
        unheap_v1_malloc(2, &site);
        unheap_v1_free(inherited);
        struct unheap_counters counters = unheap_read_counters();
        _exit(counters.allocations != 1 || counters.bytes != 2 || counters.live != 1);
    }
    int status = -1;
    CU_ASSERT(waitpid(child, &status, 0) == child && status == 0);
    CU_ASSERT(totals_of(&site).bytes == 1 && totals_of(&site).live == 1);
    unheap_v1_free(inherited);
}

int main(void)
{
    setenv("UNHEAP_PROFILE", PROFILE, 1);
    unheap_v1_start();
    CU_TestInfo tests[] = {
        TEST(counts_every_function),
        TEST(realloc_is_one_allocation_at_its_own_site),
        TEST(failures_count_nothing),
        TEST(ignores_uncounted_blocks),
        TEST(a_reused_address_ends_its_last_block),
        TEST(neighbours_of_any_alignment_stay_apart),
        TEST(sorts_sizes_into_buckets),
        TEST(a_move_takes_its_serving_back),
        TEST(a_block_may_move_to_another_site),
        TEST(copies_of_a_site_are_one),
        TEST(a_reset_forgets_live_blocks),
        TEST(a_child_counts_only_its_own),
        TEST(the_compiler_reads_what_the_runtime_writes),
        TEST(threads_lose_no_count),
        TEST(racing_threads_agree_on_sites),
        TEST(a_callers_name_is_taken_once_by_its_thread),
        CU_TEST_INFO_NULL,
    };
    return run_tests("runtime", unheap_reset_counters, tests);
}
