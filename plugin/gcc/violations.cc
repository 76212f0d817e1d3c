#include "violations.h"

#include "notes.h"

namespace
{

// Gives the place of the last note.
location_t explain_error(const reason *chain, location_t location, const site_name *name = nullptr)
{
    for (const note &link : notes_for(chain, location, name)) {
        location = link.location;
        inform(location, "%s", link.text.c_str());
    }
    return location;
}

// The same for a function, its clones, and the parts that GCC has split it into.
location_t definition_of(tree decl)
{
    return DECL_SOURCE_LOCATION(DECL_ORIGIN(decl));
}

// Tells the calls that lead down from a function, one note for each that the source has.
class call_chain
{
  public:
    explicit call_chain(tree start) : current(definition_of(start)), place(current) {}

    void add_call(const call_edge &call)
    {
        gimple *statement = statement_of(call.statement);
        add_inlined_calls(statement);
        enter(decl_of(call.callee), call.is_guessed ? CAUSE_CALLS_GUESS : CAUSE_CALLS,
              place_of(statement, place));
    }

    // Gives its place.
    location_t add_last(reason link)
    {
        gimple *statement = statement_of(link.statement);
        tree wrapper = add_inlined_calls(statement);
        // The user wrote snprintf, and not the checking function that its header calls.
        if (wrapper && link.name && link.cause != CAUSE_WORK)
            link.name = source_name(wrapper);
        tell(link, place_of(statement, place));
        return place;
    }

  private:
    location_t current, place;
    reason previous = {};

    void tell(const reason &link, location_t location)
    {
        place = LOCATION_LOCUS(location);
        inform(place, "%s", reason_text(&link, &previous));
        previous.cause = CAUSE_CALLS;
    }

    void enter(tree callee, cause cause, location_t location)
    {
        if (definition_of(callee) != current)
            tell(*reason_at(0, cause, source_name(callee)), location);
        current = definition_of(callee);
    }

    // Gives the function of a system header that they end in; or null.
    tree add_inlined_calls(gimple *statement)
    {
        std::vector<tree> calls = inlined_calls(statement ? gimple_block(statement) : NULL_TREE);
        tree wrapper = NULL_TREE;
        for (; !calls.empty() && DECL_IN_SYSTEM_HEADER(inlined_function(calls.back())); calls.pop_back())
            wrapper = inlined_function(calls.back());
        for (tree call : calls)
            enter(inlined_function(call), CAUSE_CALLS, BLOCK_SOURCE_LOCATION(call));
        return wrapper;
    }
};

// Each of these gives the place for the advice.
location_t report_breach(const violation &violation)
{
    tree decl = decl_of(violation.function);
    if (violation.assertion == ASSERTION_NO_HEAP)
        error_at(definition_of(decl),
                 "%qs is declared %<UNHEAP_NO_HEAP%>, but may allocate on the heap [unheap]",
                 source_name(decl));
    else
        error_at(definition_of(decl),
                 "%qs is declared %<UNHEAP_STACK_FIRST%>, but may allocate without trying the stack [unheap]",
                 source_name(decl));
    call_chain chain(decl);
    for (uint32_t i = 0; i < violation.call_count; i++)
        chain.add_call(violation.calls[i]);
    location_t place = chain.add_last(*violation.chain);
    return explain_error(violation.chain->next, place, violation.site);
}

location_t report_requirement(const violation &violation)
{
    location_t place =
        violation.site ? violation.site->position.location
                       : place_of(statement_of(violation.chain->statement), DECL_SOURCE_LOCATION(cfun->decl));
    error_at(place, "this allocation must be removed, and is not [unheap]");
    return explain_error(violation.chain, place);
}

} // namespace

void report_violations(const explanation &explanation)
{
    violation_list violations = assertions_check(&explanation);
    std::stable_sort(violations.at, violations.at + violations.count,
                     [](const violation &a, const violation &b) {
                         return definition_of(decl_of(a.function)) < definition_of(decl_of(b.function));
                     });
    // A clone has the assertion of its original.
    std::set<std::pair<location_t, std::string>> reported;
    EACH (violation, violations) {
        function_scope scope(violation->function);
        bool is_requirement = violation->assertion == ASSERTION_REMOVED;
        if (!is_requirement && !reported.emplace(definition_of(cfun->decl), source_name(cfun->decl)).second)
            continue;
        location_t place = is_requirement ? report_requirement(*violation) : report_breach(*violation);
        if (violation->advice)
            inform(place, "to change that: %s", violation->advice);
    }
    CLEAR(violations);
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
