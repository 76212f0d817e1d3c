/* The part of resolving that follows the library table. */
#ifndef UNHEAP_LIBRARY_CALLS_H
#define UNHEAP_LIBRARY_CALLS_H

#include "../library/library.h"

bool library_fits_allocator(const struct ir_body *body, const struct ir_op *call, enum allocator allocator);

/* Each appends the ops for one CALL to the resolved BODY, which has its arguments already. */
void library_add_allocation(struct ir_body *body, const struct ir_op *call);
/* Returns the call that it makes of a comparison, which is left to resolve; or else a zeroed op. */
struct ir_op library_add_call(struct ir_body *body, const struct ir_op *call, const struct libc_row *row);

#endif
