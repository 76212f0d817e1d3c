// The stack bytes of the current function: its slots, its buffers and its pool.
#ifndef UNHEAP_STORAGE_H
#define UNHEAP_STORAGE_H

#include "builder.h"
#include "planned.h"

// openings.cc: the blocks at whose starts a frame makes its pool or its checked bytes ready.
struct openings {
    std::vector<basic_block> blocks;
    bool at_most_once; // Only one of them runs in a call, and only once.
};
openings find_openings(const planned &function, basic_block prologue);

class frame_storage
{
  public:
    // Declares the storage, and writes the code that makes it ready. RECEIVED is the caller's handle, or
    // null.
    frame_storage(const planned &function, tree received);

    // False at run time if the budget refused the frame its bytes.
    tree has_bytes(builder &code) const;
    // Whether BLOCK is in the own bytes of one of SITES. May also be true of NULL.
    tree is_in_own_bytes(builder &code, tree block, const std::vector<const site *> &sites) const;
    // The address of a site's own bytes.
    tree address_of(builder &code, const site *site) const;

    tree pool_for(builder &code, const step &step) const;
    // The pool's address, with a bit for each kind of block that may come from it now.
    tree handle_for(builder &code, const step &step) const;
    // Non-zero if it may.
    tree is_permitted(builder &code, const permit &permit) const;

    // Whether its own pool knows if it is whole.
    bool tracks_wholeness() const;

    // Runs before anything else in the function.
    builder entry() const;

  private:
    const planned &function;
    tree received;
    basic_block prologue;
    // Checked bytes are the sites' own bytes, and then the pool. NULL until they are taken.
    tree checked_bytes = NULL_TREE;
    std::vector<int64_t> offsets; // Per site.
    int64_t slots_end = 0;
    // In their place, a frame with no check has fixed bytes.
    std::vector<tree> slots; // Per site.
    tree fixed_pool = NULL_TREE;
    tree own_pool = NULL_TREE, shared_pool = NULL_TREE, permits = NULL_TREE, hooks_hold = NULL_TREE;
    bool starts_whole = false;

    void lay_out(builder &start);
    void open(builder &code);
    void open_checked(builder &code);
    void open_pool(builder &code, tree address, tree bytes);
    void check_hooks(builder &code) const;
};

#endif
