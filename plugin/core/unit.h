/* A unit of functions, and the plan that the core makes for it.

   A site is an allocation plus its call path: either a call of an allocator, or one kind of fresh block that
   a callee hands out. The frame beneath which a block provably stays is its owner. A step is an op that may
   allocate or release blocks. A pool is the owner's stack memory for blocks that cannot have a place of their
   own; a function that allocates or releases for an owner above it receives that pool in a private clone. */
#ifndef UNHEAP_UNIT_H
#define UNHEAP_UNIT_H

#include "budget.h"
#include "ir.h"
#include "options.h"

enum escape_state { STATE_UNKNOWN, STATE_NO_ESCAPE, STATE_ARG_ESCAPE, STATE_GLOBAL_ESCAPE };

enum site_home {
    HOME_HEAP,
    HOME_SCALARS,
    HOME_SLOT,   /* Bytes of its own that always fit. */
    HOME_BUFFER, /* Bytes of its own, with the heap behind them. */
    HOME_POOL,   /* The pool of this frame. */
    HOME_CALLER, /* The pool of an owner above, when there is one. */
};

/* A pool's address leaves this many low bits to say which kinds of block may come from it. */
enum { PERMIT_BITS = 4, MOST_KINDS = 16, NOT_EXPORTED = -1 };

/* What the user calls a site. */
struct site_name {
    uint64_t id;
    const char *type, *function, *file;
    unsigned line, column;
    uint64_t location;
    void *scope; /* The inlined call, if any, in which the user wrote it. */
};

/* Blocks of one function that its callers treat as one. */
struct block_kind {
    uint64_t key;            /* Stable from one round of a recursion to the next. */
    bool placeable;          /* Some may go on the stack. */
    bool bounded;            /* All may, and one call makes at most `demand` bytes of them. */
    bool many;               /* A loop or a recursion makes them. */
    uint8_t permit;          /* The bit that lets them use a pool. */
    enum ir_failure failure; /* By partial_failure. */
    int64_t size;            /* Of each block, or -1. */
    int64_t demand;          /* Pool bytes worth having for them. */
    const char *type;
    const struct reason *obstacle; /* Unless placeable. */
};

struct site {
    uint32_t step;
    int kind_index; /* Among the callee's kinds, for a call. */
    int exported;   /* Among this function's kinds, or NOT_EXPORTED. */
    struct block_kind kind;
    enum escape_state state;
    enum site_home home;
    const struct reason *why; /* For HOME_HEAP: what keeps it there. */
    bool lost;                /* Escapes for good; not merely to the caller. */
    bool unclaimed;           /* The callee would hand it to an argument that is NULL here. */
    bool offered;             /* The callee would take it from a pool if permitted. */
    bool single;              /* The last block from here is dead whenever the next is made. */
    bool handed_on; /* A realloc or a callee may release it, or a free that has too many others to tell apart.
                     */
    bool hooked;    /* Safe only while the allocator hooks hold. */
    bool moves;     /* Partial escape takes it to the heap on some paths. */
    bool linked;    /* Held by a block from the same site, or in an array. */
    bool cannot_wait; /* Only the program's handling of a failed allocation prevents partial escape. */
    bool is_result;   /* Of its call, not handed out in some other way. */
    bool formatted;   /* Passed to the printf family. */
    bool required;    /* By UNHEAP_MUST_REMOVE. */
    bool shared;      /* Meets blocks of an outer owner, so it prefers that owner's pool. */
    bool certain;     /* Never falls back on the heap. */
    int64_t capacity;
    uint64_t traffic; /* Requests, by the profile. */
    uint32_t scalar_count;
    const struct reason *moved_at;
    LIST(void *) users; /* The statements that handle it. */
    struct site_name name;
};

enum pool_choice { POOL_NONE, POOL_OWN, POOL_SHARED };

/* When a step may take one kind of block from its pool. */
struct permit {
    bool granted;
    bool needs_hooks;
    uint8_t needs_bits; /* Of the pool that this function received. */
};

struct step {
    struct ir_op op;
    uint32_t first_site, site_count; /* What it allocates. */
    index_list released;             /* Sites. */
    bool releases_outside;           /* Blocks from callers. */
    bool releases_unknown;
    bool repeats;
    bool is_late;    /* Nothing that allocates can follow it in this function. */
    bool tears_down; /* Can be left out while the pool is whole. */
    bool inlined;    /* Its use of a pool is worth the code to do without a call. */
    enum pool_choice pool;
    struct permit permits[PERMIT_BITS];
};

/* A call that an assertion has to look through. */
struct call_edge {
    struct ir_function *callee;
    void *statement;
};

struct frame {
    int64_t bytes;                        /* Slots, buffers and the pool. */
    int64_t scalar_bytes, register_bytes; /* Of scalars that may spill, and of those that will not. */
    int64_t pool_bytes;
    int64_t bytes_beneath; /* Unchecked bytes of the deepest chain of calls from here. */
    int64_t chain_bytes;   /* The same, with this frame's. */
    bool checked;          /* Takes its bytes only after a check of the budget at run time. */
};

