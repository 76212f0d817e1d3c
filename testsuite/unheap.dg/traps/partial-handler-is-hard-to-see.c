/* However the NULL test is written, its handler runs, and sees what it would have seen. */
#include "../rewrite/support/probe.h"

#include <setjmp.h>

struct item { int values[8]; };
struct undo { int locked; };
static jmp_buf recovered;

static NOINLINE void check(void *block)
{
    if (!block)
        longjmp(recovered, 1);
}

CASE _Noreturn void bail_out(struct undo *undo)
{
    CHECK(!undo->locked);
    longjmp(recovered, 1);
}

#define WORK(function, test, then)                                                                           \
    CASE int function(int keep, int i)                                                                       \
    {                                                                                                        \
        struct undo undo UNUSED = {0};                                                                       \
        struct item *p = malloc(sizeof *p);                                                                  \
        test;                                                                                                \
        then;                                                                                                \
        if (__builtin_expect(keep, 0)) {                                                                     \
            published = p;                                                                                   \
            if (undo.locked)                                                                                 \
                bail_out(&undo);                                                                             \
            return 0;                                                                                        \
        }                                                                                                    \
        int result = p->values[i];                                                                           \
        free(p);                                                                                             \
        return result;                                                                                       \
    }

WORK(behind_a_hint, if (__builtin_expect(!p, 0)) longjmp(recovered, 1), p->values[i] = i) /* { dg-rewritten {only where it escapes} } */
WORK(in_a_callee, check(p), p->values[i] = i) /* { dg-refused {partial=always} } */
WORK(with_another_test, if (!p && i) longjmp(recovered, 1), p->values[i] = i) /* { dg-refused {partial=always} } */
WORK(before_a_loop, if (!p) longjmp(recovered, 1), for (int k = 0; k <= i; k++) p->values[k] = k) /* { dg-rewritten {only where it escapes} } */
WORK(reads_a_local, if (!p) bail_out(&undo), (p->values[i] = i, undo.locked = 1)) /* { dg-refused {in the global 'published'} } */

static void recovers(int (*work)(int, int))
{
    EXPECT_BETWEEN(work(0, 1) == 1, 0, 1);
    heap_fail_after(0);
    if (!setjmp(recovered)) {
        work(1, 1);
        CHECK(!"the handler ran");
    }
    heap_fail_after(-1);
}

int main(void)
{
    recovers(behind_a_hint);
    recovers(in_a_callee);
    recovers(with_another_test);
    recovers(before_a_loop);
    recovers(reads_a_local);
}
