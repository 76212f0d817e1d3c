// GCC assumes more of a variable than of malloc's result. Some of that is false of a block, which can then be
// a variable only behind an address that GCC cannot follow.
#ifndef UNHEAP_SAFE_SIZES_H
#define UNHEAP_SAFE_SIZES_H

#include "builder.h"

struct size_range {
    int64_t least, most;
};

// The sizes of variable that the current function's pointers may be seen to lead to. There may be none.
size_range find_safe_sizes();

#endif
