/* Descriptions of libraries, and the reading of printf formats. */
#include "library/library.h"

#include <CUnit/Basic.h>
#include <stdio.h>
#include <string.h>

enum { MOST_ARGUMENTS = 64 };

static struct library parsed;
static uint32_t line;

static const char *parse(const char *text)
{
    library_clear(&parsed);
    return library_parse(text, strlen(text), &parsed, &line);
}

static const struct library_row *parse_row(const char *row)
{
    CHECK(!parse(arena_format("unheap-library 1\n%s", row)));
    return parsed.rows.at;
}

static void check_row(bool holds, const char *name)
{
    if (!holds)
        printf("bad row: %s\n", name);
    CU_ASSERT(holds);
}

static void a_row_has_roles_a_result_and_effects(void)
{
    const struct library_row *row = parse_row(
        "f(text, reads writes 16, cursor end, text ...) -> 1 or in 3 or other; allocates calls-back");
    CU_ASSERT_STRING_EQUAL(row->symbol, "f");
    CU_ASSERT_EQUAL_FATAL(row->parameters.count, 3);
    CU_ASSERT(row->parameters.at[1].roles == (ROLE_READS | ROLE_WRITES) && row->parameters.at[1].bound == 16);
    CU_ASSERT(row->parameters.at[2].roles == (ROLE_CURSOR | ROLE_END));
    CU_ASSERT(row->returned == 1 && row->returned_inside == 4);
    CU_ASSERT(row->flags ==
              (ROW_VARIADIC | ROW_UNNAMED_TEXT | ROW_RETURNS_OTHER | ROW_ALLOCATES | ROW_CALLS_BACK));
    CU_ASSERT(parse_row("headers()")->flags == ROW_RETURNS_OTHER);
}

static void allocators_are_known_by_their_words(void)
{
    CU_ASSERT(parse_row("f(kept, size) -> new")->allocator == ALLOCATOR_MALLOC);
    CU_ASSERT(parse_row("f(size, size) -> new zeroed never-fails")->allocator == ALLOCATOR_CALLOC);
    CU_ASSERT(parse_row("f(size, freed) -> new")->allocator == ALLOCATOR_REALLOC);
    CU_ASSERT(parse_row("f(copied) -> new")->allocator == ALLOCATOR_STRDUP);
    CU_ASSERT(parse_row("f(copied, length) -> new padded")->allocator == ALLOCATOR_STRNDUP);
    CU_ASSERT(parse_row("f(source, size) -> new")->allocator == ALLOCATOR_COPY);
    CU_ASSERT(parse_row("f(printf, list) -> new")->allocator == ALLOCATOR_FORMAT);
    CU_ASSERT(parse_row("f(new, flag, printf, ...)")->allocator == ALLOCATOR_FORMAT);
    CU_ASSERT(parse_row("f(number, freed)")->allocator == ALLOCATOR_FREE);
    CU_ASSERT(parse_row("f(text, printf, ...)")->allocator == ALLOCATOR_NONE);
}

static void spacing_and_line_ends_do_not_matter(void)
{
    CU_ASSERT_FALSE(
        parse("\xEF\xBB\xBF# caf\xC3\xA9\r\n\r\n unheap-library\t1 \r\nheaders a.h\tb/*.h # two\r\n"
              "\tg ( text,number )->in 1;allocates  # why\r\nf()"));
    CU_ASSERT(parsed.headers.count == 2 && strcmp(parsed.headers.at[1], "b/*.h") == 0);
    CU_ASSERT(parsed.rows.count == 2 && parsed.rows.at[1].line == 5 &&
              parsed.rows.at[1].returned_inside == 1);
}

static void check_error(const char *text, uint32_t expected_line, const char *words)
{
    const char *error = parse(text);
    check_row(error && strstr(error, words) && line == expected_line && !parsed.rows.count,
              arena_format("%s: %u: %s", text, line, error ? error : "no error"));
}

