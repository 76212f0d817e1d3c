/* Which blocks can become SSA scalars, and in what pieces.

   A web is a set of values joined by copies and merges. Its roots are its allocations and merges; every other
   name in it is a root plus a constant. Each root gets its own pieces, and a merge copies them. The proof
   needs no escape graph: every use of every name is seen, and is a plain access, a NULL test or a free. */
#ifndef UNHEAP_SCALARS_H
#define UNHEAP_SCALARS_H

#include "unit.h"

struct scalar_piece {
    int64_t offset, size;
    enum ir_shape shape;
};

struct scalar_name {
    ir_value value;
    uint32_t root;
    int64_t offset;
};

struct scalar_plan {
    LIST(struct scalar_name) names;
    LIST(struct scalar_piece) pieces; /* In order; every access is a run of them. */
    index_list ops;
    uint32_t root_count;
    uint32_t first_site; /* Among the function's scalar sites: one per allocation, in the order of the ops. */
};

/* Replaces what it can, through the host. True if the body changed. */
bool scalars_replace(struct unit *unit, struct ir_function *function);

#endif
