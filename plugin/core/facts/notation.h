/* The words of the facts' text. The printer and the parser both go by these tables, so they cannot disagree.
 */
#ifndef UNHEAP_NOTATION_H
#define UNHEAP_NOTATION_H

#include "facts.h"

enum attribute_type {
    ATTRIBUTE_FLAGS, /* Written as bare words. */
    ATTRIBUTE_BOOL,  /* The same. */
    ATTRIBUTE_ENUM,
    ATTRIBUTE_INDEX,
    ATTRIBUTE_NUMBER,
    ATTRIBUTE_BITS,
    ATTRIBUTE_WEIGHT,
    ATTRIBUTE_EXTENT,
    ATTRIBUTE_TEXT,
    ATTRIBUTE_FUNCTION,
    ATTRIBUTE_FUNCTIONS,
    ATTRIBUTE_INDEXES,
};

/* A member of a struct, written as KEY=VALUE unless it is zero. */
struct attribute {
    const char *key;
    enum attribute_type type;
    size_t offset;
    const char *const *names; /* Of each enumerator or bit, then NULL. */
};

/* Each ends with a NULL key. */
extern const struct attribute function_attributes[], table_attributes[], entry_attributes[],
    holder_attributes[], body_attributes[], op_attributes[], argument_attributes[], scope_attributes[],
    statement_attributes[];

extern const char *const code_names[], *const passing_names[], *const fixed_value_names[];

#endif
