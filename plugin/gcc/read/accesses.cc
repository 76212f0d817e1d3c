// Reads loads and stores, and says which other accesses may see the same bytes.
#include "body_reader.h"

namespace
{

bool is_union(tree operand)
{
    return TREE_CODE(TREE_TYPE(operand)) == UNION_TYPE;
}

// Too narrow for an address, and with no neighbour that could have the rest of it.
bool is_narrow_member(tree reference)
{
    return TREE_CODE(reference) == COMPONENT_REF && is_union(TREE_OPERAND(reference, 0)) &&
           is_narrow(TREE_TYPE(reference)) && !is_narrow(TREE_TYPE(TREE_OPERAND(reference, 0)));
}

// Whether REFERENCE is a field in a union that a struct holds, where there is room for a tag.
bool is_in_variant(tree reference)
{
    for (tree part = reference; TREE_CODE(part) == COMPONENT_REF; part = TREE_OPERAND(part, 0))
        if (is_union(part) && !is_union(TREE_OPERAND(part, 0)))
            return true;
    return false;
}

// The innermost that REFERENCE lies in, or null.
tree union_around(tree reference)
{
    for (tree part = reference; handled_component_p(part); part = TREE_OPERAND(part, 0))
        if (is_union(TREE_OPERAND(part, 0)))
            return TYPE_MAIN_VARIANT(TREE_TYPE(TREE_OPERAND(part, 0)));
    return NULL_TREE;
}

// Adds the names that the callee of CALL has for NUMBER. False if they cannot be known.
bool add_parameters(gcall *call, tree number, std::vector<tree> &names)
{
    function_id callee = gimple_call_fndecl(call) ? find_called(gimple_call_fndecl(call)) : 0;
    if (!callee || !unit->after_inlining)
        return false;
    push_cfun(nullptr);
    load_body(node_of(callee));
    pop_cfun();
    tree parameter = DECL_ARGUMENTS(decl_of(callee));
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        if (gimple_call_arg(call, i) == number) {
            if (!parameter || !is_gimple_reg(parameter))
                return false;
            tree name = ssa_default_def(DECL_STRUCT_FUNCTION(decl_of(callee)), parameter);
            if (name && !std::count(names.begin(), names.end(), name))
                names.push_back(name);
        }
        parameter = parameter ? DECL_CHAIN(parameter) : NULL_TREE;
    }
    return true;
}

// Whether NAME, which is loaded from a union of TYPE, may go back into one. That is how GCC, and some
// programs, copy any member.
bool may_copy_union(tree name, tree type)
{
    const size_t most_names = 32; // A guess: a few conversions in each of a few callees.
    std::vector<tree> names = {name};
    for (size_t next = 0; next < names.size() && next < most_names; next++) {
        imm_use_iterator iterator;
        use_operand_p use = nullptr;
        FOR_EACH_IMM_USE_FAST (use, iterator, names[next]) {
            gimple *user = USE_STMT(use);
            if (gimple_store_p(user) && is_gimple_assign(user)) {
                tree target = union_around(gimple_assign_lhs(user));
                if (!target || types_compatible_p(target, type))
                    return true;
            } else if (only_computes(user)) {
                if (!std::count(names.begin(), names.end(), gimple_get_lhs(user)))
                    names.push_back(gimple_get_lhs(user));
            } else if (is_a<greturn *>(user) || (is_gimple_call(user) && !calls_known_library(user) &&
                                                 !add_parameters(as_a<gcall *>(user), names[next], names))) {
                return true;
            }
        }
    }
    return names.size() > most_names;
}

// GCC lets a program use a variable that it names as any type, and only warns.
bool is_typed(tree reference)
{
    return !may_pun(reference) && !DECL_P(get_base_address(reference)) &&
           !VECTOR_TYPE_P(TREE_TYPE(reference));
}

// As in a loop that does the work of memcpy.
bool is_only_stored(tree name)
{
    imm_use_iterator iterator;
    use_operand_p use = nullptr;
    FOR_EACH_IMM_USE_FAST (use, iterator, name)
        if (!is_gimple_debug(USE_STMT(use)) && !gimple_store_p(USE_STMT(use)))
            return false;
    return true;
}

