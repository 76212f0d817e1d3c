/* This unit's visit keeps its argument. */
char *kept;

static __attribute__((noinline)) void visit(char *p)
{
    kept = p;
}

void other_unit(char *p)
{
    visit(p);
}
