// Questions about what a type is made of.
#ifndef UNHEAP_PARTS_H
#define UNHEAP_PARTS_H

#include "compat.h"

// Whether TYPE matches, or one of its members or elements, at any depth. KNOWN keeps the answers to this one
// question.
inline bool has_part(tree type, const std::function<bool(tree)> &matches, hash_map<tree, bool> &known)
{
    if (matches(type))
        return true;
    if (TREE_CODE(type) == ARRAY_TYPE)
        return has_part(TREE_TYPE(type), matches, known);
    if (!RECORD_OR_UNION_TYPE_P(type))
        return false;
    // A type may be reached in exponentially many ways.
    if (bool *answer = known.get(type))
        return *answer;
    bool has = false;
    for (tree field = TYPE_FIELDS(type); field && !has; field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL)
            has = has_part(TREE_TYPE(field), matches, known);
    known.put(type, has);
    return has;
}

inline bool has_other_byte_order(tree type)
{
    // Most types that are asked about have no parts, and need no table.
    if (!AGGREGATE_TYPE_P(type))
        return false;
    hash_map<tree, bool> known;
    return has_part(
        type, [](tree part) { return AGGREGATE_TYPE_P(part) && TYPE_REVERSE_STORAGE_ORDER(part); }, known);
}

#endif
