/* Places where a block would move, but where it is dead or does not really escape. */
#include "../rewrite/support/probe.h"

struct item { int values[8]; };
struct box { struct item *item; };
static volatile int noise;

static NOINLINE int look(struct box *boxes, int i)
{
    return boxes[i & 1].item->values[i & 7];
}

CASE int stored_in_a_local(int mode, int i)
{
    struct item *p = malloc(sizeof *p); /* { dg-rewritten {only where it escapes} } */
    if (!p)
        abort();
    for (int k = 0; k < 8; k++)
        p->values[k] = k + i;
    if (__builtin_expect(mode == 1, 0)) {
        published = p;
        return 0;
    }
    if (mode == 2) {
        struct box boxes[2] = {{p}, {p}};
        int result = look(boxes, i);
        free(p);
        return result;
    }
    int result = p->values[i & 7];
    free(p);
    return result;
}

CASE int merged_after_its_free(int wanted, int i)
{
    struct item *p = NULL;
    int failed = 0;
    if (wanted) {
        p = malloc(sizeof *p); /* { dg-refused {in the global 'published'} } */
        if (!p)
            abort();
        p->values[i & 7] = i;
        if (p->values[wanted & 7 & i] != -5) {
            free(p);
            failed = 1;
        }
    }
    noise++;
    if (!failed)
        published = p;
    return failed;
}

int main(void)
{
    EXPECT_BETWEEN(stored_in_a_local(2, 3) == 6, 0, 1);
    EXPECT_BETWEEN(stored_in_a_local(0, 3) == 6, 0, 1);
    EXPECT_BETWEEN(merged_after_its_free(7, 3) == 1, 0, 1);
}
