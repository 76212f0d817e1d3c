// How much -Wframe-larger-than and -Wstack-usage let a frame grow. Its real size is known only after register
// allocation, so this takes it to be as large as it can plausibly get.
#include "program.h"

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

int64_t largest_frame()
{
    int64_t bytes = fixed_bytes + estimated_stack_frame_size(cgraph_node::get(cfun->decl));
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter))
        bytes += is_gimple_reg(parameter) ? 0 : bytes_of(parameter);
    return cfun->calls_alloca ? EXTENT_FAR : bytes + outgoing_bytes() + spilled_bytes();
}

} // namespace

void note_frame_limit(tree decl)
{
    if (limit_of_options() < EXTENT_FAR && flag_generate_lto) {
        tree value =
            build_tree_list(NULL_TREE, build_int_cst(long_long_integer_type_node, limit_of_options()));
        DECL_ATTRIBUTES(decl) = tree_cons(get_identifier(attribute_name), value, DECL_ATTRIBUTES(decl));
    }
}

frame_limit find_frame_limit()
{
    int64_t limit = limit_of_options();
    if (tree noted = lookup_attribute(attribute_name, DECL_ATTRIBUTES(cfun->decl)))
        limit = smaller(limit, tree_to_shwi(TREE_VALUE(TREE_VALUE(noted))));
    frame_limit found = {limit < EXTENT_FAR, 0, 0};
    if (found.exists)
        found.room = limit - largest_frame();
    if (warn_vla_limit < EXTENT_FAR)
        found.largest_alloca = warn_vla_limit ? warn_vla_limit : -1;
    return found;
}
