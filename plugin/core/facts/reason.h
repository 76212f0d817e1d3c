/* Why a block stays on the heap: a chain of reasons, from the site to the obstacle. */
#ifndef UNHEAP_REASON_H
#define UNHEAP_REASON_H

#include "../support/support.h"

#include <stdio.h>

typedef uint32_t statement_id;

enum cause {
    CAUSE_NONE,
#define CAUSE(name, ...) CAUSE_##name,
#include "causes.def"
#undef CAUSE
    CAUSE_COUNT
};

/* Whether it happens at a statement that handles the block, before the block leaves its function. */
static inline bool cause_is_a_use(enum cause cause)
{
    return cause < CAUSE_RETURNED;
}

static inline bool cause_is_a_source(enum cause cause)
{
    return cause >= CAUSE_FROM_GLOBAL && cause <= CAUSE_FROM_STATIC;
}

static inline bool cause_is_leaving(enum cause cause)
{
    return cause >= CAUSE_RETURNED && cause <= CAUSE_HANDED_OUT_BY_CALL;
}

/* Such a reason is about code that may never be read. It has no statement, and its number is GCC's location.
 */
static inline bool cause_is_format_doubt(enum cause cause)
{
    return cause >= CAUSE_FORMAT_WITH_ADDRESS && cause <= CAUSE_FORMAT_FROM_ELSEWHERE;
}

/* Whether it keeps a block on the heap that need not escape. */
static inline bool cause_is_obstacle(enum cause cause)
{
    return cause >= CAUSE_TOO_LARGE && cause < CAUSE_ALLOCATES;
}

static inline bool cause_is_lack_of_room(enum cause cause)
{
    return cause == CAUSE_NO_ROOM || cause == CAUSE_SLOT_REFUSED;
}

static inline bool cause_is_for_function(enum cause cause)
{
    return cause >= CAUSE_WORK;
}

/* Whether one change of the options mends it wherever it occurs. */
static inline bool cause_is_for_build(enum cause cause)
{
    return (cause >= CAUSE_GROWTH && cause <= CAUSE_ANALYZE_ONLY) ||
           (cause >= CAUSE_UNOPTIMIZED && cause <= CAUSE_TARGET);
}

extern const char *const cause_names[];

struct reason {
    enum cause cause;
    statement_id statement;
    const char *name;
    long number;
    const struct reason *next;
    const char *holder; /* The object that a call stores it in. */
    unsigned length;    /* Of the chain from here on. */
};

/* Chains share their tails, and live in the arena. */
const struct reason *reason_new(struct reason reason);

static inline const struct reason *reason_at(statement_id statement, enum cause cause, const char *name)
{
    struct reason reason = {cause, statement, name, 0, NULL, NULL, 0};
    return reason_new(reason);
}

/* A copy of CHAIN that goes on with TAIL. */
const struct reason *reason_join(const struct reason *chain, const struct reason *tail);
/* But for a source that follows it. */
const struct reason *reason_last(const struct reason *chain);

bool reason_has(const struct reason *chain, enum cause cause);

/* For dumps. Prints nothing for no chain. */
void reason_print(FILE *out, const struct reason *chain);

#endif
