// Turns the current function's GIMPLE into the pointer IR. Whatever is not understood escapes.
#ifndef UNHEAP_BODY_READER_H
#define UNHEAP_BODY_READER_H

#include "carriers.h"
#include "read.h"

class body_reader
{
  public:
    body_reader(unit_reader &reader, ir_body *body);
    void run();

  private:
    // Bytes in memory: an address, plus an offset.
    struct place {
        ir_value base;
        extent offset;
        int64_t size;
        const char *global;
        bool in_frame, splittable;
        table_id table;
    };

    unit_reader &reader;
    ir_body *body;
    budget work;
    carriers numbers;
    ir_op here = {}; // The current basic block and statement.
    hash_map<tree, ir_value> locals;
    hash_map<tree, scope_id> scopes; // By GCC's BLOCK.
    ir_value result_address = IR_NONE, unnamed_arguments = IR_NONE;
    bool inspects_frame = false;

    // values.cc
    ir_op *add(ir_code code);
    ir_op *copy(ir_value to, ir_value from, extent offset = {});
    uint32_t hook_flags(const place &target, tree reference, bool copies_bytes);
    ir_op *access(ir_code code, const place &at, tree type);
    ir_op *copy_bytes(ir_value to, ir_value from, int64_t size, bool splittable);
    void escape(tree operand, cause cause);
    void escape_all(gimple *statement, cause cause);
    ir_value new_local(const char *name);
    function_id constant_function(tree decl);
    ir_value beyond_null(const extent &offset);
    ir_value address_of_base(tree base, place &at);
    place place_of(tree reference);
    ir_value address_of(const place &at);
    ir_value value_of(tree operand);
    void store_unknown(tree target);
    void define_unknown(tree name);

    // body.cc
    void compare(tree_code code, tree left, tree right, bool only_branches);
    void read_condition(gcond *statement);
    void read_cast(tree result, tree source);
    void read_operation(gassign *statement);
    void read_return(greturn *statement);
    void read_statement(gimple *statement);
    void read_merges(basic_block bb);
    void read_bb(basic_block bb);
    void read_parameters();
    void read_traits();

    // accesses.cc
    void read_number(tree result, tree source);
    void read_load(gassign *statement);
    void read_store(gassign *statement);

    // assembly.cc
    void read_assembly(gasm *statement);

    // scopes.cc
    scope_id scope_around(tree scope);
    void begin_statement(gimple *statement);

    // calls.cc
    ir_value pass_aggregate(tree argument);
    void add_arguments(gcall *call, ir_op &op);
    bool read_variadic(gcall *call);
    bool read_builtin(gcall *call, ir_op &op);
    void describe_callee(gcall *call, tree decl, ir_op &op);
    void read_plain_call(gcall *call, ir_op &op);
    void read_call(gcall *call);
};

inline bool is_pointer(tree operand)
{
    return POINTER_TYPE_P(TREE_TYPE(operand));
}

inline bool is_aggregate(tree operand)
{
    return !is_gimple_reg_type(TREE_TYPE(operand));
}

inline passing passing_of(tree type)
{
    if (VOID_TYPE_P(type) || POINTER_TYPE_P(type))
        return VOID_TYPE_P(type) ? PASS_NOTHING : PASS_POINTER;
    if (!is_gimple_reg_type(type))
        return PASS_AGGREGATE;
    return useless_type_conversion_p(size_type_node, type) ? PASS_SIZE : PASS_NUMBER;
}

// values.cc: whether a store to REFERENCE may change an object of another type.
bool may_pun(tree reference);
bool is_part_of_copy(tree base);
bool aliases_anything(tree reference); // By its type, or by the options.

// null_tests.cc: what a condition gives if a pointer is NULL, for each pointer that decides it so.
struct null_outcome {
    tree pointer;
    bool holds;
};
std::vector<null_outcome> null_outcomes(const gcond *condition);
// Whether the truth value NAME goes to one branch, and nowhere else.
bool only_branches(tree name);

// formats.cc: gives OP the printf format of CALL, or its doubt.
void read_format(gcall *call, const library_row *row, format_verdicts &verdicts, ir_op &op);
// Whether each format that CALL may get is one that needs no heap.
bool format_avoids_heap(gcall *call, const library_row *row);
// False if some have no body here. Loading a body renews its calls.
bool load_callers(cgraph_node *node);

// ceilings.cc: whether the unit may give some mutex a priority ceiling.
bool may_have_ceilings();

// tail_calls.cc: whether GCC may give CALL the frame, and whether it is of the current function's type.
bool is_last_act(gcall *call, budget *work);
bool has_callers_type(gcall *call);

// traits.cc: of the current function. The first leaves out its calls of the program.
bool only_frees();
bool is_getter();
bool is_inlinable();
bool may_inline(gcall *call, tree callee);

// frame_limit.cc: of the current function.
frame_limits find_frame_limits();

// types.cc: the type of what CALL allocates, if its result's uses show it.
tree allocated_type(gimple *call);
// Null if it has no name that is left.
const char *spell_type(tree type);

#endif
