// The reader: turns GIMPLE into facts. It reports what it sees, and decides nothing.
#ifndef UNHEAP_READ_H
#define UNHEAP_READ_H

#include "../unit/unit.h"

struct frame_limits {
    limit room, largest_alloca;
};

// To be called while the options are those of DECL's own file.
void note_frame_limit(tree decl);

// Whether the user limits the size of the current function's frame.
bool has_frame_limit();

class unit_reader
{
  public:
    // REPORTS says that someone will read the sites' names.
    unit_reader(const struct profile *profile, bool reports);
    ~unit_reader();

    // Adds NODE and all that it leads to, without loading a body. Gives 0 if NODE has none.
    function_id add(cgraph_node *node);

    // The caller clears it. The facts may gain functions that are not defined.
    ir_body read_body(function_id function);

    const struct facts *facts() const
    {
        return &found;
    }

  private:
    friend class body_reader;

    struct facts found;
    function_id described = 1; // The first whose calls are not read yet.
    hash_map<tree, function_id> outside;
    hash_map<tree, table_id> tables;
    hash_map<tree, uint32_t> hook_fields;
    std::vector<tree> hook_types;
    std::vector<tree> wrapper_types;     // Of the allocators' wrappers whose address is taken.
    hash_set<tree> allocators_in_tables; // Their declarations.
    std::map<function_id, frame_limits> limits;
    hash_map<tree, bool> plain_formats;            // By parameter.
    hash_map<tree, bool> function_pointer_holders; // By type.

    // functions.cc
    function_id add_function(tree decl, cgraph_node *node, uint32_t flags);
    function_id defined_function(cgraph_node *node);
    function_id outside_function(tree decl);
    function_id called_function(cgraph_node *node);
    void add_references(cgraph_node *node, ir_function &caller);
    void describe(function_id function);

    // tables.cc
    void add_table(varpool_node *variable);
    void add_tables();
    uint32_t hook_type(tree type) const;
    bool is_wrapper_type(tree type) const;
};

#endif
