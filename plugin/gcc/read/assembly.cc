// Reads inline assembly by its operands. It may use the bytes of a memory operand in any way, but is taken
// not to keep their address.
#include "body_reader.h"

namespace
{

std::vector<tree> operands_of(gasm *statement, bool outputs)
{
    std::vector<tree> operands;
    for (unsigned i = 0; i < (outputs ? gimple_asm_noutputs(statement) : gimple_asm_ninputs(statement)); i++)
        operands.push_back(
            TREE_VALUE(outputs ? gimple_asm_output_op(statement, i) : gimple_asm_input_op(statement, i)));
    return operands;
}

bool is_memory(tree operand)
{
    return !is_gimple_val(operand) || (DECL_P(operand) && !is_gimple_reg(operand));
}

bool is_base_of_any(tree pointer, const std::vector<tree> &operands)
{
    return std::any_of(operands.begin(), operands.end(), [&](tree operand) {
        tree base = is_memory(operand) ? get_base_address(operand) : NULL_TREE;
        return base && TREE_CODE(base) == MEM_REF &&
               without_copies(TREE_OPERAND(base, 0)) == without_copies(pointer);
    });
}

// A pointer in a register is followed only if a memory operand says what it is for, and nothing else is
// touched.
bool is_understood(gasm *statement, const std::vector<tree> &inputs)
{
    std::string text = gimple_asm_string(statement);
    std::transform(text.begin(), text.end(), text.begin(), [](char letter) { return TOLOWER(letter); });
    if (text.find("lea") != std::string::npos || gimple_asm_nlabels(statement) || stmt_ends_bb_p(statement))
        return false;
    return std::all_of(inputs.begin(), inputs.end(), [&](tree input) {
        return is_memory(input) || !is_pointer(input) ||
               (!gimple_asm_clobbers_memory_p(statement) && is_base_of_any(input, inputs));
    });
}

} // namespace

void body_reader::read_assembly(gasm *statement)
{
    std::vector<tree> inputs = operands_of(statement, false);
    add(IR_EFFECT)->flags =
        flag_if(gimple_asm_volatile_p(statement) || gimple_asm_clobbers_memory_p(statement),
                OP_MAY_SET_HOOK | OP_MAY_JUMP);
    if (!is_understood(statement, inputs)) {
        escape_all(statement, CAUSE_ASM);
        add(IR_EFFECT)->flags = OP_MAY_SET_HOOK;
        return;
    }
    ir_value addresses = ir_new_value(body);
    copy(addresses, IR_UNKNOWN);
    std::vector<tree> outputs = operands_of(statement, true);
    // Older code for an exchange names its memory on one side only, and relies on the clobber.
    if (gimple_asm_clobbers_memory_p(statement)) {
        std::vector<tree> declared = inputs;
        std::copy_if(outputs.begin(), outputs.end(), std::back_inserter(inputs), is_memory);
        std::copy_if(declared.begin(), declared.end(), std::back_inserter(outputs), is_memory);
    }
    for (tree input : inputs) {
        if (is_memory(input)) {
            // Its size is seldom all that the code reads.
            ir_op *op = access(IR_READ, place_of(input), char_type_node);
            op->size = EXTENT_FAR;
            if (gimple_asm_clobbers_memory_p(statement))
                op->offset = extent_any();
            op->flags = 0;
            op->cause = CAUSE_ASM;
        } else if (is_pointer(input)) {
            ir_value pointer = value_of(input);
            ir_op *op = add(IR_INSPECT);
            op->a = pointer;
            op->result = addresses;
            op->offset = extent_any();
        } else {
            escape(input, CAUSE_ASM);
        }
    }
    for (tree output : outputs) {
        if (is_memory(output))
            store_unknown(output);
        if (is_memory(output) && gimple_asm_clobbers_memory_p(statement)) {
            LAST(body->ops).offset = extent_any();
            LAST(body->ops).size = EXTENT_FAR;
            LAST(body->ops).flags &= ~OP_SPLITTABLE;
        }
        if (is_memory(output) && is_pointer(output))
            access(IR_STORE, place_of(output), TREE_TYPE(output))->b = addresses;
        else if (is_pointer(output))
            copy(value_of_name(output), addresses)->flags = 0;
        else if (!is_memory(output))
            define_unknown(output);
    }
}
