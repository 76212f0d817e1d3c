/* A member array that a configuration makes empty. No element is ever accessed. */
/* { dg-do run } */
#include <stdlib.h>
enum { EXTRAS = 0 };
struct s { int count; long extra[EXTRAS]; long sum; };
static volatile int count;
int main(void)
{
    struct s *s = calloc(1, sizeof *s); /* { dg-rewritten {NoEscape} } */
    s->count = count;
    for (int i = 0; i < s->count; i++)
        s->sum += s->extra[i];
    int r = s->sum;
    free(s);
    return r;
}
