#include <errno.h>
#include <stdlib.h>
#include <unheap.h>
#include <unistd.h>

void *volatile kept;

int main(void)
{
    kept = malloc(1);
    unheap_reset_counters();
    kept = malloc(10);
    struct unheap_counters counters = unheap_read_counters();
    if (counters.allocations != 1 || counters.bytes != 10 || counters.live != 1 || chdir("elsewhere"))
        abort();
    errno = EDOM;
    int first = unheap_write_profile(), second = unheap_write_profile();
    if (errno != EDOM || first != second)
        abort();
    _exit(first == EINVAL ? 2 : first != 0);
}
