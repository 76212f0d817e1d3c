// The stack bytes of the current function: its slots, its buffers and its pool.
#ifndef UNHEAP_STORAGE_H
#define UNHEAP_STORAGE_H

#include "builder.h"

class frame_storage
{
  public:
    // Declares the storage, and writes the code that makes it ready. RECEIVED is the caller's handle, or
    // null.
    frame_storage(const ir_function *function, tree received);

    // The address of a site's own bytes; NULL at run time if the budget refused them.
    tree address_of(const site *site) const;
    // Their variable, if they are one.
    tree variable_of(const site *site) const;

    tree pool_for(const step &step) const;
    // The pool's address, with a bit for each kind of block that may come from it now.
    tree handle_for(builder &code, const step &step) const;
    // Non-zero if it may.
    tree is_permitted(builder &code, const permit &permit) const;

    // Runs before anything else in the function.
    builder entry() const;

  private:
    const ir_function *function;
    tree received;
    basic_block prologue;
    std::vector<tree> addresses, variables; // Per site.
    tree own_pool = NULL_TREE, shared_pool = NULL_TREE, permits = NULL_TREE, hooks_hold = NULL_TREE;

    basic_block opening_block() const;
    void open(builder &code);
    void open_checked(builder &code);
    void take_bytes(builder &code, bool dynamically);
    void check_hooks(builder &code) const;
};

#endif
