/* Which words of a row go together, and what follows from them. */
#include "library.h"

enum {
    FORMATS = ROLE_PRINTF | ROLE_SCANF,
    RAW = ROLE_READS | ROLE_WRITES | ROLE_READS_THROUGH | ROLE_WRITES_THROUGH,
    /* The only ones that share a parameter. */
    MIXABLE = RAW | ROLE_TEXT | ROLE_CURSOR | ROLE_END,
    ALLOCATING = ROLE_SIZE | ROLE_FREED | ROLE_COPIED | ROLE_NEW,
    /* A call that unheap removes may have these too. */
    INCIDENTAL = ROLE_NUMBER | ROLE_TEXT | ROLE_KEPT,
};

static uint32_t count_of(const struct library_row *row, uint32_t roles)
{
    uint32_t count = 0;
    EACH (parameter, row->parameters)
        count += (parameter->roles & roles) != 0;
    return count;
}

static const char *check_parameters(const struct library_row *row, uint32_t *all)
{
    const uint32_t single = ROLE_LENGTH | ROLE_FLAG | ROLE_DESTINATION | ROLE_SOURCE | ROLE_CONTEXT |
                            ROLE_COMPARISON | FORMATS | ROLE_LIST | ROLE_FREED | ROLE_COPIED | ROLE_NEW;
    for (uint32_t i = 0; i < row->parameters.count; i++) {
        uint32_t roles = row->parameters.at[i].roles;
        if ((roles & (roles - 1)) && (roles & ~(uint32_t)MIXABLE))
            return arena_format("the words of parameter %u do not go together", i + 1);
        if (roles & single & *all)
            return arena_format("parameter %u has a word that only one parameter may have", i + 1);
        if (((row->returned | row->returned_inside) >> i & 1) && (roles & ROLES_OF_NUMBERS))
            return arena_format("the result cannot point into parameter %u, which is a number", i + 1);
        *all |= roles;
    }
    return NULL;
}

static const char *check_format(const struct library_row *row, uint32_t all)
{
    bool is_variadic = (row->flags & ROW_VARIADIC) != 0;
    if (count_of(row, FORMATS) > 1 || ((all & FORMATS) && is_variadic == ((all & ROLE_LIST) != 0)))
        return "a function has one format, and either '...' or a 'list' for it";
    if ((all & (ROLE_LIST | ROLE_FLAG)) && !(all & FORMATS))
        return "'list' and 'flag' need a format";
    if ((row->flags & ROW_ALLOCATES_BY_FORMAT) && !(all & ROLE_PRINTF))
        return "'allocates-by-format' needs a 'printf' format";
    return (all & FORMATS) && (row->flags & ROW_UNNAMED_TEXT) ? "the format says which arguments are text"
                                                              : NULL;
}

static const char *check_accesses(const struct library_row *row, uint32_t all)
{
    uint32_t first = row->parameters.count ? row->parameters.at[0].roles : ROLE_NUMBER;
    int comparison = row_find(row, ROLE_COMPARISON);
    if (!(all & ROLE_DESTINATION) != !(all & ROLE_SOURCE))
        return "'destination' and 'source' need each other";
    if (((all & (ROLE_END | ROLE_ATTRIBUTES)) || (row->flags & ROW_ONLY_WRITES_FIRST)) &&
        (first & ROLES_OF_NUMBERS))
        return "'end', 'attributes' and 'only-writes-first' need a pointer as parameter 1";
    if ((row->flags & ROW_ONLY_WRITES_FIRST) && (row->flags & (ROW_SYNCHRONIZES | ROW_RUNS_PROGRAM)))
        return "a function with 'only-writes-first' neither synchronizes nor calls back";
    if (!(all & (ROLE_SORTED | ROLE_COMPARED | ROLE_CONTEXT)) != (comparison == NO_PARAMETER))
        return "a 'comparison' and what is 'sorted' or 'compared' need each other";
    if (comparison != NO_PARAMETER &&
        (!comparison || row->parameters.at[comparison - 1].roles != ROLE_NUMBER))
        return "the size of an element, a 'number', comes just before the 'comparison'";
    return NULL;
}

