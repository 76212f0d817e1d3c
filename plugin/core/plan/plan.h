/* The plan: where each block lives, and what each step does about it.

   Frames come first, one group of the call graph at a time, since a frame's room depends on those beneath it.
   The plan is then made from all of them at once, and is final: writing and explaining only read it.

   The frame beneath which a block provably stays is its owner. A pool is the owner's stack memory for blocks
   that cannot have bytes of their own. A function that allocates or releases for an owner above it receives
   that pool in a private clone. */
#ifndef UNHEAP_PLAN_H
#define UNHEAP_PLAN_H

#include "../local/local.h"

enum storage {
    STORAGE_NONE,
    STORAGE_BYTES,        /* Of its own, in this frame. */
    STORAGE_POOL,         /* Of this frame. */
    STORAGE_CALLERS_POOL, /* That of an owner above, when there is one. */
};

/* Where a site's blocks are put. */
struct placement {
    enum storage storage;
    bool tests_size;          /* Its own bytes may be too few, and then the heap serves. */
    int64_t capacity;         /* Of its own bytes. */
    const struct reason *why; /* Why this frame does not keep it; NULL if it does. */
};

/* Frames.

   Half of the stack budget is for frames that are on the stack at most once, where a sum along call chains
   bounds it. The other half is for the rest, which check at run time how far they are from the outermost of
   them. */

/* To make room for each other, buffers and pools shrink down to this: a guess at a line of text, or a path.
 */
enum { SMALLEST_SHARE = 256 };

/* Frames that may recur get one half, and the others the other. The even split is a guess. */
static inline int64_t half_budget(const struct unheap_options *options)
{
    return options->stack_budget / 2;
}

/* What a function would take if the size of the code did not matter. */
struct frame {
    LIST(struct placement) sites;
    int64_t bytes; /* Its sites' own, and the pool's. */
    int64_t pool_bytes;
    int64_t gap_bytes; /* The most of the pool that may lie between blocks, in gaps too short for the next. */
    int64_t staying_bytes; /* Of its summary's, those that count against the budget. */
    int64_t chain_bytes;   /* Unchecked bytes of the deepest chain of calls from here, with this frame's. */
    bool checked;          /* Takes its bytes only after a check of the budget at run time. */
};

struct frames {
    const struct analysis *analysis;
    const struct scalars *scalars;
    struct frame *of; /* Per function. */
    int64_t placed;   /* Sites that were offered the stack. */
};

struct frames frames_new(const struct analysis *analysis, const struct scalars *scalars);
void frames_clear(struct frames *frames);

/* The unchecked bytes that may lie beneath GROUP's frames, once the groups that it calls are placed. */
int64_t frames_beneath(const struct frames *frames, uint32_t group);
struct scalar_allowance frames_allow_scalars(const struct frames *frames, function_id function,
                                             int64_t beneath);
void frames_place(struct frames *frames, uint32_t group);

/* The plan. */

struct site_plan {
    struct placement place;
    enum unheap_home home; /* What remarks and counts call that place. */
    bool shared;           /* Meets blocks of an outer owner, so it prefers that owner's pool. */
    bool certain;          /* Never falls back on the heap. */
};

enum pool_choice { POOL_NONE, POOL_OWN, POOL_SHARED };

/* When a step may take one kind of block from its pool. */
struct permit {
    bool granted;
    bool needs_hooks;
    uint16_t needs_bits; /* Of the pool that this function received. */
};

/* Which pool a step uses. */
struct route {
    enum pool_choice pool;
    struct permit permits[PERMIT_BITS];
};

struct step_plan {
    struct route route;
    bool tears_down; /* Can be left out while the pool is whole. */
    bool inlined;    /* Its use of a pool is worth the code to do without a call. */
    bool
        must_search; /* It was promised room in a reused pool, whether or not frees have paid for a search. */
};

/* The lists match those of the function's summary. */
struct function_plan {
    LIST(struct site_plan) sites;
    LIST(struct step_plan) steps;
    int64_t bytes, pool_bytes;
    int64_t staying_bytes; /* As for a frame. */
    /* Beneath another checked frame, a pool takes only half of what is left of the budget, so that the frames
       beneath it get some too. It shrinks down to this. */
    int64_t least_pool_bytes;
    bool checked;
    bool receives_pool;
    bool is_edited; /* The writer has something to do in it. */
};

struct plan {
    const struct analysis *analysis;
    const struct scalars *scalars;
    struct function_plan *of; /* Per function. */
    bool has_high_permits;    /* Some handle has more than the low ones. */
};

struct plan plan_make(const struct frames *frames);
void plan_clear(struct plan *plan);

void plan_print(FILE *out, const struct plan *plan, function_id function);
/* NULL, or an invariant that does not hold. */
const char *plan_verify(const struct plan *plan, function_id function);

/* Each partition analyzes its loans and compiles the cache's routines anew, so GCC's 128 would cost much. A
   guess at the cores of a build machine. */
enum { MOST_PARTITIONS = 16 };

enum habit { HABIT_ALLOCATES = 1, HABIT_FREES = 2 };

/* A function with all that is inlined in it, or a variable, of a link that is about to be split into
 * partitions. */
struct link_symbol {
    int64_t size;    /* As GCC estimates it, in instructions; at least 1. */
    uint32_t habits; /* By the library functions that it uses. */
    index_list uses; /* The symbols that it calls or names. */
    bool may_be_lent;
    /* bundles_find sets the rest. */
    uint32_t host;   /* Itself; or if it is lent, a symbol that leads to it and is not. */
    uint32_t bundle; /* The first of the symbols that go to the same partition. */
    double share;    /* Of what the whole link's code may grow by. */
};

typedef LIST(struct link_symbol) link_symbol_list;

void bundles_find(link_symbol_list *symbols, const struct unheap_options *options);

static inline bool is_slot(const struct placement *place)
{
    return place->storage == STORAGE_BYTES && !place->tests_size;
}

static inline bool is_pooled(const struct placement *place)
{
    return place->storage == STORAGE_POOL || place->storage == STORAGE_CALLERS_POOL;
}

#endif