/* What the user's warning options allow. */
struct frame_limit {
    bool exists;
    int64_t room;           /* If it exists: the bytes that the frame may still grow by. */
    int64_t largest_alloca; /* 0 for no limit, and negative if none is allowed. */
    enum reason_kind room_reason, alloca_reason;
};

struct summary;

struct ir_function {
    /* From the host. */
    void *handle;
    const char *name;
    uint32_t index;
    uint64_t key;       /* Of its symbol. */
    index_list callees; /* Also the functions whose address it takes. */
    bool has_body;
    bool allocates; /* Calls an allocator itself. */
    bool frees;
    bool only_frees;             /* Has no other effect, but through its callees. */
    bool calls_unknown;          /* Calls code that may call anything. */
    bool calls_unknown_noreturn; /* Which may be longjmp. */
    bool takes_pointers;         /* Or aggregates, or returns either. */
    bool clonable;
    enum reason_kind unseen_callers; /* How it may be called other than by the calls in this unit. */
    bool asserts_no_heap;
    bool has_requirements;
    uint64_t signature;
    uint32_t name_count;       /* Values from here on are the lowering's own temporaries. */
    int64_t size;              /* In instructions, roughly. */
    enum reason_kind obstacle; /* To any rewrite. */
    struct frame_limit frame_limit;

    /* From the core. */
    uint32_t component;
    bool recursive, reaches_unknown, analyzed;
    bool may_jump;         /* A call of it may end neither by returning nor with the process. */
    bool loses_parameters; /* Too much work with them, so they count as escaped. */
    bool reentrant;        /* May be on the stack more than once. */
    bool is_constructor;   /* Its blocks are better known by the calls of it. */
    uint32_t constructed_sites;
    struct ir_body body;
    struct summary *summary;
    LIST(struct site) sites;
    LIST(struct site) scalar_sites;
    LIST(struct step) steps;
    LIST(struct call_edge) calls;
    LIST(struct ir_table *) hook_tables; /* To check before any hooked site uses a pool. */
    const struct reason *unseen_allocation;
    const struct reason *unproven_requirement;
    void *tail_call;
    bool hooks_hold; /* From a check of hook_tables on entry, until it returns. */
    struct frame frame;
    bool too_costly; /* Its pool and buffers would add more code than the unit can afford. */
    bool receives_pool;
    uint32_t permitted_kinds;
    const struct reason *fates[MOST_KINDS]; /* What keeps each kind on the heap in some caller. */
};

struct scalar_plan;
struct partial_plan;

/* What the core needs from the compiler. */
struct host_services {
    void (*lower)(struct ir_function *function);
    void (*name_site)(const struct ir_function *function, const struct ir_op *op, struct site *site);
    void (*make_scalars)(struct ir_function *function, const struct scalar_plan *plans, uint32_t count);
    void (*split_escapes)(struct ir_function *function, const struct partial_plan *plans, uint32_t count);
    bool (*can_inline)(const struct ir_function *function, const struct ir_op *call);
    void (*inline_calls)(struct ir_function *function, const index_list *ops);
};

struct profile;

struct unit {
    struct unheap_options options;
    struct host_services host;
    const struct profile *profile;
    bool names_sites; /* Someone will read the remarks or the counts. */
    bool has_hooks, has_assertions;
    bool hooks_exposed; /* A pointer may lead to them. */
    LIST(struct ir_function *) functions;
    LIST(struct ir_table *) tables;
    int64_t call_count; /* Stands for the size of the code. */
    int64_t rewritten;  /* Sites, for bisect. */
};

struct ir_function *unit_add_function(struct unit *unit);
struct ir_table *unit_add_table(struct unit *unit);

/* Analyzes what needs it, makes scalars and splits escapes through the host, and plans the rest. */
void unit_plan(struct unit *unit);

/* Only classifies the sites of FUNCTIONS, and summarizes them. */
void unit_classify(struct unit *unit, const index_list *functions);

void unit_clear(struct unit *unit);

/* What forbids rewriting one more site of FUNCTION, or REASON_NONE. */
enum reason_kind unit_may_rewrite(const struct unit *unit, const struct ir_function *function);

static inline const struct ir_op *site_op(const struct ir_function *function, const struct site *site)
{
    return &function->steps.at[site->step].op;
}

static inline struct site *step_sites(const struct ir_function *function, const struct step *step)
{
    return function->sites.at + step->first_site;
}

/* The sites that STEP allocates, then those that it releases, then NULL. */
static inline struct site *step_touches(const struct ir_function *function, const struct step *step,
                                        uint32_t index)
{
    if (index < step->site_count)
        return &step_sites(function, step)[index];
    index -= step->site_count;
    return index < step->released.count ? &function->sites.at[step->released.at[index]] : NULL;
}

static inline bool site_has_own_bytes(const struct site *site)
{
    return site->home == HOME_SLOT || site->home == HOME_BUFFER;
}

#endif
