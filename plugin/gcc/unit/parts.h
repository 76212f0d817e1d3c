// Questions about what a type is made of.
#ifndef UNHEAP_PARTS_H
#define UNHEAP_PARTS_H

#include "compat.h"

enum class members { all, last };

// Whether TYPE matches, or one of its members or elements, at any depth. Each member of a union is a last
// one.
template <typename test> bool has_part(tree type, members which, test matches)
{
    auto_vec<tree, 8> pending;
    hash_set<tree, true> seen;
    pending.quick_push(type);
    while (!pending.is_empty()) {
        tree part = pending.pop();
        if (matches(part))
            return true;
        if (!AGGREGATE_TYPE_P(part) || seen.add(part))
            continue;
        if (TREE_CODE(part) == ARRAY_TYPE) {
            pending.safe_push(TREE_TYPE(part));
            continue;
        }
        unsigned first = pending.length();
        for (tree field = TYPE_FIELDS(part); field; field = DECL_CHAIN(field)) {
            if (TREE_CODE(field) != FIELD_DECL)
                continue;
            if (which == members::last && TREE_CODE(part) == RECORD_TYPE)
                pending.truncate(first);
            pending.safe_push(TREE_TYPE(field));
        }
    }
    return false;
}

inline bool has_other_byte_order(tree type)
{
    return has_part(type, members::all,
                    [](tree part) { return AGGREGATE_TYPE_P(part) && TYPE_REVERSE_STORAGE_ORDER(part); });
}

#endif
