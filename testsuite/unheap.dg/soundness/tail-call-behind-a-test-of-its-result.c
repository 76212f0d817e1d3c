/* A branch on the result goes if its arms return just that result. */
/* { dg-do run } */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int debug;
long total;

#define STEP(type, name, ending)                          \
    __attribute__((noinline)) type name(long number);           \
    __attribute__((noinline)) type name##_again(long number)    \
    {                                                           \
        return number ? name(number - 1) : 0;                   \
    }                                                           \
    type name(long number)                                      \
    {                                                           \
        char *text = malloc(100);                               \
        if (!text)                                              \
            abort();                                            \
        snprintf(text, 100, "%ld", number);                     \
        total += strlen(text);                                  \
        free(text);                                             \
        type result = name##_again(number);                     \
        ending;                                                 \
    }

STEP(int, passes_errors_on, if (result) return result; return 0) /* { dg-refused {tail call} } */
STEP(bool, spells_truth_out, if (!result) return false; return true) /* { dg-refused {tail call} } */
STEP(int, logs_errors, if (result < 0 && debug) puts("failed"); return result) /* { dg-refused {tail call} } */
STEP(int, assumes, if (result < 0) __builtin_unreachable(); return result) /* { dg-refused {tail call} } */
STEP(int, aborts, if (result) abort(); return 0) /* { dg-rewritten {stack} } */

int main(void)
{
    return passes_errors_on(1000000) || spells_truth_out(1000000) || logs_errors(1000000) || assumes(3) || aborts(3);
}
