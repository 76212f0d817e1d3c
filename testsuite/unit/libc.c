/* The table of the C library, and the reading of printf formats. */
#include "library/library.h"

#include <CUnit/Basic.h>
#include <stdio.h>
#include <string.h>

static const char *const names[] = {
#define ROW(name, ...) #name,
#include "library/libc-rows.def"
#undef ROW
};

enum { ROWS = sizeof names / sizeof *names, MOST_ARGUMENTS = 64 };

static int count_roles(const struct libc_row *row, const char *roles)
{
    int count = 0;
    for (const char *role = row->arguments; *role; role++)
        count += strchr(roles, *role) != NULL;
    return count;
}

static bool is_borrowed(const struct libc_row *row, size_t argument)
{
    return argument < strlen(row->arguments) && !strchr("-k", row->arguments[argument]);
}

static bool has_valid_length(const struct libc_row *row)
{
    if (row->length == LIBC_NO_LENGTH)
        return count_roles(row, "zds") == 0;
    return row->length >= 0 && (size_t)row->length < strlen(row->arguments) &&
           row->arguments[row->length] == LIBC_NUMBER && count_roles(row, "rwuzds") > 0;
}

static bool has_valid_format(const struct libc_row *row)
{
    const char *format = strpbrk(row->arguments, "pn");
    if (!format)
        return count_roles(row, "v") == 0;
    return strcmp(format + 1, "") == 0 || strcmp(format + 1, "v") == 0;
}

static bool has_valid_result(const struct libc_row *row)
{
    return row->result == LIBC_RETURNS_OTHER || is_borrowed(row, row->result == LIBC_RETURNS_INSIDE_SECOND);
}

static bool roles_match_type(const struct libc_row *row)
{
    const char *type = strchr(row->type, '(') + 1;
    for (const char *role = row->arguments; *role; role++, type++)
        if (!strchr(*role == LIBC_NUMBER || *role == LIBC_BYTE ? "iulzfde"
                    : *role == LIBC_COMPARISON                 ? "F"
                                                               : "pc",
                    *type) ||
            (*type == LIBC_CONST_POINTER && strchr("wuzdea", *role)))
            return false;
    return strcmp(type, ")") == 0 || strcmp(type, ".)") == 0;
}

static bool is_well_formed(const struct libc_row *row)
{
    return roles_match_type(row) && strspn(row->arguments, "-ytrwuzdseabxcpnvk") == strlen(row->arguments) &&
           count_roles(row, "d") == count_roles(row, "s") &&
           count_roles(row, "c") == (count_roles(row, "abx") > 0) &&
           (count_roles(row, "e") == 0 || row->arguments[0] == LIBC_TEXT) && has_valid_length(row) &&
           has_valid_format(row) && has_valid_result(row);
}

static void check_row(bool holds, const char *name)
{
    if (!holds)
        printf("bad row: %s\n", name);
    CU_ASSERT(holds);
}

static void rows_are_sorted(void)
{
    for (size_t i = 1; i < ROWS; i++)
        check_row(strcmp(names[i - 1], names[i]) < 0, names[i]);
}

static void rows_are_found_and_well_formed(void)
{
    for (size_t i = 0; i < ROWS; i++) {
        const struct libc_row *row = libc_find(names[i]);
        check_row(row && strcmp(row->name, names[i]) == 0 && is_well_formed(row), names[i]);
    }
}

/* The name that the program wrote, without what glibc's headers add to it. */
static void plain_name(const char *symbol, char *name, size_t size)
{
    static const char *const prefixes[] = {"__isoc99_", "__isoc23_", "__"};
    static const char *const suffixes[] = {"_chk", "_unlocked", "64"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(symbol, prefixes[i], strlen(prefixes[i])) == 0)
            symbol += strlen(prefixes[i]);
    snprintf(name, size, "%s", symbol);
    for (size_t i = 0; i < sizeof suffixes / sizeof *suffixes; i++) {
        char *suffix = strstr(name, suffixes[i]);
        if (suffix)
            *suffix = '\0';
    }
}

static bool have_same_pointer_roles(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "-");
        b += strspn(b, "-");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static void variants_agree_with_their_plain_forms(void)
{
    for (size_t i = 0; i < ROWS; i++) {
        char name[64];
        plain_name(names[i], name, sizeof name);
        const struct libc_row *variant = libc_find(names[i]);
        const struct libc_row *plain = libc_find(name);
        if (plain)
            check_row(have_same_pointer_roles(variant->arguments, plain->arguments) &&
                          variant->result == plain->result && variant->length == plain->length &&
                          variant->may_allocate == plain->may_allocate,
                      names[i]);
        else
            check_row(!strstr(names[i], "_chk") || count_roles(variant, "trwuzds") == 0, names[i]);
    }
}

static bool keeps(const char *symbol, size_t argument)
{
    const struct libc_row *row = libc_find(symbol);
    return !row || row->arguments[argument] == LIBC_KEEPS;
}

