// Gives a pool to the functions that receive one.
#ifndef UNHEAP_CLONES_H
#define UNHEAP_CLONES_H

#include "builder.h"

// Adds the parameter for a handle to the current function, and returns its value.
tree add_chain();

// Clones each of FUNCTIONS that receives a pool, and sends the calls that pass one there. True if there is
// any.
bool write_clones(const plan &plan, const std::vector<function_id> &functions);

#endif
