#include "report.h"

#include "notes.h"
#include "violations.h"
#include "write/write.h"

namespace
{

void print(location_t location, const char *label, const std::string &text)
{
    position place = position_of(location);
    fprintf(stderr, "%s:%u:%u: %s: %s\n", place.file, place.line, place.column, label, text.c_str());
}

position position_of_function(function_id function)
{
    return position_of(DECL_SOURCE_LOCATION(decl_of(function)));
}

class reporter
{
  public:
    reporter()
    {
        record_begin(&record, getpwd());
    }

    ~reporter()
    {
        record_end(&record);
        if (options.record)
            write_section(".unheap.remarks", record.at, record.count);
        CLEAR(record);
    }

    void tell(function_id function, const remark &remark)
    {
        bool missed = remark.home == UNHEAP_HOME_HEAP;
        location_t location = remark.name.position.location;
        std::vector<note> notes = notes_for(remark.chain, location, &remark.name);
        record_remark(&record, &remark);
        for (const note &link : notes) {
            position place = position_of(link.location);
            record_note(&record, &place, link.text.c_str());
        }
        if (remark.advice)
            notes.push_back({notes.empty() ? location : notes.back().location,
                             std::string("to change that: ") + remark.advice});
        if (options.remarks & (missed ? REMARKS_MISSED : REMARKS_OPTIMIZED))
            print_remark(function, location, missed, remark.text, notes);
        if (dump_enabled_p())
            dump_remark(location, missed, remark.text, notes);
    }

  private:
    byte_list record = {};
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
        CLEAR(remarks);
    }
    // A message, not a warning of GCC's: an old profile must not fail a build with -Werror.
    if (const profile_site *stale = options.profile ? profile_stale_site(&explanation) : nullptr)
        fprintf(stderr,
                "%s: warning: the profile '%s' is stale: '%s' has changed since it was made [unheap]\n",
                stale->file, options.profile, stale->function);
}

} // namespace

bool wants_remarks()
{
    return options.remarks || options.record || options.profile || dump_enabled_p();
}

void report(const plan &plan, const partials &partials)
{
    if (!plan.analysis->facts->names_sites)
        return;
    struct explanation explanation = explanation_new(&plan, &partials);
    if (wants_remarks())
        report_remarks(explanation);
    report_violations(explanation);
    explanation_clear(&explanation);
}
