// Turns GIMPLE's operands into values and places of the IR, and writes the ops that they need.
#include "body_reader.h"

namespace
{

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
    if (parts.reversed || has_other_byte_order(type) || TREE_THIS_VOLATILE(parts.base) || parts.bits <= 0)
        return false;
    if (INTEGRAL_TYPE_P(type))
        return TYPE_PRECISION(type) <= parts.bits;
    bool whole = parts.first_bit == 0 && int_size_in_bytes(type) * BITS_PER_UNIT == parts.bits;
    return whole && (!is_gimple_reg_type(type) || pow2p_hwi(parts.size));
}

bool overlaps_hook(const ir_table &table, const extent &offset, int64_t size)
{
    EACH (entry, table.entries)
        if (table.is_writable && (entry->function || entry->table) &&
            extent_overlap(offset, size, extent_exactly(entry->offset), sizeof(void *)))
            return true;
    return false;
}

tree alias_type_of(tree base)
{
    return TREE_TYPE(TREE_TYPE(TREE_OPERAND(base, 1)));
}

bool has_other_aliases(tree base)
{
    return TREE_CODE(base) == MEM_REF &&
           get_deref_alias_set(TREE_OPERAND(base, 1)) != get_alias_set(TREE_TYPE(base));
}

tree innermost(tree reference)
{
    while (handled_component_p(reference))
        reference = TREE_OPERAND(reference, 0);
    return reference;
}

bool passes_union(tree reference)
{
    for (tree part = reference; handled_component_p(part); part = TREE_OPERAND(part, 0))
        if (TREE_CODE(TREE_TYPE(TREE_OPERAND(part, 0))) == UNION_TYPE || TREE_CODE(part) == VIEW_CONVERT_EXPR)
            return true;
    return false;
}

// The reference that POINTER is defined as the address of, or null.
tree address_in(tree pointer)
{
    gimple *definition = TREE_CODE(pointer) == SSA_NAME ? SSA_NAME_DEF_STMT(pointer) : nullptr;
    bool is_address =
        definition && is_gimple_assign(definition) && gimple_assign_rhs_code(definition) == ADDR_EXPR;
    return is_address ? TREE_OPERAND(gimple_assign_rhs1(definition), 0) : NULL_TREE;
}

// -fipa-sra loads the parts of an argument through its address, with the types that a callee has for them.
bool is_part_of_argument(tree reference)
{
    tree address = TREE_CODE(reference) == MEM_REF ? address_in(TREE_OPERAND(reference, 0)) : NULL_TREE;
    return address && AGGREGATE_TYPE_P(TREE_TYPE(address));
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

// GCC copies a local struct by the parts that the function names, whatever else its unions hold. Such an
// access has the type of the part, and the aliases of the whole.
bool is_part_of_copy(tree base)
{
    return has_other_aliases(base) && AGGREGATE_TYPE_P(alias_type_of(base));
}

bool aliases_anything(tree reference)
{
    // GCC takes a field of type char for any bytes, although it is an object of its own.
    bool is_byte = int_size_in_bytes(TREE_TYPE(reference)) == 1;
    if (is_byte && TREE_CODE(reference) == COMPONENT_REF &&
        int_size_in_bytes(TREE_TYPE(TREE_OPERAND(reference, 0))) > 1)
        return aliases_anything(TREE_OPERAND(reference, 0));
    return !flag_strict_aliasing || is_byte || get_alias_set(reference) == 0;
}

bool may_pun(tree reference)
{
    tree base = innermost(reference);
    // GCC writes the fields that only gave an address into an access of another type.
    bool has_false_fields = base != reference && has_other_aliases(base);
    return passes_union(reference) || aliases_anything(reference) || is_part_of_copy(base) ||
           is_part_of_argument(reference) || has_false_fields;
}

// For a store to TARGET, which REFERENCE names. Bytes that a program computes one at a time make no hook.
uint32_t body_reader::hook_flags(const place &target, tree reference, bool copies_bytes)
{
    tree type = TREE_TYPE(reference);
    bool is_generic =
        TREE_CODE(type) == ARRAY_TYPE ||
        (POINTER_TYPE_P(type) && VOID_TYPE_P(TREE_TYPE(type)) && !handled_component_p(reference));
    if (overlaps_hook(reader.found.tables.at[target.table], target.offset, target.size))
        return OP_MAY_SET_HOOK;
    if (!is_generic && !reader.may_hold_hook(type) &&
        !(may_pun(reference) && (target.size > 1 || copies_bytes)))
        return 0;
    return flag_if(reader.found.tables.at[target.table].is_writable, OP_MAY_SET_HOOK) |
           flag_if(!target.global && !target.in_frame, OP_UNTYPED);
}

ir_op *body_reader::access(ir_code code, const place &at, tree type)
{
    ir_op *op = add(code);
    op->a = at.base;
    op->offset = at.offset;
    op->size = at.size;
    op->name = at.global;
    op->shape = shape_of(type);
    op->flags = flag_if(at.splittable, OP_SPLITTABLE);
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
    op->flags = flag_if(is_number(operand), OP_NUMBER);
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
        } else if (!virtual_operand_p(node)) {
            define_unknown(node);
        }
    }
}

