#include "report.h"

#include "write/write.h"

namespace
{

// About what fits a screen. Of a longer chain, the middle is left out.
const size_t most_notes = 16;

struct note {
    location_t location;
    std::string text;
};

// The scopes of the inlined calls around STATEMENT, outermost first.
std::vector<tree> inlined_calls(gimple *statement)
{
    std::vector<tree> calls;
    for (tree scope = gimple_block(statement); scope && TREE_CODE(scope) == BLOCK;
         scope = BLOCK_SUPERCONTEXT(scope))
        if (inlined_function(scope))
            calls.push_back(scope);
    std::reverse(calls.begin(), calls.end());
    return calls;
}

// An inlined call is still a link of the chain for whoever reads the source.
void add_inlined_calls(std::vector<reason> &links, std::vector<location_t> &places, gimple *statement,
                       const site_name *name)
{
    tree scope = unit->scopes[name->scope];
    std::vector<tree> calls = inlined_calls(statement);
    auto inside = std::find(calls.begin(), calls.end(), scope);
    if (scope && inside == calls.end())
        return;
    for (auto call = scope ? inside + 1 : calls.begin(); call != calls.end(); ++call) {
        tree callee = BLOCK_ABSTRACT_ORIGIN(*call);
        if (DECL_IN_SYSTEM_HEADER(callee) ||
            LOCATION_LOCUS(BLOCK_SOURCE_LOCATION(*call)) == name->position.location)
            return;
        links.push_back({CAUSE_INLINED, 0, source_name(callee), 0, nullptr, nullptr, 0});
        places.push_back(BLOCK_SOURCE_LOCATION(*call));
    }
}

location_t place_of(gimple *statement, location_t otherwise)
{
    if (!statement || !gimple_has_location(statement))
        return otherwise;
    location_t place = gimple_location(statement);
    std::vector<tree> calls = inlined_calls(statement);
    for (; !calls.empty() && DECL_IN_SYSTEM_HEADER(BLOCK_ABSTRACT_ORIGIN(calls.back())); calls.pop_back())
        place = BLOCK_SOURCE_LOCATION(calls.back());
    return place;
}

std::vector<note> notes_for(const reason *chain, location_t start, const site_name *name)
{
    std::vector<reason> links;
    std::vector<location_t> places;
    for (const reason *link = chain; link; link = link->next) {
        gimple *statement = statement_of(link->statement);
        bool about_site = cause_is_obstacle(link->cause) && link->cause != CAUSE_TAIL_CALL;
        if (link == chain && name && statement && cause_is_a_use(link->cause))
            add_inlined_calls(links, places, statement, name);
        links.push_back(*link);
        places.push_back(link == chain && about_site
                             ? start
                             : place_of(statement, places.empty() ? start : places.back()));
    }
    std::vector<note> notes;
    for (size_t i = 0; i < links.size(); i++)
        if (i < most_notes / 2 || i + most_notes / 2 >= links.size())
            notes.push_back({LOCATION_LOCUS(places[i]), reason_text(&links[i], i ? &links[i - 1] : nullptr)});
    return notes;
}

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

void explain_error(const reason *chain, location_t location)
{
    for (const note &link : notes_for(chain, location, nullptr))
        inform(link.location, "%s", link.text.c_str());
}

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

void report_violation(const violation &violation)
{
    function_scope scope(violation.function);
    location_t location =
        violation.site ? violation.site->position.location : DECL_SOURCE_LOCATION(cfun->decl);
    if (violation.assertion == ASSERTION_NO_HEAP)
        error_at(location, "%qs is declared %<UNHEAP_NO_HEAP%>, but may allocate on the heap [unheap]",
                 source_name(cfun->decl));
    else
        error_at(violation.site ? location : place_of(statement_of(violation.chain->statement), location),
                 "this allocation must be removed, and is not [unheap]");
    explain_error(violation.chain, location);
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
    violation_list violations = assertions_check(&explanation);
    EACH (violation, violations)
        report_violation(*violation);
    CLEAR(violations);
    explanation_clear(&explanation);
}

void report_borrows(function_id function, const summary &summary)
{
    tree decl = decl_of(function);
    uint64_t claimed = borrowed_parameters(decl);
    for (unsigned i = 0; claimed; i++, claimed >>= 1)
        if (const reason *chain = claimed & 1 ? assertion_borrows(&summary, i) : nullptr) {
            error_at(DECL_SOURCE_LOCATION(decl),
                     "%qs is declared to borrow parameter %u, but keeps or frees it [unheap]",
                     source_name(decl), i + 1);
            explain_error(chain, DECL_SOURCE_LOCATION(decl));
        }
}
