// Which of the current function's numbers may carry an address, or a part of one, to somewhere that matters.
//
// A number matters if it may be stored, returned, passed on or made a pointer. One that is only compared,
// used as an index or printed does not. Numbers that matter, and that are computed from each other, share one
// value of the IR.
#ifndef UNHEAP_CARRIERS_H
#define UNHEAP_CARRIERS_H

#include "../unit/unit.h"

// No object lies this near to NULL, and the bits of an address below this say nothing of where it is.
const int page_bytes = 4096;

// What is known of the unit's global numbers. One is sealed if no function gives its value away.
struct global_numbers {
    hash_map<tree, bool> sealed;
    hash_set<tree> readers, unsealed; // The functions that have been looked at, and what they give away.
};

class carriers
{
  public:
    explicit carriers(global_numbers &globals);

    // IR_NONE if NAME does not matter.
    ir_value value_of(tree name) const;

    // Calls VISIT with each value that several names share, whether arithmetic is done on it, and whether
    // that may join narrow numbers into a wide one.
    void each_shared(const std::function<void(ir_value, bool, bool)> &visit) const;

    // Whether STATEMENT stores a number in a global variable whose loads do not matter.
    bool stores_in_vain(gimple *statement);

  private:
    struct number {
        uint32_t parent; // 0 if it does not matter.
        bool is_shared, is_computed, is_joined;
    };

    global_numbers &globals;
    mutable std::vector<number> numbers; // By SSA version.

    uint32_t root_of(uint32_t version) const;
    void add(tree name, std::vector<tree> &pending);
};

inline bool is_number(tree operand)
{
    return is_gimple_reg_type(TREE_TYPE(operand)) && !POINTER_TYPE_P(TREE_TYPE(operand));
}

inline bool is_narrow(tree type)
{
    return int_size_in_bytes(type) < int64_t{sizeof(void *)};
}

// Whether STATEMENT only makes a number from other numbers.
bool only_computes(gimple *statement);

// Whether the number NAME goes to the C library as it is, as when bytes are written out one by one.
bool is_shown(tree name);

bool calls_known_library(gimple *statement);

// For the number NAME, which is an address: whether the function only tests it, takes its low bits, or makes
// a pointer of it again.
bool keeps_address_hidden(tree name);

// The pointer of this function that the number NAME is, give or take constants; or null.
tree own_pointer(tree name);

#endif
