// Reads the global variables that start out holding function pointers.
#include "read.h"

namespace
{

// A set of allocator hooks has a handful. The margin is a guess.
const unsigned most_table_entries = 16;

struct table_entry {
    int64_t offset;
    tree field;
    cgraph_node *function;
};

void find_entries(tree initializer, int64_t offset, tree field, std::vector<table_entry> &entries)
{
    STRIP_NOPS(initializer);
    if (TREE_CODE(initializer) == ADDR_EXPR && TREE_CODE(TREE_OPERAND(initializer, 0)) == FUNCTION_DECL) {
        if (cgraph_node *node = cgraph_node::get(TREE_OPERAND(initializer, 0)))
            entries.push_back({offset, field, node});
    } else if (TREE_CODE(initializer) == CONSTRUCTOR && TREE_CODE(TREE_TYPE(initializer)) == RECORD_TYPE) {
        unsigned i = 0;
        tree member = NULL_TREE;
        tree value = NULL_TREE;
        FOR_EACH_CONSTRUCTOR_ELT (CONSTRUCTOR_ELTS(initializer), i, member, value)
            if (member && TREE_CODE(member) == FIELD_DECL)
                find_entries(value, offset + int_byte_position(member), member, entries);
    }
}

bool is_allocator_or_wrapper(cgraph_node *node)
{
    for (cgraph_edge *edge = node->callees; edge; edge = edge->next_callee)
        if (allocator_of(edge->callee->decl))
            return true;
    return allocator_of(node->decl);
}

// From 1; or 0 if TYPE is not among them.
uint32_t number_among(const std::vector<tree> &types, tree type)
{
    for (size_t i = 0; i < types.size(); i++)
        if (types_compatible_p(types[i], type))
            return i + 1;
    return 0;
}

uint32_t add_type(std::vector<tree> &types, tree type)
{
    if (!number_among(types, type))
        types.push_back(type);
    return number_among(types, type);
}

} // namespace

void unit_reader::add_table(varpool_node *variable)
{
    tree decl = variable->decl;
    ir_table table = {
        source_name(decl), !TREE_READONLY(decl), TREE_PUBLIC(decl) || TREE_ADDRESSABLE(decl), {}};
    tree initializer = table.is_writable ? variable->get_constructor() : ctor_for_folding(decl);
    std::vector<table_entry> entries;
    if (initializer && initializer != error_mark_node)
        find_entries(initializer, 0, decl, entries);
    for (const table_entry &entry : entries) {
        cgraph_node *node = entry.function;
        bool is_allocator = allocator_of(node->decl);
        if (!is_allocator &&
            (certain_body(node) != node || (table.is_writable && !is_allocator_or_wrapper(node))))
            continue;
        PUSH(table.entries, ir_entry{entry.offset, called_function(node), 0, 0});
        if (is_allocator)
            allocators_in_tables.add(node->decl);
        if (!table.is_writable && !is_allocator)
            continue;
        uint32_t &field = hook_fields.get_or_insert(entry.field);
        field = field ? field : hook_fields.elements();
        LAST(table.entries).field = field;
        LAST(table.entries).type = add_type(hook_types, TREE_TYPE(node->decl));
    }
    if (!table.entries.count)
        return;
    tables.put(decl, found.tables.count);
    PUSH(found.tables, table);
    unit->tables.push_back(decl);
}

void unit_reader::add_tables()
{
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node) {
        tree result = TREE_TYPE(TREE_TYPE(node->decl));
        if (node->address_taken && POINTER_TYPE_P(result) && VOID_TYPE_P(TREE_TYPE(result)) &&
            is_allocator_or_wrapper(node))
            add_type(wrapper_types, TREE_TYPE(node->decl));
    }
    varpool_node *variable = nullptr;
    FOR_EACH_VARIABLE (variable) {
        unsigned functions = 0;
        ipa_ref *reference = nullptr;
        for (unsigned i = 0; variable->iterate_reference(i, reference); i++)
            functions += is_a<cgraph_node *>(reference->referred);
        if (functions && functions <= most_table_entries && variable->definition && !variable->alias &&
            !variable->in_other_partition && !TREE_THIS_VOLATILE(variable->decl))
            add_table(variable);
    }
}

uint32_t unit_reader::hook_type(tree type) const
{
    return number_among(hook_types, type);
}

bool unit_reader::is_wrapper_type(tree type) const
{
    return number_among(wrapper_types, type);
}
