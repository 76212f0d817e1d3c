/* Checks what unheap.h lets a program claim. */
#ifndef UNHEAP_ASSERTIONS_H
#define UNHEAP_ASSERTIONS_H

#include "unit.h"

/* How FUNCTION, or a callee, may still allocate; or NULL. Needs a plan. */
/* SEEN has a flag per function, false at first. It keeps the callees that are known not to allocate. */
const struct reason *assertion_no_heap(const struct ir_function *function, bool *seen);

/* How SITE may still allocate; or NULL. Needs a plan. */
const struct reason *assertion_removed(const struct ir_function *function, const struct site *site);

/* How FUNCTION plainly keeps or frees PARAMETER, counted from 0; or NULL. Needs a summary. */
const struct reason *assertion_borrows(const struct ir_function *function, uint32_t parameter);

#endif
