// The stages, in their order. docs/design.md follows a small program through them.
#include "stages.h"

#include "inspector.h"
#include "read/read.h"
#include "violations.h"
#include "write/write.h"

namespace
{

// A block can become scalars only after the block that points to it has, so each level of nesting takes a
// round. A guess at the deepest nesting.
const int most_scalar_rounds = 6;
// Each layer of wrappers around a block that is split takes a round too. Also a guess.
const int most_split_rounds = 8;

class stages
{
  public:
    stages(unit_reader &reader, FILE *dump)
        : reader(reader), inspect(reader.facts(), dump), calls(call_graph_new(reader.facts())),
          analysis(analysis_new(reader.facts(), &calls, inspect.graph_dump())), scalars(scalars_new(&calls)),
          partials(partials_new(&calls)), frames(frames_new(&analysis, &scalars))
    {
    }

    ~stages()
    {
        for (auto &kept : final_bodies)
            ir_body_clear(&kept.second);
        frames_clear(&frames);
        partials_clear(&partials, &calls);
        scalars_clear(&scalars, &calls);
        analysis_clear(&analysis);
        call_graph_clear(&calls);
    }

    bool run()
    {
        for (uint32_t group = 0; group < calls.groups.count; group++) {
            if (analysis_is_wanted(&analysis, group))
                for (uint32_t needed : schedule(analysis, group))
                    analyze_and_simplify(needed);
            frames_place(&frames, group);
        }
        struct plan plan = plan_make(&frames);
        inspect.planned(plan);
        explain(plan);
        if (rewritten())
            stop_suggesting_attributes();
        bool has_clones = write_plan(plan);
        plan_clear(&plan);
        return has_clones || has_inlined;
    }

    const struct analysis &only_analyze(function_id function)
    {
        for (uint32_t needed : schedule(analysis, calls.nodes[function].group)) {
            std::vector<ir_body> bodies =
                for_members(needed, [&](function_id member) { return read(member); });
            summarize(needed, bodies);
            finish(bodies);
        }
        return analysis;
    }

  private:
    unit_reader &reader;
    inspector inspect;
    call_graph calls;
    struct analysis analysis;
    struct scalars scalars;
    struct partials partials;
    struct frames frames;
    bool has_inlined = false;
    std::map<function_id, ir_body> final_bodies; // If causes are wanted.

    // Methods, scalars and partial escape change a body, which is then read again.
    void analyze_and_simplify(uint32_t group)
    {
        int64_t beneath = frames_beneath(&frames, group);
        std::vector<ir_body> bodies = for_members(
            group, [&](function_id member) { return with_scalars(read_with_methods(member), beneath); });
        summarize(group, bodies);
        for (int round = 0; round < most_split_rounds; round++) {
            bool changed = false;
            for (ir_body &body : bodies)
                if (split_escapes(body)) {
                    read_again(body);
                    body = with_scalars(body, beneath);
                    changed = true;
                }
            if (!changed)
                break;
            summarize(group, bodies);
        }
        finish(bodies);
    }

    ir_body read_with_methods(function_id function)
    {
        ir_body body = read(function);
        index_list guessed = methods_find(&analysis, &body, rewritten());
        if (!guessed.count)
            return body;
        index_list methods = {};
        EACH (op, guessed)
            PUSH(methods, body.ops.at[*op].callee);
        call_directly(body, guessed);
        read_again(body);
        index_list direct = methods_find_calls(&analysis, &body, &methods);
        inline_calls(body, direct);
        has_inlined = true;
        read_again(body);
        CLEAR(guessed);
        CLEAR(methods);
        CLEAR(direct);
        return body;
    }

    ir_body with_scalars(ir_body body, int64_t beneath)
    {
        for (int round = 0; round < most_scalar_rounds && make_scalars(body, beneath); round++)
            read_again(body);
        return body;
    }

    void read_again(ir_body &body)
    {
        function_id function = body.function;
        ir_body_clear(&body);
        body = read(function);
    }

    ir_body read(function_id function)
    {
        ir_body source = reader.read_body(function);
        ir_body resolved = resolve_calls(reader.facts(), &calls, &source);
        inspect.read(source, resolved);
        ir_body_clear(&source);
        return resolved;
    }

