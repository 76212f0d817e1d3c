/* Leaves the runtime no memory to count in. */
#include <errno.h>
#include <stdlib.h>
#include <sys/resource.h>

void *volatile kept;

int main(void)
{
    struct rlimit limit;
    free(realpath(".", NULL)); /* Sets the heap up, uncounted. */
    getrlimit(RLIMIT_AS, &limit);
    if (setrlimit(RLIMIT_AS, &(struct rlimit){0, limit.rlim_max}))
        abort();
    errno = 0;
    kept = malloc(10);
    if (!kept || errno || setrlimit(RLIMIT_AS, &limit))
        abort();
    free(kept);
    return 0;
}
