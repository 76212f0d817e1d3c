// The word by which frames that may recur tell how deep the stack is.
#ifndef UNHEAP_ANCHOR_H
#define UNHEAP_ANCHOR_H

#include "builder.h"

// Per thread: the stack pointer of the outermost frame that holds checked bytes, or 0.
tree anchor(builder &code);

#endif
