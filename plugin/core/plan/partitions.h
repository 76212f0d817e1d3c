/* Between the two files that split a link. */
#ifndef UNHEAP_PLAN_PARTITIONS_H
#define UNHEAP_PLAN_PARTITIONS_H

#include "plan.h"

/* Per symbol: whether it is to be lent, if several bundles use it. The caller frees the result. */
bool *loans_choose(const link_symbol_list *symbols);

/* Sets each symbol's host. One that is chosen joins the set in BUNDLES of its users, if they are all in one.
 */
void loans_place(link_symbol_list *symbols, const bool *is_chosen, uint32_t *bundles);

#endif
