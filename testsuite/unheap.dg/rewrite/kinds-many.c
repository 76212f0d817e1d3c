/* Each of 16 kinds has its own fate. The rest share that of the last. */
#include "support/probe.h"

#define SIX(each) each(0) each(1) each(2) each(3) each(4) each(5)
#define TWENTY(each) \
    SIX(each) each(6) each(7) each(8) each(9) each(10) each(11) each(12) each(13) each(14) each(15) each(16) \
    each(17) each(18) each(19)

#define FIELD(n) char *part##n;
#define MAKE(n) fill(parts->part##n = malloc(8 + n), 8, n);
#define END(n) good &= !parts.part##n || holds(parts.part##n, 8, n), free(parts.part##n);

struct parts { TWENTY(FIELD) };

static NOINLINE void make_six(struct parts *parts) { SIX(MAKE) }
static NOINLINE void make_twenty(struct parts *parts) { TWENTY(MAKE) }

#define USE(name, make, all, between) \
    CASE int name(void)               \
    {                                 \
        struct parts parts;           \
        int good = 1;                 \
        make(&parts);                 \
        between;                      \
        all(END) return good;         \
    }
#define KEEP(n) published = parts.part##n, parts.part##n = NULL

USE(six, make_six, SIX, )
USE(six_but_one, make_six, SIX, KEEP(4))
USE(twenty, make_twenty, TWENTY, )
USE(twenty_but_an_early_one, make_twenty, TWENTY, KEEP(5))
USE(twenty_but_a_late_one, make_twenty, TWENTY, KEEP(18))

static int is_kept(unsigned part)
{
    scribble();
    return holds(published, 8, part);
}

int main(void)
{
    EXPECT(six(), 0);
    EXPECT(six_but_one() && is_kept(4), 1);
    EXPECT(twenty(), 0);
    EXPECT(twenty_but_an_early_one() && is_kept(5), 1);
    EXPECT_BETWEEN(twenty_but_a_late_one() && is_kept(18), 1, 5);
}
