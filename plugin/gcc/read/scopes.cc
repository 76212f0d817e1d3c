// Numbers the statements, and says where the user wrote each: in which inlined call, and for a call at which
// place.
#include "body_reader.h"

namespace
{

position position_in_function(location_t location)
{
    return position_of(LOCATION_LOCUS(location) == UNKNOWN_LOCATION ? DECL_SOURCE_LOCATION(cfun->decl)
                                                                    : location);
}

void describe_call(gimple *call, ir_statement &described)
{
    const site_name *const *kept = unit->kept_names.get(call);
    tree type = allocated_type(call);
    described.position = position_in_function(gimple_location(call));
    described.name = kept ? *kept : nullptr;
    if (!type)
        return;
    type = strip_array_types(type);
    described.pointee = spell_type(type);
    described.pointee_size = int_size_in_bytes(type);
    described.points_to_aggregate = AGGREGATE_TYPE_P(type);
}

} // namespace

scope_id body_reader::scope_around(tree scope)
{
    if (!scope || TREE_CODE(scope) != BLOCK)
        return 0;
    if (scope_id *known = scopes.get(scope))
        return *known;
    scope_id id = scope_around(BLOCK_SUPERCONTEXT(scope));
    if (tree function = inlined_function(scope)) {
        PUSH(body->scopes,
             ir_scope{id, source_name(function), position_in_function(BLOCK_SOURCE_LOCATION(scope))});
        id = unit->scopes.size();
        unit->scopes.push_back(scope);
    }
    scopes.put(scope, id);
    return id;
}

void body_reader::begin_statement(gimple *statement)
{
    here.statement = unit->statements.size();
    unit->statements.push_back(statement);
    if (!reader.found.names_sites)
        return;
    ir_statement described = {};
    described.scope = scope_around(gimple_block(statement));
    described.has_location = gimple_has_location(statement);
    if (is_gimple_call(statement) && !gimple_call_internal_p(statement))
        describe_call(statement, described);
    PUSH(body->statements, described);
}
