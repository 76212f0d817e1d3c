#ifndef UNHEAP_EXITS_H
#define UNHEAP_EXITS_H

#include "local.h"

/* Whether the blocks of PLAN's web may wait for its exits. Fills in the way to the handler. */
bool exits_may_wait(struct flow *flow, struct scalar_plan *plan);

#endif
