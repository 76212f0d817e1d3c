/* A recursion whose frames each own BLOCKS of `struct s`, and keep all of their FIELDS live round a loop. */
#include <stdlib.h>

enum { DEPTH = 1000 };
volatile unsigned in = 1, out;
static char *deepest;

#define ADD(field) if (in) field += in;
#define PUT(field) out = field;
#define NEW(p) struct s *p = calloc(1, sizeof *p); if (!p) abort();
#define STEP(p) FIELDS(ADD, p)
#define END(p) FIELDS(PUT, p) free(p);
#define WORK for (unsigned i = 0; i < in; i++) { BLOCKS(STEP) }

static __attribute__((noipa)) void mark_deepest(void)
{
    deepest = __builtin_frame_address(0);
}

static __attribute__((noipa)) long bytes_per_level(void (*descend)(int))
{
    char *top = __builtin_frame_address(0);
    descend(DEPTH);
    return (top - deepest) / DEPTH;
}
