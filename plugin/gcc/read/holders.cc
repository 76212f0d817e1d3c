#include "holders.h"

#include "body_reader.h"

namespace
{

// What a holder's key starts from.
enum place_sort { FIELD, VARIABLE, HOOK, PARAMETER, RESULT, ANY_OF_TYPE, UNPLACED_OF_TYPE };

// A guess at how many values a pointer is chosen among, with the copies in between.
const size_t most_traced_names = 256;

uint64_t name_key(uint64_t key, tree name)
{
    name = name && DECL_P(name) ? DECL_NAME(name) : name;
    return name ? hash_text(key, IDENTIFIER_POINTER(name)) : key;
}

uint64_t function_key(place_sort sort, tree decl, unsigned position = 0)
{
    symtab_node *node = symtab_node::get(decl);
    tree body = node ? node->ultimate_alias_target()->decl : decl;
    return hash_mix(hash_mix(sort, DECL_UID(body)), position);
}

cgraph_node *function_at(tree value)
{
    bool is_function = TREE_CODE(value) == ADDR_EXPR && TREE_CODE(TREE_OPERAND(value, 0)) == FUNCTION_DECL;
    return is_function ? cgraph_node::get(TREE_OPERAND(value, 0)) : nullptr;
}

bool may_be_function(tree value)
{
    return value && points_to_function(TREE_TYPE(value)) && !integer_zerop(value);
}

} // namespace

uint64_t type_key(tree type)
{
    uint64_t key = TREE_CODE(type);
    if (POINTER_TYPE_P(type))
        return hash_mix(key, type_key(TREE_TYPE(type)));
    if (!FUNC_OR_METHOD_TYPE_P(type))
        return RECORD_OR_UNION_TYPE_P(type) ? name_key(key, TYPE_NAME(TYPE_MAIN_VARIANT(type)))
                                            : hash_mix(key, int_size_in_bytes(type));
    for (tree parameter = TYPE_ARG_TYPES(type); parameter; parameter = TREE_CHAIN(parameter))
        key = hash_mix(key, type_key(TREE_VALUE(parameter)));
    return hash_mix(key, type_key(TREE_TYPE(type)));
}

uint64_t declared_signature(tree type)
{
    if (!prototype_p(type))
        return 0;
    uint64_t signature = ir_signature_add(0, passing_of(TREE_TYPE(type)));
    for (tree parameter = TYPE_ARG_TYPES(type); parameter && !VOID_TYPE_P(TREE_VALUE(parameter));
         parameter = TREE_CHAIN(parameter))
        signature = ir_signature_add(signature, passing_of(TREE_VALUE(parameter)));
    return stdarg_p(type) ? ir_signature_add(signature, PASS_UNNAMED) : signature;
}

holder_reader::holder_reader(struct facts &found, std::function<function_id(cgraph_node *)> function_of)
    : found(found), function_of(std::move(function_of))
{
}

holder_id holder_reader::keyed(uint64_t key)
{
    holder_id &holder = by_key[key];
    if (!holder) {
        holder = found.holders.count;
        PUSH(found.holders, ir_holder{});
    }
    return holder;
}

holder_id holder_reader::place_holder(tree place)
{
    if (TREE_CODE(place) != FIELD_DECL)
        return keyed(hash_mix(VARIABLE, DECL_UID(place)));
    tree offset = byte_position(place);
    return keyed(name_key(hash_mix(hash_mix(FIELD, type_key(TREE_TYPE(place))),
                                   tree_fits_uhwi_p(offset) ? tree_to_uhwi(offset) : 0),
                          place));
}

// 0 if GCC has lost track of the variable or the field.
holder_id holder_reader::reference_holder(tree reference)
{
    while (TREE_CODE(reference) == ARRAY_REF)
        reference = TREE_OPERAND(reference, 0);
    if (TREE_CODE(reference) == COMPONENT_REF)
        return place_holder(TREE_OPERAND(reference, 1));
    return DECL_P(reference) ? place_holder(reference) : 0;
}

// TYPE is that of the pointer, which a cast may have made differ from the function's.
void holder_reader::add_function(holder_id holder, tree type, cgraph_node *function)
{
    function_id id = function_of(function);
    holder_id any = keyed(hash_mix(ANY_OF_TYPE, type_key(POINTER_TYPE_P(type) ? TREE_TYPE(type) : type)));
    PUSH(found.holders.at[holder].functions, id);
    PUSH(found.holders.at[any].functions, id);
}

void holder_reader::add_initial(tree variable, tree place, tree type, cgraph_node *function)
{
    add_function(place_holder(place), type, function);
    if (!TREE_READONLY(variable)) {
        hook_tables.add(variable);
        add_function(keyed(hash_mix(hash_mix(HOOK, DECL_UID(variable)), place_holder(place))), type,
                     function);
    }
}

