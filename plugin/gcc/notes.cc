#include "notes.h"

namespace
{

// About what fits a screen. Of a longer chain, the middle is left out.
const size_t most_notes = 16;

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

} // namespace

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