    bool make_scalars(const ir_body &body, int64_t beneath)
    {
        scalar_plan_list plans = scalars_find(
            &scalars, &analysis, &body, frames_allow_scalars(&frames, body.function, beneath), frames.placed);
        bool changes = plans.count;
        if (changes)
            write_scalars(body, plans, scalars.of[body.function]);
        scalar_plans_clear(&plans);
        return changes;
    }

    void summarize(uint32_t group, const std::vector<ir_body> &bodies)
    {
        analysis_summarize(&analysis, group, bodies.data());
        for (const ir_body &body : bodies)
            partials_forget(&partials, body.function);
    }

    bool split_escapes(const ir_body &body)
    {
        partial_plans plans = partials_find(&partials, &analysis, &body, rewritten());
        bool changes = plans.wrappers.count || plans.splits.count;
        if (plans.wrappers.count)
            inline_calls(body, plans.wrappers);
        if (plans.splits.count)
            write_splits(body, plans);
        has_inlined |= plans.wrappers.count > 0;
        partial_plans_clear(&plans);
        return changes;
    }

    void finish(std::vector<ir_body> &bodies)
    {
        for (ir_body &body : bodies) {
            inspect.summarized(body.function, analysis.summaries[body.function]);
            if (wants_causes())
                final_bodies[body.function] = body;
            else
                ir_body_clear(&body);
        }
    }

    // The plan rests on the first leak of each block. A second, lenient analysis finds the others.
    void explain(const struct plan &plan)
    {
        if (!wants_causes()) {
            report(plan, partials, nullptr);
            return;
        }
        struct analysis lenient = analysis_new(reader.facts(), &calls, nullptr);
        lenient.is_lenient = true;
        for (uint32_t group = 0; group < calls.groups.count; group++)
            if (analysis_is_wanted(&lenient, group))
                for (uint32_t needed : schedule(lenient, group))
                    analysis_summarize(&lenient, needed, for_members(needed, [&](function_id member) {
                                                             return final_body(member);
                                                         }).data());
        report(plan, partials, &lenient);
        analysis_clear(&lenient);
    }

    const ir_body &final_body(function_id function)
    {
        if (!final_bodies.count(function))
            final_bodies[function] = read(function);
        return final_bodies[function];
    }

    int64_t rewritten() const
    {
        return scalars.site_count + frames.placed;
    }

    static std::vector<uint32_t> schedule(struct analysis &which, uint32_t group)
    {
        index_list list = analysis_schedule(&which, group);
        std::vector<uint32_t> groups(list.at, list.at + list.count);
        CLEAR(list);
        return groups;
    }

    template <typename reading> std::vector<ir_body> for_members(uint32_t index, reading read_one) const
    {
        const call_group &group = calls.groups.at[index];
        std::vector<ir_body> bodies(group.count);
        std::transform(group.members, group.members + group.count, bodies.begin(), read_one);
        return bodies;
    }
};

} // namespace

bool optimize_unit(const struct profile *profile, FILE *dump)
{
    own_declarations quiet;
    unit_view view(true);
    unit_reader reader(profile, wants_remarks() || options.count || dump);
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node)
        reader.add(node);
    return stages(reader, dump).run();
}

void check_borrowers(const std::vector<cgraph_node *> &borrowers)
{
    unit_view view(false);
    unit_reader reader(nullptr, true);
    std::vector<function_id> functions(borrowers.size());
    std::transform(borrowers.begin(), borrowers.end(), functions.begin(),
                   [&](cgraph_node *node) { return reader.add(node); });
    stages checker(reader, nullptr);
    for (function_id function : functions)
        if (function)
            report_borrows(function, checker.only_analyze(function).summaries[function]);
}

int64_t dump_states(cgraph_node *node, bool ignores_callees)
{
    unit_view view(false);
    view.ignores_callees = ignores_callees;
    unit_reader reader(nullptr, true);
    if (function_id function = reader.add(node))
        states_print(dump_file, &stages(reader, nullptr).only_analyze(function), function);
    return int64_t(view.functions.size() + view.statements.size());
}
