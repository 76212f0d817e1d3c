/* An allocation waits across no side effect. The move goes before one that is seldom; one that always happens keeps
   the block on the heap. Either way, a failure finds that nothing has happened yet. */
#include "support/probe.h"

#include <setjmp.h>

static jmp_buf recovery;
static long global;
static volatile long device;

CASE void unknown(void)
{
    global++;
}

static NOINLINE void known(void)
{
    global++;
}

#define WORK(name, condition, effect)             \
    CASE int name(int act, int keep, long *older) \
    {                                             \
        long *cell = malloc(2 * sizeof *cell);    \
        if (!cell)                                \
            longjmp(recovery, 1);                 \
        cell[act] = 7;                            \
        if (condition)                            \
            effect;                               \
        if (__builtin_expect(keep, 0)) {          \
            published = cell;                     \
            return 1;                             \
        }                                         \
        int good = cell[act] == 7;                \
        free(cell);                               \
        return good;                              \
    }
#define SELDOM __builtin_expect(act, 0)

WORK(to_a_global, SELDOM, global = 1) /* { dg-rewritten {only where it escapes} } */
WORK(through_a_pointer, SELDOM, *older = 1) /* { dg-rewritten {only where it escapes} } */
WORK(by_the_library, SELDOM, memset(older, 1, act)) /* { dg-rewritten {only where it escapes} } */
WORK(on_a_stream, SELDOM, fflush(stderr)) /* { dg-rewritten {only where it escapes} } */
WORK(by_a_known_callee, SELDOM, known()) /* { dg-rewritten {only where it escapes} } */
WORK(by_an_unknown_callee, SELDOM, unknown()) /* { dg-rewritten {only where it escapes} } */
WORK(by_assembly, SELDOM, __asm__ volatile("incq %0" : "+m"(global))) /* { dg-rewritten {only where it escapes} } */
WORK(reads_a_device, SELDOM, (void)device) /* { dg-rewritten {only where it escapes} } */
WORK(always, 1, global += act) /* { dg-refused {global 'published'} } */

static void check(int (*work)(int, int, long *), int allocations_without_effect)
{
    EXPECT(work(0, 0, &global), allocations_without_effect);
    EXPECT(work(1, 0, &global), 1);
    EXPECT(work(1, 1, &global) && ((long *)published)[1] == 7, 1);
    global = 0;
    heap_fail_after(0);
    if (!setjmp(recovery)) {
        work(1, 1, &global);
        CHECK(!"the handler ran");
    }
    heap_fail_after(-1);
    CHECK(global == 0);
}

int main(void)
{
    check(to_a_global, 0);
    check(through_a_pointer, 0);
    check(by_the_library, 0);
    check(on_a_stream, 0);
    check(by_a_known_callee, 0);
    check(by_an_unknown_callee, 0);
    check(by_assembly, 0);
    check(reads_a_device, 0);
    check(always, 1);
}
