// Calls of described allocators. Such a library may have a heap of its own, so whatever the stack does not
// serve goes to the very function that the program called.
#ifndef UNHEAP_DESCRIBED_H
#define UNHEAP_DESCRIBED_H

#include "builder.h"

// A pool with its permits, and the counter of a site or null.
struct pool_request {
    tree pool, handle, counter;
};

// Each returns what CALL would. That is the block, unless it gives a length as asprintf does.
tree call_described(builder &code, gcall *call, tree counter);
tree described_from_pool(builder &code, gcall *call, const pool_request &request);

// SIZE bytes for a move, from an ALLOCATOR that takes only sizes. REQUEST may have no handle.
tree described_block(builder &code, tree allocator, tree size, const pool_request &request);

// The argument that CALL frees; and CALL again, for BLOCK in its place.
tree freed_argument(gcall *call);
void free_again(builder &code, gcall *call, tree block);

void count_described_free(gcall *call);

#endif
