/* Locals changed after setjmp are indeterminate after longjmp; heap objects
   are not. The fields must have their latest values. */
#include "hazard.h"

#include <setjmp.h>

static jmp_buf handler;

static NOIPA void may_throw(int i)
{
    if (i == 5)
        longjmp(handler, 1);
}

static NOINLINE long run(int n)
{
    long *state = calloc(2, sizeof *state);
    if (setjmp(handler)) {
        long r = state[0] * 100 + state[1];
        free(state);
        return r;
    }
    for (int i = 0; i < n; i++) {
        state[0]++;
        state[1] += i;
        may_throw(i);
    }
    free(state);
    return -1;
}

int main(void)
{
    CHECK(run(opaque(10)) == 615);
}
