// How much the user's options, such as -Wframe-larger-than, let a frame grow. Its real size is known only
// after register allocation, so this takes it to be as large as it can plausibly get.
#include "body_reader.h"

namespace
{

// Takes a compile step's limit to the link step, which may lack the option.
const char attribute_name[] = "unheap frame limit";

const int64_t word = 8;
// The return address, six saved registers, a canary, padding, and unheap's own bookkeeping.
const int64_t fixed_bytes = 128;

int64_t limit_of_options()
{
    return smaller(warn_frame_larger_than_size, warn_stack_usage);
}

int64_t bytes_of(tree value)
{
    int64_t size = int_size_in_bytes(TREE_TYPE(value));
    return size < 0 ? EXTENT_FAR : ROUND_UP(smaller(size, EXTENT_FAR), word);
}

// GCC may copy an aggregate once more on its way to the callee.
int64_t outgoing_bytes()
{
    int64_t most = 0;
    for (gimple *call : statements_where(is_gimple_call)) {
        tree result = gimple_call_lhs(call);
        int64_t bytes = result ? bytes_of(result) : 0;
        for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
            tree argument = gimple_call_arg(call, i);
            bytes += bytes_of(argument) * (AGGREGATE_TYPE_P(TREE_TYPE(argument)) ? 2 : 1);
        }
        most = larger(most, bytes);
    }
    return most;
}

// A value for the next statement alone needs no place in the frame.
bool is_used_at_once(tree name)
{
    use_operand_p use = nullptr;
    gimple *user = nullptr;
    gimple *definition = SSA_NAME_DEF_STMT(name);
    if (!gimple_bb(definition) || is_a<gphi *>(definition) || !single_imm_use(name, &use, &user))
        return false;
    gimple_stmt_iterator next = gsi_for_stmt(definition);
    gsi_next_nondebug(&next);
    return gsi_stmt(next) == user;
}

int64_t spilled_bytes()
{
    int64_t bytes = 0;
    unsigned i = 0;
    tree name = NULL_TREE;
    FOR_EACH_SSA_NAME (i, name, cfun)
        if (!virtual_operand_p(name) && !has_zero_uses(name) && !is_used_at_once(name))
            bytes += bytes_of(name);
    return bytes;
}

void note_variables(frame_limits &found)
{
    unsigned i = 0;
    tree variable = NULL_TREE;
    FOR_EACH_LOCAL_DECL(cfun, i, variable)
    if (VAR_P(variable) && !is_global_var(variable) && !is_gimple_reg(variable) &&
        !DECL_HAS_VALUE_EXPR_P(variable)) {
        found.variable_bytes = smaller(found.variable_bytes + bytes_of(variable), EXTENT_FAR);
        found.lends_variable |= TREE_ADDRESSABLE(variable);
    }
}

int64_t largest_frame()
{
    int64_t bytes = fixed_bytes + estimated_stack_frame_size(cgraph_node::get(cfun->decl));
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter))
        bytes += is_gimple_reg(parameter) ? 0 : bytes_of(parameter);
    return cfun->calls_alloca ? EXTENT_FAR : bytes + outgoing_bytes() + spilled_bytes();
}

#ifdef TARGET_LP64
// With rsp and rbp, and two for an address, this many fill all sixteen registers.
const unsigned most_asm_registers = 12;

bool is_frame_pointer(const char *name)
{
    return decode_reg_name(name + (*name == '*')) == HARD_FRAME_POINTER_REGNUM;
}

bool may_need_frame_pointer(gimple *statement)
{
    gasm *assembly = dyn_cast<gasm *>(statement);
    if (!assembly)
        return false;
    unsigned registers = gimple_asm_ninputs(assembly) + gimple_asm_noutputs(assembly);
    for (unsigned i = 0; i < gimple_asm_nclobbers(assembly); i++) {
        const char *name = TREE_STRING_POINTER(TREE_VALUE(gimple_asm_clobber_op(assembly, i)));
        int number = decode_reg_name(name);
        if (is_frame_pointer(name))
            return true;
        registers += number >= 0 && GENERAL_REGNO_P(number);
    }
    return registers > most_asm_registers;
}

// With alloca, GCC 12 may find stack arguments through r10, which this call of mcount overwrites.
bool profiles_through_r10()
{
    return profile_flag && (ix86_cmodel == CM_LARGE || ix86_cmodel == CM_LARGE_PIC);
}

// Checked bytes need a frame pointer and a thread-local word.
bool forbids_checked_bytes()
{
    unsigned i = 0;
    tree variable = NULL_TREE;
    FOR_EACH_LOCAL_DECL(cfun, i, variable)
    if (VAR_P(variable) && DECL_HARD_REGISTER(variable) && is_frame_pointer(symbol_of(variable)))
        return true;
    return fixed_regs[HARD_FRAME_POINTER_REGNUM] || global_regs[HARD_FRAME_POINTER_REGNUM] ||
           thread_locals_crash_gcc() || profiles_through_r10() ||
           !statements_where(may_need_frame_pointer).empty();
}
#else
bool forbids_checked_bytes()
{
    return true;
}
#endif

limit frame_limit()
{
    limit frame = {limit_of_options(), CAUSE_FRAME_LIMIT};
    if (tree noted = lookup_attribute(attribute_name, DECL_ATTRIBUTES(cfun->decl)))
        frame.bytes = smaller(frame.bytes, tree_to_shwi(TREE_VALUE(TREE_VALUE(noted))));
    if (flag_stack_check == GENERIC_STACK_CHECK && STACK_CHECK_MAX_FRAME_SIZE < frame.bytes)
        frame = {STACK_CHECK_MAX_FRAME_SIZE, CAUSE_STACK_CHECK};
    return frame;
}

} // namespace

void note_frame_limit(tree decl)
{
    if (limit_of_options() < EXTENT_FAR && flag_generate_lto)
        add_attribute(
            decl, attribute_name,
            build_tree_list(NULL_TREE, build_int_cst(long_long_integer_type_node, limit_of_options())));
}

bool has_frame_limit()
{
    return frame_limit().bytes < EXTENT_FAR;
}

frame_limits find_frame_limits()
{
    limit frame = frame_limit();
    frame_limits found = {};
    note_variables(found);
    if (frame.bytes < EXTENT_FAR)
        found.room = {frame.bytes - largest_frame(), frame.cause};
    if (forbids_checked_bytes())
        found.largest_alloca = {0, CAUSE_NO_ALLOCA};
    else if (smaller(warn_vla_limit, warn_alloc_size_limit) < EXTENT_FAR)
        found.largest_alloca = {smaller(warn_vla_limit, warn_alloc_size_limit), CAUSE_VLA_LIMIT};
    return found;
}
