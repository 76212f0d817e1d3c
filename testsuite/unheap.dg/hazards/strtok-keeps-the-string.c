/* strtok remembers its argument: later calls that are passed NULL read and
   write the string, even after the allocating function has returned. */
#include "hazard.h"

static NOINLINE int start(void)
{
    char *s = strdup("one,two,three");
    if (NEVER) {
        free(s);
        return 0;
    }
    return strtok(s, ",") != NULL;
}

int main(void)
{
    CHECK(start());
    scribble();
    char *two = strtok(NULL, ",");
    CHECK(two && strcmp(two, "two") == 0);
    free(two - 4);
}
