/* Both translation units have a static function called visit. This one only
   reads its argument; the other one keeps it. */
#include "hazard.h"

extern char *kept;
void other_unit(char *p);

static NOINLINE void visit(char *p)
{
    CHECK(holds(p, 32, 5));
}

static NOINLINE void run(void)
{
    char *p = malloc(32);
    fill(p, 32, 5);
    visit(p);
    if (NEVER)
        free(p);
    else
        other_unit(p);
}

int main(void)
{
    run();
    scribble();
    visit(kept);
    free(kept);
}
