/* A frame that holds a block cannot be reused, so its variables count against the budget too. */
#include "support/probe.h"

static long total;

#define USE_ARRAY(bytes, number)                \
    {                                           \
        char array[bytes];                      \
        fill(array, sizeof array, number);      \
        CHECK(holds(array, sizeof array, number)); \
    }

#define USE_BLOCK(number)                      \
    {                                          \
        char *text = malloc(32);               \
        if (!text)                             \
            abort();                           \
        snprintf(text, 32, "%ld", number);     \
        total += strlen(text);                 \
        free(text);                            \
    }

/* Both frames together overflow the stack. */
static NOINLINE long second_phase(long number)
{
    USE_ARRAY(5000000, number)
    return number;
}

static NOINLINE long first_phase(long number)
{
    USE_ARRAY(5000000, number)
    USE_BLOCK(number) /* { dg-refused {this tail call may need to reuse} } */
    return second_phase(number + 1);
}

/* Half of the budget holds one of these frames. */
CASE long step_again(long number, int unused);
NOINLINE long step(long number)
{
    if (!number)
        return 0;
    USE_ARRAY(10000, number)
    USE_BLOCK(number) /* { dg-rewritten {stack} } */
    return step_again(number - 1, 0);
}

CASE long step_again(long number, int unused)
{
    return step(number);
}

/* On the stack, this block would make GCC take its variables to have escaped. */
CASE long count_again(long number, int unused);
NOINLINE long count(long number)
{
    if (!number)
        return 0;
    long odd = 0, even = 0, length = number % 5 + 1;
    long **counters = malloc(length * sizeof *counters); /* { dg-refused {this tail call may need to reuse} } */
    if (!counters)
        abort();
    for (long i = 0; i < length; i++)
        counters[i] = i & 1 ? &odd : &even;
    for (long i = 0; i < length; i++)
        ++*counters[length - 1 - i];
    free(counters);
    total += odd + even;
    return count_again(number - 1, 0);
}

CASE long count_again(long number, int unused)
{
    return count(number);
}

/* The callee gets a block that lies in its caller's frame. */
static NOINLINE int consume(char *text)
{
    scribble();
    int right = holds(text, 200, 1);
    free(text);
    return right;
}

CASE int produce(void)
{
    total += opaque(0);
    char *text = malloc(200); /* { dg-rewritten {stack} } */
    if (!text)
        abort();
    fill(text, 200, 1);
    return consume(text);
}

/* GCC makes a loop of this recursion, but only once it has found what the pointer holds. */
static long add_up(char *note, long number);
static long (*next)(char *, long) = add_up;

static NOINLINE long add_up(char *note, long number)
{
    if (note) {
        total += strlen(note);
        free(note);
    }
    return number ? number % 2 + next(NULL, number - 1) : 0;
}

CASE long add_up_with_note(long number)
{
    char *note = malloc(32); /* { dg-refused {cannot be cloned} } */
    if (!note)
        abort();
    snprintf(note, 32, "%ld", number);
    long sum = add_up(note, number);
    total += sum;
    return sum;
}

int main(void)
{
    EXPECT(first_phase(opaque(1)) == 2, 1);
    EXPECT(step(opaque(10)) == 0, 9);
    EXPECT(produce(), 0);
    total = 0;
    CHECK(count(opaque(1000000)) == 0 && total == 3000000);
    EXPECT(add_up_with_note(opaque(10000000)) == 5000000, 1);
    return 0;
}