// Whether HOLDS is true of anything that VALUE is a copy, a cast or a merge of. Also true if there are too
// many.
template <typename test> bool any_origin(tree value, test holds)
{
    const size_t most_names = 16; // A guess.
    std::vector<tree> names = {value};
    auto add = [&](tree name) {
        if (!std::count(names.begin(), names.end(), name))
            names.push_back(name);
    };
    for (size_t next = 0; next < names.size() && names.size() <= most_names; next++) {
        gimple *definition = TREE_CODE(names[next]) == SSA_NAME ? SSA_NAME_DEF_STMT(names[next]) : nullptr;
        if (definition && is_a<gphi *>(definition))
            for (unsigned i = 0; i < gimple_phi_num_args(definition) && names.size() <= most_names; i++)
                add(gimple_phi_arg_def(definition, i));
        else if (definition &&
                 (gimple_assign_cast_p(definition) || gimple_assign_ssa_name_copy_p(definition)))
            add(gimple_assign_rhs1(definition));
        else if (definition && holds(names[next], definition))
            return true;
    }
    return names.size() > most_names;
}

// Whether NUMBER may be bits that were loaded, here or by a callee such as getc, and not the result of
// arithmetic.
bool may_be_copied(tree number)
{
    return any_origin(number, [](tree, gimple *definition) {
        return is_gimple_assign(definition) ? gimple_assign_load_p(definition)
                                            : !calls_known_library(definition) || gimple_vdef(definition);
    });
}

// Whether STORE may change only the low bits of a pointer, as programs do that keep a tag there.
bool may_retag(gassign *store)
{
    tree target = gimple_assign_lhs(store);
    if (!is_number(target) || !may_pun(target))
        return false;
    if (contains_bitfld_component_ref_p(target) || TREE_CODE(target) == BIT_FIELD_REF)
        return true;
    // Sums in an int are far more often just that.
    bool is_small = int_size_in_bytes(TREE_TYPE(target)) < int(sizeof(int));
    return is_narrow_member(target) && any_origin(gimple_assign_rhs1(store), [&](tree, gimple *definition) {
               tree_code code =
                   is_gimple_assign(definition) ? gimple_assign_rhs_code(definition) : ERROR_MARK;
               return code == BIT_AND_EXPR || code == BIT_IOR_EXPR || code == BIT_XOR_EXPR ||
                      (is_small && TREE_CODE_CLASS(code) == tcc_binary);
           });
}

bool points_to_bytes(tree pointer)
{
    return is_pointer(pointer) && int_size_in_bytes(TREE_TYPE(TREE_TYPE(pointer))) == 1;
}

// GCC copies any member of a union by the one that the function names, so the target alone does not tell.
bool stores_text(gassign *store)
{
    tree target = gimple_assign_lhs(store);
    return union_around(target) && points_to_bytes(target) &&
           !any_origin(gimple_assign_rhs1(store), [](tree origin, gimple *definition) {
               return !points_to_bytes(origin) ||
                      (gimple_assign_load_p(definition) && (union_around(gimple_assign_rhs1(definition)) ||
                                                            is_part_of_copy(gimple_assign_rhs1(definition))));
           });
}

// Pointers to void, to text and to functions serve many purposes, so the field tells them apart too.
uint32_t type_of_pointer(tree reference)
{
    const uint32_t types = 1U << 24;
    tree type = TREE_TYPE(reference);
    tree field = TREE_CODE(reference) == COMPONENT_REF ? DECL_NAME(TREE_OPERAND(reference, 1)) : NULL_TREE;
    uint64_t key = type_key(type);
    if (int_size_in_bytes(TREE_TYPE(type)) == 1 || VOID_TYPE_P(TREE_TYPE(type)) || points_to_function(type))
        key = field ? hash_text(key, IDENTIFIER_POINTER(field)) : key;
    return FIRST_POINTER_TYPE + key % types;
}

