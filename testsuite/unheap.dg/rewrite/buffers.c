/* A block whose size is known only at run time is on the stack when it is small. */
#include "support/probe.h"

CASE int scratch(size_t size)
{
    char *bytes = malloc(size); /* { dg-optimized {uses a stack buffer of ... bytes when it fits} } */
    if (!bytes)
        return -1;
    fill(bytes, size, 1);
    int result = holds(bytes, size, 1);
    free(bytes);
    return result;
}

CASE int zeroed(size_t count, size_t size, size_t index)
{
    unsigned char *bytes = calloc(count, size); /* { dg-optimized {uses a stack buffer} } */
    if (!bytes)
        return -1;
    int result = bytes[index];
    fill(bytes, count * size, 9);
    result += !holds(bytes, count * size, 9);
    free(bytes);
    return result;
}

CASE int shouted_equals(const char *text, size_t most, const char *expected)
{
    char *whole = strdup(text); /* { dg-optimized {uses a stack buffer} } */
    if (!whole)
        abort();
    for (char *at = whole; *at; at++)
        *at &= ~0x20;
    char *start = strndup(whole, most); /* { dg-optimized {uses a stack buffer} } */
    if (!start)
        abort();
    int result = strcmp(start, expected) == 0;
    free(whole);
    free(start);
    return result;
}

CASE int in_a_loop(int steps)
{
    int good = 0;
    for (int i = 0; i < steps; i++) {
        size_t size = i % 100 == 99 ? 100000 : 1 + i % 100;
        char *bytes = malloc(size); /* { dg-optimized {uses a stack buffer} } */
        if (!bytes)
            abort();
        fill(bytes, size, i);
        good += holds(bytes, size, i);
        free(bytes);
    }
    return good;
}

CASE int across_indirect_call(size_t size, void (*progress)(void))
{
    char *bytes = malloc(size); /* { dg-optimized {uses a stack buffer} } */
    if (!bytes)
        abort();
    fill(bytes, size, 2);
    progress();
    int result = holds(bytes, size, 2);
    free(bytes);
    return result;
}

CASE void stored_in_global(size_t size)
{
    char *bytes = malloc(size); /* { dg-missed {stays on the heap} } */
    if (!bytes)
        abort();
    fill(bytes, size, 3);
    published = bytes;
}

int main(void)
{
    static char long_text[5000];
    memset(long_text, 'a', sizeof long_text - 1);
    EXPECT(scratch(0) == 1, 0);
    EXPECT(scratch(1500) == 1, 0);
    EXPECT(scratch(5000) == 1, 1);
    EXPECT_BETWEEN(scratch(SIZE_MAX) == -1, 0, 1);
    EXPECT_BETWEEN(scratch(SIZE_MAX - 15) == -1, 0, 1);
    EXPECT((scribble(), zeroed(10, 10, 99) == 0), 0);
    EXPECT(zeroed(100, 100, 9999) == 0, 1);
    EXPECT_BETWEEN(zeroed(SIZE_MAX / 2 + 2, 2, 0) == -1, 0, 1);
    EXPECT(shouted_equals("hello", 4, "HELL"), 0);
    EXPECT(shouted_equals("hello", SIZE_MAX, "HELLO"), 0);
    EXPECT(shouted_equals(long_text, 2, "AA"), 1);
    EXPECT(in_a_loop(1000) == 1000, 10);
    EXPECT(across_indirect_call(200, scribble), 0);
    EXPECT((stored_in_global(20), scribble(), holds(published, 20, 3)), 1);
}
