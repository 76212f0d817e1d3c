// What would keep GCC from making tail calls, or go wrong when it makes a loop of one. Each part is a call of
// a marker until GCC has chosen its tail calls, so that a function keeps those that it has without unheap.
#ifndef UNHEAP_DEFERRED_H
#define UNHEAP_DEFERRED_H

#include "builder.h"

// Takes BYTES of the frame, in code that runs once per call. They become a variable
// only at the end: GCC assumes much of a variable that is false of a block, such as that it has its type's
// size.
tree take_fixed(builder &code, int64_t bytes);

// Takes BYTES of the stack until the function returns. The anchor is then set back to OUTER.
tree take_stack(builder &code, tree bytes, tree outer);

// For a clone that passes itself another handle in CALLS, which are all its calls of itself. When GCC turns
// such a call into a loop, it forgets to change the static chain.
void carry_handle(const std::vector<gcall *> &calls);

#endif
