#include "extent.h"

#include "list.h"

enum { LARGEST_STRIDE = 1 << 30 };

static int64_t modulo(int64_t number, int64_t divisor)
{
    int64_t rest = number % divisor;
    return rest < 0 ? rest + divisor : rest;
}

static int64_t gcd(int64_t a, int64_t b)
{
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

static bool is_far(int64_t bound)
{
    return bound <= -EXTENT_FAR || bound >= EXTENT_FAR;
}

/* A number that all members equal, modulo the stride. */
static int64_t sample(struct extent a)
{
    return a.stride ? a.phase : a.low;
}

static struct extent normalize(int64_t low, int64_t high, int64_t stride, int64_t member)
{
    if (low == high && !is_far(low))
        return (struct extent){low, low, 0, 0};
    if (stride <= 0 || stride > LARGEST_STRIDE)
        stride = 1;
    low = larger(-EXTENT_FAR, smaller(low, EXTENT_FAR - 1));
    high = smaller(EXTENT_FAR, larger(high, 1 - EXTENT_FAR));
    return (struct extent){low, high, (uint32_t)stride, (uint32_t)modulo(member, stride)};
}

/* Of numbers that are not negative. */
static int64_t capped_product(int64_t a, int64_t b)
{
    return b && a > EXTENT_FAR / b ? EXTENT_FAR : a * b;
}

struct extent extent_exactly(int64_t number)
{
    return normalize(number, number, 1, 0);
}

struct extent extent_any(void)
{
    return (struct extent){-EXTENT_FAR, EXTENT_FAR, 1, 0};
}

struct extent extent_between(int64_t low, int64_t high, int64_t stride)
{
    return normalize(low, high, stride, low);
}

struct extent extent_add(struct extent a, struct extent b)
{
    if (extent_is_zero(b))
        return a;
    int64_t low = a.low <= -EXTENT_FAR || b.low <= -EXTENT_FAR ? -EXTENT_FAR : a.low + b.low;
    int64_t high = a.high >= EXTENT_FAR || b.high >= EXTENT_FAR ? EXTENT_FAR : a.high + b.high;
    return normalize(low, high, gcd(a.stride, b.stride), sample(a) + sample(b));
}

struct extent extent_product(struct extent a, struct extent b)
{
    if (extent_is_exact(a) && !extent_is_exact(b))
        return extent_product(b, a);
    int64_t stride = extent_is_exact(b) ? capped_product(a.stride, b.low) : 1;
    int64_t member = capped_product(sample(a), b.low);
    return normalize(capped_product(a.low, b.low), capped_product(a.high, b.high),
                     is_far(member) ? 1 : stride, member);
}

struct extent extent_join(struct extent a, struct extent b)
{
    if (extent_equal(a, b))
        return a;
    int64_t stride = gcd(gcd(a.stride, b.stride), sample(a) - sample(b));
    return normalize(smaller(a.low, b.low), larger(a.high, b.high), stride, sample(a));
}

struct extent extent_widen(struct extent old, struct extent added)
{
    struct extent both = extent_join(old, added);
    if (both.low < old.low)
        both.low = -EXTENT_FAR;
    if (both.high > old.high)
        both.high = EXTENT_FAR;
    return both;
}

bool extent_overlap(struct extent a, int64_t a_size, struct extent b, int64_t b_size)
{
    if (a.high + a_size <= b.low || b.high + b_size <= a.low)
        return false;
    int64_t stride = gcd(a.stride, b.stride);
    if (stride == 0)
        return true;
    int64_t distance = modulo(sample(b) - sample(a), stride);
    return distance < a_size || stride - distance < b_size;
}

bool extent_covers(struct extent a, int64_t a_size, struct extent b, int64_t b_size)
{
    if (a.low > b.low || (a.high < EXTENT_FAR && a.high + a_size < b.high + b_size))
        return false;
    if (a.stride <= a_size)
        return true;
    return b.stride % a.stride == 0 && modulo(sample(b) - sample(a), a.stride) + b_size <= a_size;
}

uint64_t extent_hash(struct extent a)
{
    return hash_mix(hash_mix(hash_mix(a.stride, a.phase), (uint64_t)a.low), (uint64_t)a.high);
}
