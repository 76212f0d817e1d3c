/* For tests in which a block must outlive the frame that made it. */
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline, noclone))
#define CASE __attribute__((noipa))

char *kept;

static inline __attribute__((always_inline)) char *hello(void)
{
    return strcpy(malloc(16), "hello");
}

static CASE void check_hello(char *block)
{
    volatile char dead_frames[16384];
    for (size_t i = 0; i < sizeof dead_frames; i++)
        dead_frames[i] = 'x';
    assert(strcmp(block, "hello") == 0);
    free(block);
}
