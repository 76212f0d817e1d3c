#include "options.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_LIMIT = 1 << 30 };

static const char valid_options[] =
    "remarks[=optimized|missed], count, analyze-only, max-scalars=N, max-slot=BYTES, stack-budget=BYTES, "
    "max-growth=BYTES|N%, thread-cache=BYTES, max-bundle=N, "
    "bisect=N, partial=safe|always|never, record, profile=FILE, library=FILE, no-library=glib, "
    "symbolic-functions, "
    "dump[=ir,graph,summary,plan]";

/* Guesses. The most scalars are enough for a small matrix, a slot holds most paths and lines of text, and the
   budget is a quarter of the smallest stacks that threads commonly get. The cache's bound is measured: a
   quarter of it slowed a program with a collector, and sixteen times as much gained nothing. A bundle may be
   two of the smallest partitions that GCC makes: a program below that gets only one anyway. */
struct unheap_options options_default(void)
{
    return (struct unheap_options){.max_scalars = 512,
                                   .max_slot = 2048,
                                   .stack_budget = 32768,
                                   .thread_cache = 4 << 20,
                                   .max_bundle = 20000,
                                   .bisect = INT64_MAX,
                                   .growth_bytes = -1,
                                   .growth_percent = -1};
}

static bool is(const char *text, const char *word)
{
    return text && strcmp(text, word) == 0;
}

/* Each setter returns what it expected, or NULL if VALUE is good. */
static const char *set_flag(bool *flag, const char *value)
{
    *flag = true;
    return value ? "no value" : NULL;
}

static const char *set_number(int64_t *number, const char *value)
{
    const char *expected = "a whole number from 0 to 1073741824";
    if (!value || !isdigit((unsigned char)*value))
        return expected;
    char *end = NULL;
    *number = strtoll(value, &end, 10);
    return *end || *number > LARGEST_LIMIT ? expected : NULL;
}

static const char *set_remarks(unsigned *remarks, const char *value)
{
    if (value && !is(value, "optimized") && !is(value, "missed"))
        return "'optimized', 'missed' or no value";
    *remarks |= (is(value, "missed") ? 0 : REMARKS_OPTIMIZED) | (is(value, "optimized") ? 0 : REMARKS_MISSED);
    return NULL;
}

static const char *set_dump(unsigned *dump, const char *value)
{
    static const char *const stages[] = {"ir", "graph", "summary", "plan"};
    enum { STAGES = sizeof stages / sizeof *stages };
    *dump |= value ? 0 : DUMP_STATES;
    while (value) {
        size_t length = strcspn(value, ",");
        unsigned stage = 0;
        while (stage < STAGES &&
               (strlen(stages[stage]) != length || strncmp(value, stages[stage], length) != 0))
            stage++;
        if (stage == STAGES)
            return "no value, or some of 'ir', 'graph', 'summary' and 'plan' with commas between";
        *dump |= DUMP_IR << stage;
        value = value[length] ? value + length + 1 : NULL;
    }
    return NULL;
}

static const char *set_partial(enum partial_mode *partial, const char *value)
{
    static const char *const modes[] = {
        [PARTIAL_SAFE] = "safe", [PARTIAL_ALWAYS] = "always", [PARTIAL_NEVER] = "never"};
    for (*partial = PARTIAL_SAFE; *partial <= PARTIAL_NEVER; ++*partial)
        if (is(value, modes[*partial]))
            return NULL;
    return "'safe', 'always' or 'never'";
}

static const char *set_growth(struct unheap_options *options, const char *value)
{
    bool is_share = value && *value && value[strlen(value) - 1] == '%';
    char digits[sizeof "1073741824" + 1] = "";
    if (is_share)
        (void)snprintf(digits, sizeof digits, "%.*s", (int)strlen(value) - 1, value);
    options->growth_bytes = options->growth_percent = 0;
    return set_number(is_share ? &options->growth_percent : &options->growth_bytes, is_share ? digits : value)
               ? "a number of bytes, or a percentage such as 5%"
               : NULL;
}

bool options_set(struct unheap_options *options, const char *name, const char *value, char *error,
                 size_t error_size)
{
    const char *expected = NULL;
    if (is(name, "remarks"))
        expected = set_remarks(&options->remarks, value);
    else if (is(name, "count"))
        expected = set_flag(&options->count, value);
    else if (is(name, "analyze-only"))
        expected = set_flag(&options->analyze_only, value);
    else if (is(name, "record"))
        expected = set_flag(&options->record, value);
    else if (is(name, "dump"))
        expected = set_dump(&options->dump, value);
    else if (is(name, "max-scalars"))
        expected = set_number(&options->max_scalars, value);
    else if (is(name, "max-slot"))
        expected = set_number(&options->max_slot, value);
    else if (is(name, "stack-budget"))
        expected = set_number(&options->stack_budget, value);
    else if (is(name, "max-growth"))
        expected = set_growth(options, value);
    else if (is(name, "thread-cache"))
        expected = set_number(&options->thread_cache, value);
    else if (is(name, "max-bundle"))
        expected = set_number(&options->max_bundle, value);
    else if (is(name, "bisect"))
        expected = set_number(&options->bisect, value);
    else if (is(name, "partial"))
        expected = set_partial(&options->partial, value);
    else if (is(name, "profile"))
        expected = (options->profile = value) && *value ? NULL : "the name of a file";
    else if (is(name, "library"))
        expected = value && *value ? NULL : "the name of a file";
    else if (is(name, "no-library"))
        expected = (options->omits_glib = is(value, "glib")) ? NULL : "'glib'";
    else if (is(name, "symbolic-functions"))
        expected = set_flag(&options->symbolic_functions, value);
    else {
        snprintf(error, error_size, "unknown option '%s'; the valid options are %s", name, valid_options);
        return false;
    }
    if (expected)
        snprintf(error, error_size,
                 "bad value '%s' for option '%s', which takes %s; the valid options are %s",
                 value ? value : "", name, expected, valid_options);
    return !expected;
}
