/* UNHEAP_BORROWS speaks for a function in another file, and only for the parameters that it names. */
#include "support/probe.h"
#include <unheap.h>

UNHEAP_BORROWS(1, 2) void copy_reversed(char *to, const char *from, size_t size);
UNHEAP_BORROWS(1) void copy_and_keep(const char *from, char *kept, size_t size);
void copy_unmarked(char *to, const char *from, size_t size);

CASE int both_borrowed(size_t size)
{
    char *from = malloc(size); /* { dg-optimized {is ArgEscape: uses a stack buffer} } */
    char *to = malloc(32); /* { dg-optimized {is ArgEscape: moved to the stack} } */
    if (!from || !to)
        abort();
    fill(from, size, 1);
    copy_reversed(to, from, size);
    int result = to[0];
    free(from);
    free(to);
    return result;
}

CASE void second_is_kept(unsigned seed)
{
    char *from = malloc(32); /* { dg-optimized {moved to the stack} } */
    char *kept = malloc(32); /* { dg-missed {stays on the heap} } */
    if (!from || !kept)
        abort();
    fill(from, 32, seed);
    copy_and_keep(from, kept, 32);
    free(from);
}

CASE int not_marked(void)
{
    char *to = malloc(32); /* { dg-missed {stays on the heap} } */
    if (!to)
        abort();
    copy_unmarked(to, "abc", 4);
    int result = to[2];
    free(to);
    return result;
}

int main(void)
{
    EXPECT(both_borrowed(3) == 15, 0);
    EXPECT((second_is_kept(2), scribble(), holds(published, 32, 2)), 1);
    EXPECT(not_marked() == 'c', 1);
}
