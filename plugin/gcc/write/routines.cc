#include "routines.h"

#include "embedded.h"

namespace
{

const char prefix[] = "unheap_v1_";
const char size_marker[] = "unheap.tell_size";
const char end_marker[] = "unheap.end_contents";

tree declare(const std::string &name, tree result, const std::vector<tree> &arguments)
{
    std::vector<tree> types;
    types.reserve(arguments.size());
    for (tree argument : arguments)
        types.push_back(POINTER_TYPE_P(TREE_TYPE(argument)) ? ptr_type_node : size_type_node);
    return declare_leaf(name, build_function_type_array(result, int(types.size()), types.data()));
}

tree declare_in_runtime(const std::string &name, tree result, const std::vector<tree> &arguments)
{
    tree decl = declare(prefix + name, result, arguments);
    // An ifunc resolver may call it before the loader has relocated the jump slots.
    if (!lookup_attribute("noplt", DECL_ATTRIBUTES(decl)))
        add_attribute(decl, "noplt");
    return decl;
}

// So that _FORTIFY_SOURCE sees the size that was asked for. ARGUMENTS has a bit for each factor of it.
void set_alloc_size(tree decl, unsigned arguments)
{
    tree list = NULL_TREE;
    if (!arguments || lookup_attribute("alloc_size", TYPE_ATTRIBUTES(TREE_TYPE(decl))))
        return;
    for (int position = 1; arguments; position++, arguments >>= 1)
        if (arguments & 1)
            list = chainon(list, build_tree_list(NULL_TREE, build_int_cst(integer_type_node, position)));
    TREE_TYPE(decl) = build_type_attribute_variant(TREE_TYPE(decl),
                                                   tree_cons(get_identifier("alloc_size"), list, NULL_TREE));
}

// What GCC knows of the builtin ALLOCATOR, as a "fn spec"; or null. One that copies a block has none, since a
// spec cannot say that the pointers in it go along.
const char *effects_of(tree allocator)
{
    if (!fndecl_built_in_p(allocator, BUILT_IN_NORMAL))
        return nullptr;
    switch (DECL_FUNCTION_CODE(allocator)) {
    case BUILT_IN_MALLOC:
    case BUILT_IN_CALLOC:
    case BUILT_IN_ALIGNED_ALLOC:
        return "mC";
    case BUILT_IN_FREE:
        return ".CO ";
    default:
        return nullptr;
    }
}

// Or else a variable whose address is in the block would escape, and cost the function its tail calls. CALL
// is still no builtin, and neither const nor pure, so GCC does not delete, merge or move it.
void inherit_effects(gimple *call, tree allocator)
{
    if (const char *effects = effects_of(allocator))
        gimple_call_set_fntype(as_a<gcall *>(call), with_effects(gimple_call_fntype(call), effects));
}

template <typename member> tree type_for();

template <> tree type_for<uint64_t>()
{
    return uint64_type_node;
}

template <> tree type_for<uint32_t>()
{
    return uint32_type_node;
}

template <> tree type_for<const char *>()
{
    return build_pointer_type(char_type_node);
}

tree constant_for(const char *text)
{
    text = text ? text : "";
    return build_string_literal(strlen(text) + 1, text);
}

tree constant_for(uint64_t number)
{
    return build_int_cstu(uint64_type_node, number);
}

tree site_type()
{
    const char name[] = "unheap_site";
    if (tree known = declared(name))
        return known;
    tree fields = NULL_TREE;
#define TYPE_OF(type, name) type_for<type>(),
    for (tree type : {UNHEAP_SITE_MEMBERS(TYPE_OF)}) {
        tree field = build_decl(BUILTINS_LOCATION, FIELD_DECL, NULL_TREE, type);
        DECL_CHAIN(field) = fields;
        fields = field;
    }
    tree type = make_node(RECORD_TYPE);
    finish_builtin_struct(type, name, fields, NULL_TREE);
    return declared(name) = type;
}

tree pool_routine(const std::string &name, tree result, const std::vector<tree> &arguments)
{
    return options.count ? declare_in_runtime("counted_pool_" + name, result, arguments)
                         : embedded(("pool_" + name).c_str());
}

std::vector<tree> with_site(std::vector<tree> arguments, tree handle, tree site)
{
    arguments.push_back(handle);
    if (site)
        arguments.push_back(site);
    return arguments;
}

} // namespace