// Only a hook's first value is ever relied on, so what the program puts in its place is no target. 0 for any
// other reference.
holder_id holder_reader::hook_holder(tree reference)
{
    tree variable = get_base_address(reference);
    if (!hook_tables.contains(variable) || !reference_holder(reference))
        return 0;
    return keyed(hash_mix(hash_mix(HOOK, DECL_UID(variable)), reference_holder(reference)));
}

void holder_reader::add_sources(holder_id holder, tree pointer)
{
    auto add = [&](holder_id source) { PUSH(found.holders.at[holder].sources, source); };
    auto of_type = [&](place_sort sort, tree value) {
        return keyed(hash_mix(sort, type_key(TREE_TYPE(TREE_TYPE(value)))));
    };
    std::vector<tree> pending = {pointer};
    hash_set<tree> seen;
    while (!pending.empty() && seen.elements() < most_traced_names) {
        tree value = pending.back();
        pending.pop_back();
        if (cgraph_node *function = function_at(value))
            add_function(holder, TREE_TYPE(pointer), function);
        if (TREE_CODE(value) != SSA_NAME || !is_pointer(value) || seen.add(value))
            continue;
        gimple *definition = SSA_NAME_DEF_STMT(value);
        if (SSA_NAME_IS_DEFAULT_DEF(value)) {
            unsigned position = 0;
            for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter;
                 parameter = DECL_CHAIN(parameter), position++)
                if (parameter == SSA_NAME_VAR(value))
                    add(keyed(function_key(PARAMETER, cfun->decl, position)));
        } else if (gphi *merge = dyn_cast<gphi *>(definition)) {
            for (unsigned i = 0; i < gimple_phi_num_args(merge); i++)
                pending.push_back(gimple_phi_arg_def(merge, i));
        } else if (is_gimple_call(definition) && gimple_call_fndecl(definition)) {
            add(keyed(function_key(RESULT, gimple_call_fndecl(definition))));
        } else if (is_gimple_assign(definition) && !gimple_assign_load_p(definition)) {
            for (unsigned i = 1; i < gimple_num_ops(definition); i++)
                pending.push_back(gimple_op(definition, i));
        } else if (holder_id hook =
                       is_gimple_assign(definition) ? hook_holder(gimple_assign_rhs1(definition)) : 0) {
            add(hook);
        } else if (holder_id place =
                       is_gimple_assign(definition) ? reference_holder(gimple_assign_rhs1(definition)) : 0) {
            add(place);
            add(of_type(UNPLACED_OF_TYPE, value));
        } else {
            add(of_type(ANY_OF_TYPE, pointer));
        }
    }
}

void holder_reader::read_call(gcall *call, index_list &pointer_calls)
{
    tree callee = gimple_call_fndecl(call);
    tree called = callee || gimple_call_internal_p(call) ? NULL_TREE : gimple_call_fn(call);
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i);
        if (!may_be_function(argument))
            continue;
        if (callee && is_library(callee))
            called = argument;
        else
            add_sources(keyed(callee ? function_key(PARAMETER, callee, i)
                                     : hash_mix(UNPLACED_OF_TYPE, type_key(TREE_TYPE(TREE_TYPE(argument))))),
                        argument);
    }
    if (!called)
        return;
    holder_id holder = found.holders.count;
    PUSH(found.holders,
         ir_holder{
             {}, {}, declared_signature(callee ? TREE_TYPE(TREE_TYPE(called)) : gimple_call_fntype(call))});
    add_sources(holder, called);
    by_call.put(call, holder);
    PUSH(pointer_calls, holder);
}

index_list holder_reader::read_body()
{
    index_list pointer_calls = {};
    for (gimple *statement : all_statements()) {
        if (gcall *call = dyn_cast<gcall *>(statement)) {
            read_call(call, pointer_calls);
        } else if (greturn *leave = dyn_cast<greturn *>(statement)) {
            if (may_be_function(gimple_return_retval(leave)))
                add_sources(keyed(function_key(RESULT, cfun->decl)), gimple_return_retval(leave));
        } else if (gimple_assign_single_p(statement) && gimple_store_p(statement) &&
                   may_be_function(gimple_assign_rhs1(statement)) &&
                   !hook_tables.contains(get_base_address(gimple_assign_lhs(statement)))) {
            tree stored = gimple_assign_rhs1(statement);
            holder_id place = reference_holder(gimple_assign_lhs(statement));
            add_sources(place ? place
                              : keyed(hash_mix(UNPLACED_OF_TYPE, type_key(TREE_TYPE(TREE_TYPE(stored))))),
                        stored);
        }
    }
    return pointer_calls;
}

holder_id holder_reader::holder_of(gimple *call)
{
    gimple **original = unit->originals.get(call);
    holder_id *holder = by_call.get(original ? *original : call);
    return holder ? *holder : 0;
}
