// Follows a printf format from the library's call back through the program's own wrappers, to the constants
// that their callers pass. If none of those prints an address, the unnamed arguments are only read.
#include "body_reader.h"

namespace
{

cgraph_node *holder_of(const cgraph_edge *call)
{
    return call->caller->inlined_to ? call->caller->inlined_to : call->caller;
}

bool add_arguments(tree parameter, std::vector<tree> &sources)
{
    cgraph_node *node = cgraph_node::get(DECL_CONTEXT(parameter));
    unsigned position = 0;
    tree declared = DECL_ARGUMENTS(node->decl);
    for (; declared && declared != parameter; declared = DECL_CHAIN(declared))
        position++;
    if (!declared || !node->only_called_directly_p() || node->has_aliases_p() || !load_callers(node))
        return false;
    for (cgraph_edge *call = node->callers; call; call = call->next_caller) {
        if (!call->call_stmt || gimple_call_fndecl(call->call_stmt) != node->decl ||
            position >= gimple_call_num_args(call->call_stmt))
            return false;
        sources.push_back(gimple_call_arg(call->call_stmt, position));
    }
    return true;
}

// A translation is taken to have the conversions of its original.
bool add_originals(gcall *call, std::vector<tree> &sources)
{
    const library_row *row = row_of(gimple_call_fndecl(call));
    if (!row || !row_has(row, ROLE_TRANSLATED) || gimple_call_num_args(call) < row->parameters.count)
        return false;
    for (uint32_t i = 0; i < row->parameters.count; i++)
        if (row->parameters.at[i].roles & ROLE_TRANSLATED)
            sources.push_back(gimple_call_arg(call, i));
    return true;
}

// Adds the values of this function from which NAME may come. False if they are not known.
bool add_sources(tree name, std::vector<tree> &sources)
{
    gimple *definition = SSA_NAME_DEF_STMT(name);
    if (gcall *call = dyn_cast<gcall *>(definition))
        return add_originals(call, sources);
    if (gphi *merge = dyn_cast<gphi *>(definition)) {
        for (unsigned i = 0; i < gimple_phi_num_args(merge); i++)
            sources.push_back(gimple_phi_arg_def(merge, i));
        return true;
    }
    if (!gimple_assign_single_p(definition) || gimple_assign_load_p(definition))
        return false;
    sources.push_back(gimple_assign_rhs1(definition));
    return true;
}

// A value that FORMAT may be and that is no constant which ACCEPTS takes; or null. FOLLOWS adds the sources
// of any other value, and gives false if they are not known.
template <typename text_test, typename name_follower>
tree doubtful_source(tree format, text_test accepts, name_follower follows)
{
    hash_set<tree> seen;
    for (std::vector<tree> sources = {format}; !sources.empty();) {
        tree source = sources.back();
        sources.pop_back();
        if (integer_zerop(source) || seen.add(source))
            continue;
        const char *text = TREE_CODE(source) == ADDR_EXPR ? c_getstr(source) : nullptr;
        if (!(text ? accepts(text) : TREE_CODE(source) == SSA_NAME && follows(source, sources)))
            return source;
    }
    return NULL_TREE;
}

const reason *doubt_at(location_t location, cause kind, tree function)
{
    return reason_new({kind, 0, source_name(function), long(LOCATION_LOCUS(location)), nullptr, nullptr, 0});
}

// Finds the constants that a format may be. None of them may print an address.
class format_search
{
  public:
    explicit format_search(format_verdicts &verdicts) : verdicts(verdicts) {}

    const reason *doubt = nullptr; // After a search that has failed beyond the first function.

    // One that takes as text only what all of them do; or null.
    const char *common_format(tree format)
    {
        return visit(format, false) ? narrowest : nullptr;
    }

    // Each parameter is followed once. One that was met on the way to a doubtful format shares its doubt.
    bool is_always_plain(tree format)
    {
        bool plain = visit(format, true);
        for (tree parameter : parameters)
            verdicts.put(parameter, {plain, doubt});
        return plain;
    }

  private:
    format_verdicts &verdicts;
    std::map<tree, gcall *> passed_by; // The call of a wrapper that a source goes to.
    std::vector<tree> parameters;
    const char *narrowest = nullptr;
    unsigned long long common_text = ~0ULL;

    bool add_constant(const char *text)
    {
        unsigned long long text_arguments = 0;
        if (!libc_printf_is_plain(text, &text_arguments))
            return false;
        if ((common_text & text_arguments) == text_arguments)
            narrowest = text;
        else if ((common_text & text_arguments) != common_text)
            narrowest = "";
        common_text &= text_arguments;
        return true;
    }

