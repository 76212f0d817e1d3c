#include "notes.h"

namespace
{

// About what fits a screen. Of a longer chain, the middle is left out.
const size_t most_notes = 16;
// A guess at how far back the code is that a merged return comes from.
const int most_bbs_searched = 8;

struct placed_link {
    reason link;
    location_t location;
    const char *text = nullptr; // Only while repeats are looked for.
};

typedef std::vector<placed_link> placed_chain;

bool is_placed(gimple *statement)
{
    return gimple_has_location(statement) && !is_gimple_debug(statement) && !gimple_clobber_p(statement);
}

// GCC gives no place to what it has merged. Something near it keeps the note in the right function.
gimple *placed_near(gimple *statement)
{
    if (!statement || gimple_has_location(statement))
        return statement;
    basic_block bb = gimple_bb(statement);
    for (int i = 0; bb && i < most_bbs_searched; i++) {
        for (gimple_stmt_iterator at = gsi_last_bb(bb); !gsi_end_p(at); gsi_prev(&at))
            if (is_placed(gsi_stmt(at)))
                return gsi_stmt(at);
        bb = EDGE_COUNT(bb->preds) ? EDGE_PRED(bb, 0)->src : nullptr;
    }
    return nullptr;
}

bool enters_callee(cause kind)
{
    return kind == CAUSE_PASSED || kind == CAUSE_REACHED || kind == CAUSE_MADE || kind == CAUSE_CALLS;
}

bool may_be_passed_blocks(tree function)
{
    tree type = TREE_TYPE(function);
    for (tree parameter = TYPE_ARG_TYPES(type); parameter; parameter = TREE_CHAIN(parameter))
        if (POINTER_TYPE_P(TREE_VALUE(parameter)) || AGGREGATE_TYPE_P(TREE_VALUE(parameter)))
            return true;
    return !prototype_p(type);
}

// The closing brace of the function that has STATEMENT.
location_t end_of_function(gimple *statement)
{
    tree scope = gimple_block(statement);
    while (scope && TREE_CODE(scope) == BLOCK)
        scope = BLOCK_SUPERCONTEXT(scope);
    function *body = scope && TREE_CODE(scope) == FUNCTION_DECL ? DECL_STRUCT_FUNCTION(scope) : nullptr;
    return body ? body->function_end_locus : UNKNOWN_LOCATION;
}

// An inlined call is still a link of the chain for whoever reads the source. The chain is already inside
// the calls ENTERED.
void add_inlined_calls(placed_chain &placed, const std::vector<tree> &calls, const std::vector<tree> &entered,
                       location_t site)
{
    auto call = calls.begin();
    for (auto known = entered.begin(); call != calls.end() && known != entered.end() && *call == *known;
         ++known)
        ++call;
    for (; call != calls.end(); ++call) {
        tree callee = BLOCK_ABSTRACT_ORIGIN(*call);
        if (DECL_IN_SYSTEM_HEADER(callee) || LOCATION_LOCUS(BLOCK_SOURCE_LOCATION(*call)) == site)
            return;
        if (may_be_passed_blocks(callee))
            placed.push_back({{CAUSE_INLINED, 0, source_name(callee), 0, nullptr, nullptr, 0},
                              LOCATION_LOCUS(BLOCK_SOURCE_LOCATION(*call))});
    }
}

location_t place_of_link(const reason &link, bool is_first, const std::vector<tree> &calls,
                         location_t otherwise)
{
    if (cause_is_format_doubt(link.cause))
        return location_t(link.number);
    gimple *statement = statement_of(link.statement);
    // GCC has merged several returns.
    if (link.cause == CAUSE_RETURNED && statement && !gimple_has_location(statement) &&
        placed_near(statement))
        if (location_t end = end_of_function(placed_near(statement)))
            return end;
    // A pool is the frame's, not that of a function inlined in it.
    if (link.cause == CAUSE_NO_ROOM && !calls.empty())
        return BLOCK_SOURCE_LOCATION(calls.front());
    bool is_about_site = is_first && cause_is_obstacle(link.cause) && link.cause != CAUSE_TAIL_CALL &&
                         link.cause != CAUSE_NO_ROOM;
    return is_about_site ? otherwise : place_of(statement, otherwise);
}

placed_chain place_links(const reason *chain, location_t start, const site_name *name)
{
    placed_chain placed;
    std::vector<tree> entered = inlined_calls(name ? unit->scopes[name->scope] : NULL_TREE);
    for (const reason *link = chain; link; link = link->next) {
        gimple *statement = statement_of(link->statement);
        std::vector<tree> calls = inlined_calls(statement ? gimple_block(statement) : NULL_TREE);
        reason told = *link;
        if (link->cause == CAUSE_RECEIVED && !calls.empty())
            told.name = source_name(BLOCK_ABSTRACT_ORIGIN(calls.back()));
        else if (name && cause_is_a_use(link->cause) && link->cause != CAUSE_MADE)
            add_inlined_calls(placed, calls, entered, start);
        location_t otherwise = placed.empty() ? start : placed.back().location;
        placed.push_back({told, LOCATION_LOCUS(place_of_link(*link, link == chain, calls, otherwise))});
        entered = enters_callee(link->cause) ? std::vector<tree>() : calls;
    }
    return placed;
}

// A way round a recursion, or along a list, ends where it began. So does a second call of one function.
placed_chain without_repeats(const placed_chain &placed)
{
    placed_chain kept;
    size_t before_texts = arena_mark();
    for (placed_link next : placed) {
        next.text = reason_text(&next.link, nullptr);
        bool is_call = enters_callee(next.link.cause) || next.link.cause == CAUSE_INLINED;
        auto first = std::find_if(kept.begin(), kept.end(), [&](const placed_link &earlier) {
            return (is_call || earlier.location == next.location || &earlier == &kept.back()) &&
                   strcmp(earlier.text, next.text) == 0;
        });
        if (first == kept.end())
            kept.push_back(next);
        else
            kept.erase(first + 1, kept.end());
    }
    arena_release_since(before_texts);
    return kept;
}

// A function that only hands a callee's block on has no steps of its own, and would retell the callee's.
placed_chain without_retelling(const placed_chain &placed)
{
    placed_chain kept;
    for (const placed_link &next : placed) {
        if (next.link.cause == CAUSE_MADE && !kept.empty() && kept.back().link.cause == CAUSE_MADE)
            kept.pop_back();
        auto own = kept.rbegin();
        while (own != kept.rend() && own->link.statement == next.link.statement &&
               own->link.cause != CAUSE_RECEIVED)
            ++own;
        if (next.link.cause == CAUSE_HANDED_OUT_BY_CALL && &next != &placed.back() && own != kept.rend() &&
            own->link.statement == next.link.statement)
            kept.erase(own.base(), kept.end());
        else
            kept.push_back(next);
    }
    return kept;
}

placed_chain tidy_links(const reason *chain, location_t start, const site_name *name)
{
    return without_repeats(without_retelling(place_links(chain, start, name)));
}

std::vector<note> words_for(const placed_chain &placed)
{
    std::vector<note> notes;
    for (size_t i = 0; i < placed.size(); i++)
        notes.push_back(
            {placed[i].location, reason_text(&placed[i].link, i ? &placed[i - 1].link : nullptr)});
    if (notes.size() > most_notes) {
        auto gap = notes.erase(notes.begin() + most_notes / 2, notes.end() - most_notes / 2);
        gap->text = "(some steps later) " + gap->text;
    }
    return notes;
}

told_cause tell(const hindrance &hindrance, const remark &remark)
{
    placed_chain placed = tidy_links(hindrance.why, remark.name.position.location, &remark.name);
    auto end = std::find_if(placed.rbegin(), placed.rend() - 1,
                            [](const placed_link &each) { return !cause_is_a_source(each.link.cause); });
    const reason *last = reason_last(hindrance.why);
    bool is_remarks_own = hindrance.why == remark.chain;
    return {{end->location, reason_headline(last)},
            options.record ? words_for(placed) : std::vector<note>(),
            is_remarks_own && !cause_is_for_function(remark.chain->cause) ? remark.advice
                                                                          : reason_advice(last),
            !cause_is_for_build(last->cause),
            hindrance.is_everywhere,
            reason_has(hindrance.why, CAUSE_MERGED),
            is_remarks_own};
}

} // namespace

location_t place_of(gimple *statement, location_t otherwise)
{
    statement = placed_near(statement);
    if (!statement)
        return otherwise;
    location_t place = gimple_location(statement);
    std::vector<tree> calls = inlined_calls(gimple_block(statement));
    for (; !calls.empty() && DECL_IN_SYSTEM_HEADER(BLOCK_ABSTRACT_ORIGIN(calls.back())); calls.pop_back())
        place = BLOCK_SOURCE_LOCATION(calls.back());
    return place;
}

std::vector<note> notes_for(const reason *chain, location_t start, const site_name *name)
{
    return words_for(tidy_links(chain, start, name));
}

// Inlining makes many statements of one line, and the user mends them all at once.
std::vector<told_cause> causes_for(const remark &remark)
{
    std::vector<told_cause> causes;
    EACH (hindrance, remark.hindrances) {
        told_cause next = tell(*hindrance, remark);
        auto same = std::find_if(causes.begin(), causes.end(), [&](const told_cause &earlier) {
            return earlier.end.text == next.end.text &&
                   (!next.has_place || earlier.end.location == next.end.location);
        });
        if (same == causes.end())
            causes.push_back(next);
        else
            same->is_everywhere |= next.is_everywhere;
    }
    return causes;
}
