// Writes GIMPLE before a statement. A result that depends on a branch goes through a register variable, and
// finish_edits puts all of those into SSA form at once.
#ifndef UNHEAP_BUILDER_H
#define UNHEAP_BUILDER_H

#include "write.h"

class builder
{
  public:
    using arm = std::function<void(builder &)>;

    explicit builder(gimple *before);
    // At the start of BB.
    builder(basic_block bb, location_t location);
    static builder after(gimple *statement);
    static builder on_edge(edge way, location_t location);

    void emit(gimple *statement);
    void assign(tree target, tree value);
    tree read(tree source);
    tree unary(tree_code code, tree type, tree operand);
    tree binary(tree_code code, tree type, tree left, tree right);
    tree select(tree condition, tree if_true, tree if_false);
    tree convert(tree type, tree value);
    tree offset(tree pointer, tree bytes);
    // VALUE, but GCC forgets what it knew of it. Costs no instruction.
    tree opaque(tree value);
    // The same for an address that is not NULL.
    tree opaque_address(tree address);
    // No instruction, but not something that GCC may drop.
    void barrier();
    // No instruction, but GCC moves no access to memory across it.
    void fence();
    tree call(tree function, const std::vector<tree> &arguments);
    void branch(tree_code code, tree left, tree right, profile_probability chance, const arm &taken,
                const arm &other = nullptr);
    // Ends the arm that it writes: by going to HANDLER, or if that is null by aborting.
    void end_in(basic_block handler);
    basic_block bb() const;
    // The statement that it has just written.
    gimple *last() const;

  private:
    gimple_stmt_iterator position;
    location_t location;
};

// Stands for the address of each block that became scalars. The program can only test it for NULL.
const int64_t made_up_address = 4096;

// BASE, a pointer, seen as holding TYPE at OFFSET. It may alias anything unless TYPED.
tree memory_at(tree type, tree base, int64_t offset, bool typed);
tree size_constant(int64_t bytes);
tree bytes_type(int64_t size);
tree new_variable(tree type);
tree new_variable(tree type, unsigned alignment);             // One whose address may be taken.
bool is_own_variable(tree variable);                          // From either of those.
tree new_at_entry(tree type, const char *name, tree initial); // One that lives in a register.

// What unheap has declared to GCC under NAME; null at first.
tree &declared(const std::string &name);
// For GCC's garbage collector, which runs between passes.
void mark_declared(void *, void *);

// The one declaration of a function that never calls the program.
tree declare_leaf(const std::string &name, tree type);
// The function type TYPE, with EFFECTS as its "fn spec".
tree with_effects(tree type, const char *effects);

// A marker is such a function that does not exist, and whose calls a later pass replaces.
std::vector<gcall *> calls_of_marker(const char *name); // In the current function.

bool is_return(gimple *statement);

void remove_statement(gimple *statement);
// Removes a statement. Its result, if any, is defined as VALUE instead.
void replace_statement(gimple *statement, tree value);

// A copy of CALL that is in no bb yet.
gcall *copy_of(gcall *call);

// Replaces CALL by two copies: the first for when LEFT and RIGHT compare as CODE says, the second for when
// not.
std::pair<gcall *, gcall *> call_in_both_arms(gcall *call, tree_code code, tree left, tree right,
                                              profile_probability chance);

// Puts a direct call of FUNCTION beside a CALL through a pointer, for when that is its address. Returns it.
// *OTHER becomes the call that takes the place of CALL.
gcall *call_directly_if_equal(gcall *call, tree function, profile_probability chance,
                              gimple **other = nullptr);

// Brings the current function back to a valid state, while GCC has passes on GIMPLE left to run.
void finish_edits();

#endif
