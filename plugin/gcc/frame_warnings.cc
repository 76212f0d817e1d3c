// Warnings are about what the user wrote. So while GCC compiles a function, the limits of -Wframe-larger-than
// and -Wstack-usage rise by what unheap added to its frame, and -Wstack-protector overlooks that.
#include "program.h"

namespace
{

const char attribute_name[] = "unheap frame bytes";
// Alignment, a frame pointer and spilled addresses.
const int64_t slack = 128;

HOST_WIDE_INT saved_frame_limit, saved_stack_limit;
int saved_stack_protector;

void raise_limits(void *, void *)
{
    saved_frame_limit = warn_frame_larger_than_size;
    saved_stack_limit = warn_stack_usage;
    tree added = lookup_attribute(attribute_name, DECL_ATTRIBUTES(cfun->decl));
    saved_stack_protector = warn_stack_protect;
    warn_stack_protect &= !added;
    int64_t bytes = added ? tree_to_shwi(TREE_VALUE(TREE_VALUE(added))) : 0;
    for (HOST_WIDE_INT *limit : {&warn_frame_larger_than_size, &warn_stack_usage})
        if (*limit < EXTENT_FAR)
            *limit += bytes;
}

void restore_limits(void *, void *)
{
    warn_frame_larger_than_size = saved_frame_limit;
    warn_stack_usage = saved_stack_limit;
    warn_stack_protect = saved_stack_protector;
}

} // namespace

void note_frame_bytes(tree decl, int64_t bytes)
{
    tree value = build_tree_list(NULL_TREE, build_int_cst(sizetype, bytes + slack));
    DECL_ATTRIBUTES(decl) = tree_cons(get_identifier(attribute_name), value, DECL_ATTRIBUTES(decl));
}

// GCC has suggested them for the source. What it finds from here on may hold only without the heap.
void stop_suggesting_attributes()
{
    warn_suggest_attribute_const = warn_suggest_attribute_pure = warn_suggest_attribute_noreturn = 0;
}

void register_frame_warnings(const char *plugin)
{
    register_callback(plugin, PLUGIN_ALL_PASSES_START, raise_limits, nullptr);
    register_callback(plugin, PLUGIN_ALL_PASSES_END, restore_limits, nullptr);
}
