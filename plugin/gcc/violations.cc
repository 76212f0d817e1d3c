#include "violations.h"

#include "notes.h"

namespace
{

void explain_error(const reason *chain, location_t location)
{
    for (const note &link : notes_for(chain, location, nullptr))
        inform(link.location, "%s", link.text.c_str());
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

void report_violations(const explanation &explanation)
{
    violation_list violations = assertions_check(&explanation);
    EACH (violation, violations)
        report_violation(*violation);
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
