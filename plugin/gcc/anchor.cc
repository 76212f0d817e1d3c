#include "anchor.h"

#include "embedded.h"

tree anchor()
{
    tree decl = embedded("unheap_v1_anchor");
    if (decl_tls_model(decl) < TLS_MODEL_INITIAL_EXEC)
        embedded("touch_anchor");
    return decl;
}
