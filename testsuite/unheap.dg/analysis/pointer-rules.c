/* What does and does not carry an address. */
#include "support/prelude.h"

int compared(char *other, int index)
{
    char *p = calloc(8, 1);
    int result = p[index] + (p + index == other);
    free(p);
    return result;
}
/* { dg-final { scan-dump-times unheap {^compared: \d+: .* is NoEscape$} 1 } } */

void subtracted(char **cursor, int index)
{
    char *start = calloc(64, 1);
    char *end = start;
    start[index] = 1;
    while (!*end)
        end++;
    *cursor += end - start;
    free(start);
}
/* { dg-final { scan-dump-times unheap {^subtracted: \d+: .* is NoEscape$} 1 } } */

uintptr_t cast_to_integer(void)
{
    char *p = malloc(8);
    return (uintptr_t)p ^ 1;
}
/* { dg-final { scan-dump-times unheap {^cast_to_integer: \d+: .* is GlobalEscape$} 1 } } */

void bytes_copied_out(char *out, size_t size, int index)
{
    void **outer = calloc(4, sizeof *outer);
    outer[index] = malloc(8);
    for (size_t i = 0; i < size; i++)
        out[i] = ((char *)outer)[i];
    free(outer);
}
/* { dg-final { scan-dump-times unheap {^bytes_copied_out: \d+: .* is NoEscape$} 1 } } */
/* { dg-final { scan-dump-times unheap {^bytes_copied_out: \d+: .* is GlobalEscape$} 1 } } */

void memcpy_carries_contents(void *out, size_t size)
{
    void **outer = calloc(4, sizeof *outer);
    outer[1] = malloc(8);
    memcpy(out, outer, size);
    free(outer);
}
/* { dg-final { scan-dump-times unheap {^memcpy_carries_contents: \d+: .* is GlobalEscape$} 1 } } */

int unknown_call_cannot_reach_it(int index)
{
    char *p = calloc(8, 1);
    p[index] = 1;
    unknown_without_arguments();
    int result = p[3];
    free(p);
    return result;
}
/* { dg-final { scan-dump-times unheap {^unknown_call_cannot_reach_it: \d+: .* is NoEscape$} 1 } } */

void realloc_may_return_its_argument(size_t size)
{
    char *p = calloc(8, 1);
    global = realloc(p, size);
}
/* { dg-final { scan-dump unheap {^realloc_may_return_its_argument: \d+: .* is GlobalEscape$} } } */
/* { dg-final { scan-dump-not unheap {^realloc_may_return_its_argument: \d+: .* is (No|Arg)Escape$} } } */