ir_value body_reader::new_local(const char *name)
{
    ir_op *op = add(IR_ADDRESS);
    op->name = name;
    return op->result = ir_new_value(body);
}

// As unit_reader::addressed_function, but no defined function may be added by now.
function_id body_reader::constant_function(tree decl)
{
    bool is_defined = !allocator_of(decl) && find_defined(decl) && find_called(decl) == find_defined(decl);
    return is_defined ? find_defined(decl) : reader.outside_function(decl);
}

// GCC leaves such addresses in code that it has yet to find dead. Only a large offset may reach an object.
ir_value body_reader::beyond_null(const extent &offset)
{
    bool is_near = offset.low >= 0 && offset.high < page_bytes && flag_delete_null_pointer_checks;
    return is_near ? ir_new_value(body) : ir_value{IR_UNKNOWN};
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
        // In another address space, such as __seg_gs, even zero may be the address of anything.
        if (!ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(TREE_TYPE(pointer))))) {
            escape(pointer, CAUSE_NOT_UNDERSTOOD);
            return IR_UNKNOWN;
        }
        ir_value value = value_of(pointer);
        return value == IR_NONE ? beyond_null(at.offset) : value;
    }
    if (TREE_CODE(base) == SSA_NAME || TREE_CODE(base) == ADDR_EXPR)
        escape(base, CAUSE_NOT_UNDERSTOOD);
    bool is_text = TREE_CODE(base) == STRING_CST;
    if (!is_text && (!DECL_P(base) || TREE_CODE(base) == LABEL_DECL || TREE_CODE(base) == CONST_DECL))
        return IR_UNKNOWN;
    bool is_function = TREE_CODE(base) == FUNCTION_DECL;
    at.in_frame = !is_text && !is_function && !is_global_var(base);
    if (!is_text && !is_function && !at.in_frame && DECL_NAME(base))
        at.global = source_name(base);
    table_id table = at.in_frame ? 0 : reader.table_of(base);
    at.table = table;
    // All plain data is one object, with no places in it.
    if (table == unit_reader::plain_data) {
        base = void_node;
        at.offset = {};
    }
    if (ir_value *known = locals.get(base))
        return *known;
    function_id function = is_function ? constant_function(base) : 0;
    if (!at.in_frame && !table && !function)
        return IR_UNKNOWN;
    bool named = at.in_frame && reader.found.names_sites && DECL_NAME(base) && !DECL_ARTIFICIAL(base);
    ir_value address = new_local(named         ? arena_format("the local '%s'", source_name(base))
                                 : at.in_frame ? "a temporary"
                                               : nullptr);
    LAST(body->ops).table = table;
    LAST(body->ops).callee = function;
    locals.put(base, address);
    return address;
}

body_reader::place body_reader::place_of(tree reference)
{
    if (TREE_CODE(reference) == WITH_SIZE_EXPR)
        reference = TREE_OPERAND(reference, 0);
    reference_parts parts = split_reference(reference);
    place at = {IR_NONE, parts.offset, parts.size, nullptr, false, false, 0};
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

ir_value body_reader::value_of(tree operand)
{
    switch (TREE_CODE(operand)) {
    case SSA_NAME:
        if (!is_pointer(operand))
            return numbers.value_of(operand);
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
        at.offset = extent_add(at.offset, split_reference(TREE_OPERAND(operand, 0)).past_end);
        return address_of(at);
    }
    default:
        return initializer_zerop(operand) || (CONSTANT_CLASS_P(operand) && is_number(operand)) ? IR_NONE
                                                                                               : IR_UNKNOWN;
    }
}

void body_reader::store_unknown(tree target)
{
    place to = place_of(target);
    ir_op *op = access(IR_STORE, to, TREE_TYPE(target));
    op->b = IR_UNKNOWN;
    op->flags = hook_flags(to, target, true);
}

void body_reader::define_unknown(tree name)
{
    if (ir_value value = is_pointer(name) ? value_of_name(name) : numbers.value_of(name))
        copy(value, is_narrow(TREE_TYPE(name)) ? IR_PIECE : IR_UNKNOWN);
}
