// A clone has its original's name in the debug information, so that breakpoints and backtraces work. But a
// debugger that calls it passes no handle. So each clone is followed by an entry of two instructions, which
// passes no pool and leaves all arguments where they are. The program never runs it.
//
// Of several functions with one name, gdb calls the first that the debug information describes, or in newer
// versions the last. So the entry is described twice: before the clone, and after it.
#include "debug_entry.h"

#include "embedded.h"

namespace
{

struct awaited_entry {
    int number;          // Among all functions, as in GCC's labels for their starts and ends.
    std::string no_pool; // As an operand.
};

// By the clone's DECL_UID.
std::map<unsigned, awaited_entry> awaited;

// In parentheses, since a name may start with $.
std::string operand_for(tree decl)
{
    const char *name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl));
    return "(" + (*name == '*' ? std::string(name + 1) : user_label_prefix + std::string(name)) + ")";
}

// Another instance of DECL, which has no place in memory.
tree instance_of(tree decl)
{
    tree copy = copy_node(decl);
    DECL_ABSTRACT_ORIGIN(copy) = DECL_ORIGIN(decl);
    SET_DECL_RTL(copy, nullptr);
    return copy;
}

tree entry_declaration()
{
    tree entry = instance_of(cfun->decl);
    DECL_INITIAL(entry) = error_mark_node;
    for (tree *parameter = &DECL_ARGUMENTS(entry); *parameter; parameter = &DECL_CHAIN(*parameter)) {
        tree next = DECL_CHAIN(*parameter);
        *parameter = instance_of(*parameter);
        DECL_CHAIN(*parameter) = next;
        DECL_CONTEXT(*parameter) = entry;
        DECL_INCOMING_RTL(*parameter) = nullptr;
    }
    return entry;
}

// GCC describes only the current function, so the entry takes the clone's place for a moment.
void describe_entry(int number)
{
    // In other formats GCC would work out the frame from the clone's own record for unwinding.
    bool is_recent_dwarf =
        debug_hooks == &dwarf2_debug_hooks && dwarf_version >= 3 && targetm.debug_unwind_info() == UI_DWARF2;
    if (!is_recent_dwarf || DECL_IGNORED_P(cfun->decl))
        return;
    // With an empty record for unwinding, GCC uses the labels. Plugins cannot see that type, which is far
    // smaller than this.
    const size_t record_words = 128;
    void *empty_record[record_words] = {};
    function stand_in = {};
    stand_in.fde = reinterpret_cast<dw_fde_node *>(empty_record);
    tree entry = current_function_decl = stand_in.decl = entry_declaration();
    DECL_STRUCT_FUNCTION(entry) = &stand_in;
    std::swap(cfun->funcdef_no, number);
    debug_hooks->function_decl(entry);
    std::swap(cfun->funcdef_no, number);
    DECL_STRUCT_FUNCTION(entry) = nullptr;
    current_function_decl = cfun->decl;
}

void before_function(void *, void *)
{
    auto found = awaited.find(DECL_UID(cfun->decl));
    if (found != awaited.end())
        describe_entry(found->second.number);
}

// The code is there without -g too, which must not change it.
void after_function(void *, void *)
{
    auto found = awaited.find(DECL_UID(cfun->decl));
    if (found == awaited.end() || !TREE_ASM_WRITTEN(cfun->decl))
        return;
    const awaited_entry &entry = found->second;
    std::string load = "lea\t{" + entry.no_pool + "(%%rip), %%r10|r10, " + entry.no_pool + "[rip]}";
    // In the clone's section, so that --gc-sections keeps both or neither.
    switch_to_section(function_section(cfun->decl));
    fprintf(asm_out_file, ".LFB%d:\n", entry.number);
    output_asm_insn(load.c_str(), nullptr);
    fprintf(asm_out_file, "\tjmp\t%s\n.LFE%d:\n", operand_for(cfun->decl).c_str(), entry.number);
    describe_entry(entry.number);
}

} // namespace

void add_debug_entry(cgraph_node *clone)
{
    if (awaited.empty()) {
        register_callback("unheap", PLUGIN_ALL_PASSES_START, before_function, nullptr);
        register_callback("unheap", PLUGIN_ALL_PASSES_END, after_function, nullptr);
    }
    tree none = embedded("no_pool");
    varpool_node::get_create(none)->force_output = true;
    awaited[DECL_UID(clone->decl)] = {get_next_funcdef_no(), operand_for(none)};
}
