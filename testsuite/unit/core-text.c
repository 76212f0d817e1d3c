/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The IR's text: what is printed is parsed, and the other way round. */
#define _GNU_SOURCE 1
#include "runtime-suite.h"
#include "stages.h"

#include <stdlib.h>
#include <string.h>

/* Every kind of line, op and attribute, in the printer's own form. */
static const char everything[] =
    "function f#1 defined takes-pointers calls-pointer no-heap name=\"f\" obstacle=SIMD "
    "unseen-callers=CALLED_ELSEWHERE call-count=3 calls=f#2,malloc#3 call-rates=64,128 pointer-calls=1 "
    "signature=0x5\n"
    "function f#2 noreturn must-remove name=\"f\"\n"
    "function malloc#3 library builtin leaf pure floating name=\"malloc\" allocator=malloc\n"
    "table 1 name=\"hooks\" writable exposed\n"
    "  entry function=malloc#3 offset=8 table=2 table-offset=16\n"
    "  entry function=f#1\n"
    "table 2 name=\"\"\n"
    "holder 1 functions=f#1 sources=1 signature=0x5\n"
    "body f#1 %3 null clonable inlinable only-frees obstacle=JUMPS signature=0xc170ac34b2340a8b size=10 "
    "frame-room=-16 frame-limit=FRAME_LIMIT largest-alloca=64 alloca-limit=VLA_LIMIT values=12 "
    "first-statement=7 first-scope=4\n"
    " bb 2 -> 4 chance=0.25 -> 3 chance=0.75\n"
    "  @7 %4 = address f#2\n"
    "  @7 %5 = address table=1\n"
    "  @7 %6 = copy %3 offset=-8 splittable required same-address\n"
    "  @7 %7 = load %6 offset=4../8+4 size=8 shape=pointer\n"
    "  @7 store unknown %7 offset=..16 size=8 name=\"global\" may-set-hook untyped\n"
    "  @7 read %3 offset=.. size=4 shape=float\n"
    "  @7 copy-bytes %3 %7 length=0..64/16+0 by-call\n"
    "  @7 compare null %7 only-branches\n"
    "  @7 branch %7 bb=4\n"
    " bb 4 -> 1\n"
    "  @8 %8 = merge piece bb=2\n"
    "  @8 %9 = call f#2 (pointer %8 nonnull, number unknown is=-5..5, size is=8, aggregate %3 is=24, "
    "unnamed %7, nothing) named=2 returns=aggregate borrowed=0x8000000000000001 format=\"%s\\012\" "
    "weight=0.0005 pure noreturn may-throw returns-twice ends-bb irregular variadic last-act must-tail "
    "same-type inlinable\n"
    "  @8 call %7 holder=1 signature=0x1 narrow number-value harmless may-allocate "
    "may-loop\n"
    "  @8 use (pointer %9) writes-first formats\n"
    "  @8 %10 = allocate %9 length=32 allocator=realloc number=16 guessed\n"
    "  @8 free %10 allocator=free\n"
    "  @8 escape %9 cause=ASM\n"
    "  @0 effect may-jump\n"
    "  @8 return %8\n"
    " bb 0 -> 2\n"
    " bb 3 -> 1\n"
    " scope 4 function=\"outer\" file=\"a \\042b\\042\\134.c\" line=1 column=2\n"
    " scope 5 parent=4 function=\"größe\"\n"
    " statement 7\n"
    " statement 8 located scope=5 pointee=\"struct s\" pointee-size=24 aggregate file=\"a.c\" line=3 "
    "column=4\n";

static const char *parse(const char *text)
{
    stages_reset();
    return facts_parse(text, &stages.facts, &stages.bodies);
}

/* TEXT as the printer writes it, or else what is wrong with it. */
static const char *reprint(const char *text)
{
    const char *problem = parse(text);
    if (problem)
        return problem;
    char *printed = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&printed, &length);
    facts_print(out, &stages.facts);
    EACH (body, stages.bodies)
        ir_body_print(out, &stages.facts, body);
    fclose(out);
    const char *kept = arena_copy(printed, length + 1);
    free(printed);
    return kept;
}

static bool same(const char *actual, const char *expected)
{
    bool equal = actual && strcmp(actual, expected) == 0;
    if (!equal)
        printf("\nexpected:\n%s\nbut got:\n%s\n", expected, actual ? actual : "nothing");
    return equal;
}

static void printed_text_prints_the_same(void)
{
    CU_ASSERT(same(reprint(everything), everything));
}

