// Warnings are about what the user wrote, so these are kept from what unheap adds. The warnings that set a
// limit on frames are obeyed instead: see frame_limit.cc.
#include "warnings.h"

namespace
{

const char attribute_name[] = "unheap frame bytes";

int saved_stack_protector;

void overlook_frame(void *, void *)
{
    saved_stack_protector = warn_stack_protect;
    warn_stack_protect &= !has_frame_bytes(cfun->decl);
}

void restore_warnings(void *, void *)
{
    warn_stack_protect = saved_stack_protector;
}

} // namespace

void note_frame_bytes(tree decl)
{
    add_attribute(decl, attribute_name);
}

bool has_frame_bytes(tree decl)
{
    return lookup_attribute(attribute_name, DECL_ATTRIBUTES(decl));
}

// GCC has suggested them for the source. What it finds from here on may hold only without the heap.
void stop_suggesting_attributes()
{
    warn_suggest_attribute_const = warn_suggest_attribute_pure = warn_suggest_attribute_noreturn = 0;
}

own_declarations::own_declarations() : saved_limit(warn_larger_than_size)
{
    warn_larger_than_size = HOST_WIDE_INT_MAX;
}

own_declarations::~own_declarations()
{
    warn_larger_than_size = saved_limit;
}

void register_frame_warnings(const char *plugin)
{
    register_callback(plugin, PLUGIN_ALL_PASSES_START, overlook_frame, nullptr);
    register_callback(plugin, PLUGIN_ALL_PASSES_END, restore_warnings, nullptr);
}
