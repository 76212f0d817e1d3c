// Where unheap runs, and why there.
#include "program.h"

#include "passes.h"

namespace
{

const struct profile *run_profile;

// Gives unheap its own line in -ftime-report. The passes have no timer of GCC's, which would take the time.
class timed
{
  public:
    timed()
    {
        if (g_timer)
            g_timer->push_client_item("unheap");
    }

    ~timed()
    {
        if (g_timer)
            g_timer->pop_client_item();
    }
};

// After early inlining every function still exists as the user wrote it, with its attributes and its
// file's options. Nothing is rewritten here: frames are not final until GCC has finished inlining.
const pass_data classify_data = {GIMPLE_PASS, "unheap", OPTGROUP_NONE, TV_NONE, PROP_ssa | PROP_cfg, 0, 0,
                                 0,           0};

class classify_pass : public gimple_opt_pass
{
  public:
    classify_pass() : gimple_opt_pass(classify_data, g) {}

    unsigned execute(function *fun) override
    {
        timed timer;
        note_stand_down(fun->decl);
        if (!dump_file && !borrowed_parameters(fun->decl))
            return 0;
        cgraph_edge::rebuild_edges();
        program_view view;
        view.core.names_sites = true;
        find_tables();
        if (ir_function *function = add_with_callees(cgraph_node::get(fun->decl))) {
            unit_classify(&view.core, function);
            check_borrows(function);
            if (dump_file)
                dump_states(function);
        }
        return 0;
    }
};

// The last moment at which the link step sees all definitions, whatever the partitioning.
const pass_data survey_data = {IPA_PASS, "*unheap-survey", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0};

class survey_pass : public ipa_opt_pass_d
{
  public:
    survey_pass()
        : ipa_opt_pass_d(survey_data, g, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, 0, nullptr,
                         nullptr)
    {
    }

    unsigned execute(function *) override
    {
        note_own_malloc();
        return 0;
    }
};

// The only place where inlining is done, all bodies of a partition can be edited, and clones can be made.
// It comes before -fipa-pta, which then sees the rewritten code, and before all late scalar passes.
const pass_data rewrite_data = {SIMPLE_IPA_PASS, "unheap-rewrite", OPTGROUP_IPA, TV_NONE, 0, 0, 0, 0, 0};

class rewrite_pass : public simple_ipa_opt_pass
{
  public:
    rewrite_pass() : simple_ipa_opt_pass(rewrite_data, g) {}

    // GCC has a second -fipa-pta, early, for OpenACC; a plugin can only ask to precede both.
    opt_pass *clone() override
    {
        return new rewrite_pass;
    }

    bool gate(function *) override
    {
        bool is_late = flag_ltrans || symtab->state == IPA_SSA_AFTER_INLINING;
        return is_late && !seen_error() && !flag_wpa && (!flag_generate_lto || flag_fat_lto_objects);
    }

    unsigned execute(function *) override
    {
        timed timer;
        program_view view;
        view.after_inlining = true;
        view.hides_library = hides_library_function();
        view.core.profile = run_profile;
        bool reports = options.remarks || options.record || run_profile || dump_enabled_p();
        view.core.names_sites = reports || options.count;
        find_tables();
        cgraph_node *node = nullptr;
        FOR_EACH_DEFINED_FUNCTION (node)
            if (ir_function *function = add_with_callees(node))
                view.core.names_sites |= function->asserts_no_heap || function->has_requirements;
        unit_plan(&view.core);
        if (reports)
            report_decisions();
        check_assertions();
        if (view.core.rewritten)
            stop_suggesting_attributes();
        // A function can go if all its calls were inlined, or went to its clone.
        return rewrite_program() || view.has_inlined ? TODO_remove_functions : 0;
    }
};

// After GCC has removed the copies that scalars leave, and before it threads jumps.
const pass_data select_data = {
    GIMPLE_PASS, "*unheap-select", OPTGROUP_NONE, TV_NONE, PROP_ssa | PROP_cfg, 0, 0, 0, 0};

class select_pass : public gimple_opt_pass
{
  public:
    select_pass() : gimple_opt_pass(select_data, g) {}

    bool gate(function *fun) override
    {
        return has_scalars(fun->decl);
    }

    unsigned execute(function *) override
    {
        timed timer;
        return make_selects() ? TODO_cleanup_cfg : 0;
    }
};

void add_pass(const char *plugin, opt_pass *pass, const char *neighbour, pass_positioning_ops side,
              int instance = 1)
{
    register_pass_info info = {pass, neighbour, instance, side};
    register_callback(plugin, PLUGIN_PASS_MANAGER_SETUP, nullptr, &info);
}

} // namespace

void register_passes(const char *plugin, const struct profile *profile)
{
    run_profile = profile;
    add_pass(plugin, new classify_pass, "einline", PASS_POS_INSERT_AFTER);
    add_pass(plugin, new survey_pass, "whole-program", PASS_POS_INSERT_BEFORE);
    add_pass(plugin, new rewrite_pass, "pta", PASS_POS_INSERT_BEFORE, 0);
    add_pass(plugin, new select_pass, "retslot", PASS_POS_INSERT_AFTER);
    if (options.dump)
        g->get_dumps()->dump_switch_p("tree-unheap");
}
