/* The part of resolving that follows the libraries' descriptions. */
#ifndef UNHEAP_LIBRARY_CALLS_H
#define UNHEAP_LIBRARY_CALLS_H

#include "../library/library.h"

/* A negative number, seen as a size, is a huge one. */
static inline struct extent as_size(struct extent number)
{
    if (number.high < 0)
        return extent_exactly(EXTENT_FAR);
    if (number.low < 0)
        return extent_between(number.phase, EXTENT_FAR, number.stride);
    return number;
}

/* Whether CALL, whose arguments are in BODY, passes what the function takes. */
bool library_fits_allocator(const struct ir_body *body, const struct ir_op *call, enum allocator allocator);
bool library_fits_row(const struct ir_body *body, const struct ir_op *call, const struct library_row *row);

/* Each appends the ops for one CALL to the resolved BODY, which has its arguments already. */
void library_add_allocation(struct ir_body *body, const struct ir_op *call);
/* Only the op that allocates or frees. Returns the block. */
ir_value library_add_described_allocation(struct ir_body *body, const struct ir_op *call,
                                          const struct library_row *row);
/* Returns the call that it makes of a comparison, which is left to resolve; or else a zeroed op. */
struct ir_op library_add_call(struct ir_body *body, const struct ir_op *call, const struct library_row *row);

#endif