static enum allocator allocator_for(const struct library_row *row, uint32_t all)
{
    uint32_t roles = all & ~(uint32_t)INCIDENTAL;
    uint32_t block = row->flags & (ROW_ZEROED | ROW_PADDED);
    bool returns_new = (row->flags & ROW_RETURNS_NEW) != 0;
    if ((roles & ~(uint32_t)(ROLE_FLAG | ROLE_LIST)) == (ROLE_PRINTF | flag_if(!returns_new, ROLE_NEW)))
        return block ? ALLOCATOR_NONE : ALLOCATOR_FORMAT;
    if ((row->flags & ROW_VARIADIC) || count_of(row, ROLE_SIZE) > 2)
        return ALLOCATOR_NONE;
    if (!returns_new)
        return roles == ROLE_FREED ? ALLOCATOR_FREE : ALLOCATOR_NONE;
    if (roles == ROLE_SIZE && !(block & ROW_PADDED))
        return block ? ALLOCATOR_CALLOC : ALLOCATOR_MALLOC;
    if (roles == (ROLE_COPIED | ROLE_LENGTH) && !(block & ROW_ZEROED))
        return ALLOCATOR_STRNDUP;
    return block                                ? ALLOCATOR_NONE
           : roles == (ROLE_FREED | ROLE_SIZE)  ? ALLOCATOR_REALLOC
           : roles == (ROLE_SOURCE | ROLE_SIZE) ? ALLOCATOR_COPY
           : roles == ROLE_COPIED               ? ALLOCATOR_STRDUP
                                                : ALLOCATOR_NONE;
}

static const char *complete_allocator(struct library_row *row, uint32_t all)
{
    row->allocator = allocator_for(row, all);
    if (!row->allocator || row->returned || row->returned_inside)
        return "this is no allocator that unheap knows: one takes one or two of 'size', perhaps with 'freed' "
               "or "
               "'source'; or 'copied', perhaps with 'length'; or a 'printf' format; and one that frees takes "
               "'freed'";
    if (row->allocator == ALLOCATOR_REALLOC && (all & ROLE_NUMBER))
        return "a function that resizes can take no 'number': unheap may pass it NULL for the block, and the "
               "number might be the old size";
    return row->flags & ROW_EFFECTS ? "unheap removes calls of an allocator, so it can have no effects"
                                    : NULL;
}

const char *row_complete(struct library_row *row)
{
    uint32_t all = 0;
    if (allocator_named(row->symbol))
        return arena_format("'%s' is the C library's allocator, and cannot be described", row->symbol);
    const char *error = check_parameters(row, &all);
    error = error ? error : check_format(row, all);
    if (error)
        return error;
    return (all & ALLOCATING) || (row->flags & ROW_RETURNS_NEW) ? complete_allocator(row, all)
                                                                : check_accesses(row, all);
}

bool row_keeps_number(const struct library_row *row, unsigned argument)
{
    return row && (argument < row->parameters.count ? (row->parameters.at[argument].roles & ROLE_BYTE) != 0
                                                    : !row_has(row, FORMATS));
}

enum cause row_allocation_cause(const struct library_row *row)
{
    const uint32_t conditions = ROW_ALLOCATES_BY_FORMAT | ROW_ALLOCATES_BY_CEILING;
    if ((row->flags & ROW_ALLOCATES) || (row->flags & conditions) == conditions)
        return CAUSE_LIBRARY_ALLOCATES;
    if ((row->flags & ROW_ALLOCATES_BY_FORMAT) || row->allocator == ALLOCATOR_FORMAT)
        return CAUSE_FORMAT_ALLOCATES;
    return row->flags & ROW_ALLOCATES_BY_CEILING ? CAUSE_CEILING_ALLOCATES : CAUSE_NONE;
}
