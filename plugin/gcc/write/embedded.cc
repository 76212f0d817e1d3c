#include "embedded.h"

#include "thread_local.h"

namespace
{

const char attribute_name[] = "unheap embedded";

struct function_copy {
    const recording::symbol *symbol;
    tree optimization, target;
    tree decl;
};

std::vector<function_copy> functions;
size_t defined_functions;
std::map<const recording::symbol *, tree> variables;
std::map<const recording::symbol *, int64_t> initial_numbers;

// Keeps the declarations from GCC's garbage collector, which runs between passes.
tree kept;
const ggc_root_tab roots[] = {
    {&kept, 1, sizeof kept, gt_ggc_mx_tree_node, gt_pch_nx_tree_node}, // NOLINT(bugprone-sizeof-expression)
    LAST_GGC_ROOT_TAB};

symtab_node *users_symbol(const recording::symbol &symbol)
{
    return symtab_node::get_for_asmname(get_identifier(symbol.name));
}

const recording::symbol &symbol_named(const char *name)
{
    for (const recording::symbol &symbol : recording::symbols)
        if (!strcmp(symbol.name, name))
            return symbol;
    gcc_unreachable();
}

bool is_local(const recording::symbol &symbol)
{
    return (symbol.flags & recording::DEFINED) && !(symbol.flags & recording::WEAK);
}

// No C identifier has a dot, so a local symbol never meets the user's.
tree new_decl(const recording::symbol &symbol, tree_code code, tree type, size_t copy)
{
    std::string name = (is_local(symbol) ? "unheap." : "") + std::string(symbol.name) +
                       (copy ? "." + std::to_string(copy) : "");
    // The assembler would make the user's own references weak too.
    symtab_node *users = users_symbol(symbol);
    bool is_weak = (symbol.flags & recording::WEAK) &&
                   ((symbol.flags & recording::DEFINED) || !users || DECL_WEAK(users->decl));
    tree decl = new_symbol(code, name, type);
    kept = tree_cons(NULL_TREE, decl, kept);
    TREE_STATIC(decl) = (symbol.flags & recording::DEFINED) != 0;
    DECL_EXTERNAL(decl) = !TREE_STATIC(decl);
    TREE_PUBLIC(decl) = !is_local(symbol);
    if (is_weak)
        declare_weak(decl);
    if (TREE_PUBLIC(decl) && TREE_STATIC(decl)) {
        DECL_VISIBILITY(decl) = VISIBILITY_HIDDEN;
        DECL_VISIBILITY_SPECIFIED(decl) = 1;
    }
    return decl;
}

tree initial_value(const recording::symbol &symbol, tree type)
{
    const uint8_t *bytes = symbol.bytes.begin();
    if (initial_numbers.count(&symbol))
        return build_int_cst(type, initial_numbers[&symbol]);
    if (!symbol.bytes.size())
        return build_zero_cst(type);
    if (symbol.type.form != recording::NONE)
        return native_interpret_expr(type, bytes, symbol.size);
    tree text = build_string(symbol.size, reinterpret_cast<const char *>(bytes));
    TREE_TYPE(text) = type;
    return text;
}

tree new_global(const recording::symbol &symbol)
{
    tree type = symbol.type.form == recording::NONE ? build_array_type_nelts(char_type_node, symbol.size)
                                                    : type_of(symbol.type);
    bool is_volatile = symbol.flags & recording::VOLATILE;
    tree decl =
        new_decl(symbol, VAR_DECL, build_qualified_type(type, is_volatile ? TYPE_QUAL_VOLATILE : 0), 0);
    TREE_THIS_VOLATILE(decl) = TREE_SIDE_EFFECTS(decl) = is_volatile;
    TREE_READONLY(decl) = (symbol.flags & recording::READ_ONLY) != 0;
    SET_DECL_ALIGN(decl, symbol.alignment * BITS_PER_UNIT);
    DECL_USER_ALIGN(decl) = 1;
    if (symbol.flags & recording::THREAD_LOCAL)
        set_decl_tls_model(decl, thread_local_model(decl));
    varpool_node::get_create(decl)->externally_visible = TREE_PUBLIC(decl);
    if (TREE_STATIC(decl)) {
        DECL_INITIAL(decl) = initial_value(symbol, type);
        varpool_node::finalize_decl(decl);
    }
    return decl;
}

tree new_function(const recording::symbol &symbol, size_t copy)
{
    std::vector<tree> types;
    for (recording::type parameter : symbol.parameters)
        types.push_back(type_of(parameter));
    tree decl =
        new_decl(symbol, FUNCTION_DECL,
                 build_function_type_array(type_of(symbol.type), int(types.size()), types.data()), copy);
    TREE_NOTHROW(decl) = 1;
    TREE_THIS_VOLATILE(decl) = (symbol.flags & recording::NO_RETURN) != 0;
    DECL_STATIC_CONSTRUCTOR(decl) = (symbol.flags & recording::RUNS_AT_START) != 0;
    DECL_STATIC_DESTRUCTOR(decl) = (symbol.flags & recording::RUNS_AT_END) != 0;
    // They stand in for the C library's functions, which call no profiler, and which GCC cannot look into.
    DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT(decl) = DECL_UNINLINABLE(decl) = 1;
    for (const char *name : {"leaf", "noipa", "noinline", "noclone", attribute_name})
        add_attribute(decl, name);
    if (symbol.flags & recording::NO_PLT)
        add_attribute(decl, "noplt");
    return decl;
}

tree function_for_caller(const recording::symbol &symbol)
{
    function_copy wanted = {&symbol, NULL_TREE, NULL_TREE, NULL_TREE};
    if (cfun && is_local(symbol) && !(symbol.flags & (recording::RUNS_AT_START | recording::RUNS_AT_END))) {
        wanted.optimization = DECL_FUNCTION_SPECIFIC_OPTIMIZATION(cfun->decl);
        wanted.target = DECL_FUNCTION_SPECIFIC_TARGET(cfun->decl);
    }
    size_t copies = 0;
    for (const function_copy &known : functions) {
        if (known.symbol == &symbol && known.optimization == wanted.optimization &&
            known.target == wanted.target)
            return known.decl;
        copies += known.symbol == &symbol;
    }
    wanted.decl = new_function(symbol, copies);
    DECL_FUNCTION_SPECIFIC_OPTIMIZATION(wanted.decl) = wanted.optimization;
    DECL_FUNCTION_SPECIFIC_TARGET(wanted.decl) = wanted.target;
    functions.push_back(wanted);
    return wanted.decl;
}

void define(const recording::symbol &symbol, tree decl)
{
    tree *last = &DECL_ARGUMENTS(decl);
    for (recording::type type : symbol.parameters) {
        *last = build_decl(BUILTINS_LOCATION, PARM_DECL, NULL_TREE, type_of(type));
        DECL_ARG_TYPE(*last) = TREE_TYPE(*last);
        DECL_ARTIFICIAL(*last) = DECL_IGNORED_P(*last) = 1;
        DECL_CONTEXT(*last) = decl;
        last = &DECL_CHAIN(*last);
    }
    tree result = DECL_RESULT(decl) =
        build_decl(BUILTINS_LOCATION, RESULT_DECL, NULL_TREE, type_of(symbol.type));
    DECL_ARTIFICIAL(result) = DECL_IGNORED_P(result) = 1;
    DECL_CONTEXT(result) = decl;
    profile_count calls = profile_count::from_gcov_type(recording::always).guessed_local();
    builder code(init_lowered_empty_function(decl, true, calls), UNKNOWN_LOCATION);
    single_pred_edge(EXIT_BLOCK_PTR_FOR_FN(cfun))->flags = 0;
    profile_status_for_fn(cfun) = PROFILE_GUESSED;
    std::vector<tree> arguments;
    for (tree parameter = DECL_ARGUMENTS(decl); parameter; parameter = DECL_CHAIN(parameter))
        arguments.push_back(get_or_create_ssa_default_def(cfun, parameter));
    code.emit(gimple_build_return(replay(code, symbol, arguments, {})));
    delete_unreachable_blocks();
    update_max_bb_count();
    cgraph_node::add_new_function(decl, true);
    if (symbol.flags & recording::COLD)
        cgraph_node::get(decl)->frequency = NODE_FREQUENCY_UNLIKELY_EXECUTED;
    finish_edits();
    // GCC would first run these after its last function, when it has freed memory that they need.
    if (symtab->state == EXPANSION)
        symtab->call_cgraph_insertion_hooks(cgraph_node::get(decl));
    set_cfun(nullptr);
    current_function_decl = NULL_TREE;
}

// Adds SYMBOL, and all that its code refers to.
void add_needed(const recording::symbol &symbol, std::set<const recording::symbol *> &needed)
{
    auto add_operands = [&](recording::list<recording::operand> operands) {
        for (const recording::operand &operand : operands)
            if (operand.form == recording::ADDRESS)
                add_needed(recording::symbols.begin()[operand.number], needed);
    };
    if (!needed.insert(&symbol).second)
        return;
    for (const recording::block &bb : symbol.blocks) {
        add_operands(bb.compared);
        for (const recording::statement &statement : bb.statements) {
            add_operands(statement.operands);
            if (statement.form == recording::CALL)
                add_needed(recording::symbols.begin()[statement.code], needed);
        }
    }
}

bool is_hidden_by_user(const recording::symbol *symbol)
{
    for (symtab_node *node = is_local(*symbol) ? nullptr : users_symbol(*symbol); node;
         node = node->next_sharing_asm_name)
        if (!TREE_PUBLIC(node->decl))
            return true;
    return false;
}

bool is_embedded(tree function)
{
    return lookup_attribute(attribute_name, DECL_ATTRIBUTES(function));
}

bool user_inhibits_warnings;

void start_function(void *, void *)
{
    if (is_embedded(current_function_decl))
        user_inhibits_warnings = inhibit_all_warnings(true);
}

void end_function(void *, void *)
{
    if (current_function_decl && is_embedded(current_function_decl))
        inhibit_all_warnings(user_inhibits_warnings);
}

// Each object has its own routines. GIMPLE's late passes take a third of their time to compile, which is
// wasted on those that seldom run.
void skip_passes(void *runs, void *)
{
    if (cfun && !strcmp(current_pass->name, "*all_optimizations") && is_embedded(cfun->decl) &&
        cgraph_node::get(cfun->decl)->frequency == NODE_FREQUENCY_UNLIKELY_EXECUTED)
        *static_cast<bool *>(runs) = false;
}

} // namespace

