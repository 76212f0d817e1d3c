/* As forwarder-copies-no-argument.c, with many small arguments in memory and a result in memory. */
/* { dg-do run } */
#include <stdlib.h>

struct part { long v[16]; };
struct result { char *text; long padding[4]; };
typedef struct result evaluator(struct part, struct part, struct part, struct part, int depth);

static evaluator evaluate;
static evaluator *volatile dispatch = evaluate;
static char *deepest;

static __attribute__((noipa)) void mark_deepest(void)
{
    deepest = __builtin_frame_address(0);
}

static __attribute__((noinline)) struct result evaluate(struct part a, struct part b, struct part c, struct part d,
                                                        int depth)
{
    char *text = calloc(16, 1);
    if (!text)
        abort();
    if (depth)
        free(dispatch(b, c, d, a, depth - 1).text);
    else
        mark_deepest();
    return (struct result){text};
}

int main(void)
{
    struct part part = {{0}};
    free(evaluate(part, part, part, part, 1000).text); /* { dg-rewritten {stack buffer} } */
    return ((char *)__builtin_frame_address(0) - deepest) / 1000 > 4 * sizeof part + 256;
}