// C would let the types alone decide. But programs do treat structs of one layout as each other, and then
// mostly give their fields the same names.
void name_field(ir_op *op, tree reference)
{
    const uint32_t hashes = POINTEE_IS_FUNCTION - 1;
    tree name = TREE_CODE(reference) == COMPONENT_REF ? DECL_NAME(TREE_OPERAND(reference, 1)) : NULL_TREE;
    if (op->view != VIEW_POINTER || !name)
        return;
    // GCC folds functions that differ only in types that it takes for one, so its verdict holds, not their
    // names.
    alias_set_type type = get_alias_set(TREE_TYPE(reference));
    if (FUNC_OR_METHOD_TYPE_P(TREE_TYPE(TREE_TYPE(reference))))
        op->pointee = POINTEE_IS_FUNCTION;
    else if (type != get_alias_set(ptr_type_node))
        op->pointee = 1 + type % hashes;
    op->field = 1 + hash_text(0, IDENTIFIER_POINTER(name)) % hashes;
}

// Such as (void *)-1.
bool is_sentinel(tree pointer)
{
    return cst_and_fits_in_hwi(pointer) && int_cst_value(pointer) > -page_bytes &&
           int_cst_value(pointer) < page_bytes;
}

} // namespace

void body_reader::read_number(tree result, tree source)
{
    place from = place_of(source);
    tree type = TREE_TYPE(result);
    ir_value value = numbers.value_of(result);
    bool is_given_away = !is_typed(source) && !is_in_variant(source) && is_shown(result);
    if (is_narrow_member(source) || (value == IR_NONE && !is_given_away)) {
        if (from.base >= IR_FIRST_VALUE)
            access(IR_READ, from, type)->view = VIEW_NONE;
    } else if (is_given_away) {
        if (from.base >= IR_FIRST_VALUE)
            access(IR_READ, from, type);
        define_unknown(result);
    } else {
        ir_op *op = access(IR_LOAD, from, type);
        op->result = value;
        tree holder = union_around(source);
        op->view = is_typed(source)                                                ? VIEW_NUMBER
                   : holder && !is_narrow(type) && !may_copy_union(result, holder) ? VIEW_MEMBER
                                                                                   : VIEW_BYTES;
        op->type =
            is_narrow(type) && (is_typed(source) || !is_only_stored(result)) ? TYPE_PIECE : TYPE_NUMBER;
    }
}

void body_reader::read_load(gassign *statement)
{
    tree result = gimple_assign_lhs(statement);
    tree source = gimple_assign_rhs1(statement);
    if (!is_pointer(result)) {
        read_number(result, source);
        return;
    }
    ir_op *op = access(IR_LOAD, place_of(source), TREE_TYPE(result));
    op->result = value_of_name(result);
    op->view = is_typed(source) ? VIEW_POINTER : VIEW_BYTES;
    op->type = type_of_pointer(source);
    name_field(op, source);
}

void body_reader::read_store(gassign *statement)
{
    tree target = gimple_assign_lhs(statement);
    tree source = gimple_assign_rhs1(statement);
    place to = place_of(target);
    if ((!is_aggregate(source) && is_gimple_val(source)) ||
        (TREE_CODE(source) == CONSTRUCTOR && !CONSTRUCTOR_NELTS(source))) {
        bool is_idle = is_sentinel(source) || is_narrow_member(target) || numbers.stores_in_vain(statement);
        ir_value stored = is_idle ? ir_value{IR_NONE} : value_of(source);
        ir_op *op = access(IR_STORE, to, TREE_TYPE(target));
        op->b = stored;
        op->flags |= hook_flags(to, target, may_be_copied(source)) | flag_if(is_number(target), OP_NUMBER) |
                     flag_if(may_retag(statement), OP_RETAGS);
        if (is_number(target) && (is_narrow(TREE_TYPE(target)) || contains_bitfld_component_ref_p(target)))
            op->flags |= OP_JOINS;
        if (!is_aggregate(target) && is_typed(target))
            op->view = is_pointer(target) ? VIEW_POINTER : VIEW_NUMBER;
        if (is_pointer(target)) {
            name_field(op, target);
            op->flags |= flag_if(stores_text(statement), OP_TEXT);
        }
    } else if (is_aggregate(target) && TREE_CODE(source) != CONSTRUCTOR) {
        place from = place_of(source);
        ir_value destination = address_of(to);
        ir_op *op = copy_bytes(destination, address_of(from), to.size, to.splittable && from.splittable);
        op->name = to.global;
        op->flags |= hook_flags(to, target, true);
    } else {
        escape_all(statement, CAUSE_NOT_UNDERSTOOD);
        add(IR_EFFECT);
    }
}