tree new_symbol(tree_code code, const std::string &name, tree type)
{
    // Laying a variable out would apply -Wlarger-than.
    bool were_inhibited = inhibit_all_warnings(true);
    tree decl = build_decl(BUILTINS_LOCATION, code, get_identifier(name.c_str()), type);
    inhibit_all_warnings(were_inhibited);
    SET_DECL_ASSEMBLER_NAME(decl, DECL_NAME(decl));
    DECL_ARTIFICIAL(decl) = DECL_IGNORED_P(decl) = TREE_USED(decl) = TREE_ADDRESSABLE(decl) = 1;
    return decl;
}

tree embedded(const char *name)
{
    return embedded(symbol_named(name));
}

tree embedded(const recording::symbol &symbol)
{
    if (symbol.flags & recording::FUNCTION)
        return function_for_caller(symbol);
    tree &decl = variables[&symbol];
    return decl ? decl : decl = new_global(symbol);
}

bool can_embed(const char *name)
{
    static std::map<std::string, bool> answers;
    if (!answers.count(name)) {
        std::set<const recording::symbol *> needed;
        add_needed(symbol_named(name), needed);
        answers[name] = std::none_of(needed.begin(), needed.end(), is_hidden_by_user);
    }
    return answers[name];
}

void set_embedded(const char *name, int64_t number)
{
    initial_numbers[&symbol_named(name)] = number;
}

tree inline_embedded(builder &code, const char *name, const std::vector<tree> &values,
                     const std::vector<inline_arm> &arms)
{
    return replay(code, symbol_named(name), values, arms);
}

void define_embedded()
{
    if (defined_functions == functions.size())
        return;
    push_cfun(nullptr);
    // A body may declare more functions, which would invalidate an iterator.
    while (defined_functions < functions.size()) {
        function_copy next = functions[defined_functions++];
        if (next.symbol->flags & recording::DEFINED)
            define(*next.symbol, next.decl);
    }
    pop_cfun();
}

void register_embedded(const char *plugin)
{
    register_callback(plugin, PLUGIN_REGISTER_GGC_ROOTS, nullptr, const_cast<ggc_root_tab *>(roots));
    register_callback(plugin, PLUGIN_GGC_MARKING, mark_declared, nullptr);
    register_callback(plugin, PLUGIN_OVERRIDE_GATE, skip_passes, nullptr);
    register_callback(plugin, PLUGIN_ALL_PASSES_START, start_function, nullptr);
    register_callback(plugin, PLUGIN_ALL_PASSES_END, end_function, nullptr);
}