/* A round trip alone would pass if both sides mistook one member for another. */
static void words_reach_their_members(void)
{
    CU_ASSERT_FATAL(!parse(everything) && stages.bodies.count == 1);
    const struct ir_body *body = stages.bodies.at;
    const struct ir_op *load = &body->ops.at[3];
    const struct ir_op *call = &body->ops.at[body->bbs.at[4].first_op + 1];
    CU_ASSERT(facts_function(&stages.facts, 2)->flags == (FUNCTION_NORETURN | FUNCTION_MUST_REMOVE));
    CU_ASSERT(stages.facts.tables.at[1].entries.at->function == 3 && stages.facts.tables.at[1].is_writable);
    CU_ASSERT(load->code == IR_LOAD && load->result == 7 && load->a == 6 && load->shape == SHAPE_POINTER);
    CU_ASSERT(extent_equal(load->offset, extent_between(4, EXTENT_FAR, 8)));
    CU_ASSERT(call->callee == 2 && call->argument_count == 6 && strcmp(call->format, "%s\n") == 0);
    CU_ASSERT(ir_arguments(body, call)[1].value == IR_UNKNOWN && ir_arguments(body, call)->is_nonnull);
    CU_ASSERT(body->bbs.at[2].chances.at[1] == 0.75F && body->bbs.at[IR_EXIT_BB].predecessors.count == 2);
    CU_ASSERT(same(body->scopes.at->position.file, "a \"b\"\\.c"));
}

static void a_short_text_is_filled_in(void)
{
    static const char full[] = "function f#1 name=\"f\"\n"
                               "function g#2 name=\"g\"\n"
                               "body f#1 %3 values=6\n"
                               " bb 2 -> 1\n"
                               "  @4 %5 = call g#2 (pointer %3)\n"
                               "  @5 call f#1\n"
                               " bb 0 -> 2\n";
    CU_ASSERT(same(reprint("; A comment.\n\nbody f %3\n%5 = call g(pointer %3)\r\n\tcall f ()"), full));
    CU_ASSERT(same(reprint(full), full));
}

static void a_function_may_be_named_like_a_value(void)
{
    static const char text[] = "function unknown#1 name=\"unknown\"\n"
                               "function null#2 name=\"null\"\n"
                               "body null#2 values=4\n"
                               " bb 2 -> 1\n"
                               "  @1 %3 = address null#2\n"
                               "  @2 call unknown#1 (pointer %3)\n"
                               "  @3 call unknown (pointer %3)\n"
                               " bb 0 -> 2\n";
    CU_ASSERT(same(reprint(text), text));
}

static void an_error_names_its_line_and_cause(void)
{
    static const char *const errors[][2] = {
        {"function", "line 1: expected a function at ''"},
        {"function f#0", "line 1: expected an id above 0 at ''"},
        {"\n; Two.\nfunction f define\nfunction g wrong", "line 3: expected an attribute at 'define'"},
        {"function f name \"f\"", "line 1: expected '=' at '\"f\"'"},
        {"function f name=f", "line 1: expected a text in quotes at 'f'"},
        {"function f name=\"f\nfunction g name=\"g\"", "line 1: expected a text in quotes at ''"},
        {"function f allocator=new", "line 1: expected a word such as 'malloc' at 'new'"},
        {"function f call-count=many", "line 1: expected a number at 'many'"},
        {"return %3", "line 1: expected a function, a table or a body at 'return %3'"},
        {"entry function=f", "line 1: expected a function, a table or a body at 'entry function=f'"},
        {"body f\n  jump %3", "line 2: expected a word such as 'copy' at 'jump %3'"},
        {"body f\n  %3 copy %4", "line 2: expected '=' at 'copy %4'"},
        {"body f\n  return %4000000000", "line 2: expected a smaller number at ''"},
        {"body f\n  call g (pointer %3\n  return", "line 2: expected ')' at ''"},
        {"body f\n  call g (%3)", "line 2: expected a word such as 'number' at '%3)'"},
        {"body f\n  read %3 view=3", "line 2: expected a word such as 'pointer' at '3'"},
        {"body f\n  call g () weight=", "line 2: expected a number at ''"},
        {"body f\n  read %3 offset= size=8", "line 2: expected a number at 'size=8'"},
        {"body f\n bb 2 -> 1 chance=\n1", "line 2: expected a number at ''"},
        {"body f\n bb 2 1", "line 2: expected the end of the line at '1'"},
    };
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        CU_ASSERT(same(parse(errors[i][0]), errors[i][1]));
}

/* Under ASan, this also shows that the parser stops at the end. */
static void a_text_cut_anywhere_parses_or_blames_its_last_line(void)
{
    unsigned line = 1;
    unsigned refused = 0;
    for (int length = 0; everything[length]; line += everything[length++] == '\n') {
        const char *problem = parse(arena_format("%.*s", length, everything));
        CU_ASSERT(!problem || strstr(problem, arena_format("line %u: expected ", line)) == problem);
        refused += problem != NULL;
    }
    CU_ASSERT(refused > sizeof everything / 2);
}

int main(void)
{
    CU_TestInfo tests[] = {
        TEST(printed_text_prints_the_same),
        TEST(words_reach_their_members),
        TEST(a_short_text_is_filled_in),
        TEST(a_function_may_be_named_like_a_value),
        TEST(an_error_names_its_line_and_cause),
        TEST(a_text_cut_anywhere_parses_or_blames_its_last_line),
        CU_TEST_INFO_NULL,
    };
    return run_tests("text", NULL, tests);
}
