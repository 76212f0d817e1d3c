/* Complex and vector fields are written by part and read whole; atomic
   operations and volatile accesses act on the fields themselves. */
#include "hazard.h"

#include <stdatomic.h>

typedef int v4 __attribute__((vector_size(16)));
struct mixed {
    _Bool flag;
    _Complex double z;
    v4 v;
    _Atomic int count;
    volatile int port;
};

static NOINLINE void run(int two)
{
    struct mixed *m = calloc(1, sizeof *m);
    m->flag = opaque(256);
    m->z = 1;
    __imag__ m->z = two;
    ((double *)&m->z)[0] += 2;
    m->z *= m->z;
    m->v = (v4){1, 2, 3, 4};
    m->v[two] = 30;
    m->v += m->v;
    int seen = 1;
    CHECK(atomic_fetch_add(&m->count, two) == 0);
    CHECK(!atomic_compare_exchange_strong(&m->count, &seen, 7) && seen == 2);
    CHECK(atomic_compare_exchange_strong(&m->count, &seen, 9));
    m->port = m->count;
    CHECK(m->flag == 1 && __real__ m->z == 5 && __imag__ m->z == 12);
    CHECK(m->v[2] == 60 && m->v[3] == 8 && m->port == 9);
    free(m);
}

int main(void)
{
    run(opaque(2));
}
