// Reads the global variables that start out holding the addresses of functions, or of other such variables.
#include "read.h"

namespace
{

// Each load from a table looks at all of its entries. A guess, for a large table of commands with their
// names.
const unsigned most_table_entries = 512;

// Part of an initializer that is not a plain number.
struct initial_pointer {
    int64_t offset;
    tree place, type, value;
    bool is_in_union;
};

// False if the initializer has a form that is not understood.
bool find_pointers(initial_pointer part, std::vector<initial_pointer> &pointers)
{
    if (TREE_CODE(part.value) != CONSTRUCTOR) {
        bool is_data =
            CONSTANT_CLASS_P(part.value) && (!POINTER_TYPE_P(part.type) || integer_zerop(part.value));
        if (!is_data)
            pointers.push_back(part);
        return is_data || int_size_in_bytes(part.type) == int64_t{sizeof(void *)};
    }
    unsigned i = 0;
    tree index = NULL_TREE;
    tree value = NULL_TREE;
    bool is_array = TREE_CODE(TREE_TYPE(part.value)) == ARRAY_TYPE;
    int64_t next = 0;
    FOR_EACH_CONSTRUCTOR_ELT (CONSTRUCTOR_ELTS(part.value), i, index, value) {
        initial_pointer inner = {part.offset, part.place, NULL_TREE, value, part.is_in_union};
        if (is_array && (!index || tree_fits_shwi_p(index))) {
            next = index ? tree_to_shwi(index) : next;
            inner.type = TREE_TYPE(TREE_TYPE(part.value));
            inner.offset += next++ * int_size_in_bytes(inner.type);
        } else if (index && TREE_CODE(index) == FIELD_DECL) {
            inner = {part.offset + int_byte_position(index), index, TREE_TYPE(index), value,
                     part.is_in_union || TREE_CODE(TREE_TYPE(part.value)) == UNION_TYPE};
        } else {
            return false;
        }
        if (!find_pointers(inner, pointers))
            return false;
    }
    return true;
}

// A program that wrote a const volatile variable would be invalid, although GCC does not fold its loads.
tree initializer_of(varpool_node *variable)
{
    tree decl = variable->decl;
    bool is_ours = !TREE_READONLY(decl) || (TREE_THIS_VOLATILE(decl) && decl_binds_to_current_def_p(decl));
    // GCC folds a constant that another module may replace, which it does not do for functions.
    if (!is_ours && variable->get_availability() < AVAIL_AVAILABLE)
        return NULL_TREE;
    tree initializer = is_ours ? variable->get_constructor() : ctor_for_folding(decl);
    return initializer == error_mark_node ? NULL_TREE : initializer;
}

// In a section of its own, a variable may mark one end of what the linker collects there.
bool has_neighbours(varpool_node *variable)
{
    return variable->get_section() && !variable->implicit_section;
}

// By an alias, or by another declaration's asm label.
bool has_other_name(varpool_node *variable)
{
    symtab_node *first = symtab_node::get_for_asmname(DECL_ASSEMBLER_NAME(variable->decl));
    return variable->has_aliases_p() ||
           (TREE_PUBLIC(variable->decl) && first && first->next_sharing_asm_name);
}

bool can_be_table(varpool_node *variable)
{
    tree decl = variable->decl;
    return variable->definition && !variable->alias && !variable->in_other_partition &&
           !has_neighbours(variable) &&
           (TREE_READONLY(decl) || !(TREE_THIS_VOLATILE(decl) || has_other_name(variable)));
}

tree find_fixed_address(tree *node, int *, void *)
{
    bool is_fixed =
        TREE_CODE(*node) == INTEGER_CST && POINTER_TYPE_P(TREE_TYPE(*node)) && !integer_zerop(*node);
    return is_fixed ? *node : NULL_TREE;
}

// Whether BASE is constant, and leads to nothing that is not.
bool is_plain_data(tree base)
{
    if (!VAR_P(base) || !TREE_READONLY(base) || !is_global_var(base) || TREE_THIS_VOLATILE(base))
        return TREE_CODE(base) == STRING_CST;
    varpool_node *node = varpool_node::get(base);
    ipa_ref *reference = nullptr;
    if (!node || !can_be_table(node) || node->iterate_reference(0, reference))
        return false;
    if (INTEGRAL_TYPE_P(strip_array_types(TREE_TYPE(base))) && is_narrow(strip_array_types(TREE_TYPE(base))))
        return true;
    tree initializer = decl_binds_to_current_def_p(base) ? ctor_for_folding(base) : error_mark_node;
    return initializer != error_mark_node && !walk_tree(&initializer, find_fixed_address, nullptr, nullptr);
}

// Those that lead to a function, and the constants that those lead to.
std::vector<varpool_node *> find_tables()
{
    std::vector<varpool_node *> found;
    hash_set<symtab_node *> seen;
    ipa_ref *reference = nullptr;
    varpool_node *variable = nullptr;
    FOR_EACH_VARIABLE (variable)
        for (unsigned i = 0; can_be_table(variable) && variable->iterate_reference(i, reference); i++)
            if (is_a<cgraph_node *>(reference->referred) && !seen.add(variable))
                found.push_back(variable);
    for (size_t next = 0; next < found.size(); next++)
        for (unsigned i = 0; found[next]->iterate_referring(i, reference); i++)
            if ((variable = dyn_cast<varpool_node *>(reference->referring)) && can_be_table(variable) &&
                !seen.add(variable))
                found.push_back(variable);
    for (size_t next = 0; next < found.size(); next++)
        for (unsigned i = 0; found[next]->iterate_reference(i, reference); i++)
            if ((variable = dyn_cast<varpool_node *>(reference->referred)) && can_be_table(variable) &&
                TREE_READONLY(variable->decl) && !is_plain_data(variable->decl) && !seen.add(variable))
                found.push_back(variable);
    return found;
}

// The same for a struct in each file, whether or not it is complete there.
tree tag_of_pointee(tree type)
{
    tree name = POINTER_TYPE_P(type) && RECORD_OR_UNION_TYPE_P(TREE_TYPE(type))
                    ? TYPE_NAME(TYPE_MAIN_VARIANT(TREE_TYPE(type)))
                    : NULL_TREE;
    return name && DECL_P(name) ? DECL_NAME(name) : name;
}

bool is_assigned(varpool_node *variable)
{
    ipa_ref *reference = nullptr;
    for (unsigned i = 0; variable->iterate_referring(i, reference); i++)
        if (reference->use == IPA_REF_STORE)
            return true;
    return false;
}

} // namespace

