// Tells the user: remarks on stderr and to -fopt-info, the record in the object file, and failed assertions.
#include "program.h"
#include "routines.h"

extern "C" {
#include "../core/assertions.h"
#include "../core/profile.h"
#include "../core/remark.h"
}

namespace
{

// Of a longer chain, the middle is left out.
const size_t most_notes = 16;

struct note {
    location_t location;
    std::string text;
};

std::string take(char *text)
{
    std::string copy = text ? text : "";
    free(text);
    return copy;
}

// An inlined call is still a step of the chain for whoever reads the source.
void add_inlined_calls(std::vector<reason> &links, std::vector<location_t> &places, gimple *statement,
                       const site_name *name)
{
    tree home = static_cast<tree>(name->scope);
    std::vector<tree> calls = inlined_calls(statement);
    auto inside = std::find(calls.begin(), calls.end(), home);
    if (home && inside == calls.end())
        return;
    for (auto call = home ? inside + 1 : calls.begin(); call != calls.end(); ++call) {
        tree callee = BLOCK_ABSTRACT_ORIGIN(*call);
        if (DECL_IN_SYSTEM_HEADER(callee) || LOCATION_LOCUS(BLOCK_SOURCE_LOCATION(*call)) == name->location)
            return;
        links.push_back({REASON_INLINED, nullptr, source_name(callee), 0, nullptr, nullptr, 0});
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
        gimple *statement = static_cast<gimple *>(link->statement);
        bool about_site =
            link->kind >= REASON_TOO_LARGE && link->kind < REASON_ALLOCATES && link->kind != REASON_TAIL_CALL;
        if (link == chain && name && statement && !about_site && link->kind < REASON_RETURNED)
            add_inlined_calls(links, places, statement, name);
        links.push_back(*link);
        places.push_back(link == chain && about_site
                             ? start
                             : place_of(statement, places.empty() ? start : places.back()));
    }
    std::vector<note> notes;
    for (size_t i = 0; i < links.size(); i++)
        if (i < most_notes / 2 || i + most_notes / 2 >= links.size())
            notes.push_back(
                {LOCATION_LOCUS(places[i]), take(reason_text(&links[i], i ? &links[i - 1] : nullptr))});
    return notes;
}

void print(location_t location, const char *kind, const std::string &text)
{
    expanded_location place = expand_location(location);
    fprintf(stderr, "%s:%d:%d: %s: %s\n", place.file ? place.file : "", place.line, place.column, kind,
            text.c_str());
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

    void report(const ir_function *function, const site *site)
    {
        bool missed = site->home == HOME_HEAP;
        location_t location = site->name.location;
        std::string text = take(remark_text(function, site));
        std::vector<note> notes = notes_for(remark_chain(site), location, &site->name);
        record_site(&record, function, site);
        for (const note &link : notes) {
            expanded_location place = expand_location(link.location);
            record_note(&record, place.file ? place.file : "", place.line, place.column, link.text.c_str());
        }
        std::string advice = take(remark_advice(site));
        if (!advice.empty())
            notes.push_back({notes.empty() ? location : notes.back().location, "to change that: " + advice});
        if (options.remarks & (missed ? REMARKS_MISSED : REMARKS_OPTIMIZED))
            print_remark(function, site, missed, text, notes);
        if (dump_enabled_p())
            dump_remark(location, missed, text, notes);
    }

  private:
    byte_list record = {};
    const ir_function *headed = nullptr;

    void print_remark(const ir_function *function, const site *site, bool missed, const std::string &text,
                      const std::vector<note> &notes)
    {
        const char *file = DECL_SOURCE_FILE(node_of(function)->decl);
        if (headed != function)
            fprintf(stderr, "%s: In function '%s':\n", file ? file : "", function->name);
        headed = function;
        print(site->name.location, missed ? "missed" : "optimized", text);
        for (const note &link : notes)
            print(link.location, "note", link.text);
    }

    static void dump_remark(location_t location, bool missed, const std::string &text,
                            const std::vector<note> &notes)
    {
        dump_flags_t kind = missed ? MSG_MISSED_OPTIMIZATION : MSG_OPTIMIZED_LOCATIONS;
        dump_printf_loc(kind, dump_user_location_t::from_location_t(location), "%s\n", text.c_str());
        for (const note &link : notes)
            dump_printf_loc(missed ? kind : MSG_NOTE, dump_user_location_t::from_location_t(link.location),
                            "  %s\n", link.text.c_str());
    }
};

void explain_error(const reason *chain, location_t location)
{
    for (const note &link : notes_for(chain, location, nullptr))
        inform(link.location, "%s", link.text.c_str());
}

void check_requirement(const ir_function *function, const site *site)
{
    const reason *chain = site->required ? assertion_removed(function, site) : nullptr;
    if (!chain)
        return;
    error_at(site->name.location, "this allocation must be removed, and is not [unheap]");
    explain_error(chain, site->name.location);
}

std::vector<const ir_function *> in_source_order()
{
    std::vector<const ir_function *> functions;
    EACH (function, program->core.functions)
        if ((*function)->sites.count || (*function)->scalar_sites.count)
            functions.push_back(*function);
    std::stable_sort(functions.begin(), functions.end(), [](const ir_function *a, const ir_function *b) {
        expanded_location first = expand_location(DECL_SOURCE_LOCATION(node_of(a)->decl));
        expanded_location second = expand_location(DECL_SOURCE_LOCATION(node_of(b)->decl));
        int files = strcmp(first.file ? first.file : "", second.file ? second.file : "");
        return files ? files < 0 : first.line < second.line;
    });
    return functions;
}

} // namespace

