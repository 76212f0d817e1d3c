// What is known of the integers that make offsets and sizes.
#ifndef UNHEAP_NUMBERS_H
#define UNHEAP_NUMBERS_H

#include "compat.h"

extern "C" {
#include "../../core/support/support.h"
}

// The values that NUMBER may have. One as wide as a pointer is read as signed.
extent number_extent(tree number);
// The same, for a number that is added to a pointer.
extent offset_extent(tree number);
// The same for BYTES that are added to POINTER. An index into an array of its structs cannot wrap.
extent step_extent(tree pointer, tree bytes);

struct reference_parts {
    tree base; // A MEM_REF, a declaration, or a constant.
    extent offset;
    int64_t size;
    int64_t first_bit, bits; // Within the bytes, for a bit-field.
    extent past_end;         // What its address may add, since each variable index may be one past the last.
    bool reversed;
};

// The bytes that a memory REFERENCE may touch. The offset includes that of a MEM_REF at its base.
reference_parts split_reference(tree reference);

#endif
