/* The facts: all that the other stages know of the user's program. Only the reader writes them. Resolving
   calls makes a new body, and leaves the one that was read as it is.

   They hold none of GCC's pointers. Functions, tables, holders, statements and scopes are named by ids, in
   which 0 stands for none; the reader keeps what each id means to GCC. */
#ifndef UNHEAP_FACTS_H
#define UNHEAP_FACTS_H

#include "flow.h"
#include "ir.h"
#include "options.h"
#include "profile.h"
#include "reason.h"

enum function_flag {
    FUNCTION_DEFINED = 1 << 0,        /* Its body is here to be read. */
    FUNCTION_TAKES_POINTERS = 1 << 1, /* Or aggregates, or returns either. */
    FUNCTION_CALLS_POINTER = 1 << 2,
    FUNCTION_NORETURN = 1 << 3,
    FUNCTION_NO_HEAP = 1 << 4,     /* Declared with UNHEAP_NO_HEAP. */
    FUNCTION_MUST_REMOVE = 1 << 5, /* The marker behind UNHEAP_MUST_REMOVE. */
    FUNCTION_LIBRARY = 1 << 6, /* It is GCC's builtin, or the function that a library's description means. */
    /* The rest are for GCC's builtins. */
    FUNCTION_BUILTIN = 1 << 7,
    FUNCTION_LEAF = 1 << 8,
    FUNCTION_PURE = 1 << 9,      /* Writes no memory, or is an instruction of the target. */
    FUNCTION_FLOATING = 1 << 10, /* Takes or returns a floating-point number. */
    FUNCTION_FOR_SIZE = 1 << 11, /* Defined, and compiled with -Os. */
    /* Several partitions of the link have its body; and in this one, that serves only for analysis and
       clones. */
    FUNCTION_LENT = 1 << 12,
    FUNCTION_BORROWED = 1 << 13,
    FUNCTION_STACK_FIRST = 1 << 14, /* Declared with UNHEAP_STACK_FIRST. */
    FUNCTION_ASSERTIONS = FUNCTION_NO_HEAP | FUNCTION_STACK_FIRST,
};

enum { RUNS_PER_RATE = 64 };

/* A function that is not defined stands for whatever its calls reach. A body that may be replaced at link
   time is thus two functions: one to be read, and one to be called. */
struct ir_function {
    const char *symbol;
    const char *name; /* As the user wrote it. */
    uint32_t flags;
    enum allocator
        allocator;       /* For the C library's, by its symbol alone, which is enough to count its calls. */
    enum cause obstacle; /* To any rewrite in it; if it is not defined, to following a call of it. */
    enum cause unseen_callers; /* How it may be called other than by the calls in this unit. */
    uint32_t call_count;
    uint64_t signature;    /* By its declaration; 0 if that has no prototype. */
    index_list calls;      /* The functions that it calls directly. */
    index_list call_rates; /* For each: its calls in RUNS_PER_RATE runs of this function, as GCC estimates. */
    index_list pointer_calls; /* The holders of its other calls. */
};

/* Somewhere that the address of a function may be: a variable, a field of any struct of its type, a
   parameter, a result, or the pointer of a call. These serve only to guess, so they need not be complete. */
struct ir_holder {
    index_list functions; /* That the program puts there. */
    index_list sources;   /* The holders that it copies there. */
    uint64_t signature;   /* For a call. */
};

/* A pointer in a table: to a function, into a table, or else to anything. */
struct ir_entry {
    int64_t offset;
    function_id function;
    table_id table;
    int64_t table_offset;
};

/* A global variable whose initializer leads to functions, or a constant that such a variable leads to. One
   more, with no entries, stands for all constants that hold no pointer. */
struct ir_table {
    const char *name;
    bool is_writable; /* Then its entries are hooks, which hold only while a check says so. */
    bool is_exposed;  /* A pointer may lead to it. */
    bool is_assigned; /* The unit stores to it by name. */
    LIST(struct ir_entry) entries;
};

/* What a partition knows of the link that it belongs to. */
struct link_share {
    double share;       /* Of what the link's code may grow by. */
    int64_t call_count; /* In the whole link; 0 if the unit is no partition. */
};

/* Of a whole unit, but for the bodies, which are read a few at a time and dropped once they are summarized.
 */
struct facts {
    struct unheap_options options;
    const struct profile *profile;
    struct link_share link;
    bool names_sites; /* Someone will read the sites' names, so bodies must describe their statements. */
    LIST(struct ir_function) functions;
    LIST(struct ir_table) tables;
    LIST(struct ir_holder) holders;
};

/* With only the entries for id 0. */
struct facts facts_new(struct unheap_options options);
void facts_clear(struct facts *facts);

static inline const struct ir_function *facts_function(const struct facts *facts, function_id function)
{
    return &facts->functions.at[function];
}

static inline bool function_is(const struct facts *facts, function_id function, enum function_flag flag)
{
    return (facts_function(facts, function)->flags & flag) != 0;
}

/* What forbids rewriting one more site of a body, once REWRITTEN sites of the unit are; or CAUSE_NONE. */
static inline enum cause rewrite_obstacle(const struct facts *facts, const struct ir_traits *traits,
                                          int64_t rewritten)
{
    if (traits->obstacle)
        return traits->obstacle;
    if (facts->options.analyze_only)
        return CAUSE_ANALYZE_ONLY;
    return rewritten < facts->options.bisect ? CAUSE_NONE : CAUSE_BISECT;
}

/* print.c and parse.c. docs/design.md describes the text. */
void facts_print(FILE *out, const struct facts *facts);
void facts_print_functions(FILE *out, const struct facts *facts, function_id first);
void ir_body_print(FILE *out, const struct facts *facts, const struct ir_body *body);
extern const char *const view_names[];
void ir_print_value(FILE *out, ir_value value);
void ir_print_extent(FILE *out, struct extent extent);

typedef LIST(struct ir_body) ir_body_list;

/* Adds what TEXT holds to FACTS and BODIES. Returns NULL, or what is wrong with it. */
const char *facts_parse(const char *text, struct facts *facts, ir_body_list *bodies);

/* verify.c. Each returns NULL, or an invariant that does not hold. */
const char *facts_verify(const struct facts *facts);
const char *ir_body_verify(const struct facts *facts, const struct ir_body *body);

#endif
