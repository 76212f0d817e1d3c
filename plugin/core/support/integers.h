/* The values that an integer of the program may have. Each operation is done exactly, with GMP, and its
   result is then wrapped as the type wraps it. */
#ifndef UNHEAP_INTEGERS_H
#define UNHEAP_INTEGERS_H

#include "extent.h"

enum { WIDEST_INTEGER = 64 };

/* The widest type is read as signed whatever it says: as an offset, it moves a pointer alike either way. */
struct integer_type {
    unsigned bits;
    bool is_signed;
    bool wraps; /* If not, a valid program never overflows it. */
};

/* LOW, LOW + STRIDE and so on, up to HIGH. STRIDE is 0 for a single number. */
struct integers {
    int64_t low, high;
    uint64_t stride;
};

struct integers integers_between(int64_t low, int64_t high);
struct integers integers_of(struct integer_type type);

struct integers integers_add(struct integers a, struct integers b, struct integer_type type);
struct integers integers_subtract(struct integers a, struct integers b, struct integer_type type);
struct integers integers_multiply(struct integers a, struct integers b, struct integer_type type);
/* A conversion always wraps. */
struct integers integers_convert(struct integers a, struct integer_type type);

struct integers integers_join(struct integers a, struct integers b);

/* Those of A that lie from LOW to HIGH. All of A if none does, since the code is then never run. */
struct integers integers_within(struct integers a, int64_t low, int64_t high);

struct extent integers_as_extent(struct integers a);

#endif
