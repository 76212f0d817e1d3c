/* Sets of byte offsets within an object, and of sizes. Neither wraps in a valid program, so a bound too large
   to matter becomes no bound. The integers that they come from do wrap: see integers.h. */
#ifndef UNHEAP_EXTENT_H
#define UNHEAP_EXTENT_H

#include <stdbool.h>
#include <stdint.h>

/* As a bound or a size: no limit. */
#define EXTENT_FAR ((int64_t)1 << 40)

/* The numbers from LOW to HIGH that leave PHASE when divided by STRIDE. STRIDE is 0 for a single number,
   so a zeroed extent is exactly 0. */
struct extent {
    int64_t low, high;
    uint32_t stride, phase;
};

struct extent extent_exactly(int64_t number);
struct extent extent_any(void);
/* LOW, LOW + STRIDE and so on, up to HIGH. */
struct extent extent_between(int64_t low, int64_t high, int64_t stride);

struct extent extent_add(struct extent a, struct extent b);
/* The product of two sizes, as calloc takes it: one that overflows is huge. */
struct extent extent_product(struct extent a, struct extent b);

struct extent extent_join(struct extent a, struct extent b);
/* Like a join, but a bound that moves goes all the way, so that loops settle. */
struct extent extent_widen(struct extent old, struct extent added);

/* Whether A_SIZE bytes at some offset of A can share a byte with B_SIZE bytes at some offset of B. */
bool extent_overlap(struct extent a, int64_t a_size, struct extent b, int64_t b_size);

/* Whether every byte that B may touch is one that A may touch. */
bool extent_covers(struct extent a, int64_t a_size, struct extent b, int64_t b_size);

uint64_t extent_hash(struct extent a);

static inline bool extent_is_exact(struct extent a)
{
    return a.stride == 0;
}

static inline bool extent_is_zero(struct extent a)
{
    return a.stride == 0 && a.low == 0;
}

static inline bool extent_equal(struct extent a, struct extent b)
{
    return a.low == b.low && a.high == b.high && a.stride == b.stride && a.phase == b.phase;
}

#endif
