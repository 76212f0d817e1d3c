// Turns GIMPLE's operands into values and places of the IR, and writes the ops that they need.
#include "body_reader.h"

namespace
{

// A number that is only loaded and stored again is a copy of bytes, and carries the pointers among them.
// An int is not worth following so: like any other data, it makes a pointer that it overlaps escape.
bool only_carries(tree name)
{
    imm_use_iterator iterator;
    use_operand_p use = nullptr;
    int64_t size = int_size_in_bytes(TREE_TYPE(name));
    if (size > 1 && size < int64_t{sizeof(void *)})
        return false;
    FOR_EACH_IMM_USE_FAST (use, iterator, name) {
        gimple *user = USE_STMT(use);
        if (is_gimple_debug(user))
            continue;
        if (!gimple_assign_single_p(user) || !gimple_store_p(user) || gimple_assign_rhs1(user) != name)
            return false;
    }
    return true;
}

shape shape_of(tree type)
{
    if (!is_gimple_reg_type(type))
        return SHAPE_BYTES;
    if (POINTER_TYPE_P(type))
        return SHAPE_POINTER;
    return TYPE_MODE(type) == SFmode || TYPE_MODE(type) == DFmode
               ? (SCALAR_FLOAT_TYPE_P(type) ? SHAPE_FLOAT : SHAPE_INTEGER)
               : SHAPE_INTEGER;
}

// Scalars can stand for an integer, a pointer, or any other value that fills a whole integer.
bool can_split(tree type, const reference_parts &parts)
{
    if (parts.reversed || TREE_THIS_VOLATILE(parts.base) || parts.bits <= 0)
        return false;
    if (INTEGRAL_TYPE_P(type))
        return TYPE_PRECISION(type) <= parts.bits;
    bool whole = parts.first_bit == 0 && int_size_in_bytes(type) * BITS_PER_UNIT == parts.bits;
    return whole && (!is_gimple_reg_type(type) || pow2p_hwi(parts.size));
}

bool holds_function_pointer(tree type, hash_map<tree, bool> &known)
{
    if (POINTER_TYPE_P(type))
        return FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type));
    if (TREE_CODE(type) == ARRAY_TYPE)
        return holds_function_pointer(TREE_TYPE(type), known);
    if (!RECORD_OR_UNION_TYPE_P(type))
        return false;
    // A type may be reached in exponentially many ways.
    if (bool *answer = known.get(type))
        return *answer;
    bool holds = false;
    for (tree field = TYPE_FIELDS(type); field && !holds; field = DECL_CHAIN(field))
        holds = TREE_CODE(field) == FIELD_DECL && holds_function_pointer(TREE_TYPE(field), known);
    known.put(type, holds);
    return holds;
}

} // namespace

ir_op *body_reader::add(ir_code code)
{
    return ir_add(body, &here, code);
}

ir_op *body_reader::copy(ir_value to, ir_value from, extent offset)
{
    ir_op *op = add(IR_COPY);
    op->result = to;
    op->a = from;
    op->offset = offset;
    op->flags = OP_SPLITTABLE;
    return op;
}

// For a store of TYPE.
uint32_t body_reader::hook_flag(const place &target, tree type)
{
    return flag_if(!target.in_frame && !reader.hook_types.empty() &&
                       holds_function_pointer(type, reader.function_pointer_holders),
                   OP_MAY_SET_HOOK);
}

bool aliases_anything(tree reference)
{
    return !flag_strict_aliasing || get_alias_set(reference) == 0;
}

bool may_pun(tree reference)
{
    for (tree part = reference; handled_component_p(part); part = TREE_OPERAND(part, 0))
        if (TREE_CODE(TREE_TYPE(TREE_OPERAND(part, 0))) == UNION_TYPE)
            return true;
    return aliases_anything(reference);
}

// For a copy of a whole aggregate to TARGET, which REFERENCE names.
uint32_t body_reader::copy_flags(const place &target, tree reference)
{
    bool is_untyped = TREE_CODE(TREE_TYPE(reference)) == ARRAY_TYPE || may_pun(reference);
    return flag_if(!target.global && is_untyped, OP_UNTYPED) | hook_flag(target, TREE_TYPE(reference));
}

ir_op *body_reader::access(ir_code code, const place &at, tree type)
{
    ir_op *op = add(code);
    op->a = at.base;
    op->offset = at.offset;
    op->size = at.size;
    op->name = at.global;
    op->shape = shape_of(type);
    op->flags = flag_if(at.splittable, OP_SPLITTABLE) | (code == IR_STORE ? hook_flag(at, type) : 0);
    return op;
}

ir_op *body_reader::copy_bytes(ir_value to, ir_value from, int64_t size, bool splittable)
{
    ir_op *op = add(IR_COPY_BYTES);
    op->a = to;
    op->b = from;
    op->length = size < 0 ? extent_between(0, EXTENT_FAR, 1) : extent_exactly(size);
    op->flags = flag_if(splittable, OP_SPLITTABLE);
    return op;
}

void body_reader::escape(tree operand, cause cause)
{
    ir_value value = value_of(operand);
    if (value < IR_FIRST_VALUE)
        return;
    ir_op *op = add(IR_ESCAPE);
    op->a = value;
    op->cause = cause;
}