    bool add_callers(tree parameter, std::vector<tree> &sources)
    {
        if (!parameter || TREE_CODE(parameter) != PARM_DECL)
            return false;
        if (const format_verdict *known = verdicts.get(parameter)) {
            doubt = known->doubt;
            return known->are_plain;
        }
        parameters.push_back(parameter);
        tree wrapper = DECL_CONTEXT(parameter);
        size_t next = sources.size();
        if (!add_arguments(parameter, sources)) {
            doubt = doubt_at(DECL_SOURCE_LOCATION(wrapper), CAUSE_FORMAT_FROM_ELSEWHERE, wrapper);
            return false;
        }
        for (cgraph_edge *call = cgraph_node::get(wrapper)->callers; call; call = call->next_caller)
            passed_by.emplace(sources[next++], call->call_stmt);
        return true;
    }

    bool follow(tree name, std::vector<tree> &sources, bool asks_callers)
    {
        if (SSA_NAME_IS_DEFAULT_DEF(name))
            return asks_callers && add_callers(SSA_NAME_VAR(name), sources);
        size_t next = sources.size();
        bool are_known = add_sources(name, sources);
        for (; next < sources.size(); next++)
            passed_by.emplace(sources[next], passed_by[name]);
        return are_known;
    }

    bool visit(tree format, bool asks_callers)
    {
        tree source = doubtful_source(
            format, [&](const char *text) { return add_constant(text); },
            [&](tree name, std::vector<tree> &sources) { return follow(name, sources, asks_callers); });
        if (gcall *call = source && !doubt ? passed_by[source] : nullptr)
            doubt = doubt_at(gimple_location(call),
                             TREE_CODE(source) == ADDR_EXPR && c_getstr(source) ? CAUSE_FORMAT_WITH_ADDRESS
                                                                                : CAUSE_FORMAT_NOT_CONSTANT,
                             gimple_call_fndecl(call));
        return !source;
    }
};

// GCC clones a wrapper for a constant FORMAT, which was written at one of the clone's calls.
const reason *doubt_in_clone(const char *format)
{
    cgraph_node *node = cgraph_node::get(cfun->decl);
    unsigned long long text_arguments = 0;
    if (libc_printf_is_plain(format, &text_arguments) || !node->former_clone_of || !load_callers(node) ||
        !node->callers || !node->callers->call_stmt)
        return nullptr;
    return doubt_at(gimple_location(node->callers->call_stmt), CAUSE_FORMAT_WITH_ADDRESS, cfun->decl);
}

// A translation may need the heap where its original does not.
bool add_untranslated_sources(tree name, std::vector<tree> &sources)
{
    if (!SSA_NAME_IS_DEFAULT_DEF(name))
        return !is_gimple_call(SSA_NAME_DEF_STMT(name)) && add_sources(name, sources);
    tree parameter = SSA_NAME_VAR(name);
    return parameter && TREE_CODE(parameter) == PARM_DECL && add_arguments(parameter, sources);
}

} // namespace

bool load_callers(cgraph_node *node)
{
    if (!unit->after_inlining)
        return false;
    std::vector<cgraph_node *> callers;
    for (cgraph_edge *call = node->callers; call; call = call->next_caller) {
        callers.push_back(holder_of(call));
        if (!callers.back()->has_gimple_body_p() || callers.back()->in_other_partition)
            return false;
    }
    push_cfun(nullptr);
    for (cgraph_node *caller : callers)
        load_body(caller);
    pop_cfun();
    return true;
}

bool format_avoids_heap(gcall *call, const library_row *row)
{
    return gimple_call_num_args(call) >= row->parameters.count &&
           !doubtful_source(gimple_call_arg(call, row_find(row, ROLE_PRINTF)), libc_printf_avoids_heap,
                            add_untranslated_sources);
}

void read_format(gcall *call, const library_row *row, format_verdicts &verdicts, ir_op &op)
{
    if (!row_has(row, ROLE_PRINTF) || gimple_call_num_args(call) < row->parameters.count)
        return;
    tree format = gimple_call_arg(call, row_find(row, ROLE_PRINTF));
    format_search search(verdicts);
    if (const char *text = c_getstr(format))
        op.format = text;
    else if (!row_has(row, ROLE_LIST))
        op.format = search.common_format(format);
    else
        op.format = search.is_always_plain(format) ? "" : nullptr;
    op.format_doubt = op.format && row_has(row, ROLE_LIST) ? doubt_in_clone(op.format) : search.doubt;
}
