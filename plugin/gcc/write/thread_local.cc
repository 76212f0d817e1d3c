#include "thread_local.h"

namespace
{

// The compilers of an LTO link's partitions are not told what it makes, and take all position-independent
// code for a shared object's. So they are told by an attribute that no source can spell.
const char attribute_name[] = "unheap in executable";

bool finds_attribute()
{
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node)
        if (lookup_attribute(attribute_name, DECL_ATTRIBUTES(node->decl)))
            return true;
    return false;
}

bool is_in_executable()
{
    static const bool found = finds_attribute();
    return found;
}

} // namespace

void note_executable()
{
    if (flag_lto_linker_output != LTO_LINKER_OUTPUT_PIE && flag_lto_linker_output != LTO_LINKER_OUTPUT_EXEC)
        return;
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node)
        add_attribute(node->decl, attribute_name);
}

bool may_be_in_shared_object()
{
    return flag_shlib && !is_in_executable();
}

tls_model thread_local_model(tree decl)
{
    if (TREE_STATIC(decl) && is_in_executable())
        return TLS_MODEL_LOCAL_EXEC;
    // Where -fPIE is the default, objects built without -fPIC do end up in shared objects, and there the
    // local-exec model would not link. In an executable, the linker turns initial-exec into it.
    return std::min(decl_default_tls_model(decl), flag_pie ? TLS_MODEL_INITIAL_EXEC : TLS_MODEL_LOCAL_EXEC);
}

bool may_keep_address(tree decl)
{
#ifdef TARGET_TLS_DIRECT_SEG_REFS
    if (!TARGET_TLS_DIRECT_SEG_REFS)
        return true;
#endif
    return decl_tls_model(decl) < TLS_MODEL_INITIAL_EXEC;
}
