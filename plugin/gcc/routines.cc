#include "routines.h"

#include "embedded.h"

extern "C" {
#include "../core/remark.h"
}

namespace
{

const char prefix[] = "unheap_v1_";

tree declare(const std::string &name, tree result, const std::vector<tree> &arguments)
{
    if (tree known = program->declared[name])
        return known;
    std::vector<tree> types;
    types.reserve(arguments.size());
    for (tree argument : arguments)
        types.push_back(POINTER_TYPE_P(TREE_TYPE(argument)) ? ptr_type_node : size_type_node);
    tree decl =
        build_fn_decl(name.c_str(), build_function_type_array(result, int(types.size()), types.data()));
    DECL_ATTRIBUTES(decl) = tree_cons(get_identifier("leaf"), NULL_TREE, NULL_TREE);
    return program->declared[name] = decl;
}

// So that _FORTIFY_SOURCE sees the size that was asked for. POSITIONS count from 1.
void set_alloc_size(tree decl, const std::vector<int> &positions)
{
    tree list = NULL_TREE;
    if (positions.empty() || lookup_attribute("alloc_size", TYPE_ATTRIBUTES(TREE_TYPE(decl))))
        return;
    for (int position : positions)
        list = chainon(list, build_tree_list(NULL_TREE, build_int_cst(integer_type_node, position)));
    TREE_TYPE(decl) = build_type_attribute_variant(TREE_TYPE(decl),
                                                   tree_cons(get_identifier("alloc_size"), list, NULL_TREE));
}

std::vector<int> size_positions(const std::string &name)
{
    if (name == "calloc")
        return {1, 2};
    if (name == "reallocarray")
        return {2, 3};
    if (name == "malloc")
        return {1};
    return name == "realloc" || name == "aligned_alloc" ? std::vector<int>{2} : std::vector<int>{};
}

tree site_type()
{
    const char name[] = "unheap_site";
    if (tree known = program->declared[name])
        return known;
    tree text = build_pointer_type(char_type_node);
    tree fields = NULL_TREE;
    for (tree type : {uint64_type_node, text, text, text, uint32_type_node, uint32_type_node,
                      uint32_type_node, uint32_type_node}) {
        tree field = build_decl(BUILTINS_LOCATION, FIELD_DECL, NULL_TREE, type);
        DECL_CHAIN(field) = fields;
        fields = field;
    }
    tree type = make_node(RECORD_TYPE);
    finish_builtin_struct(type, name, fields, NULL_TREE);
    return program->declared[name] = type;
}

tree text_constant(const char *text)
{
    text = text ? text : "";
    return build_string_literal(strlen(text) + 1, text);
}

} // namespace

tree call_pool(builder &code, const char *name, std::vector<tree> arguments, tree handle, tree site)
{
    arguments.push_back(handle);
    if (site)
        arguments.push_back(site);
    tree result = strcmp(name, "free") ? ptr_type_node : void_type_node;
    tree decl = options.count ? declare(prefix + std::string("counted_pool_") + name, result, arguments)
                              : embedded((std::string("pool_") + name).c_str());
    set_alloc_size(decl, size_positions(name));
    return code.call(decl, arguments);
}

tree no_pool()
{
    return build_fold_addr_expr_with_type(embedded("no_pool"), ptr_type_node);
}

tree call_sized(builder &code, tree block, tree size)
{
    tree decl = embedded("sized");
    set_alloc_size(decl, {2});
    return code.call(decl, {block, size});
}

tree move_marker()
{
    return declare("unheap.move", ptr_type_node, {null_pointer_node, size_constant(0)});
}

tree call_runtime(builder &code, const char *name, tree result_type, const std::vector<tree> &arguments)
{
    tree decl = declare(prefix + std::string(name), result_type, arguments);
    set_alloc_size(decl, size_positions(name));
    return code.call(decl, arguments);
}

tree call_heap(builder &code, tree allocator, std::vector<tree> arguments, tree site)
{
    if (!site)
        return code.call(allocator, arguments);
    arguments.push_back(site);
    tree result = TREE_TYPE(TREE_TYPE(allocator));
    return call_runtime(code, symbol_of(allocator), POINTER_TYPE_P(result) ? ptr_type_node : result,
                        arguments);
}

tree counted_site(const ir_function *function, const site *site)
{
    if (!options.count)
        return NULL_TREE;
    const site_name &name = site->name;
    tree values[] = {build_int_cstu(uint64_type_node, name.id),
                     text_constant(name.type),
                     text_constant(name.function),
                     text_constant(name.file),
                     size_constant(name.line),
                     size_constant(name.column),
                     size_constant(counted_home(function, site)),
                     size_constant(0)};
    vec<constructor_elt, va_gc> *elements = nullptr;
    tree field = TYPE_FIELDS(site_type());
    for (tree value : values) {
        CONSTRUCTOR_APPEND_ELT(elements, field, fold_convert(TREE_TYPE(field), value));
        field = DECL_CHAIN(field);
    }
    std::string label = "unheap.site." + std::to_string(program->counted_sites++);
    tree decl = new_symbol(VAR_DECL, label, site_type());
    TREE_STATIC(decl) = 1;
    DECL_INITIAL(decl) = build_constructor(site_type(), elements);
    TREE_CONSTANT(DECL_INITIAL(decl)) = TREE_STATIC(DECL_INITIAL(decl)) = 1;
    varpool_node::finalize_decl(decl);
    return build_fold_addr_expr_with_type(decl, ptr_type_node);
}

void count_served(builder &code, tree size, tree site)
{
    if (site)
        call_runtime(code, "served", void_type_node, {size, site});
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
