#include "anchor.h"

// It is volatile because GCC's summaries of a recursion were made before it existed.
tree anchor()
{
    const char name[] = "unheap_v1_anchor";
    tree &decl = program->declared[name];
    if (decl)
        return decl;
    decl = build_decl(BUILTINS_LOCATION, VAR_DECL, get_identifier(name),
                      build_qualified_type(size_type_node, TYPE_QUAL_VOLATILE));
    TREE_PUBLIC(decl) = DECL_EXTERNAL(decl) = DECL_ARTIFICIAL(decl) = DECL_IGNORED_P(decl) = TREE_USED(decl) =
        1;
    TREE_THIS_VOLATILE(decl) = TREE_SIDE_EFFECTS(decl) = 1;
    DECL_VISIBILITY(decl) = VISIBILITY_HIDDEN;
    DECL_VISIBILITY_SPECIFIED(decl) = 1;
    // The link step takes any position-independent code for a shared library's; a main shows that it is not.
    bool is_program = in_lto_p && cgraph_node::get_for_asmname(get_identifier("main"));
    set_decl_tls_model(decl, is_program ? TLS_MODEL_INITIAL_EXEC : decl_default_tls_model(decl));
    fprintf(
        asm_out_file,
        "\t.pushsection .tbss.%1$s,\"awTG\",@nobits,%1$s,comdat\n\t.weak %1$s\n\t.hidden %1$s\n\t.balign 8\n"
        "\t.type %1$s,@object\n\t.size %1$s,8\n%1$s:\n\t.zero 8\n\t.popsection\n",
        name);
    return decl;
}
