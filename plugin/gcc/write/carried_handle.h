// When GCC turns a function's call of itself into a loop, it forgets to change the static chain. So calls of
// markers carry the handle until GCC has chosen its tail calls.
#ifndef UNHEAP_CARRIED_HANDLE_H
#define UNHEAP_CARRIED_HANDLE_H

#include "builder.h"

// For a clone that passes itself another handle in CALLS, which are all its calls of itself.
void carry_handle(const std::vector<gcall *> &calls);

#endif
