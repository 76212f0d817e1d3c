/* A pointer that is an object or NULL becomes its fields and a flag. */
#include "support/probe.h"

struct match { int index, value; };

CASE int first_negative(const int *values, int count)
{
    struct match *found = NULL;
    for (int i = 0; i < count && !found; i++)
        if (values[i] < 0) {
            found = malloc(sizeof *found); /* { dg-optimized {replaced by ... scalars} } */
            if (!found)
                abort();
            found->index = i;
            found->value = values[i];
        }
    int result = found ? found->index * 100 - found->value : -1;
    free(found);
    return result;
}

/* The other value is the caller's block, which has to reach the real free. */
CASE int value_or_callers(struct match *given, int value)
{
    struct match *m = given;
    if (!m) {
        m = malloc(sizeof *m); /* { dg-optimized {stack} } */
        if (!m)
            abort();
        *m = (struct match){1, value};
    }
    int result = m->index + m->value;
    free(m);
    return result;
}

int main(void)
{
    static const int values[] = {1, 2, -3, -4};
    EXPECT(first_negative(values, 4) == 203, 0);
    EXPECT(first_negative(values, 2) == -1, 0);
    EXPECT(value_or_callers(NULL, 5) == 6, 0);
    EXPECT(value_or_callers(calloc(1, sizeof(struct match)), 5) == 0, 1); /* { dg-missed {stays on the heap} } */
}

/* { dg-final { no-heap-call first_negative } } */
/* { dg-final { no-stack-slot first_negative } } */