static void functions_that_keep_a_pointer_say_so(void)
{
    CU_ASSERT(keeps("strtok", 0));
    CU_ASSERT(keeps("strtok_r", 0));
    CU_ASSERT(keeps("strsep", 0));
    CU_ASSERT(keeps("setvbuf", 1));
    CU_ASSERT(keeps("setbuf", 1));
    CU_ASSERT(keeps("putenv", 0));
    CU_ASSERT(keeps("fmemopen", 0));
    CU_ASSERT(keeps("open_memstream", 0));
    CU_ASSERT(keeps("openlog", 0));
    CU_ASSERT(keeps("tsearch", 0));
    CU_ASSERT(keeps("pthread_setspecific", 1));
    CU_ASSERT_FALSE(keeps("strtok", 1));
    CU_ASSERT_FALSE(keeps("setenv", 1));
}

static void results_point_into_the_right_argument(void)
{
    CU_ASSERT_EQUAL(libc_find("strlen")->result, LIBC_RETURNS_OTHER);
    CU_ASSERT_EQUAL(libc_find("strcpy")->result, LIBC_RETURNS_FIRST);
    CU_ASSERT_EQUAL(libc_find("fgets")->result, LIBC_RETURNS_FIRST);
    CU_ASSERT_EQUAL(libc_find("stpcpy")->result, LIBC_RETURNS_INSIDE);
    CU_ASSERT_EQUAL(libc_find("strchr")->result, LIBC_RETURNS_INSIDE);
    CU_ASSERT_EQUAL(libc_find("bsearch")->result, LIBC_RETURNS_INSIDE_SECOND);
    CU_ASSERT_EQUAL(libc_find("localtime_r")->result, LIBC_RETURNS_INSIDE_SECOND);
}

static void allocators_and_callers_of_the_program_have_no_row(void)
{
    static const char *const absent[] = {"malloc",         "calloc", "realloc", "aligned_alloc",
                                         "posix_memalign", "strdup", "strndup", "free",
                                         "reallocarray",   "error",  "raise",   "longjmp",
                                         "pthread_once",   "",       "strle",   "strlen2"};
    for (size_t i = 0; i < sizeof absent / sizeof *absent; i++)
        check_row(!libc_find(absent[i]), absent[i]);
}

static void only_standard_headers_count(void)
{
    CU_ASSERT(libc_is_header("stdio.h") && libc_is_header("sys/socket.h") && libc_is_header("bits/stdio2.h"));
    CU_ASSERT_FALSE(libc_is_header("log/err.h") || libc_is_header("mystdio.h") ||
                    libc_is_header("bits/include/chan.h"));
    CU_ASSERT(libc_folder_length("/usr/include/stdc-predef.h") == strlen("/usr/include/"));
    CU_ASSERT(libc_folder_length("/arch/sys/cdefs.h") == strlen("/arch/"));
    CU_ASSERT_FALSE(libc_folder_length("/usr/include/log/features.h") || libc_folder_length("a.h"));
}

static bool has_text(const char *format, unsigned long long expected)
{
    unsigned long long text = ~expected;
    return libc_printf_is_plain(format, &text) && text == expected;
}

static void plain_formats_mark_their_text(void)
{
    CU_ASSERT(has_text("", 0));
    CU_ASSERT(has_text("%s", 1));
    CU_ASSERT(has_text("%d: %ls\n", 2));
    CU_ASSERT(has_text("100%%p %m %s", 1));
    CU_ASSERT(has_text("%-*.*s%s", 4 | 8));
    CU_ASSERT(has_text("%+08.3Lf %#hhx %'llu %zu %.s", 16));
}

static void other_formats_are_refused(void)
{
    static const char *const refused[] = {"%p", "%s %-20p", "%%%p", "%n", "%hhn", "%1$s", "%*1$s", "%.*2$s",
                                          "%",  "%5",       "%l",   "%.", "%y",   "%b",   "%llld"};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        unsigned long long text = 0;
        CU_ASSERT_FALSE(libc_printf_is_plain(refused[i], &text));
    }
}

static void formats_take_at_most_64_arguments(void)
{
    char format[2 * MOST_ARGUMENTS + 3] = "";
    size_t length = 0;
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        format[length++] = '%';
        format[length++] = 's';
    }
    CU_ASSERT(has_text(format, ~0ULL));
    format[length++] = '%';
    format[length] = 'd';
    unsigned long long text = 0;
    CU_ASSERT_FALSE(libc_printf_is_plain(format, &text));
}

int main(void)
{
    if (CU_initialize_registry() != CUE_SUCCESS)
        return 1;
    CU_pSuite suite = CU_add_suite("libc", NULL, NULL);
    CU_ADD_TEST(suite, rows_are_sorted);
    CU_ADD_TEST(suite, rows_are_found_and_well_formed);
    CU_ADD_TEST(suite, variants_agree_with_their_plain_forms);
    CU_ADD_TEST(suite, functions_that_keep_a_pointer_say_so);
    CU_ADD_TEST(suite, results_point_into_the_right_argument);
    CU_ADD_TEST(suite, allocators_and_callers_of_the_program_have_no_row);
    CU_ADD_TEST(suite, only_standard_headers_count);
    CU_ADD_TEST(suite, plain_formats_mark_their_text);
    CU_ADD_TEST(suite, other_formats_are_refused);
    CU_ADD_TEST(suite, formats_take_at_most_64_arguments);
    CU_basic_run_tests();
    unsigned failed = CU_get_number_of_tests_failed();
    printf("%u passed, %u failed\n", CU_get_number_of_tests_run() - failed, failed);
    CU_cleanup_registry();
    return failed != 0;
}
