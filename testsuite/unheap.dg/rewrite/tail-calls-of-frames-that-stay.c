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
NOINLINE long second_phase(long number, int *ignored)
{
    USE_ARRAY(5000000, number)
    return number;
}

static NOINLINE long first_phase(long number)
{
    int option = 0;
    USE_ARRAY(5000000, number)
    USE_BLOCK(number) /* { dg-refused {this tail call may need to reuse} } */
    return second_phase(number + 1, &option);
}

/* A tail call passes this on where it lies. */
static struct cargo {
    char bytes[3000000];
} cargo;

CASE long unload(struct cargo cargo, int unused)
{
    USE_ARRAY(3000000, 1)
    return cargo.bytes[5];
}

CASE long pass_on(struct cargo cargo, long number)
{
    USE_BLOCK(number) /* { dg-refused {this tail call may need to reuse} } */
    return unload(cargo, 1);
}

/* Half of the budget holds one of these frames. */
CASE long step_again(long number, int unused);
NOINLINE long step(long number)
{
    if (!number)
        return 0;
    volatile struct {
        char bytes[10000];
    } record;
    record.bytes[9] = 1;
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

/* So would any block that is filled with a byte other than zero. */
static NOINLINE void find_digit(long number, int *digit)
{
    *digit = number % 2;
    total++;
}

CASE long pad_again(long number, int unused);
NOINLINE long pad(long number)
{
    if (!number)
        return 0;
    int digits[2];
    find_digit(number, digits + number % 2);
    size_t length = digits[number % 2];
    char *text = malloc(length + 1); /* { dg-refused {this tail call may need to reuse} } */
    if (!text)
        abort();
    memset(text, 'x', length);
    text[length] = '\0';
    total += strlen(text);
    free(text);
    return pad_again(number - 1, 0);
}

CASE long pad_again(long number, int unused)
{
    return pad(number);
}

/* A call that uses a variable is no tail call anyway. */
CASE long read_digit(const int *digit)
{
    return *digit;
}

CASE long end_with_variable(long number)
{
    int digit = number % 10;
    USE_BLOCK(number) /* { dg-rewritten {stack} } */
    return read_digit(&digit);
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
    EXPECT(pass_on(cargo, opaque(1)) == 0, 1);
    EXPECT(end_with_variable(opaque(12)) == 2, 0);
    EXPECT(step(opaque(10)) == 0, 9);
    EXPECT(produce(), 0);
    total = 0;
    CHECK(count(opaque(1000000)) == 0 && total == 3000000);
    CHECK(pad(opaque(1000000)) == 0 && total == 4500000);
    EXPECT(add_up_with_note(opaque(10000000)) == 5000000, 1);
    return 0;
}
