// What a call of an allocator asks for, and how to give that from bytes that are already there.
#ifndef UNHEAP_REQUEST_H
#define UNHEAP_REQUEST_H

#include "builder.h"

std::vector<tree> arguments_of(gcall *call);

// The bytes that CALL needs. A product that overflows comes out larger than any stack would give.
tree requested_size(builder &code, gcall *call, allocator kind);

// Gives BLOCK, of SIZE bytes, the contents that CALL promises.
void initialize(builder &code, gcall *call, allocator kind, tree block, tree size);

#endif