tree call_pool(builder &code, allocator called, std::vector<tree> arguments, tree handle, tree site)
{
    arguments = with_site(arguments, handle, site);
    tree decl = pool_routine(allocator_symbol(called),
                             called == ALLOCATOR_FREE ? void_type_node : ptr_type_node, arguments);
    set_alloc_size(decl, allocator_size_arguments(allocator_symbol(called)));
    return code.call(decl, arguments);
}

tree call_attempt(builder &code, const char *name, tree result_type, std::vector<tree> arguments, tree handle,
                  tree site)
{
    arguments = with_site(arguments, handle, site);
    return code.call(pool_routine(name, result_type, arguments), arguments);
}

tree no_pool()
{
    return build_fold_addr_expr_with_type(embedded("no_pool"), ptr_type_node);
}

tree call_sized(builder &code, tree block, tree size)
{
    tree decl = declare(size_marker, ptr_type_node, {block, size});
    set_alloc_size(decl, 1U << 1);
    return code.call(decl, {block, size});
}

tree move_marker()
{
    return declare(allocator_symbol(ALLOCATOR_MOVE), ptr_type_node, {null_pointer_node, size_constant(0)});
}

tree end_contents(builder &code, tree block)
{
    tree decl = declare(end_marker, void_type_node, {block});
    set_decl_built_in_function(decl, BUILT_IN_NORMAL, BUILT_IN_FREE);
    tree released = code.opaque(block);
    code.call(decl, {block});
    return released;
}

void drop_hints()
{
    for (gcall *call : calls_of_marker(size_marker))
        replace_statement(call, gimple_call_arg(call, 0));
    for (gcall *call : calls_of_marker(end_marker))
        remove_statement(call);
}

tree call_runtime(builder &code, const char *name, tree result_type, const std::vector<tree> &arguments)
{
    tree decl = declare_in_runtime(name, result_type, arguments);
    set_alloc_size(decl, allocator_size_arguments(name));
    return code.call(decl, arguments);
}

tree call_heap(builder &code, tree allocator, std::vector<tree> arguments, tree site)
{
    if (!site)
        return code.call(allocator, arguments);
    arguments.push_back(site);
    tree result = TREE_TYPE(TREE_TYPE(allocator));
    tree block =
        call_runtime(code, symbol_of(allocator), POINTER_TYPE_P(result) ? ptr_type_node : result, arguments);
    inherit_effects(code.last(), allocator);
    return block;
}

void call_counted_free(builder &code, tree allocator, tree block)
{
    call_runtime(code, allocator_symbol(ALLOCATOR_FREE), void_type_node, {block});
    inherit_effects(code.last(), allocator);
}

tree new_static(const char *name, tree type, tree initial)
{
    static unsigned count;
    tree decl = new_symbol(VAR_DECL, std::string("unheap.") + name + "." + std::to_string(count++), type);
    TREE_STATIC(decl) = TREE_ADDRESSABLE(decl) = 1;
    DECL_INITIAL(decl) = initial;
    varpool_node::finalize_decl(decl);
    return build_fold_addr_expr_with_type(decl, ptr_type_node);
}

tree counted_site(const site_name &name, unheap_home home)
{
    if (!options.count)
        return NULL_TREE;
    unheap_site site = {
        name.id, name.type, name.function, name.position.file, name.position.line, name.position.column,
        home,    0};
#define VALUE_OF(type, name) constant_for(site.name),
    tree values[] = {UNHEAP_SITE_MEMBERS(VALUE_OF)};
    vec<constructor_elt, va_gc> *elements = nullptr;
    tree field = TYPE_FIELDS(site_type());
    for (tree value : values) {
        CONSTRUCTOR_APPEND_ELT(elements, field, fold_convert(TREE_TYPE(field), value));
        field = DECL_CHAIN(field);
    }
    tree initial = build_constructor(site_type(), elements);
    TREE_CONSTANT(initial) = TREE_STATIC(initial) = 1;
    return new_static("site", site_type(), initial);
}

void count_served(builder &code, tree size, tree site)
{
    if (!site)
        return;
    call_runtime(code, "served", void_type_node, {size, site});
    // A body that gets scalars is read again, with this call in it.
    declare_no_heap(gimple_call_fndecl(code.last()));
}

void write_section(const char *name, const char *bytes, size_t count)
{
    const size_t per_line = 32;
    fprintf(asm_out_file, "\t.pushsection %s,\"\",@progbits", name);
    for (size_t i = 0; i < count; i++)
        fprintf(asm_out_file, i % per_line ? ",%d" : "\n\t.byte %d", static_cast<unsigned char>(bytes[i]));
    fputs("\n\t.popsection\n", asm_out_file);
}

void write_routines()
{
    if (options.count)
        embedded("start_counting");
    define_embedded();
}