void report_decisions()
{
    reporter reporter;
    for (const ir_function *function : in_source_order()) {
        function_scope scope(function);
        site_list sites = remark_sites(function);
        EACH (site, sites)
            reporter.report(function, *site);
        CLEAR(sites);
    }
    // A message, not a warning of GCC's: an old profile must not fail a build with -Werror.
    if (const profile_site *stale = program->core.profile ? profile_stale_site(&program->core) : nullptr)
        fprintf(stderr,
                "%s: warning: the profile '%s' is stale: '%s' has changed since it was made [unheap]\n",
                stale->file, options.profile, stale->function);
}

void check_assertions()
{
    std::unique_ptr<bool[]> seen(new bool[program->core.functions.count]());
    EACH (entry, program->core.functions) {
        const ir_function *function = *entry;
        location_t location = DECL_SOURCE_LOCATION(node_of(function)->decl);
        if (options.analyze_only || options.bisect != INT64_MAX ||
            (function->obstacle && function->obstacle != REASON_JUMPS && function->obstacle != REASON_SIMD) ||
            !(function->asserts_no_heap || function->has_requirements))
            continue;
        function_scope scope(function);
        if (const reason *chain =
                function->asserts_no_heap ? assertion_no_heap(function, seen.get()) : nullptr) {
            error_at(location, "%qs is declared %<UNHEAP_NO_HEAP%>, but may allocate on the heap [unheap]",
                     function->name);
            explain_error(chain, location);
        }
        EACH (site, function->scalar_sites)
            check_requirement(function, site);
        EACH (site, function->sites)
            check_requirement(function, site);
        if (const reason *chain = function->unproven_requirement) {
            error_at(place_of(static_cast<gimple *>(chain->statement), location),
                     "this allocation must be removed, and is not [unheap]");
            explain_error(chain, location);
        }
    }
}

void check_borrows(const ir_function *function)
{
    tree decl = node_of(function)->decl;
    uint64_t claimed = borrowed_parameters(decl);
    for (unsigned i = 0; claimed; i++, claimed >>= 1)
        if (const reason *chain = claimed & 1 ? assertion_borrows(function, i) : nullptr) {
            error_at(DECL_SOURCE_LOCATION(decl),
                     "%qs is declared to borrow parameter %u, but keeps or frees it [unheap]", function->name,
                     i + 1);
            explain_error(chain, DECL_SOURCE_LOCATION(decl));
        }
}

void dump_states(const ir_function *function)
{
    site_list sites = remark_sites(function);
    EACH (site, sites) {
        const site_name &name = (*site)->name;
        fprintf(dump_file, "%s: %u: '%s' is %s\n", function->name, name.line, name.type ? name.type : "block",
                state_name((*site)->state));
    }
    CLEAR(sites);
}
