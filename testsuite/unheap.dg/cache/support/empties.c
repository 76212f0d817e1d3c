/* A request that fails, and malloc_trim, empty the cache. */
#include "observe.h"

#include <sys/resource.h>

enum { LARGE = 1 << 20 };

static void *attempt(int way, void *small)
{
    void *block = NULL;
    static char text[LARGE];
    memset(text, 'x', LARGE - 1);
    switch (way) {
    case 0:
        return malloc(LARGE);
    case 1:
        return calloc(LARGE, 1);
    case 2:
        return realloc(small, LARGE);
    case 3:
        return strdup(text);
    case 4:
        return strndup(text, LARGE);
    case 5:
        return reallocarray(small, LARGE, 1);
    case 6:
        return aligned_alloc(64, LARGE);
    default:
        return posix_memalign(&block, 64, LARGE) ? NULL : block;
    }
}

int main(int argc, char **argv)
{
    churn(take, give, 16, BLOCKS);
    void *small = take(40);
    size_t before = heap_in_use();
    churn(take, give, 20000, BLOCKS);
    CHECK(heap_in_use() > before + LARGE);
    malloc_trim(0);
    CHECK(heap_in_use() <= before);

    churn(take, give, 20000, BLOCKS);
    CHECK(!setrlimit(RLIMIT_DATA, &(struct rlimit){4096, 4096}) && !plain_take(LARGE));
    return !hidden(attempt(atoi(argv[1]), small));
}
