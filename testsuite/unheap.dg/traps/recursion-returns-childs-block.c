/* A merge sort: the site's blocks are freed here, but by the frame above the one that made them. */
#include "../rewrite/support/probe.h"

static NOINLINE int *sorted(const int *values, int count)
{
    int *result = malloc(count * sizeof *result);
    if (count == 1) {
        *result = *values;
        return result;
    }
    int half = count / 2, *left = sorted(values, half), *right = sorted(values + half, count - half); /* { dg-rewritten {stack region} } */
    for (int i = 0, l = 0, r = 0; i < count; i++)
        result[i] = r == count - half || (l < half && left[l] < right[r]) ? left[l++] : right[r++];
    free(left);
    free(right);
    return result;
}

int main(void)
{
    int values[301], count = opaque(301);
    for (int i = 0; i < count; i++)
        values[i] = i * 100 % count;
    int *result = sorted(values, count); /* { dg-rewritten {stack region} } */
    scribble();
    for (int i = 0; i < count; i++)
        CHECK(result[i] == i);
    free(result);
}
