#include "anchor.h"

#include "embedded.h"
#include "thread_local.h"

tree anchor(builder &code)
{
    tree decl = embedded("unheap_v1_anchor");
    if (decl_tls_model(decl) < TLS_MODEL_INITIAL_EXEC)
        embedded("touch_anchor");
    if (!may_keep_address(decl))
        return decl;
    tree word = memory_at(size_type_node, code.call(embedded("find_anchor"), {}), 0, true);
    TREE_THIS_VOLATILE(word) = TREE_SIDE_EFFECTS(word) = 1;
    return word;
}
