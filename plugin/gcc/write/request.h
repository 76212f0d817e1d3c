// What a call of an allocator asks for, and how to give that from bytes that are already there.
#ifndef UNHEAP_REQUEST_H
#define UNHEAP_REQUEST_H

#include "builder.h"

std::vector<tree> arguments_of(gcall *call);

// For a call of a described allocator: the first argument with that role, or null.
tree argument_with(gcall *call, role role);

// The bytes that CALL needs. A product that overflows comes out larger than any stack would give. For a
// described allocator, 0 also stands for a request that only the library can answer.
tree requested_size(builder &code, gcall *call, allocator called);

// The same once CALL has succeeded, however large that is.
tree granted_size(builder &code, gcall *call, allocator called);

// SIZE, to be compared with LIMIT. GCC would carry what such a test shows into the user's code, and warn of
// it.
tree size_for_tests(builder &code, tree size, const extent &known, int64_t limit);

void copy_block(builder &code, tree to, tree from, tree size);

// Gives BLOCK, of SIZE bytes, the contents that CALL promises.
void initialize(builder &code, gcall *call, allocator called, tree block, tree size);

#endif
