/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The compiler's reader of profiles. Usage: profile [FUZZING_ROUNDS] */
#include "../../plugin/core/facts/profile.h"
#include "runtime-suite.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define HEAD "unheap-profile\t1\n"
#define SIZES "1,2,3,0,0,0,0,0,0,0,0,0,0,0,0,18446744073709551615"
#define SITE_WITH(id, allocations, sizes)                                                                    \
    "site\t" id "\tbuffer\t" allocations "\t80\t5\t7\t90\t3\t1\t12\t9\t" sizes                               \
    "\tchar[]\tscan\tcaf\xC3\xA9 %09%25.c"
#define SITE(id) SITE_WITH(id, "5", SIZES)
#define LOW "0000000000000001"
#define HIGH "ffffffffffffffff"

static const char valid[] = HEAD "process\t7\nobject\t/bin/x\n" SITE(HIGH) "\n" SITE(LOW) "\nend\t2\n";
static char error[200];
static long fuzzing_rounds = 5000;

static struct profile *parse(const char *bytes, size_t size)
{
    (void)remove("input.profile");
    FILE *file = fopen("input.profile", "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
    error[0] = '\0';
    return profile_read("input.profile", error, sizeof error);
}

static bool is_refused(const char *text, const char *cause)
{
    struct profile *profile = parse(text, strlen(text));
    bool refused = !profile && strstr(error, cause);
    profile_free(profile);
    return refused;
}

static void check_two_sites(const char *text)
{
    struct profile *profile = parse(text, strlen(text));
    CU_ASSERT_FATAL(profile && profile_site_count(profile) == 2);
    const struct profile_site *site = profile_find(profile, UINT64_MAX);
    CU_ASSERT_FATAL(site == profile_at(profile, 1));
    CU_ASSERT(site->allocations == 5 && site->served == 7 && site->peak_live == 3 && !site->split);
    CU_ASSERT(site->sizes[1] == 2 && site->sizes[PROFILE_BUCKETS - 1] == UINT64_MAX);
    CU_ASSERT_STRING_EQUAL(site->function, "scan");
    CU_ASSERT_STRING_EQUAL(site->file, "caf\xC3\xA9 \t%.c");
    CU_ASSERT(profile_find(profile, 1) && !profile_find(profile, 2));
    profile_free(profile);
}

static void reads_sites(void)
{
    check_two_sites(valid);
}

static void accepts_crlf_and_a_byte_order_mark(void)
{
    check_two_sites("\xEF\xBB\xBFunheap-profile\t1\r\n" SITE(HIGH) "\r\n" SITE(LOW) "\r\nend\t2\r\n\r\n");
}

static void accepts_the_blanks_that_editors_leave(void)
{
    check_two_sites("unheap-profile\t1 \n" SITE(HIGH) "  \r\n \n" SITE(LOW) " \t \nend\t2 \n \t\n ");
    check_two_sites(HEAD SITE(HIGH) " \t\n" SITE(LOW) "\nend\t2");
    check_two_sites(HEAD SITE(HIGH) "\n" SITE(LOW) "\nend\t2 \r");
    check_two_sites("unheap-profile\t1\r" SITE(HIGH) "\r" SITE(LOW) "\rend\t2\r");
}

static void skips_what_later_writers_add(void)
{
    check_two_sites(HEAD "novelty\t1\n" SITE(HIGH) "\tmore\n" SITE(LOW) "\nend\t2\n");
}

static void reads_a_run_without_sites(void)
{
    struct profile *profile = parse(HEAD "end\t0\n", strlen(HEAD "end\t0\n"));
    CU_ASSERT(profile && profile_site_count(profile) == 0 && !profile_find(profile, 1));
    profile_free(profile);
}

static void every_cut_is_called_truncated(void)
{
    for (size_t size = 0; size < strlen(valid) - strlen("\n"); size++)
        CU_ASSERT(!parse(valid, size) && strstr(error, "truncated"));
}

static void names_the_cause(void)
{
    CU_ASSERT(is_refused("\177ELF and so on", "not an unheap profile"));
    CU_ASSERT(is_refused("unheap-profile\t2\nanything", "newer profile: it has version 2"));
    CU_ASSERT(is_refused("unheap-profile\tone\n", "line 1 has a bad version"));
    CU_ASSERT(is_refused(HEAD "site\t" LOW "\nend\t1\n", "line 2 has too few fields"));
    CU_ASSERT(is_refused(HEAD SITE("1") "\nend\t1\n", "bad site id"));
    CU_ASSERT(is_refused(HEAD SITE_WITH(LOW, "-1", SIZES) "\nend\t1\n", "bad number"));
    CU_ASSERT(is_refused(HEAD SITE_WITH(LOW, "18446744073709551616", SIZES) "\nend\t1\n", "bad number"));
    CU_ASSERT(is_refused(HEAD SITE_WITH(LOW, "1", SIZES ",1") "\nend\t1\n", "bad histogram"));
    CU_ASSERT(is_refused(HEAD SITE(LOW) "\nend\t2\n", "another number of sites"));
    CU_ASSERT(is_refused(HEAD SITE(LOW) "\n" SITE(LOW) "\nend\t2\n", "appears twice"));
    CU_ASSERT(is_refused(HEAD "end\t0\n" HEAD "end\t0\n", "more follows"));
    CU_ASSERT(!profile_read("absent", error, sizeof error) && strstr(error, "No such file"));
    CU_ASSERT(!profile_read(".", error, sizeof error) && strstr(error, "directory"));
}

static size_t random_below(size_t limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % limit;
}

static size_t mutate(char *text, size_t size, size_t capacity)
{
    static const char telling[] = "\t\n\r,%09f-";
    size_t place = random_below(size);
    size_t span = 1 + random_below(random_below(size - place) + 1);
    switch (random_below(4)) {
    case 0:
        text[place] = (char)random_below(256);
        return size;
    case 1:
        text[place] = telling[random_below(sizeof telling)];
        return size;
    case 2:
        memmove(text + place, text + place + span, size - place - span);
        return size - span;
    default:
        if (size + span > capacity)
            return size;
        memmove(text + place + span, text + place, size - place);
        return size + span;
    }
}

static void survives_fuzzing(void)
{
    long accepted = 0;
    for (long round = 0; round < fuzzing_rounds; round++) {
        char text[4 * sizeof valid];
        size_t size = sizeof valid - 1;
        memcpy(text, valid, size);
        for (size_t left = 1 + random_below(3); left > 0 && size > 0; left--)
            size = mutate(text, size, sizeof text);
        struct profile *profile = parse(text, size);
        CU_ASSERT(!profile == (error[0] != '\0'));
        for (size_t i = 0; profile && i < profile_site_count(profile); i++) {
            const struct profile_site *site = profile_at(profile, i);
            CU_ASSERT(profile_find(profile, site->id) == site);
            CU_ASSERT(strlen(site->function) + strlen(site->file) < size);
        }
        accepted += profile != NULL;
        profile_free(profile);
    }
    CU_ASSERT(accepted > 0 && accepted < fuzzing_rounds);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        fuzzing_rounds = strtol(argv[1], NULL, 10);
    CU_TestInfo tests[] = {
        TEST(reads_sites),
        TEST(accepts_crlf_and_a_byte_order_mark),
        TEST(accepts_the_blanks_that_editors_leave),
        TEST(skips_what_later_writers_add),
        TEST(reads_a_run_without_sites),
        TEST(every_cut_is_called_truncated),
        TEST(names_the_cause),
        TEST(survives_fuzzing),
        CU_TEST_INFO_NULL,
    };
    return run_tests("profile", NULL, tests);
}
