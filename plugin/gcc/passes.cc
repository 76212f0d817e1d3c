// Where unheap runs, and why there.
#include "passes.h"

#include "partitions.h"
#include "read/read.h"
#include "stages.h"
#include "write/write.h"

namespace
{

const struct profile *run_profile;
// The pass whose file takes all dumps.
opt_pass *dumping_pass;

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

// Before any inlining every function still exists as the user wrote it, with its file's options.
const pass_data source_data = {SIMPLE_IPA_PASS, "*unheap-source", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0};

class source_pass : public simple_ipa_opt_pass
{
  public:
    source_pass() : simple_ipa_opt_pass(source_data, g) {}

    unsigned execute(function *) override
    {
        timed timer;
        std::vector<cgraph_node *> borrowers;
        cgraph_node *node = nullptr;
        mark_library();
        FOR_EACH_DEFINED_FUNCTION (node) {
            note_stand_down(node->decl);
            note_frame_limit(node->decl);
            if (borrowed_parameters(node->decl))
                borrowers.push_back(node);
        }
        if (!borrowers.empty())
            check_borrowers(borrowers);
        return 0;
    }
};

// Shows the states after early inlining, when GCC has deleted no allocation yet. Nothing is rewritten here:
// frames are not final until GCC has finished inlining.
const pass_data dump_data = {GIMPLE_PASS, "unheap", OPTGROUP_NONE, TV_NONE, PROP_ssa | PROP_cfg, 0, 0, 0, 0};

class dump_pass : public gimple_opt_pass
{
  public:
    dump_pass() : gimple_opt_pass(dump_data, g) {}

    // -fdump-tree-all asks for it too.
    bool gate(function *) override
    {
        return !options.dump || (options.dump & DUMP_STATES);
    }

    unsigned execute(function *fun) override
    {
        if (!dump_file)
            return 0;
        timed timer;
        // Each function's callees are analyzed anew, so all of them together get one budget.
        static budget work = budget_for(symtab->edges_count + symtab->cgraph_count);
        bool ignores_callees = !budget_holds(&work);
        cgraph_edge::rebuild_edges();
        // Finding the tables takes a look at every symbol, each far cheaper than a statement.
        budget_spend(&work,
                     dump_states(cgraph_node::get(fun->decl), ignores_callees) + symtab->cgraph_count / 4);
        if (ignores_callees)
            fputs("past the limit of work: all callees count as unknown\n", dump_file);
        return 0;
    }
};

// One that sees the whole link, and streams nothing.
class link_pass : public ipa_opt_pass_d
{
  public:
    explicit link_pass(const pass_data &data)
        : ipa_opt_pass_d(data, g, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, 0, nullptr, nullptr)
    {
    }
};

// The last moment at which the link step sees all definitions, whatever the partitioning.
const pass_data survey_data = {IPA_PASS, "*unheap-survey", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0};

class survey_pass : public link_pass
{
  public:
    survey_pass() : link_pass(survey_data) {}

    unsigned execute(function *) override
    {
        note_own_malloc();
        reconcile_library();
        note_executable();
        restrain_ipa_passes();
        return 0;
    }
};

// After the last pass before GCC splits a link into partitions.
const pass_data bundle_data = {IPA_PASS, "*unheap-bundle", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0};

class bundle_pass : public link_pass
{
  public:
    bundle_pass() : link_pass(bundle_data) {}

    unsigned execute(function *) override
    {
        timed timer;
        if (flag_wpa)
            steer_partitions();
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
        FILE *dump =
            options.dump & ~DUMP_STATES ? dump_begin(dumping_pass->static_pass_number, nullptr) : nullptr;
        receive_loans();
        bool may_remove = optimize_unit(run_profile, dump);
        return_loans();
        if (dump)
            dump_end(dumping_pass->static_pass_number, dump);
        return may_remove ? TODO_remove_functions : 0;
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

// When GCC has replaced all the loads that it can, and before it chooses its tail calls.
const pass_data unread_data = {
    GIMPLE_PASS, "*unheap-unread", OPTGROUP_NONE, TV_NONE, PROP_ssa | PROP_cfg, 0, 0, 0, 0};

class unread_pass : public gimple_opt_pass
{
  public:
    unread_pass() : gimple_opt_pass(unread_data, g) {}

    bool gate(function *fun) override
    {
        return has_frame_bytes(fun->decl);
    }

    unsigned execute(function *) override
    {
        timed timer;
        drop_unread_bytes();
        return 0;
    }
};

// After GCC's last pass on GIMPLE: it has chosen its tail calls, and has no more use for malloc and free.
const pass_data cache_data = {
    GIMPLE_PASS, "unheap-cache", OPTGROUP_NONE, TV_NONE, PROP_ssa | PROP_cfg, 0, 0, 0, 0};

class cache_pass : public gimple_opt_pass
{
  public:
    cache_pass() : gimple_opt_pass(cache_data, g) {}

    bool gate(function *) override
    {
        return !seen_error();
    }

    unsigned execute(function *fun) override
    {
        timed timer;
        own_declarations quiet;
        drop_hints();
        count_outside_calls();
        bool has_edited = write_stack_bytes();
        has_edited |= write_carried_handles();
        has_edited |= keep_variables_apart();
        if (has_edited)
            finish_late_edits();
        if (uses_cache(fun->decl))
            write_cache();
        return 0;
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
    add_pass(plugin, new source_pass, "opt_local_passes", PASS_POS_INSERT_BEFORE);
    add_pass(plugin, dumping_pass = new dump_pass, "einline", PASS_POS_INSERT_AFTER);
    add_pass(plugin, new survey_pass, "whole-program", PASS_POS_INSERT_BEFORE);
    add_pass(plugin, new bundle_pass, "comdats", PASS_POS_INSERT_AFTER);
    add_pass(plugin, new rewrite_pass, "pta", PASS_POS_INSERT_BEFORE, 0);
    add_pass(plugin, new select_pass, "retslot", PASS_POS_INSERT_AFTER);
    add_pass(plugin, new unread_pass, "tailc", PASS_POS_INSERT_BEFORE);
    add_pass(plugin, new cache_pass, "optimized", PASS_POS_INSERT_AFTER);
    if (options.dump)
        g->get_dumps()->dump_switch_p("tree-unheap");
}
