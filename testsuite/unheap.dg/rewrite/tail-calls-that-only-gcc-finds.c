/* Each call is a tail call only after GCC's late passes. Large and small frames must both keep it. */
#include "support/probe.h"

static long total;
static int verbose, retries, bias, tries = 1;
static const struct settings {
    int bias;
} defaults;

static NOINLINE void log_result(const char *format, ...)
{
    if (verbose)
        puts(format);
}

static void no_hook(long result) {}
static void (*hook)(long) = no_hook;

#define LOOP(name, size, ending)                                    \
    NOINLINE long name##_odd(long number);                          \
    NOINLINE long name##_even(long number)                          \
    {                                                               \
        const struct settings *settings = &defaults;                \
        if (number <= 0)                                            \
            return 0;                                               \
        char *text = malloc(size);                                  \
        if (!text)                                                  \
            abort();                                                \
        snprintf(text, size, "%ld", number);                        \
        total += strlen(text);                                      \
        free(text);                                                 \
        long result = 0;                                            \
        long (*const odd)(long) = name##_odd;                       \
        ending;                                                     \
        return result;                                              \
    }                                                               \
    NOINLINE long name##_odd(long number)                           \
    {                                                               \
        return name##_even(number - 1);                             \
    }

#define BOTH(name, ending) LOOP(name##_small, 16, ending) LOOP(name##_large, 100, ending)

BOTH(logged, result = odd(number); log_result("%ld", result))          /* { dg-rewritten {stack} } */
BOTH(hooked, result = odd(number); hook(result)) /* { dg-rewritten {stack} } */
BOTH(retried, do result = odd(number); while (retries && result < 0))  /* { dg-rewritten {stack} } */
BOTH(tried, for (int i = 0; i < tries; i++) result = odd(number))      /* { dg-rewritten {stack} } */
BOTH(biased, result = odd(number) + settings->bias)
BOTH(scaled, result = odd(number); result += bias * total) /* { dg-rewritten {stack} } */

/* GCC makes a loop of this one, which takes stack bytes on each turn until the budget is spent. */
static NOINLINE long count_down(long number)
{
    if (!number)
        return 0;
    char *text = malloc(100); /* { dg-rewritten {stack} } */
    if (!text)
        abort();
    snprintf(text, 100, "%ld", number);
    long length = strlen(text);
    free(text);
    long result = count_down(number - 1);
    log_result("%ld", result);
    return result + length;
}

/* GCC moves this call past the free, to where its result is needed. */
#define SINKS_CALLS (__GNUC__ >= 12)
CASE __attribute__((const)) long sunk_again(long number);
NOINLINE long sunk(long number)
{
    char *text = malloc(24); /* { dg-rewritten {stack} } */
    if (!text)
        abort();
    fill(text, 24, number);
    int right = holds(text, 24, number);
    long result = sunk_again(number - 1);
    free(text);
    if (__builtin_expect_with_probability(right, 1, 0.5))
        return result;
    return (long)published;
}

long sunk_again(long number)
{
    return number > 0 ? sunk(number) : 7;
}

/* It finds room only if each frame before it has set the anchor back. */
static NOINLINE int nest(int depth)
{
    char *text = malloc(100); /* { dg-rewritten {stack} } */
    fill(text, 100, depth);
    int right = (!depth || nest(depth - 1)) && holds(text, 100, depth);
    free(text);
    return right;
}

CASE int nest_far_down(void)
{
    volatile char gap[200000];
    gap[0] = 0;
    return nest(opaque(3)) + gap[0];
}

#define RUN(name, depth) (name##_small_even(depth) + name##_large_even(depth))

int main(void)
{
    long depth = opaque(1000000);
    const long digits = 5888896;
    EXPECT(RUN(logged, opaque(5)) == 0, 0);
    total = 0;
    CHECK(RUN(logged, depth) + RUN(hooked, depth) + RUN(retried, depth) + RUN(tried, depth) == 0);
    CHECK(RUN(biased, depth) + RUN(scaled, depth) == 0 && total == 12 * digits);
    EXPECT_BETWEEN(count_down(depth) == digits, depth - 1000, depth - 1);
    CHECK(sunk(opaque(SINKS_CALLS ? depth : 10)) == 7);
    EXPECT(nest_far_down(), 0);
    return 0;
}
