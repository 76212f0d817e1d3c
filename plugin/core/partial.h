/* Partial escape: a block that escapes only on some paths moves to the heap on those paths.

   The host only splits the site in two, which by itself changes nothing: a move is a realloc that no other
   name for the block outlives. The usual analysis then finds that the first half does not escape. If it does
   not get stack bytes after all, the move is dropped, so no path ever allocates more than it did. */
#ifndef UNHEAP_PARTIAL_H
#define UNHEAP_PARTIAL_H

#include "scalars.h"

#define AT_START UINT32_MAX

/* At the start of `block`, or on the way into it from `from`. */
struct move_point {
    uint32_t block, from;
    void *escape; /* The statement that calls for it. */
};

struct partial_plan {
    uint32_t op;
    struct site_name name;
    LIST(struct scalar_name) names; /* Those that follow the block when it moves. */
    index_list cursors;             /* The same, at offsets known only at run time. */
    LIST(struct move_point) points;
};

/* What follows a failure of SITE's allocation, once the wrappers around it are inlined. FAILURE_HANDLED also
   if they cannot be, or if the allocation is of no kind that can wait. */
enum ir_failure partial_failure(const struct unit *unit, const struct ir_function *function,
                                const struct site *site);

/* Splits the sites that are worth it, through the host. If small functions hide their allocations or frees,
   it only inlines those, and has to run again. True if the body changed. */
bool partial_split(struct unit *unit, struct ir_function *function);

#endif
