#include "report.h"

#include "recorded.h"
#include "violations.h"

namespace
{

// The record has the rest, for unheap-report.
const size_t most_other_causes = 3;

void print(location_t location, const char *label, const std::string &text)
{
    position place = position_of(location);
    fprintf(stderr, "%s:%u:%u: %s: %s\n", place.file, place.line, place.column, label, text.c_str());
}

position position_of_function(function_id function)
{
    return position_of(DECL_SOURCE_LOCATION(decl_of(function)));
}

void add_advice(std::vector<note> &notes, location_t otherwise, const char *advice)
{
    if (advice)
        notes.push_back(
            {notes.empty() ? otherwise : notes.back().location, std::string("to change that: ") + advice});
}

void add_other_causes(std::vector<note> &notes, const std::vector<told_cause> &causes)
{
    size_t told = 0;
    for (const told_cause &cause : causes)
        if (!cause.is_remarks_own && told++ < most_other_causes)
            notes.push_back({cause.end.location,
                             (cause.is_everywhere ? "another cause: " : "another cause, for some of them: ") +
                                 cause.end.text});
}

class reporter
{
  public:
    void tell(function_id function, const remark &remark)
    {
        bool missed = remark.home == UNHEAP_HOME_HEAP;
        location_t location = remark.name.position.location;
        std::vector<note> notes = notes_for(remark.chain, location, &remark.name);
        std::vector<told_cause> causes =
            missed || options.record ? causes_for(remark) : std::vector<told_cause>();
        if (options.record)
            recorded.add(remark, notes, causes);
        add_advice(notes, location, remark.advice);
        if (missed)
            add_other_causes(notes, causes);
        if (options.remarks & (missed ? REMARKS_MISSED : REMARKS_OPTIMIZED))
            print_remark(function, location, missed, remark.text, notes);
        if (dump_enabled_p())
            dump_remark(location, missed, remark.text, notes);
    }

    void finish()
    {
        if (options.record)
            recorded.write();
    }

  private:
    recorded_remarks recorded;
    function_id headed = 0;

    void print_remark(function_id function, location_t location, bool missed, const std::string &text,
                      const std::vector<note> &notes)
    {
        if (headed != function)
            fprintf(stderr, "%s: In function '%s':\n", position_of_function(function).file,
                    source_name(decl_of(function)));
        headed = function;
        print(location, missed ? "missed" : "optimized", text);
        for (const note &link : notes)
            print(link.location, "note", link.text);
    }

    static void dump_remark(location_t location, bool missed, const std::string &text,
                            const std::vector<note> &notes)
    {
        dump_flags_t flags = missed ? MSG_MISSED_OPTIMIZATION : MSG_OPTIMIZED_LOCATIONS;
        dump_printf_loc(flags, dump_user_location_t::from_location_t(location), "%s\n", text.c_str());
        for (const note &link : notes)
            dump_printf_loc(missed ? flags : MSG_NOTE, dump_user_location_t::from_location_t(link.location),
                            "  %s\n", link.text.c_str());
    }
};

std::vector<function_id> in_source_order(const plan &plan)
{
    std::vector<function_id> functions;
    for (function_id function = 0; function < plan.analysis->calls->node_count; function++)
        if (plan.of[function].sites.count || plan.scalars->of[function].sites.count)
            functions.push_back(function);
    std::stable_sort(functions.begin(), functions.end(), [](function_id a, function_id b) {
        position first = position_of_function(a);
        position second = position_of_function(b);
        int files = strcmp(first.file, second.file);
        return files ? files < 0 : first.line < second.line;
    });
    return functions;
}

void report_remarks(const explanation &explanation)
{
    reporter reporter;
    for (function_id function : in_source_order(*explanation.plan)) {
        function_scope scope(function);
        remark_list remarks = remarks_for(&explanation, function);
        EACH (remark, remarks)
            reporter.tell(function, *remark);
        remarks_clear(&remarks);
    }
    reporter.finish();
    // A message, not a warning of GCC's: an old profile must not fail a build with -Werror.
    if (const profile_site *stale = options.profile ? profile_stale_site(&explanation) : nullptr)
        fprintf(stderr,
                "%s: warning: the profile '%s' is stale: '%s' has changed since it was made [unheap]\n",
                stale->file, options.profile, stale->function);
}

} // namespace

bool wants_causes()
{
    return (options.remarks & REMARKS_MISSED) || options.record || dump_enabled_p();
}

bool wants_remarks()
{
    return wants_causes() || options.remarks || options.profile;
}

void report(const plan &plan, const partials &partials, const struct analysis *lenient)
{
    if (!plan.analysis->facts->names_sites)
        return;
    struct explanation explanation = explanation_new(&plan, &partials);
    if (lenient)
        hindrances_gather(&explanation, lenient);
    if (wants_remarks())
        report_remarks(explanation);
    report_violations(explanation);
    explanation_clear(&explanation);
}
