// The reader: turns GIMPLE into facts. It reports what it sees, and decides nothing.
#ifndef UNHEAP_READ_H
#define UNHEAP_READ_H

#include "carriers.h"
#include "holders.h"

struct frame_limits {
    int64_t variable_bytes;
    bool lends_variable;
    limit room, largest_alloca;
};

// Or aggregates, or returns either.
bool takes_pointers(tree decl);

// To be called while the options are those of DECL's own file.
void note_frame_limit(tree decl);

// Whether the user limits the size of the current function's frame.
bool has_frame_limit();

// Of the formats that a parameter may be.
struct format_verdict {
    bool are_plain;
    const reason *doubt; // If not, and another call is at fault.
};

typedef hash_map<tree, format_verdict> format_verdicts;

class unit_reader
{
  public:
    // REPORTS says that someone will read the sites' names.
    unit_reader(const struct profile *profile, bool reports);
    ~unit_reader();

    // Adds NODE and all that it leads to, and loads only the bodies that handle the addresses of functions.
    // Gives 0 if NODE has none.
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
    bool has_assertions = false;
    hash_map<tree, function_id> outside;
    hash_map<tree, table_id> tables;
    static const table_id plain_data = 1;
    holder_reader holders;
    hash_set<tree> hook_tags;            // Of the structs that hooks point to.
    std::set<alias_set_type> hook_types; // Of those pointers. GCC may fold the code for two types of one set.
    hash_map<tree, bool> hook_holders;   // By type.
    std::map<function_id, frame_limits> limits;
    format_verdicts verdicts;
    global_numbers globals;

    // functions.cc
    function_id add_function(tree decl, cgraph_node *node, uint32_t flags);
    function_id defined_function(cgraph_node *node);
    function_id outside_function(tree decl);
    function_id called_function(cgraph_node *node);
    function_id addressed_function(cgraph_node *node);
    void describe(function_id function);

    // tables.cc
    ir_entry entry_for(int64_t offset, tree type, tree value, bool is_writable);
    void add_tables();
    table_id table_of(tree base); // Or 0.
    bool may_hold_hook(tree type);
};

#endif
