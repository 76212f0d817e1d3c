// The unit as GCC has it: what each id of the facts stands for, and what both the reader and the writer ask
// of GCC.
#ifndef UNHEAP_UNIT_H
#define UNHEAP_UNIT_H

#include "compat.h"

extern "C" {
#include "../../core/library/library.h"
}

#include "numbers.h"
#include "parts.h"
#include "statements.h"

struct function_handle {
    tree decl;
    cgraph_node *node;   // If it is defined.
    uint32_t name_count; // In the body last read, values from here on are not SSA names.
};

// Lives for one run of a pass. No garbage collection happens in that time, so trees are safe here.
struct unit_view {
    const bool after_inlining;
    const bool hides_library; // A static name takes the place of a function that unheap would call.
    bool ignores_callees = false;

    // By id. The reader fills these.
    std::vector<function_handle> functions = {{}};
    std::vector<tree> tables = {NULL_TREE};
    std::vector<gimple *> statements = {nullptr};
    hash_map<gimple *, gimple *> originals; // Of the calls through pointers that the writer has copied.
    std::vector<tree> scopes = {NULL_TREE};
    hash_map<tree, function_id> defined;

    // The writer's note on the calls of a split site, which keep the name that the site had.
    hash_map<gimple *, const site_name *> kept_names;
    // For a move of a described allocator's block: that allocator.
    hash_map<gimple *, tree> movers;

    explicit unit_view(bool after_inlining);
    ~unit_view();
};

// That of the pass that is running.
extern unit_view *unit;
extern unheap_options options;

inline cgraph_node *node_of(function_id function)
{
    return unit->functions[function].node;
}

inline tree decl_of(function_id function)
{
    return unit->functions[function].decl;
}

inline gimple *statement_of(statement_id statement)
{
    return unit->statements[statement];
}

inline ir_value value_of_name(tree name)
{
    return SSA_NAME_VERSION(name) + IR_FIRST_VALUE;
}

inline tree name_of_value(function_id function, ir_value value)
{
    return value < unit->functions[function].name_count ? ssa_name(value - IR_FIRST_VALUE) : NULL_TREE;
}

bool has_own_body(cgraph_node *node);
// Whether only the dynamic loader may put another function in its place.
bool may_be_interposed(cgraph_node *node);
// The node whose body is sure to run when NODE is called; or null. The second also needs that body to be
// here.
cgraph_node *sure_target(cgraph_node *node);
cgraph_node *certain_body(cgraph_node *node);
// The function with this very declaration, and the one whose body a call of it is sure to run; or 0.
function_id find_defined(tree decl);
function_id find_called(tree decl);

// NODE, and the calls that GCC has decided to inline in it.
std::vector<cgraph_node *> with_inlined(cgraph_node *node);

// Reads NODE's body if it is not in memory, and carries out GCC's inlining in it.
void load_body(cgraph_node *node);

// Makes a function current while it lives.
class function_scope
{
  public:
    explicit function_scope(function_id function);
    ~function_scope();
};

// names.cc
const char *symbol_of(tree decl);
const char *source_name(tree decl);
// The function that SCOPE is an inlined call of, as the user sees it; or null.
tree inlined_function(tree scope);
// The scopes of the inlined calls around SCOPE, outermost first.
std::vector<tree> inlined_calls(tree scope);
position position_of(location_t location);

// library.cc: functions that are not the program's.
std::string type_letters(tree function_type); // As the C library's allocators' types are spelled.
bool has_shape_of(tree function_type, const library_row *row);
void mark_library();
void reconcile_library();
bool is_library(tree decl);
// These take any declaration, or null.
const library_row *row_of(tree decl);
const library_row *described_allocator(tree decl); // Its row, if it allocates or frees.
allocator
allocator_of(tree decl); // For the C library's, by its name alone, which is enough to count its calls.

// attributes.cc: those of unheap.h, and the marks that unheap leaves for its later passes.
void register_attributes(void *, void *);
uint64_t borrowed_parameters(tree decl);
uint64_t borrowed_arguments(gcall *call);
uint32_t assertions_of(tree decl); // As the flags of a function.
void declare_no_heap(tree decl);
bool is_must_remove(tree decl);
void add_attribute(tree decl, const char *name, tree value = NULL_TREE);
void note_link_share(tree decl, link_share link);
link_share link_share_of(tree decl);
void note_scalars(tree decl);
bool has_scalars(tree decl);

// A function that stands for `call_sized` until the plan is written. The reader takes it for a copy.
const char sized_marker_symbol[] = "unheap.sized";

inline bool is_sized_marker(tree decl)
{
    return !strcmp(symbol_of(decl), sized_marker_symbol);
}

// loans.cc. The first two are for the serial step of a link, and the rest for its partitions.
bool may_be_lent(cgraph_node *node);
void lend(cgraph_node *node, cgraph_node *host, uint32_t host_number);
void receive_loans();
bool is_lent(tree decl);
bool is_borrowed(tree decl); // Lent, and another partition emits it.
void return_loans();

// restraints.cc: to be called before the IPA passes.
void restrain_ipa_passes();

// stand_down.cc
bool has_free_chain_register(tree decl);
bool thread_locals_crash_gcc();
bool disables_builtin(const char *name);
void note_stand_down(tree decl);
void note_own_malloc();
bool hides_library_function();
cause early_stand_down_cause(tree decl); // Those that are known before the unit's symbols are final.
cause stand_down_cause(tree decl);

#endif
