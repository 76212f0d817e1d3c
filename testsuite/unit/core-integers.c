/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sets of integers, against what the machine computes from each of their members. */
#include "core-random.h"
#include "support/integers.h"
#include "runtime-suite.h"

enum { CASES = 20000, WIDEST_NARROW = 7, MOST_MEMBERS = 6 };
enum operation { ADD, SUBTRACT, MULTIPLY, OPERATIONS };

static const struct integer_type size_type = {WIDEST_INTEGER, false, true};

static bool has(struct integers set, int64_t number)
{
    return set.low <= number && number <= set.high &&
           (!set.stride || ((uint64_t)number - (uint64_t)set.low) % set.stride == 0);
}

static int64_t wrapped(uint64_t bits, struct integer_type type)
{
    unsigned unused = WIDEST_INTEGER - type.bits;
    return type.is_signed ? (int64_t)(bits << unused) >> unused : (int64_t)(bits << unused >> unused);
}

static uint64_t member_count(struct integers set)
{
    return set.stride ? ((uint64_t)set.high - (uint64_t)set.low) / set.stride + 1 : 1;
}

static uint64_t member(struct integers set, uint64_t index)
{
    return (uint64_t)set.low + index * set.stride;
}

static struct integer_type random_type(void)
{
    bool is_signed = random_between(0, 1);
    return (struct integer_type){(unsigned)random_between(1, WIDEST_NARROW), is_signed,
                                 !is_signed || random_between(0, 1)};
}

static struct integers random_set(struct integer_type type)
{
    struct integers all = integers_of(type);
    int64_t low = random_between(all.low, all.high);
    int64_t stride = random_between(1, 12);
    int64_t high = low + stride * random_between(0, (all.high - low) / stride);
    return (struct integers){low, high, low == high ? 0 : (uint64_t)stride};
}

/* A few numbers of any magnitude. */
static struct integers random_wide_set(void)
{
    int64_t low = (int64_t)hash_mix(2, (uint64_t)random_between(0, INT32_MAX)) >> random_between(0, 63);
    int64_t stride = random_between(1, 12) << random_between(0, 56);
    int64_t high = 0;
    if (__builtin_add_overflow(low, stride * random_between(0, MOST_MEMBERS), &high) || high == low)
        return integers_between(low, low);
    return (struct integers){low, high, (uint64_t)stride};
}

static void check(struct integers a, struct integers b, struct integer_type type)
{
    struct integers results[] = {integers_add(a, b, type), integers_subtract(a, b, type),
                                 integers_multiply(a, b, type)};
    bool holds = true;
    for (uint64_t i = 0; i < member_count(a); i++)
        for (uint64_t j = 0; j < member_count(b); j++) {
            uint64_t x = member(a, i);
            uint64_t y = member(b, j);
            uint64_t exact[] = {x + y, x - y, x * y};
            for (enum operation operation = ADD; operation < OPERATIONS; operation++) {
                int64_t value = wrapped(exact[operation], type);
                bool is_undefined = !type.wraps && value != (int64_t)exact[operation];
                holds &= is_undefined || has(results[operation], value);
                holds &= is_undefined || a.stride || b.stride || !results[operation].stride;
            }
        }
    CU_ASSERT_FATAL(holds);
}

static void narrow_results_hold_every_member(void)
{
    for (int i = 0; i < CASES; i++) {
        struct integer_type type = random_type();
        struct integers a = random_set(type);
        check(a, random_set(type), type);
    }
}

static void wide_results_hold_every_member(void)
{
    for (int i = 0; i < CASES; i++) {
        struct integers a = random_wide_set();
        check(a, random_wide_set(), size_type);
    }
}

static void conversions_and_ranges_hold_every_member(void)
{
    for (int i = 0; i < CASES; i++) {
        struct integers a = random_set(random_type());
        struct integer_type type = random_type();
        struct integers range = random_set(type);
        struct integers converted = integers_convert(a, type);
        struct integers narrowed = integers_within(a, range.low, range.high);
        for (uint64_t n = 0; n < member_count(a); n++) {
            int64_t x = (int64_t)member(a, n);
            CU_ASSERT_FATAL(has(integers_join(a, range), x) && has(integers_join(range, a), x));
            CU_ASSERT_FATAL(has(converted, wrapped((uint64_t)x, type)));
            CU_ASSERT_FATAL(x < range.low || x > range.high || has(narrowed, x));
        }
    }
}

static struct extent scaled(int64_t low, int64_t high, int64_t factor)
{
    return integers_as_extent(
        integers_multiply(integers_between(low, high), integers_between(factor, factor), size_type));
}

static void only_what_wraps_is_lost(void)
{
    const int64_t eighth = INT64_C(1) << 61;
    CU_ASSERT(extent_equal(scaled(-5, 100, 24), extent_between(-120, 2400, 24)));
    CU_ASSERT(extent_equal(scaled(0, INT64_MAX, 24), extent_between(-EXTENT_FAR, EXTENT_FAR, 8)));
    /* This is how GCC writes (i - 1) * 8 for an unsigned i from 0 to 10. */
    CU_ASSERT(extent_equal(scaled(eighth - 1, eighth + 9, 8), extent_between(-8, 72, 8)));
}

int main(void)
{
    CU_TestInfo tests[] = {
        TEST(narrow_results_hold_every_member),
        TEST(wide_results_hold_every_member),
        TEST(conversions_and_ranges_hold_every_member),
        TEST(only_what_wraps_is_lost),
        CU_TEST_INFO_NULL,
    };
    return run_tests("integers", NULL, tests);
}
