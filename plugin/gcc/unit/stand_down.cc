// Where unheap leaves a function alone. What only a compile step can know is kept in an attribute that no
// source can spell, so that it reaches the link step.
#include "unit.h"

namespace
{

const char attribute_name[] = "unheap stand down";

void note(tree decl, cause why)
{
    add_attribute(decl, attribute_name,
                  build_tree_list(NULL_TREE, build_int_cst(integer_type_node, why == CAUSE_OWN_MALLOC)));
}

// By an asm label, which the calls that unheap adds would follow.
bool renames_allocator()
{
    for (built_in_function code : {BUILT_IN_MALLOC, BUILT_IN_CALLOC, BUILT_IN_REALLOC, BUILT_IN_FREE})
        if (!allocator_named(symbol_of(builtin_decl_explicit(code))))
            return true;
    return false;
}

bool is_sanitized()
{
    return flag_sanitize & (SANITIZE_ADDRESS | SANITIZE_HWADDRESS | SANITIZE_LEAK | SANITIZE_THREAD);
}

bool is_x86_64()
{
#ifdef TARGET_LP64
    return TARGET_LP64 && ix86_abi == SYSV_ABI;
#else
    return false;
#endif
}

// For the passes that take one function at a time, when the unit's symbols are final.
bool hides_library_in_the_end()
{
    static const bool hides = hides_library_function();
    return hides;
}

} // namespace

bool disables_builtin(const char *name)
{
    bool all = false;
    for (unsigned i = 1; i < save_decoded_options_count; i++) {
        const cl_decoded_option &option = save_decoded_options[i];
        if (option.opt_index == OPT_fbuiltin_ && !option.value && !strcmp(option.arg, name))
            return true;
        if (option.opt_index == OPT_fbuiltin || option.opt_index == OPT_fhosted)
            all = !option.value;
        else if (option.opt_index == OPT_ffreestanding)
            all = option.value;
    }
    return all;
}

void note_stand_down(tree decl)
{
    static const bool disabled = disables_builtin(allocator_symbol(ALLOCATOR_MALLOC)) ||
                                 disables_builtin(allocator_symbol(ALLOCATOR_FREE));
    if (disabled)
        note(decl, CAUSE_NO_BUILTIN);
    else if (renames_allocator())
        note(decl, CAUSE_OWN_MALLOC);
}

void note_own_malloc()
{
    cgraph_node *node = nullptr;
    bool found = false;
    FOR_EACH_DEFINED_FUNCTION (node)
        found |= TREE_PUBLIC(node->decl) && !DECL_EXTERNAL(node->decl) &&
                 libc_replaces_allocator(symbol_of(node->decl));
    FOR_EACH_DEFINED_FUNCTION (node)
        if (found && !lookup_attribute(attribute_name, DECL_ATTRIBUTES(node->decl)))
            note(node->decl, CAUSE_OWN_MALLOC);
}

// The assembler would bind the calls that unheap adds to such a symbol, whatever it is.
bool hides_library_function()
{
    symtab_node *node = nullptr;
    FOR_EACH_DEFINED_SYMBOL (node)
        if (!TREE_PUBLIC(node->decl) && DECL_ASSEMBLER_NAME_SET_P(node->decl) &&
            libc_is_needed(symbol_of(node->decl)))
            return true;
    return false;
}

// A pool travels in r10. Other calling conventions, and the user, may have their own plans for it. GCC then
// realigns the stack through r13 instead, even if the user has reserved that.
bool has_free_chain_register(tree decl)
{
#ifdef TARGET_LP64
    tree attributes = TYPE_ATTRIBUTES(TREE_TYPE(decl));
    return !fixed_regs[R10_REG] && !global_regs[R10_REG] && !fixed_regs[R13_REG] && !global_regs[R13_REG] &&
           this_target_hard_regs->x_call_used_regs[R10_REG] && !lookup_attribute("ms_abi", attributes) &&
           !lookup_attribute("no_caller_saved_registers", attributes);
#else
    return false;
#endif
}

// As seen in GCC 12.
bool thread_locals_crash_gcc()
{
#ifdef TARGET_LP64
    return flag_force_indirect_call && flag_pic && !flag_pie;
#else
    return false;
#endif
}

cause early_stand_down_cause(tree decl)
{
    if (!opt_for_fn(decl, optimize) || opt_for_fn(decl, optimize_debug))
        return CAUSE_UNOPTIMIZED;
    if (is_sanitized())
        return CAUSE_SANITIZER;
    if (tree noted = lookup_attribute(attribute_name, DECL_ATTRIBUTES(decl)))
        return integer_onep(TREE_VALUE(TREE_VALUE(noted))) ? CAUSE_OWN_MALLOC : CAUSE_NO_BUILTIN;
    // Segments have no distance to check, and take what alloca asks for from the heap.
    if (flag_split_stack > 0)
        return CAUSE_SPLIT_STACK;
    // A function that is patched may do anything with its arguments.
    if (opt_for_fn(decl, flag_live_patching) != LIVE_PATCHING_NONE)
        return CAUSE_LIVE_PATCHING;
    return is_x86_64() ? CAUSE_NONE : CAUSE_TARGET;
}

cause stand_down_cause(tree decl)
{
    if (cause early = early_stand_down_cause(decl))
        return early;
    return (unit ? unit->hides_library : hides_library_in_the_end()) ? CAUSE_HIDDEN_LIBRARY : CAUSE_NONE;
}
