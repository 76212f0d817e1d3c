// Lets a debugger see the fields of blocks that become scalars. Without -g it does nothing.
#ifndef UNHEAP_DEBUG_WEB_H
#define UNHEAP_DEBUG_WEB_H

#include "builder.h"

class debug_web
{
  public:
    // VARIABLES has one for each root and piece, in that order. No block is larger than SIZE.
    debug_web(const ir_body &body, const scalar_plan &plan, const std::vector<tree> &variables, int64_t size);

    // To be called first. GCC describes a pointer that it no longer computes by way of a temporary.
    static void skip_temporaries();

    // Makes the user's pointers lead to the fields, or nowhere. It needs the web's allocations and merges.
    void redirect_pointers();

    // Each of these says what happens at CODE, where there must be real code too.
    void note_value(builder &code, tree variable) const;
    void note_new_block(builder &code, uint32_t root) const;
    void note_merged(builder &code, uint32_t root) const;
    void note_move(gcall *call);

    // For when the variables are in SSA form.
    static void note_joins(const std::vector<const debug_web *> &webs);

  private:
    struct shown_root {
        tree block = NULL_TREE; // Null if no pointer of the user's leads here.
        gimple *definition = nullptr;
        std::vector<tree> fields;
        std::vector<tree> outlasting; // Pointers that may still lead to one block when the next arrives.
    };

    const ir_body &body;
    const scalar_plan &plan;
    int64_t size;
    bool writes_through_merge = false;
    std::vector<shown_root> roots;
    std::map<tree, tree> field_of; // By variable.
    std::vector<gcall *> moves;

    void show(uint32_t root, const tree *variables);
    tree value_for(gimple *bind, tree pointer, const block_name &name) const;
};

#endif
