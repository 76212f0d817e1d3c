// What unheap's passes do. stages.cc has the order of the stages.
#ifndef UNHEAP_STAGES_H
#define UNHEAP_STAGES_H

#include "unit/unit.h"

// True if some function may have lost its last caller. DUMP is null unless the stages' dumps are asked for.
bool optimize_unit(const struct profile *profile, FILE *dump);

// These only analyze.
void check_borrowers(const std::vector<cgraph_node *> &borrowers);
// Returns the work that it took.
int64_t dump_states(cgraph_node *node, bool ignores_callees);

#endif
