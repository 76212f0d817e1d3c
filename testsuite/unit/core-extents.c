/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Extents, against the numbers that they stand for. */
#include "core-random.h"
#include "support/extent.h"
#include "runtime-suite.h"

enum { CASES = 20000 };

#define EACH_MEMBER(number, set)                                                                             \
    for (int64_t number = (set).low; (number) <= (set).high; (number) += larger((set).stride, 1))

static struct extent random_extent(void)
{
    int64_t low = random_between(-24, 24);
    int64_t stride = random_between(1, 12);
    return extent_between(low, low + stride * random_between(0, 4), stride);
}

static bool has(struct extent set, int64_t number)
{
    return (set.low <= -EXTENT_FAR || set.low <= number) && (set.high >= EXTENT_FAR || number <= set.high) &&
           (!set.stride || (number - set.phase) % set.stride == 0);
}

static bool touches(struct extent set, int64_t size, int64_t byte)
{
    EACH_MEMBER(offset, set)
    if (offset <= byte && byte < offset + size)
        return true;
    return false;
}

static void results_hold_every_member(void)
{
    for (int i = 0; i < CASES; i++) {
        struct extent a = random_extent();
        struct extent b = random_extent();
        struct extent sum = extent_add(a, b);
        struct extent product = a.low < 0 || b.low < 0 ? extent_any() : extent_product(a, b);
        struct extent joined = extent_join(a, b);
        struct extent widened = extent_widen(a, b);
        EACH_MEMBER(x, a)
        EACH_MEMBER(y, b)
        {
            CU_ASSERT_FATAL(has(sum, x + y) && has(product, x * y));
            CU_ASSERT_FATAL(has(joined, x) && has(joined, y) && has(widened, x) && has(widened, y));
        }
        CU_ASSERT_FATAL(sum.low == a.low + b.low && sum.high == a.high + b.high);
        CU_ASSERT_FATAL(joined.low == smaller(a.low, b.low) && joined.high == larger(a.high, b.high));
    }
}

static void overlap_and_cover_err_on_the_safe_side(void)
{
    for (int i = 0; i < CASES; i++) {
        struct extent a = random_extent();
        struct extent b = random_extent();
        int64_t a_size = random_between(1, 9);
        int64_t b_size = random_between(1, 9);
        bool some = false;
        bool all = true;
        EACH_MEMBER(offset, b)
        for (int64_t byte = offset; byte < offset + b_size; byte++) {
            some |= touches(a, a_size, byte);
            all &= touches(a, a_size, byte);
        }
        bool overlaps = extent_overlap(a, a_size, b, b_size);
        bool covers = extent_covers(a, a_size, b, b_size);
        CU_ASSERT_FATAL((overlaps || !some) && (all || !covers));
        if (extent_is_exact(a) && extent_is_exact(b))
            CU_ASSERT_FATAL(overlaps == some && covers == all);
    }
}

static void fields_of_an_array_stay_apart(void)
{
    struct extent first = extent_between(-EXTENT_FAR, EXTENT_FAR, 16);
    struct extent second = extent_add(first, extent_exactly(8));
    CU_ASSERT(!extent_overlap(first, 8, second, 8));
    CU_ASSERT(extent_overlap(first, 9, second, 8));
    CU_ASSERT(extent_covers(second, 8, extent_exactly(-8), 8));
}

static void huge_sizes_never_wrap(void)
{
    struct extent large = extent_exactly((int64_t)1 << 32);
    struct extent top = extent_exactly(INT64_MAX);
    CU_ASSERT(extent_product(large, large).low > UINT32_MAX);
    CU_ASSERT(extent_product(large, large).high == EXTENT_FAR);
    CU_ASSERT(!extent_is_exact(top) && extent_add(top, top).high == EXTENT_FAR);
    CU_ASSERT(has(extent_add(top, extent_exactly(-INT64_MAX)), 0));
}

static void widening_settles_and_keeps_the_stride(void)
{
    struct extent step = extent_exactly(24);
    struct extent cursor = extent_widen(extent_exactly(0), step);
    CU_ASSERT(extent_equal(cursor, extent_between(0, EXTENT_FAR, 24)));
    CU_ASSERT(extent_equal(cursor, extent_widen(cursor, extent_add(cursor, step))));
}

int main(void)
{
    CU_TestInfo tests[] = {
        TEST(results_hold_every_member),
        TEST(overlap_and_cover_err_on_the_safe_side),
        TEST(fields_of_an_array_stay_apart),
        TEST(huge_sizes_never_wrap),
        TEST(widening_settles_and_keeps_the_stride),
        CU_TEST_INFO_NULL,
    };
    return run_tests("extents", NULL, tests);
}
