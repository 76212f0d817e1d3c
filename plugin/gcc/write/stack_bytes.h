// Bytes of the stack. Each request is a call of a marker like malloc until GCC's last pass on GIMPLE. alloca
// would cost the function its tail calls, and GCC assumes much of a variable that is false of a block.
#ifndef UNHEAP_STACK_BYTES_H
#define UNHEAP_STACK_BYTES_H

#include "builder.h"

// Takes BYTES of the frame, in code that runs once per call.
tree take_fixed(builder &code, int64_t bytes);
// All that the current function takes in that way.
int64_t fixed_bytes_taken();

// Takes BYTES of the stack until the function returns. The anchor is then set back to OUTER.
tree take_stack(builder &code, tree bytes, tree outer);

#endif
