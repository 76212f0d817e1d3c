/* What a function learns of a block's address must still be true once the block has escaped. */
/* { dg-do run } */
#include "support/outlives.h"
#include <unheap.h>

static char *other, *lookups[251];
int is_reversed;

static NOINLINE long hashes(const char *block) { return ((uintptr_t)block & 0xfff) % 251; }
static NOINLINE long aligns(const char *block) { return 64 - (uintptr_t)(block + 1) % 64; }
static NOINLINE long orders_numbers(const char *block) { return (uintptr_t)block < (uintptr_t)other; }
static NOINLINE long orders_pointers(const char *block) { return block < other; }
static NOINLINE long delegates(const char *block) { return hashes(block + 1) + 1; }
static NOINLINE const char *same(const char *block) { return block; }
static NOINLINE long hashes_a_result(const char *block) { return hashes(same(block)) + 1; }
static NOINLINE long recurses(const char *block)
{
    return *block ? 3 * recurses(block + 1) - recurses(block + 2) : hashes(block);
}
static NOINLINE long hashes_bytes(const char *block)
{
    unsigned hash = 1;
    for (size_t i = 0; i < sizeof block; i++)
        hash = (hash ^ ((const unsigned char *)&block)[i]) * 16777619u;
    return &lookups[hash % 251] - lookups;
}
static NOINLINE long takes_the_lower(const char *block) { return *(block < other ? block : other); }
static NOINLINE long orders_either_way(const char *block)
{
    const char *first = is_reversed ? other : block, *second = is_reversed ? block : other;
    return first < second;
}
#define orders_in_place(block) ((block) < other)
#define takes_the_lower_in_place(block) (*((block) < other ? (block) : other))

/* Its body is out of sight, as in another file. */
UNHEAP_BORROWS(1) __attribute__((pure, noipa)) unsigned bucket_of(const char *block) { return (uintptr_t)block >> 4 & 127; }
#define borrows(block) (&lookups[bucket_of(block)])[0][0]

static NOINLINE long reads(const char *block)
{
    long sum = block == other;
    for (const char *at = block; at < block + 16; at++)
        sum += *at;
    return sum;
}

#define KEEP_SOME(name, block)             \
    if (!block)                            \
        abort();                           \
    block[0] = key + 1;                    \
    long learned = name(block);            \
    if (__builtin_expect(key % 3 == 0, 0)) \
        kept = block;                      \
    else                                   \
        free(block);                       \
    return learned

#define TRACK(name)                  \
    CASE long track_##name(int key)  \
    {                                \
        char *block = calloc(1, 16); \
        KEEP_SOME(name, block);      \
    }

TRACK(hashes)
TRACK(aligns)
TRACK(orders_numbers)
TRACK(orders_pointers)
TRACK(delegates)
TRACK(hashes_a_result)
TRACK(recurses)
TRACK(hashes_bytes)
TRACK(orders_in_place)
TRACK(takes_the_lower)
TRACK(takes_the_lower_in_place)
TRACK(orders_either_way)
TRACK(borrows)

CASE long track_reads(int key)
{
    char *block = calloc(1, 16); /* { dg-rewritten {only where it escapes} } */
    KEEP_SOME(reads, block);
}

#define CHECK(name)                         \
    for (int key = 0; key < 30; key += 3) { \
        long learned = track_##name(key);   \
        assert(learned == name(kept));      \
    }

int main(void)
{
    /* So large a block is mapped between the small ones and the stack. */
    other = calloc(1, 1 << 24);
    for (int i = 0; i < 251; i++)
        lookups[i] = memset(malloc(1), i, 1);
    CHECK(hashes)
    CHECK(aligns)
    CHECK(orders_numbers)
    CHECK(orders_pointers)
    CHECK(delegates)
    CHECK(hashes_a_result)
    CHECK(recurses)
    CHECK(hashes_bytes)
    CHECK(orders_in_place)
    CHECK(takes_the_lower)
    CHECK(takes_the_lower_in_place)
    CHECK(orders_either_way)
    CHECK(borrows)
    CHECK(reads)
}