static void an_error_names_its_line_and_cause(void)
{
    static const char *const rows[][2] = {
        {"f(txet)", "or new, not 'txet'"},
        {"f(text txet)", "not 'txet'"},
        {"f(text", "',' or ')' before the end of the line"},
        {"f(text,)", "not ')'"},
        {"f text", "expected '('"},
        {"1f()", "the name of a function"},
        {"f(..., text)", "expected ')'"},
        {"f(reads 0)", "not '0'"},
        {"f(text) -> 2", "the position of a parameter, not '2'"},
        {"f(text) -> in", "the position of a parameter before"},
        {"f(number) -> 1", "is a number"},
        {"f(text) allocates", "'->', ';' or the end"},
        {"f(text); fast", "or yields, not 'fast'"},
        {"f(kept text)", "do not go together"},
        {"f(freed, freed)", "only one parameter"},
        {"f(printf)", "either '...' or a 'list'"},
        {"f(list)", "need a format"},
        {"f(destination, length)", "need each other"},
        {"f(number, end)", "need a pointer"},
        {"f(sorted, comparison)", "the size of an element"},
        {"f(size)", "no allocator"},
        {"f() -> new", "no allocator"},
        {"f(size) -> new quick", "never-fails, not 'quick'"},
        {"f(freed, size) -> new zeroed", "no allocator"},
        {"f(freed, reads)", "no allocator"},
        {"f(freed, number, size) -> new", "the old size"},
        {"f(freed); calls-back", "no effects"},
        {"f(text); allocates-by-format", "needs a 'printf' format"},
        {"malloc(size) -> new", "the C library's allocator"},
        {"g(text)", "'g' is described on line 2 already"},
        {"headers", "the name of a header"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        check_error(arena_format("unheap-library 1\ng()\n%s\nh()\n", rows[i][0]), 3, rows[i][1]);
    check_error("", 1, "starts with the line");
    check_error("# nothing\n", 2, "starts with the line");
    check_error("f()\n", 1, "starts with the line");
    check_error("\nunheap-library 2\n", 2, "has version 2");
    CU_ASSERT(library_parse("unheap-library 1\n\0f()", 21, &parsed, &line) && line == 2);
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

static uint64_t pointer_roles(const struct library_row *row)
{
    uint64_t hash = 0;
    EACH (parameter, row->parameters)
        hash = parameter->roles & (ROLE_NUMBER | ROLE_FLAG) ? hash : hash_mix(hash, parameter->roles);
    return hash;
}

static void variants_agree_with_their_plain_forms(void)
{
    CU_ASSERT_FALSE(parse(libc_description));
    EACH (variant, parsed.rows) {
        char name[64];
        plain_name(variant->symbol, name, sizeof name);
        const struct library_row *plain = libraries_find(name);
        if (plain)
            check_row(pointer_roles(variant) == pointer_roles(plain) &&
                          !((variant->flags ^ plain->flags) & ~(uint32_t)ROW_VARIADIC) &&
                          variant->returned == plain->returned &&
                          variant->returned_inside == plain->returned_inside,
                      variant->symbol);
    }
}

static bool keeps(const char *symbol, size_t argument)
{
    const struct library_row *row = libraries_find(symbol);
    return !row || row->parameters.at[argument].roles == ROLE_KEPT;
}

static void functions_that_keep_a_pointer_say_so(void)
{
    CU_ASSERT(keeps("strtok", 0));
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

static void callers_of_the_program_say_so(void)
{
    static const char *const callers[] = {"error",  "raise", "longjmp", "pthread_once",
                                          "dlopen", "fork",  "g_log"};
    for (size_t i = 0; i < sizeof callers / sizeof *callers; i++)
        check_row(!library_cannot_call_program(
                      &(struct ir_function){.symbol = callers[i], .flags = FUNCTION_LIBRARY}),
                  callers[i]);
    CU_ASSERT(
        library_cannot_call_program(&(struct ir_function){.symbol = "strlen", .flags = FUNCTION_LIBRARY}));
    CU_ASSERT_FALSE(libraries_find("") || libraries_find("strle") || libraries_find("strlen2"));
}

static void only_a_librarys_own_headers_count(void)
{
    CU_ASSERT(libraries_accept_header("puts", "stdio.h") && libraries_accept_header("send", "sys/socket.h") &&
              libraries_accept_header("malloc", "bits/stdio2.h"));
    CU_ASSERT_FALSE(libraries_accept_header("err", "log/err.h") ||
                    libraries_accept_header("puts", "mystdio.h") ||
                    libraries_accept_header("send", "bits/include/chan.h"));
    CU_ASSERT(libraries_accept_header("g_free", "/opt/glib-2.0/glib/gmem.h"));
    CU_ASSERT_FALSE(libraries_accept_header("g_free", "/src/myglib/gmem.h"));
    CU_ASSERT(libc_has("malloc") && libc_has("puts") && !libc_has("g_free") && !libc_has("unheard_of"));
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
    CU_pSuite suite = CU_add_suite("library", NULL, NULL);
    CU_ADD_TEST(suite, a_row_has_roles_a_result_and_effects);
    CU_ADD_TEST(suite, allocators_are_known_by_their_words);
    CU_ADD_TEST(suite, spacing_and_line_ends_do_not_matter);
    CU_ADD_TEST(suite, an_error_names_its_line_and_cause);
    CU_ADD_TEST(suite, variants_agree_with_their_plain_forms);
    CU_ADD_TEST(suite, functions_that_keep_a_pointer_say_so);
    CU_ADD_TEST(suite, callers_of_the_program_say_so);
    CU_ADD_TEST(suite, only_a_librarys_own_headers_count);
    CU_ADD_TEST(suite, plain_formats_mark_their_text);
    CU_ADD_TEST(suite, other_formats_are_refused);
    CU_ADD_TEST(suite, formats_take_at_most_64_arguments);
    CU_basic_run_tests();
    unsigned failed = CU_get_number_of_tests_failed();
    printf("%u passed, %u failed\n", CU_get_number_of_tests_run() - failed, failed);
    CU_cleanup_registry();
    return failed != 0;
}
