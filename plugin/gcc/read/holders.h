// Reads where the program puts the addresses of functions, and where each call through a pointer gets its
// own.
#ifndef UNHEAP_HOLDERS_H
#define UNHEAP_HOLDERS_H

#include "../unit/unit.h"

class holder_reader
{
  public:
    holder_reader(struct facts &found, std::function<function_id(cgraph_node *)> function_of);

    // For a function's address in an initializer. PLACE is the innermost field, or else the variable.
    void add_initial(tree variable, tree place, tree type, cgraph_node *function);

    // Reads the current function, and returns the holders of its calls.
    index_list read_body();

    // 0 if CALL was not read.
    holder_id holder_of(gimple *call);

  private:
    struct facts &found;
    std::function<function_id(cgraph_node *)> function_of;
    std::map<uint64_t, holder_id> by_key;
    hash_map<gimple *, holder_id> by_call;
    hash_set<tree> hook_tables;

    holder_id keyed(uint64_t key);
    holder_id place_holder(tree place);
    holder_id reference_holder(tree reference);
    holder_id hook_holder(tree reference);
    void add_function(holder_id holder, tree type, cgraph_node *function);
    void add_sources(holder_id holder, tree pointer);
    void read_call(gcall *call, index_list &pointer_calls);
};

inline bool points_to_function(tree type)
{
    return POINTER_TYPE_P(type) && FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type));
}

// A hash that is the same in all files, as GCC's own types are not.
uint64_t type_key(tree type);

// As ir_function has it.
uint64_t declared_signature(tree function_type);

#endif
