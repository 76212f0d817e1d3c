// Gives the core the call graph. That needs no function's body, so bodies are loaded only if they matter.
#include "program.h"

namespace
{

const unsigned most_table_entries = 16;

bool may_hold_pointer(tree type)
{
    return POINTER_TYPE_P(type) || AGGREGATE_TYPE_P(type);
}

bool takes_pointers(tree decl)
{
    tree type = TREE_TYPE(decl);
    for (tree parameter = TYPE_ARG_TYPES(type); parameter; parameter = TREE_CHAIN(parameter))
        if (may_hold_pointer(TREE_VALUE(parameter)))
            return true;
    return may_hold_pointer(TREE_TYPE(type)) || !prototype_p(type) || stdarg_p(type);
}

bool has_own_body(cgraph_node *node)
{
    return node->has_gimple_body_p() && !node->inlined_to && !node->in_other_partition &&
           !DECL_EXTERNAL(node->decl) &&
           (program->after_inlining ||
            (DECL_STRUCT_FUNCTION(node->decl) && gimple_in_ssa_p(DECL_STRUCT_FUNCTION(node->decl))));
}

// The node whose body is sure to run when NODE is called; or null.
cgraph_node *certain_body(cgraph_node *node)
{
    availability available = AVAIL_NOT_AVAILABLE;
    cgraph_node *target = node->ultimate_alias_target(&available);
    bool replaceable = available <= AVAIL_INTERPOSABLE || DECL_COMDAT(target->decl) ||
                       lookup_attribute("noipa", DECL_ATTRIBUTES(target->decl));
    return !replaceable && !program->ignores_callees && has_own_body(target) ? target : nullptr;
}

ir_function *function_for(cgraph_node *node)
{
    ir_function *&function = program->functions.get_or_insert(node->decl);
    if (!function) {
        function = unit_add_function(&program->core);
        function->handle = node;
        function->name = source_name(node->decl);
        for (const char *letter = symbol_of(node->decl); *letter; letter++)
            function->key = hash_mix(function->key, (unsigned char)*letter);
    }
    return function;
}

void add_address(ir_function *caller, symtab_node *referred)
{
    if (cgraph_node *target = dyn_cast<cgraph_node *>(referred)) {
        if (certain_body(target) == target)
            PUSH(caller->callees, function_for(target)->index);
    } else if (ir_table **table = program->tables.get(referred->decl)) {
        EACH (entry, (*table)->entries)
            PUSH(caller->callees, entry->function->index);
    }
}

void add_call(ir_function *caller, cgraph_node *callee)
{
    tree decl = callee->decl;
    allocator kind = allocator_of(decl);
    program->core.call_count++;
    caller->allocates |= kind && kind != ALLOCATOR_FREE;
    caller->frees |= kind == ALLOCATOR_FREE;
    caller->has_requirements |= is_must_remove(decl);
    if (cgraph_node *target = certain_body(callee)) {
        uint32_t index = function_for(target)->index;
        PUSH(caller->callees, index);
    } else if (!cannot_call_program(decl)) {
        // A call that only reports a failure does not start a recursion.
        bool only_fails = is_noreturn(decl) && (is_library(decl) || !is_noreturn(node_of(caller)->decl));
        (only_fails ? caller->calls_unknown_noreturn : caller->calls_unknown) = true;
    }
}

void add_calls(ir_function *caller)
{
    std::vector<cgraph_node *> pending = {node_of(caller)};
    while (!pending.empty()) {
        cgraph_node *node = pending.back();
        pending.pop_back();
        for (cgraph_edge *edge = node->callees; edge; edge = edge->next_callee)
            if (edge->inline_failed)
                add_call(caller, edge->callee);
            else
                pending.push_back(edge->callee);
        caller->calls_unknown |= node->indirect_calls != nullptr;
        // Any call through a pointer may be an allocator's.
        caller->allocates |=
            node->indirect_calls && (program->core.has_hooks || !program->pointed_allocators.empty());
        ipa_ref *reference = nullptr;
        for (unsigned i = 0; node->iterate_reference(i, reference); i++)
            add_address(caller, reference->referred);
    }
}

void describe(ir_function *function)
{
    tree decl = node_of(function)->decl;
    function->has_body = has_own_body(node_of(function));
    if (!function->has_body)
        return;
    if (node_of(function)->address_taken)
        function->unseen_callers = REASON_CALLED_THROUGH_POINTER;
    else if (TREE_PUBLIC(decl))
        function->unseen_callers = in_lto_p ? REASON_CALLED_FROM_OUTSIDE : REASON_CALLED_ELSEWHERE;
    function->takes_pointers = takes_pointers(decl);
    function->obstacle = stand_down_reason(decl);
    function->asserts_no_heap = asserts_no_heap(decl) && !function->obstacle && program->after_inlining;
    program->core.has_assertions |= function->asserts_no_heap;
    add_calls(function);
    index_list_sort(&function->callees);
}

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

bool has_type(const cgraph_node *node, tree type)
{
    return types_compatible_p(TREE_TYPE(node->decl), type);
}

void add_pointed_allocator(cgraph_node *node)
{
    std::vector<tree> &types = program->pointed_allocators;
    if (std::none_of(types.begin(), types.end(), [&](tree known) { return has_type(node, known); }))
        types.push_back(TREE_TYPE(node->decl));
}

void add_table(varpool_node *variable)
{
    tree decl = variable->decl;
    bool is_hooks = !TREE_READONLY(decl);
    tree initializer = is_hooks ? variable->get_constructor() : ctor_for_folding(decl);
    std::vector<table_entry> entries;
    if (initializer && initializer != error_mark_node)
        find_entries(initializer, 0, decl, entries);
    auto unusable = [&](const table_entry &entry) {
        if (allocator_of(entry.function->decl))
            return false;
        return certain_body(entry.function) != entry.function ||
               (is_hooks && !is_allocator_or_wrapper(entry.function));
    };
    entries.erase(std::remove_if(entries.begin(), entries.end(), unusable), entries.end());
    if (entries.empty())
        return;
    ir_table *table = unit_add_table(&program->core);
    table->handle = decl;
    table->is_hooks = is_hooks;
    program->tables.put(decl, table);
    program->core.hooks_exposed |= is_hooks && (TREE_PUBLIC(decl) || TREE_ADDRESSABLE(decl));
    for (const table_entry &entry : entries) {
        ir_function *function = function_for(entry.function);
        PUSH(table->entries, ir_entry{entry.offset, function});
        bool hooks = is_hooks || allocator_of(entry.function->decl);
        if (hooks && !program->hook_guesses.get(entry.field))
            program->hook_guesses.put(entry.field, function);
        auto is_alike = [&](ir_function *known) {
            return has_type(node_of(known), TREE_TYPE(entry.function->decl));
        };
        if (hooks && std::none_of(program->hook_functions.begin(), program->hook_functions.end(), is_alike))
            program->hook_functions.push_back(function);
        program->core.has_hooks |= hooks;
    }
}

} // namespace

void find_tables()
{
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node)
        if (node->address_taken && POINTER_TYPE_P(TREE_TYPE(TREE_TYPE(node->decl))) &&
            VOID_TYPE_P(TREE_TYPE(TREE_TYPE(TREE_TYPE(node->decl)))) && is_allocator_or_wrapper(node))
            add_pointed_allocator(node);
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

ir_function *add_with_callees(cgraph_node *node)
{
    if (!has_own_body(node))
        return nullptr;
    ir_function *root = function_for(node);
    for (; program->described < program->core.functions.count; program->described++)
        describe(program->core.functions.at[program->described]);
    return root;
}

ir_function *find_function(tree decl)
{
    ir_function **function = program->functions.get(decl);
    return function ? *function : nullptr;
}

ir_function *function_with_body(tree decl)
{
    cgraph_node *node = cgraph_node::get(decl);
    cgraph_node *target = node ? certain_body(node) : nullptr;
    return target ? find_function(target->decl) : nullptr;
}
