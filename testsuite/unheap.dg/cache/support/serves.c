/* Each way to allocate goes through the cache, and gives the right result. */
#include "observe.h"

#include <errno.h>

static char text[3000];

#define TAKER(name, call)                                                                                    \
    static NOIPA void *name(size_t size)                                                                     \
    {                                                                                                        \
        return call;                                                                                         \
    }

static const char *text_of(size_t size)
{
    return text + sizeof text - size;
}

static struct {
    void *(*volatile allocate)(size_t);
    void *(*volatile clear)(size_t, size_t);
    void *(*volatile resize)(void *, size_t);
    char *(*volatile copy)(const char *);
    char *(*volatile copy_some)(const char *, size_t);
    void (*volatile release)(void *);
} hooks;

TAKER(by_calloc, calloc(size, 1))
TAKER(by_realloc, realloc(hidden(NULL), size))
TAKER(by_growing, realloc(take(1), size))
TAKER(by_reallocarray, reallocarray(hidden(NULL), size, 1))
TAKER(by_aligned_alloc, aligned_alloc(16, size))
TAKER(by_posix_memalign, ({ void *block; posix_memalign(&block, 8, size) ? NULL : block; }))
TAKER(by_strdup, strdup(text_of(size)))
TAKER(by_strndup, strndup(text, size - 1))
TAKER(by_constant, malloc(72))
TAKER(by_constant_calloc, calloc(9, 8))
TAKER(by_large_constant_calloc, calloc(50, 8))
TAKER(by_malloc_hook, hooks.allocate(size))
TAKER(by_calloc_hook, hooks.clear(1, size))
TAKER(by_realloc_hook, hooks.resize(NULL, size))
TAKER(by_strdup_hook, hooks.copy(text_of(size)))
TAKER(by_strndup_hook, hooks.copy_some(text, size - 1))

static NOIPA __attribute__((cold)) void *by_cold_site(size_t size)
{
    return malloc(size);
}

static NOIPA void to_hook(void *block)
{
    hooks.release(block);
}

static int is_zero(const char *block, size_t size)
{
    return !size || (!block[0] && !memcmp(block, block + 1, size - 1));
}

static void check_cleared(taker *taking, size_t size)
{
    churn(take, give, size, 2);
    char *block = taking(size);
    CHECK(block && is_zero(block, size));
    give(block);
}

static void check_resized(size_t from, size_t to)
{
    void *block = take(from);
    fill(block, from, to);
    block = realloc(block, to);
    CHECK(block && malloc_usable_size(block) >= to && holds(block, from < to ? from : to, to));
    fill(block, to, 0);
    give(block);
}

static void check_size(size_t size)
{
    char *block = take(size);
    CHECK(block && (uintptr_t)block % 16 == 0 && malloc_usable_size(block) >= size);
    errno = EDOM;
    give(block);
    CHECK(errno == EDOM);
    check_cleared(by_calloc, size);
    if (!size || size > sizeof text)
        return;
    block = by_strdup(size);
    CHECK(!strcmp(block, text_of(size)));
    give(block);
    churn(take, give, size, 2);
    block = by_strndup(size);
    CHECK(strlen(block) == size - 1 && !memcmp(block, text, size - 1));
    give(block);
}

static void check_impossible_sizes(void)
{
    void *block = take(40);
    for (long below = 1; below < 40; below++) {
        errno = 0;
        CHECK(!take(-below) && *(volatile int *)&errno == ENOMEM);
        CHECK(!hidden(realloc(hidden(block), opaque(-below))));
    }
    give(block);
    churn(take, give, 16, 2);
    CHECK(!hidden(calloc(opaque((1L << 60) + 1), 16)));
    CHECK(!hidden(realloc(take(40), opaque(0))));
    CHECK(!hidden(reallocarray(NULL, opaque((1L << 60) + 1), 16)));
    CHECK(posix_memalign(&block, opaque(12), 16) == EINVAL && posix_memalign(&block, 16, opaque(-1)) == ENOMEM);
    for (int i = 0; i < 8; i++)
        CHECK((uintptr_t)hidden(aligned_alloc(32, 32)) % 32 == 0);
    give(NULL);
}

int main(void)
{
    for (size_t i = 0; i + 1 < sizeof text; i++)
        text[i] = 'a' + i % 26;
    hooks.allocate = malloc, hooks.clear = calloc, hooks.resize = realloc, hooks.release = free;
    hooks.copy = strdup, hooks.copy_some = strndup;

    static taker *const takers[] = {take,           by_calloc,       by_realloc,     by_strdup,
                                    by_strndup,     by_cold_site,    by_malloc_hook, by_calloc_hook,
                                    by_strdup_hook, by_realloc_hook, by_strndup_hook,
                                    by_reallocarray, by_aligned_alloc, by_posix_memalign};
    static const size_t sizes[] = {1, 100, 1032, 1033, 3000};
    for (size_t t = 0; t < sizeof takers / sizeof *takers; t++)
        for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++)
            CHECK(are_cached(takers[t], give, sizes[s]));
    CHECK(are_cached(by_growing, give, 500) && are_cached(take, to_hook, 600));
    CHECK(are_cached(by_constant, give, 72) && are_cached(by_constant_calloc, give, 72));
    CHECK(!are_cached(plain_take, give, 700) && !are_cached(take, plain_give, 800));
    CHECK(hooks.allocate == malloc && hooks.release == free && hooks.copy == strdup);

    check_cleared(by_constant_calloc, 72);
    check_cleared(by_large_constant_calloc, 400);
    for (size_t size = 0; size < 70000; size += size < 1100 ? 1 : 501)
        check_size(size);
    for (size_t from = 1; from < 1200; from += 37)
        for (size_t to = 1; to < 1200; to += 23)
            check_resized(from, to);
    check_impossible_sizes();

    /* Any code may free what the cache hands out, and any code's blocks may enter it. */
    churn(take, plain_give, 100, BLOCKS);
    void *foreign = plain_take(100);
    size_t size = malloc_usable_size(foreign);
    churn(take, plain_give, size, BLOCKS);
    give(foreign);
    void *other = plain_take(size);
    CHECK(other != foreign && take(size) == foreign);
    return 0;
}
