#include "inspector.h"

namespace
{

const char *verify_bytes(const summary &original)
{
    byte_list first = {};
    byte_list second = {};
    summary copy = {};
    summary_write(&first, &original);
    bool same = summary_read(&first, &copy);
    summary_write(&second, &copy);
    same = same && first.count == second.count && !memcmp(first.at, second.at, first.count);
    summary_clear(&copy);
    CLEAR(first);
    CLEAR(second);
    return same ? nullptr : "a summary survives a round trip through bytes";
}

} // namespace

inspector::inspector(const struct facts *facts, FILE *dump)
    : facts(facts), dump(dump), unlisted(facts->functions.count)
{
    if (dumps(DUMP_IR))
        facts_print(dump, facts);
    if (flag_checking)
        require(facts_verify(facts), 0);
}

FILE *inspector::graph_dump() const
{
    return dumps(DUMP_GRAPH) ? dump : nullptr;
}

void inspector::read(const ir_body &source, const ir_body &resolved)
{
    if (dumps(DUMP_IR)) {
        facts_print_functions(dump, facts, unlisted);
        unlisted = facts->functions.count;
        ir_body_print(dump, facts, &source);
    }
    if (!flag_checking)
        return;
    require(ir_body_verify(facts, &source), source.function);
    require(ir_body_verify(facts, &resolved), source.function);
}

void inspector::summarized(function_id function, const summary &summary) const
{
    if (dumps(DUMP_SUMMARY))
        summary_print(dump, facts, function, &summary);
    if (!flag_checking)
        return;
    require(summary_verify(facts, &summary), function);
    require(verify_bytes(summary), function);
}

void inspector::planned(const plan &plan) const
{
    EACH (function, plan.analysis->calls->order) {
        if (dumps(DUMP_PLAN))
            plan_print(dump, &plan, *function);
        if (flag_checking)
            require(plan_verify(&plan, *function), *function);
    }
}

bool inspector::dumps(unsigned stage) const
{
    return dump && (options.dump & stage);
}

void inspector::require(const char *problem, function_id function) const
{
    if (problem)
        internal_error("unheap: in %qs, it does not hold that %s", facts_function(facts, function)->name,
                       problem);
}
