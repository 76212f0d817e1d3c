#include "integers.h"

#include <gmp.h>

/* The numbers from LOW to HIGH that differ from MEMBER by a multiple of STRIDE, with no limit of width. */
struct exact {
    mpz_t low, high, stride, member;
};

static void exact_init(struct exact *set, struct integers from)
{
    mpz_init_set_si(set->low, from.low);
    mpz_init_set_si(set->high, from.high);
    mpz_init_set_ui(set->stride, from.stride);
    mpz_init_set_si(set->member, from.low);
}

static void exact_clear(struct exact *set)
{
    mpz_clears(set->low, set->high, set->stride, set->member, NULL);
}

/* Narrows SET to its members from LOW to HIGH, and clears it. OTHERWISE if there are none. */
static struct integers members_between(struct exact *set, int64_t low, int64_t high,
                                       struct integers otherwise)
{
    if (mpz_cmp_si(set->low, low) < 0)
        mpz_set_si(set->low, low);
    if (mpz_cmp_si(set->high, high) > 0)
        mpz_set_si(set->high, high);
    if (mpz_sgn(set->stride)) {
        mpz_t gap;
        mpz_init(gap);
        mpz_sub(gap, set->member, set->low);
        mpz_mod(gap, gap, set->stride);
        mpz_add(set->low, set->low, gap);
        mpz_sub(gap, set->high, set->member);
        mpz_mod(gap, gap, set->stride);
        mpz_sub(set->high, set->high, gap);
        mpz_clear(gap);
    }
    int order = mpz_cmp(set->low, set->high);
    if (order <= 0)
        otherwise = (struct integers){mpz_get_si(set->low), mpz_get_si(set->high),
                                      order ? mpz_get_ui(set->stride) : 0};
    exact_clear(set);
    return otherwise;
}

/* Moves SET by whole turns of the type, so that it starts among ALL, the type's values. If it then reaches
   past their end, any of them may come out, and of the stride only the factors of two survive. */
static void wrap(struct exact *set, unsigned bits, struct integers all)
{
    mpz_t turns;
    mpz_init_set_si(turns, all.low);
    mpz_sub(turns, set->low, turns);
    mpz_fdiv_q_2exp(turns, turns, bits);
    mpz_mul_2exp(turns, turns, bits);
    mpz_sub(set->low, set->low, turns);
    mpz_sub(set->high, set->high, turns);
    mpz_sub(set->member, set->member, turns);
    if (mpz_cmp_si(set->high, all.high) > 0) {
        mpz_set_si(set->low, all.low);
        mpz_ui_pow_ui(turns, 2, bits);
        mpz_gcd(set->stride, set->stride, turns);
    }
    mpz_clear(turns);
}

/* Clears SET. */
static struct integers as_type(struct exact *set, struct integer_type type)
{
    struct integers all = integers_of(type);
    if (type.wraps)
        wrap(set, type.bits, all);
    return members_between(set, all.low, all.high, all);
}

struct integers integers_between(int64_t low, int64_t high)
{
    return (struct integers){low, high, low != high};
}

struct integers integers_of(struct integer_type type)
{
    bool is_signed = type.is_signed || type.bits == WIDEST_INTEGER;
    int64_t high = (int64_t)((UINT64_C(1) << (type.bits - is_signed)) - 1);
    return integers_between(is_signed ? -high - 1 : 0, high);
}

static struct integers sum(struct integers a, struct integers b, bool subtracts, struct integer_type type)
{
    void (*combine)(mpz_ptr, mpz_srcptr, mpz_srcptr) = subtracts ? mpz_sub : mpz_add;
    struct exact left;
    struct exact right;
    exact_init(&left, a);
    exact_init(&right, b);
    combine(left.low, left.low, subtracts ? right.high : right.low);
    combine(left.high, left.high, subtracts ? right.low : right.high);
    mpz_set(left.member, left.low);
    mpz_gcd(left.stride, left.stride, right.stride);
    exact_clear(&right);
    return as_type(&left, type);
}

struct integers integers_add(struct integers a, struct integers b, struct integer_type type)
{
    return sum(a, b, false, type);
}

struct integers integers_subtract(struct integers a, struct integers b, struct integer_type type)
{
    return sum(a, b, true, type);
}

struct integers integers_multiply(struct integers a, struct integers b, struct integer_type type)
{
    struct exact product;
    mpz_t term;
    mpz_init(term);
    exact_init(&product, (struct integers){0});
    for (int corner = 0; corner < 4; corner++) {
        mpz_set_si(term, corner & 1 ? a.high : a.low);
        mpz_mul_si(term, term, corner & 2 ? b.high : b.low);
        if (!corner || mpz_cmp(term, product.low) < 0)
            mpz_set(product.low, term);
        if (!corner || mpz_cmp(term, product.high) > 0)
            mpz_set(product.high, term);
    }
    mpz_set(product.member, product.low);
    /* Each term of (a.low + i * a.stride) * (b.low + j * b.stride) that has an i or a j adds to the stride.
     */
    mpz_set_si(term, b.low);
    mpz_gcd_ui(term, term, b.stride);
    mpz_mul_ui(product.stride, term, a.stride);
    mpz_set_si(term, a.low);
    mpz_mul_ui(term, term, b.stride);
    mpz_gcd(product.stride, product.stride, term);
    mpz_clear(term);
    return as_type(&product, type);
}

struct integers integers_convert(struct integers a, struct integer_type type)
{
    struct exact set;
    exact_init(&set, a);
    type.wraps = true;
    return as_type(&set, type);
}

struct integers integers_join(struct integers a, struct integers b)
{
    int64_t low = a.low < b.low ? a.low : b.low;
    uint64_t steps[] = {a.stride, b.stride, (uint64_t)a.low - (uint64_t)low, (uint64_t)b.low - (uint64_t)low};
    mpz_t stride;
    mpz_init(stride);
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        mpz_gcd_ui(stride, stride, steps[i]);
    struct integers both = {low, a.high > b.high ? a.high : b.high, mpz_get_ui(stride)};
    mpz_clear(stride);
    return both;
}

struct integers integers_within(struct integers a, int64_t low, int64_t high)
{
    struct exact set;
    exact_init(&set, a);
    return members_between(&set, low, high, a);
}

struct extent integers_as_extent(struct integers a)
{
    return extent_between(a.low, a.high, a.stride > INT64_MAX ? 1 : (int64_t)a.stride);
}