// Every pointer and every variable that STATEMENT mentions escapes, and what it defines is unknown.
void body_reader::escape_all(gimple *statement, cause cause)
{
    std::vector<tree> mentioned;
    auto collect = [](tree *node, int *, void *list) -> tree {
        if (TREE_CODE(*node) == SSA_NAME || VAR_P(*node) || TREE_CODE(*node) == PARM_DECL ||
            TREE_CODE(*node) == RESULT_DECL)
            static_cast<std::vector<tree> *>(list)->push_back(*node);
        return NULL_TREE;
    };
    for (unsigned i = 0; i < gimple_num_ops(statement); i++)
        walk_tree(gimple_op_ptr(statement, i), collect, &mentioned, nullptr);
    for (tree node : mentioned) {
        if (TREE_CODE(node) != SSA_NAME) {
            ir_value address = place_of(node).base;
            ir_op *op = add(IR_ESCAPE);
            op->a = address;
            op->cause = cause;
        } else if (SSA_NAME_DEF_STMT(node) != statement) {
            escape(node, cause);
        } else if (is_pointer(node)) {
            copy(value_of_name(node), IR_UNKNOWN);
        }
    }
}

ir_value body_reader::new_local(const char *name)
{
    ir_op *op = add(IR_ADDRESS);
    op->name = name;
    return op->result = ir_new_value(body);
}

// The function whose address is that of DECL, if the graph may follow it; or 0.
function_id body_reader::constant_function(tree decl)
{
    if (reader.allocators_in_tables.contains(decl))
        return reader.outside_function(decl);
    return find_called(decl) == find_defined(decl) ? find_defined(decl) : 0;
}

ir_value body_reader::address_of_base(tree base, place &at)
{
    if (TREE_CODE(base) == TARGET_MEM_REF) {
        at.offset = extent_any();
        escape(TMR_BASE(base), CAUSE_NOT_UNDERSTOOD);
        return IR_UNKNOWN;
    }
    if (TREE_CODE(base) == MEM_REF) {
        tree pointer = TREE_OPERAND(base, 0);
        // What NULL plus an offset names is not known to be nothing.
        ir_value value = value_of(pointer);
        return value == IR_NONE ? ir_value{IR_UNKNOWN} : value;
    }
    if (TREE_CODE(base) == SSA_NAME)
        escape(base, CAUSE_NOT_UNDERSTOOD);
    if (!DECL_P(base) || TREE_CODE(base) == LABEL_DECL || TREE_CODE(base) == CONST_DECL)
        return IR_UNKNOWN;
    bool is_function = TREE_CODE(base) == FUNCTION_DECL;
    at.in_frame = !is_function && !is_global_var(base);
    if (!is_function && !at.in_frame && DECL_NAME(base))
        at.global = source_name(base);
    if (ir_value *known = locals.get(base))
        return *known;
    table_id *table = at.in_frame ? nullptr : reader.tables.get(base);
    function_id function = is_function ? constant_function(base) : 0;
    if (!at.in_frame && !table && !function)
        return IR_UNKNOWN;
    bool named = reader.found.names_sites && DECL_NAME(base) && !DECL_ARTIFICIAL(base);
    ir_value address = new_local(named ? arena_format("the local '%s'", source_name(base)) : "a temporary");
    LAST(body->ops).table = table ? *table : 0;
    LAST(body->ops).callee = function;
    locals.put(base, address);
    return address;
}

body_reader::place body_reader::place_of(tree reference)
{
    if (TREE_CODE(reference) == WITH_SIZE_EXPR)
        reference = TREE_OPERAND(reference, 0);
    reference_parts parts = split_reference(reference);
    place at = {IR_NONE, parts.offset, parts.size, nullptr, false, false};
    at.splittable = !TREE_THIS_VOLATILE(reference) && can_split(TREE_TYPE(reference), parts) &&
                    !stmt_ends_bb_p(statement_of(here.statement));
    at.base = address_of_base(parts.base, at);
    return at;
}

ir_value body_reader::address_of(const place &at)
{
    if (at.base < IR_FIRST_VALUE || extent_is_zero(at.offset))
        return at.base;
    return copy(ir_new_value(body), at.base, at.offset)->result;
}

bool body_reader::carries(tree name)
{
    if (!gimple_assign_load_p(SSA_NAME_DEF_STMT(name)))
        return false;
    bool known = false;
    bool &answer = carriers.get_or_insert(name, &known);
    if (!known)
        answer = only_carries(name);
    return answer;
}

ir_value body_reader::value_of(tree operand)
{
    switch (TREE_CODE(operand)) {
    case SSA_NAME:
        if (!is_pointer(operand))
            return carries(operand) ? value_of_name(operand) : ir_value{IR_UNKNOWN};
        if (SSA_NAME_IS_DEFAULT_DEF(operand)) {
            tree variable = SSA_NAME_VAR(operand);
            if (!variable || VAR_P(variable))
                return IR_NONE;
            if (TREE_CODE(variable) != PARM_DECL || variable == cfun->static_chain_decl)
                return IR_UNKNOWN;
        }
        if (gimple_assign_single_p(SSA_NAME_DEF_STMT(operand)) &&
            integer_zerop(gimple_assign_rhs1(SSA_NAME_DEF_STMT(operand))))
            return IR_NONE;
        return value_of_name(operand);
    case ADDR_EXPR: {
        place at = place_of(TREE_OPERAND(operand, 0));
        // Unlike an access, an address may lie one past the last element.
        int64_t stride = split_reference(TREE_OPERAND(operand, 0)).stride;
        at.offset = extent_add(at.offset, extent_between(0, stride, stride));
        return address_of(at);
    }
    default:
        return initializer_zerop(operand) ? IR_NONE : IR_UNKNOWN;
    }
}

void body_reader::store_unknown(tree target)
{
    ir_op *op = access(IR_STORE, place_of(target), TREE_TYPE(target));
    op->b = IR_UNKNOWN;
    op->flags &= ~OP_SPLITTABLE;
}
