/* The stages that change a body before the whole unit is planned: methods, scalars and partial escape. Each
   reads one resolved body and returns plans. The writer carries those out, and the body is read again. */
#ifndef UNHEAP_LOCAL_H
#define UNHEAP_LOCAL_H

#include "../../../runtime/count/counting.h"
#include "../escape/escape.h"

/* Methods: the guessed ops whose calls are to be made direct. */
index_list methods_find(const struct analysis *analysis, const struct ir_body *body, int64_t rewritten);
/* Once they are: the calls to inline. METHODS are the functions. */
index_list methods_find_calls(const struct analysis *analysis, const struct ir_body *body,
                              const index_list *methods);

/* A value that is a block's address plus a constant. */
struct block_name {
    ir_value value;
    uint32_t root; /* For scalars: which copy of the block it names. */
    int64_t offset;
};

/* Scalars: which blocks can become SSA variables, and in what pieces.

   A web is a set of values joined by copies and merges. Its roots are its allocations and merges; every other
   name in it is a root plus a constant. Each root gets its own pieces, and a merge copies them. The proof
   needs no escape graph: every use of every name is seen, and is a plain access, a NULL test or a free. Or it
   is an exit: see exits.c. */

struct scalar_piece {
    int64_t offset, size;
    enum shape shape;
};

/* For one web. */
struct scalar_plan {
    LIST(struct block_name) names;
    LIST(struct scalar_piece) pieces; /* In order; every access is a run of them. */
    index_list ops;
    index_list exits;       /* Ops that the block escapes by. It is put together on the heap there. */
    uint32_t test, handler; /* The edge to take if that fails; 0 if there is none. */
    uint32_t root_count;
    uint32_t first_site; /* Among the function's scalar sites: one per allocation, in the order of the ops. */
};

typedef LIST(struct scalar_plan) scalar_plan_list;

/* An allocation that became scalars. It is in no later body, so this is all that is left of it. */
struct scalar_site {
    struct site_name name;
    enum unheap_home home;
    int64_t size;
    uint32_t piece_count;
    bool required;                 /* By UNHEAP_MUST_REMOVE. */
    const struct reason *moved_at; /* Where partial escape takes it to the heap; or NULL. */
};

struct function_scalars {
    LIST(struct scalar_site) sites;
    int64_t spilled_bytes;  /* Of scalars that may end up in the frame. */
    int64_t register_bytes; /* Of those that will not. */
};

struct scalars {
    struct function_scalars *of; /* Per function. */
    int64_t site_count;
};

/* The most spilled bytes that a function can afford. */
struct scalar_allowance {
    int64_t alone;
    int64_t beside_sites; /* If other blocks of the function may want the stack too. */
};

struct scalars scalars_new(const struct call_graph *calls);
void scalars_clear(struct scalars *scalars, const struct call_graph *calls);

/* Adds the sites of the plans to SCALARS. PLACED counts the sites that other stages have rewritten. */
scalar_plan_list scalars_find(struct scalars *scalars, const struct analysis *analysis,
                              const struct ir_body *body, struct scalar_allowance allowance, int64_t placed);
void scalar_plans_clear(scalar_plan_list *plans);

/* Partial escape: a block that escapes only on some paths moves to the heap on those paths.

   The plan only splits the site in two, which by itself changes nothing: a move is a realloc that no other
   name for the block outlives. The analysis then finds that the first half does not escape. If it does not
   get stack bytes after all, the move is dropped, so no path ever allocates more than it did. */

#define AT_START UINT32_MAX

/* At the start of `bb`, or on the way into it from `from`. */
struct move_point {
    uint32_t bb, from;
    statement_id escape; /* That calls for it. */
    bool follows_test;   /* The program's NULL test has passed by then, so a failure can go to its handler. */
};

/* For one site. */
struct partial_plan {
    uint32_t op;
    struct site_name name;
    LIST(struct block_name) names; /* Those that follow the block when it moves. */
    index_list cursors;            /* The same, at offsets known only at run time. */
    LIST(struct move_point) points;
    uint32_t test, handler; /* The edge that the program takes if the allocation fails; 0 if there is none. */
};

/* Either calls to inline, since they hide an allocation or a free, or else sites to split. */
struct partial_plans {
    index_list wrappers;
    LIST(struct partial_plan) splits;
};

struct partials {
    /* Per function: the sites that would be split, but that their NULL branch returns. */
    index_list *handled_sites;
};

struct partials partials_new(const struct call_graph *calls);
void partials_clear(struct partials *partials, const struct call_graph *calls);

/* BODY must be the one that the function's summary was made from. */
struct partial_plans partials_find(struct partials *partials, const struct analysis *analysis,
                                   const struct ir_body *body, int64_t rewritten);
void partial_plans_clear(struct partial_plans *plans);
/* For a function that has been summarized again, and so has other sites. */
void partials_forget(struct partials *partials, function_id function);

#endif
