/* The definition that the linker chooses. */
extern char *kept;

void hook(char *p)
{
    kept = p;
}
