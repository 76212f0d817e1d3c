/* Partial escape looks through small wrappers, constructors and destructors that GCC did not inline. */
/* { dg-options "-O2 -fno-inline-small-functions -fno-inline-functions-called-once -fno-inline-functions -fno-early-inlining" } */
#include "support/probe.h"

#include <sys/wait.h>
#include <unistd.h>

struct record { long code; char *text; };
static long wrapper_calls;

void *xmalloc(size_t size)
{
    wrapper_calls++;
    void *block = malloc(size); /* { dg-missed {stays on the heap} } */
    if (!block)
        _exit(42);
    return block;
}

char *xstrdup(const char *text)
{
    char *copy = strdup(text); /* { dg-missed {stays on the heap} } */
    if (!copy)
        _exit(42);
    return copy;
}

struct record *record_new(long code, const char *text)
{
    struct record *record = xmalloc(sizeof *record); /* { dg-missed {stays on the heap} } */
    record->code = code;
    record->text = xstrdup(text); /* { dg-missed {stays on the heap} } */
    return record;
}

void record_free(struct record *record)
{
    if (record)
        free(record->text);
    free(record);
}

CASE long by_wrapper(long value)
{
    long *cell = xmalloc(2 * sizeof *cell); /* { dg-optimized {moves to the heap only where it escapes} } */
    cell[0] = cell[1] = value;
    if (value % 64 == 0) {
        published = cell;
        return 0;
    }
    value = cell[value & 1];
    free(cell);
    return value;
}

CASE struct record *by_constructor(long code, const char *text)
{
    struct record *record = record_new(code, text); /* { dg-optimized {moves to the heap only where it escapes} } */
    if (__builtin_expect(code == (long)strlen(record->text), 0))
        return record;
    record_free(record);
    return NULL;
}

static NOINLINE void release(long *cell)
{
    free(cell);
}

CASE long by_distant_free(long value)
{
    long *cell = malloc(2 * sizeof *cell); /* { dg-optimized {moves to the heap only where it escapes} } */
    if (!cell)
        abort();
    cell[0] = cell[1] = value;
    if (__builtin_expect(value % 64 == 0, 0))
        published = cell;
    value = cell[value & 1];
    if (value % 64 == 0)
        published = NULL;
    release(cell);
    return value + 1;
}

/* Each test of a field looks unlikely to GCC, and still the key is mostly found. */
CASE int by_several_fields(const long *known, long a, long b)
{
    long *key = xmalloc(2 * sizeof *key); /* { dg-optimized {moves to the heap only where it escapes} } */
    key[0] = a;
    key[1] = b;
    if (known && known[0] == key[0] && known[1] == key[1]) {
        free(key);
        return 1;
    }
    published = key;
    return 0;
}

NOINLINE void *never_inlined(size_t size)
{
    void *block = malloc(size); /* { dg-missed {stays on the heap} } */
    if (!block)
        abort();
    return block;
}

void *may_fail(size_t size)
{
    wrapper_calls++;
    void *block = malloc(size); /* { dg-missed {stays on the heap} } */
    if (!block)
        wrapper_calls = -1;
    return block;
}

#define SELDOM_ESCAPES(name, wrapper)          \
    CASE int name(int keep)                    \
    {                                          \
        int *cell = wrapper(2 * sizeof *cell); \
        if (!cell)                             \
            return -1;                         \
        cell[0] = cell[1] = keep;              \
        if (keep)                              \
            published = cell;                  \
        else                                   \
            free(cell);                        \
        return 0;                              \
    }

SELDOM_ESCAPES(keeps_noinline, never_inlined) /* { dg-missed {stays on the heap} } */
SELDOM_ESCAPES(keeps_handler, may_fail) /* { dg-missed {stays on the heap} } */

int main(void)
{
    const long known[] = {1, 2};
    EXPECT(by_wrapper(3) == 3 && wrapper_calls == 1, 0);
    EXPECT(by_wrapper(64) == 0 && (scribble(), ((long *)published)[1] == 64), 1);
    EXPECT(by_constructor(1, "four") == NULL, 0);
    struct record *record;
    EXPECT((record = by_constructor(4, "four"), scribble(), CHECK(!strcmp(record->text, "four")), record_free(record), 1), 2);
    EXPECT(by_distant_free(3) == 4, 0);
    EXPECT(by_distant_free(64) == 65, 1);
    EXPECT(by_several_fields(known, 1, 2), 0);
    EXPECT(!by_several_fields(known, 1, 3), 1);
    EXPECT(keeps_noinline(0) == 0, 1);
    EXPECT(keeps_handler(0) == 0, 1);

    int status;
    if (fork() == 0) {
        heap_fail_after(0);
        _exit((int)by_wrapper(64));
    }
    wait(&status);
    CHECK(WEXITSTATUS(status) == 42);
}
