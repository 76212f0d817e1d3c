// The functions that the core plans for, as GCC has them, and what each file of this folder offers.
#ifndef UNHEAP_PROGRAM_H
#define UNHEAP_PROGRAM_H

#include "statements.h"

// Lives for one run of a pass. No garbage collection happens in that time, so trees are safe here.
struct program_view {
    unit core = {};
    bool after_inlining = false;
    bool ignores_callees = false;
    hash_map<tree, ir_function *> functions;
    hash_map<tree, ir_table *> tables;
    hash_map<tree, ir_function *> hook_guesses; // By variable or by field.
    std::vector<ir_function *> hook_functions;
    std::vector<tree> pointed_allocators; // The types of wrappers whose address is taken.
    hash_map<gimple *, site_name> move_names;
    hash_map<tree, bool> plain_formats;            // By parameter.
    hash_map<tree, bool> function_pointer_holders; // By type.
    std::map<std::string, tree> declared;          // What unheap has declared to GCC, by name.
    std::vector<std::unique_ptr<std::string>> texts;
    bool hides_library = false;
    bool has_inlined = false;
    unsigned counted_sites = 0;
    uint32_t described = 0; // Functions whose callees are known.

    program_view();
    ~program_view();
    const char *keep(const std::string &text);
};

// The view of the pass that is running.
extern program_view *program;
extern unheap_options options;

// Reads NODE's body if it is not in memory, and carries out GCC's inlining in it.
void load_body(cgraph_node *node);

// Makes a function current while it lives.
class function_scope
{
  public:
    explicit function_scope(const ir_function *function);
    ~function_scope();
};

inline cgraph_node *node_of(const ir_function *function)
{
    return static_cast<cgraph_node *>(function->handle);
}

inline gimple *statement_of(const ir_op &op)
{
    return static_cast<gimple *>(op.statement);
}

inline ir_value value_of_name(tree name)
{
    return SSA_NAME_VERSION(name) + IR_FIRST_VALUE;
}

inline tree name_of_value(const ir_function *function, ir_value value)
{
    return value < function->name_count ? ssa_name(value - IR_FIRST_VALUE) : NULL_TREE;
}

// call_graph.cc
ir_function *add_with_callees(cgraph_node *node);
void find_tables();
ir_function *find_function(tree decl);
ir_function *function_with_body(tree decl);

// library.cc: functions that are not the program's.
const char *symbol_of(tree decl);
void mark_library();
void reconcile_library();
bool is_library(tree decl);
allocator allocator_of(tree decl); // By its name alone, which is enough to count its calls.
const libc_row *library_row(tree decl);
bool is_atomic_builtin(tree decl);
bool cannot_call_program(tree decl);
bool is_noreturn(tree decl);

// attributes.cc
void register_attributes(void *, void *);
uint64_t borrowed_parameters(tree decl);
bool asserts_no_heap(tree decl);
bool is_must_remove(tree decl);

// stand_down.cc
bool has_free_chain_register(tree decl);
bool disables_builtin(const char *name);
void note_stand_down(tree decl);
void note_own_malloc();
bool hides_library_function();
reason_kind stand_down_reason(tree decl);

// frame_limit.cc
void note_frame_limit(tree decl);
frame_limit find_frame_limit(); // Of the current function.

// warnings.cc
void note_frame_bytes(tree decl);
void stop_suggesting_attributes();
void register_frame_warnings(const char *plugin);

// While it lives, -Wlarger-than overlooks new variables.
class own_declarations
{
  public:
    own_declarations();
    ~own_declarations();

  private:
    int64_t saved_limit;
};

// lower.cc
void lower_function(ir_function *function);

// formats.cc: CALL's printf format, or one that treats pointers alike. Null if that is not known.
const char *format_of(gcall *call, const libc_row *row);

// effects.cc: of the current function, apart from its calls of the program.
bool only_frees();

// failure.cc: what follows when CALL returns NULL. FAILS is null if nothing tests for it.
struct failure_path {
    ir_failure kind;
    edge fails;
    std::vector<basic_block> handler; // What may run after FAILS.
};
failure_path failure_of(gcall *call, budget *work);

// names.cc
const char *source_name(tree decl);
std::vector<tree> inlined_calls(gimple *statement);
void forget_inlined_calls();
void name_site(const ir_function *function, const ir_op *op, site *site);

// types.cc: the type of what CALL allocates, if its result's uses show it.
tree allocated_type(gimple *call);
const char *describe_type(tree type, const extent &size);

// scalars.cc, partial.cc
const int64_t made_up_address = 4096; // Of every block that became scalars.
void make_scalars(ir_function *function, const scalar_plan *plans, uint32_t count);
void split_escapes(ir_function *function, const partial_plan *plans, uint32_t count);
bool is_sized_marker(tree decl);

// inlining.cc
bool can_inline(const ir_function *function, const ir_op *call);
void inline_calls(ir_function *function, const index_list *ops);

// selects.cc
void note_scalars(tree decl);
bool has_scalars(tree decl);
bool make_selects(); // True if it changed the current function.

// remarks.cc
void report_decisions();
void check_assertions();
void check_borrows(const ir_function *function);
void dump_states(const ir_function *function);

// rewrite.cc
bool rewrite_program(); // True if it made clones.

#endif
