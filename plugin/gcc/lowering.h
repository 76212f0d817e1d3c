// Turns the current function's GIMPLE into the pointer IR. Whatever is not understood escapes.
#ifndef UNHEAP_LOWERING_H
#define UNHEAP_LOWERING_H

#include "program.h"

class lowering
{
  public:
    explicit lowering(ir_function *function);
    void run();

  private:
    // Bytes in memory: an address, plus an offset.
    struct place {
        ir_value base;
        extent offset;
        int64_t size;
        const char *global;
        bool in_frame, splittable;
    };

    ir_function *function;
    ir_body *body;
    budget work;
    hash_map<tree, bool> carriers; // What only_carries has found.
    ir_op here = {};               // The current block and statement.
    hash_map<tree, ir_value> locals;
    ir_value result_address = IR_NONE, unnamed_arguments = IR_NONE;

    // lower.cc
    ir_op *add(ir_kind kind);
    ir_op *copy(ir_value to, ir_value from, extent offset = {});
    ir_op *access(ir_kind kind, const place &at, tree type);
    void copy_bytes(ir_value to, ir_value from, int64_t size, bool splittable);
    void escape(tree operand, reason_kind reason);
    void escape_all(gimple *statement, reason_kind reason);
    ir_value new_local(const char *name);
    ir_value address_of_base(tree base, place &at);
    place place_of(tree reference);
    ir_value address_of(const place &at);
    bool carries(tree name);
    ir_value value_of(tree operand);
    void compare(tree left, tree right);
    void store_unknown(tree target);
    void lower_load(gassign *statement);
    void lower_store(gassign *statement);
    void lower_operation(gassign *statement);
    void lower_return(greturn *statement);
    void lower_statement(gimple *statement);
    void lower_merges(basic_block block);
    void lower_block(basic_block block);
    void lower_parameters();

    // lower_call.cc
    ir_value pass_aggregate(tree argument);
    ir_value pass_unnamed(gcall *call, unsigned first);
    void add_arguments(gcall *call, ir_op &op, unsigned count);
    bool lower_variadic(gcall *call);
    bool lower_builtin(gcall *call, ir_op &op);
    bool lower_library_call(gcall *call, tree decl, ir_op &op);
    void lower_program_call(gcall *call, ir_op &op);
    void name_unknown_allocation(gcall *call, const ir_op &op);
    void lower_unknown_call(gcall *call, tree decl, ir_op &op);
    void lower_call(gcall *call);
};

inline bool is_pointer(tree operand)
{
    return POINTER_TYPE_P(TREE_TYPE(operand));
}

inline bool is_aggregate(tree operand)
{
    return !is_gimple_reg_type(TREE_TYPE(operand));
}

inline ir_passing passing_of(tree type)
{
    if (POINTER_TYPE_P(type))
        return PASS_POINTER;
    return VOID_TYPE_P(type) || is_gimple_reg_type(type) ? PASS_NUMBER : PASS_AGGREGATE;
}

bool holds_function_pointer(tree type);

#endif