table_id unit_reader::table_of(tree base)
{
    if (table_id *table = DECL_P(base) ? tables.get(base) : nullptr)
        return *table;
    table_id table = is_plain_data(base) ? plain_data : 0;
    if (DECL_P(base))
        tables.put(base, table);
    return table;
}

bool unit_reader::may_hold_hook(tree type)
{
    auto is_hook = [&](tree part) {
        return points_to_function(part) ||
               (tag_of_pointee(part) &&
                (hook_tags.contains(tag_of_pointee(part)) || hook_types.count(get_alias_set(part))));
    };
    return has_part(type, is_hook, hook_holders);
}

// A hook must have a type by which the stores that may replace it can be told.
ir_entry unit_reader::entry_for(int64_t offset, tree type, tree value, bool is_writable)
{
    ir_entry entry = {offset, 0, 0, 0};
    STRIP_NOPS(value);
    if (TREE_CODE(value) != ADDR_EXPR || !POINTER_TYPE_P(type) ||
        (is_writable && !points_to_function(type) && !tag_of_pointee(type)))
        return entry;
    reference_parts parts = split_reference(TREE_OPERAND(value, 0));
    if (cgraph_node *node = TREE_CODE(parts.base) == FUNCTION_DECL ? cgraph_node::get(parts.base) : nullptr)
        entry.function = addressed_function(node);
    // The check of a hook needs its very address.
    table_id table = extent_is_exact(parts.offset) ? table_of(parts.base) : 0;
    if (table && !(is_writable && table == plain_data))
        entry = {offset, 0, table, table == plain_data ? 0 : parts.offset.low};
    if (is_writable && (entry.function || entry.table) && tag_of_pointee(type)) {
        hook_tags.add(tag_of_pointee(type));
        hook_types.insert(get_alias_set(type));
    }
    return entry;
}

void unit_reader::add_tables()
{
    std::vector<std::vector<initial_pointer>> contents(found.tables.count);
    for (varpool_node *variable : find_tables()) {
        tree decl = variable->decl;
        tree initializer = initializer_of(variable);
        std::vector<initial_pointer> pointers;
        bool is_understood =
            initializer && find_pointers({0, decl, TREE_TYPE(decl), initializer, false}, pointers);
        for (initial_pointer pointer : pointers) {
            STRIP_NOPS(pointer.value);
            if (TREE_CODE(pointer.value) == ADDR_EXPR &&
                TREE_CODE(TREE_OPERAND(pointer.value, 0)) == FUNCTION_DECL)
                if (cgraph_node *node = cgraph_node::get(TREE_OPERAND(pointer.value, 0)))
                    holders.add_initial(decl, pointer.place, pointer.type, node);
        }
        if (!is_understood || pointers.size() > most_table_entries)
            continue;
        tables.put(decl, found.tables.count);
        PUSH(found.tables, ir_table{source_name(decl),
                                    !TREE_READONLY(decl),
                                    TREE_PUBLIC(decl) || TREE_ADDRESSABLE(decl),
                                    is_assigned(variable),
                                    {}});
        unit->tables.push_back(decl);
        contents.push_back(pointers);
    }
    for (table_id table = 1; table < found.tables.count; table++)
        for (const initial_pointer &pointer : contents[table]) {
            bool is_writable = found.tables.at[table].is_writable;
            // A store of any type may replace a union's member.
            PUSH(found.tables.at[table].entries,
                 is_writable && pointer.is_in_union
                     ? ir_entry{pointer.offset, 0, 0, 0}
                     : entry_for(pointer.offset, pointer.type, pointer.value, is_writable));
        }
}
