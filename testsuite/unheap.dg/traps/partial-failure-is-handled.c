/* Running out of memory is met by retrying, by a reserve, or by an error that leaves the table untouched. */
#include "../rewrite/support/probe.h"

#include <setjmp.h>

struct key { long id; };
static struct key reserve, *table[4];
static int entries, retries;
static jmp_buf out_of_memory;

static void *patient_malloc(size_t size)
{
    void *block;
    while (!(block = malloc(size)))
        if (++retries == 3)
            heap_fail_after(-1);
    return block;
}

static _Noreturn NOINLINE void give_up(void)
{
    longjmp(out_of_memory, 1);
}

CASE void intern(long id, int how)
{
    struct key *k = how == 0 ? patient_malloc(sizeof *k) : NULL;
    if (how == 1 && !(k = malloc(sizeof *k))) /* { dg-refused {in the global 'table'} } */
        k = &reserve;
    k->id = id;
    if (__builtin_expect(!table[id], 0))
        table[id] = k;
    else if (k != &reserve)
        free(k);
}

CASE void intern_or_jump(long id)
{
    struct key *k = malloc(sizeof *k); /* { dg-rewritten {only where it escapes} } */
    if (!k)
        give_up();
    k->id = id;
    if (__builtin_expect(!table[id], 0)) {
        entries++;
        table[id] = k;
    } else {
        free(k);
    }
}

int main(void)
{
    heap_fail_after(0);
    intern(0, 0);
    CHECK(retries == 3 && table[0]->id == 0);
    heap_fail_after(0);
    intern(1, 1);
    CHECK(table[1] == &reserve);
    if (!setjmp(out_of_memory))
        intern_or_jump(2);
    CHECK(entries == 0 && !table[2]);
    free(table[0]);
}
