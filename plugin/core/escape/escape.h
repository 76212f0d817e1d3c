/* The analysis: what becomes of each block, as a pure function of the facts.

   It has three results, none of which is ever edited: the call graph; for a body, a copy with its calls
   resolved; and for each function a summary. A site is an allocation plus its call path: either a call of an
   allocator, or one kind of fresh block that a callee hands out. A step is an op that may allocate or release
   blocks. */
#ifndef UNHEAP_ESCAPE_H
#define UNHEAP_ESCAPE_H

#include "../library/library.h"

/* The call graph. */

typedef uint32_t guess_id;

/* A guess at the largest table of commands. Each target that gets a pool costs its call a comparison. */
enum { MOST_TARGETS = 64 };

struct call_node {
    index_list callees; /* Defined functions that it calls, or is guessed to. */
    uint32_t group, place_in_group;
    bool recursive;
    bool reaches_unknown;  /* It or a callee calls code that may call anything. */
    bool reentrant;        /* May be on the stack more than once. */
    bool may_jump;         /* A call of it may end neither by returning nor with the process. */
    bool allocates, frees; /* Itself, as far as the call graph shows. */
    bool has_assertion;    /* UNHEAP_NO_HEAP or UNHEAP_STACK_FIRST. */
    bool has_requirements;
    bool is_asserted; /* It is beneath a function that has an assertion, or is one. */
};

/* One function, or all those of a recursion. */
struct call_group {
    const function_id *members;
    uint32_t count;
};

struct call_graph {
    struct call_node *nodes; /* Per function. */
    uint32_t node_count;     /* Functions that the reader meets later are not defined, and have no node. */
    LIST(struct call_group) groups; /* Callees before their callers. */
    index_list order;               /* Their members, one group after the other. */
    LIST(index_list) guesses;       /* Each is the likely targets of some calls through pointers. */
    guess_id *guess_of;             /* Per holder of a call; 0 if it has too many. */
    bool hooks_exposed, has_assertions;
    int64_t call_count;
};

struct call_graph call_graph_new(const struct facts *facts);
void call_graph_clear(struct call_graph *calls);

/* resolve.c: SOURCE, with each call turned into what the library does, or given its target, or marked
 * unknown. */
struct ir_body resolve_calls(const struct facts *facts, const struct call_graph *calls,
                             const struct ir_body *source);

/* Effects: what a function does to the objects that a caller gives it, as rules for the caller to run. */

enum { GUESS_BITS = 24 };

enum mark {
    MARKS_GUESSED = (1 << GUESS_BITS) - 1, /* Each: escapes if a guess is wrong. Guesses share them. */
    MARK_FOREIGN = 1 << GUESS_BITS,        /* Escapes to a named function whose body is unknown. */
    MARK_ESCAPED = MARK_FOREIGN << 1,
    MARK_VISIBLE = MARK_FOREIGN << 2, /* Callers can reach it during the call. */
    MARK_RETURNED = MARK_FOREIGN << 3,
    MARK_PASSED = MARK_FOREIGN << 4,
    MARKS_LOST = MARK_FOREIGN | MARK_ESCAPED,
    MARKS_LEAK = MARKS_LOST | MARKS_GUESSED,
    MARKS_OUTGOING = MARK_VISIBLE | MARK_RETURNED,
};

static inline unsigned guess_mark(guess_id guess)
{
    return 1U << guess % GUESS_BITS;
}

struct span {
    struct extent offset;
    int64_t size;
    enum view view;
    uint32_t type;
    uint16_t pointee, field; /* As an op has them. */
};

/* How much of an address a value or a link may hold, from the least to the most. Nothing is accessed through
   a piece, so a number that was parsed from text does not pass for the pointer beside it in a union. */
enum portion {
    PORTION_PIECE = -1, /* One narrow piece. */
    PORTION_SAME,       /* All of it; but of what a caller supplies, only as much as the caller had. */
    PORTION_JOINED,     /* All of it, even if the caller had pieces. */
};

/* Whether a pointer was last stored as a union's char *, on each of its ways. */
enum text { TEXT_NO = -1, TEXT_SAME /* As the caller had it, if it is from there; or else no. */, TEXT_YES };

/* A function or a table. With a `hook_table`, it was read from there, and is right only while that holds. */
struct constant {
    function_id function;
    table_id table, hook_table;
};

enum rule_action {
    RULE_COPY,     /* result = address + offset */
    RULE_LOAD,     /* result = what span holds */
    RULE_STORE,    /* span = stored + shift */
    RULE_READ,     /* what span holds escapes */
    RULE_MARK,     /* address gets marks */
    RULE_RELEASE,  /* address may be freed */
    RULE_FRESH,    /* result = a block of kind `index`; only in effects */
    RULE_CONSTANT, /* result = constant; only in effects */
    RULE_STRAY,    /* result = what unknown code may supply, if the guesses with these marks are wrong */
    RULE_RAW,      /* A hook would be replaced if address were a table's */
    RULE_EXPECT,   /* address is called, so the guess is wrong if it is not among its targets */
    RULE_ACTION_COUNT
};

enum { NOT_A_PARAMETER = -1 };

struct rule {
    enum rule_action action : 8;
    bool direct : 1;    /* Concerns parameter `index` itself, not something that it leads to. */
    bool by_number : 1; /* What it gives away is a number, which may have an address in it. */
    signed portion : 2; /* That a copy or a store leaves. */
    signed text : 2;    /* The same. */
    unsigned marks;
    int index; /* Of a kind; or of the parameter that leads to `address`, unless a fresh block does. */
    ir_value result, address, stored;
    guess_id guess;
    struct constant constant;
    struct span span;
    struct extent shift;
    const struct reason *why;
    const struct reason *source; /* Of the IR_UNKNOWN that it uses, once that is known. */
};

/* For a lenient analysis: one of the leaks of an object. See blame.c. */
struct blame {
    const struct reason *why;
    statement_id leak; /* Where that chain ends. */
    unsigned marks;    /* That the leak would give. */
};

typedef LIST(struct blame) blame_list;

/* Of certain ones, for one object. A guess at more than anyone would mend in one go. */
enum { MOST_BLAMES = 8 };

static inline bool blame_is_certain(const struct blame *blame)
{
    return (blame->marks & MARKS_LOST) != 0;
}

/* Values in the rules of effects: the fixed ones, the result, the parameters, then their own. */
enum { EFFECTS_RESULT = IR_FIRST_VALUE, EFFECTS_PARAMETERS };

/* Each kind has a permit, as a bit of the pool's address: the four that its alignment leaves, and twelve
   above any address of a stack. */
enum { LOW_PERMITS = 4, PERMIT_BITS = 16, MOST_KINDS = PERMIT_BITS, NOT_EXPORTED = -1 };

/* What follows when an allocation returns NULL, from the least to the most suitable for partial escape. */
enum failure {
    FAILURE_IRRELEVANT, /* Partial escape could not delay this allocation anyway. */
    FAILURE_HANDLED,
    FAILURE_NEVER_RETURNS, /* But it may leave by longjmp. */
    FAILURE_ENDS_PROCESS,
};

/* What blocks want of the stack. */
struct demand {
    bool placeable;                /* Some may go there. */
    bool bounded;                  /* All may, and one call makes at most `pool_bytes` of them. */
    uint32_t blocks;               /* If bounded: the most that one call makes. */
    bool many;                     /* A loop or a recursion makes them. */
    int64_t size;                  /* Of each block, or -1. */
    int64_t own_bytes, pool_bytes; /* Worth having for one block, and in a pool for all. */
    uint64_t traffic;              /* Requests, by the profile. */
    const struct reason *obstacle; /* Unless placeable. */
};

/* Blocks of one function that its callers treat as one. */
struct kind {
    uint64_t key;    /* Stable from one round of a recursion to the next. */
    int64_t element; /* The size of the type that they are made for, or 0. */
    uint8_t permit;  /* The bit that lets them use a pool. */
    enum failure failure;
    const char *type;
    struct demand demand;
};

struct kind_member {
    uint64_t key;
    int kind;
};

struct effects {
    bool known; /* If not, the function is too complex, and calls of it are like calls of unknown code. */
    bool may_set_hooks;
    uint32_t parameter_count, value_count;
    LIST(struct rule) rules;
    LIST(struct rule) blames; /* A RULE_MARK for each. */
    LIST(struct kind) kinds;
    LIST(struct kind_member) members; /* By key. */
    function_id merged_in;            /* It, or a callee, in which a limit made unlike objects one. */
    index_list hook_tables;
    unsigned hooked; /* The marks of the guesses that rest on those. */
    uint64_t hash;   /* Of all that callers depend on, in any order. */
};

/* Summaries. */

/* How much a graph tells apart. One that is too much work, or whose effects are too many, is solved again at
   the next grain. */
enum grain {
    GRAIN_FIELDS,     /* The parameters, their fields, and beyond those one object for each offset. */
    GRAIN_NUMBERS,    /* All numbers that callers supply are one, and so is what a parameter has at irregular
                         offsets. */
    GRAIN_PARAMETERS, /* What a parameter leads to is one object for each type. */
    GRAIN_TYPES,      /* The same for all parameters together. Calls of one function share blocks. */
    GRAIN_WHOLE,      /* All of that is one object, with no fields. */
    GRAIN_LOST,       /* The parameters count as escaped. */
    GRAIN_COUNT
};

enum escape_state { STATE_UNKNOWN, STATE_NO_ESCAPE, STATE_ARG_ESCAPE, STATE_GLOBAL_ESCAPE };

enum site_flag {
    SITE_LOST = 1 << 0, /* Escapes for good; not merely to the caller. */
    SITE_UNCLAIMED =
        1 << 1, /* The callee would hand it to an argument that is NULL here, or in an unused result. */
    SITE_OFFERED = 1 << 2,   /* The callee would take it from a pool if permitted. */
    SITE_SINGLE = 1 << 3,    /* The last block from here is dead whenever the next is made. */
    SITE_HANDED_ON = 1 << 4, /* A realloc or a callee may release it, or a free that sees many other sites. */
    SITE_HOOKED = 1 << 5,    /* Safe only while some hooks hold. */
    SITE_LINKED = 1 << 6,    /* Held by another block, or in an array. */
    SITE_IS_RESULT = 1 << 7, /* Of its call, not handed out in some other way. */
    SITE_FORMATTED = 1 << 8, /* Passed to the printf family. */
    SITE_REQUIRED = 1 << 9,  /* By UNHEAP_MUST_REMOVE. */
};

struct site {
    uint32_t step;
    int callee_kind; /* Among the callee's kinds, for a call. */
    uint8_t permit;  /* Of that kind. */
    int exported;    /* Among this function's kinds, or NOT_EXPORTED. */
    enum escape_state state;
    uint32_t flags;
    const struct reason *why;      /* Why it escapes; NULL if it does not. */
    const struct reason *moved_at; /* Where partial escape takes it to the heap; or NULL. */
    enum failure failure;
    struct demand demand;
    struct site_name name;
    blame_list blames;
};

struct step {
    uint32_t op; /* In the resolved body. The members up to `weight` are that op's. */
    statement_id statement;
    enum ir_code code;
    enum allocator allocator;
    function_id callee;
    bool is_guessed, resizes;
    uint32_t alignment;
    struct extent length;
    float weight;
    uint32_t first_site, site_count; /* What it allocates. */
    index_list released;             /* Sites. */
    bool releases_outside;           /* Blocks from callers. */
    bool releases_unknown;
    bool releases_foreign; /* Of those, something that a valid program may have from the heap. */
    uint32_t component;    /* Of its bb, in the flow. Those that lead to it have higher numbers. */
    bool repeats;
    bool is_late; /* Nothing that allocates can follow it in this function. */
};

/* A call that an assertion has to look through. */
struct call_edge {
    function_id callee;
    statement_id statement;
    bool is_guessed;
    bool is_followed; /* Each kind that the callee hands out is a site of the caller. */
};

/* A call of code that may allocate out of sight. */
struct unseen_call {
    const struct reason *why;
    guess_id guess;    /* If it has one, such code runs only if that is wrong. */
    bool is_tolerated; /* By UNHEAP_STACK_FIRST: the callee is declared so too, or the process is ending. */
};

struct guess_marks {
    unsigned wrong, pending, hooked;
};

struct summary {
    struct ir_traits traits;
    struct effects effects;
    LIST(struct site) sites;
    LIST(struct step) steps;
    enum grain grain;
    uint32_t constructed_blocks; /* Not 0: it is a constructor, whose blocks are better known by the calls of
                                    it. */
    uint64_t inspected;          /* See summary_inspects. */
    statement_id tail_call;      /* A likely one, that may lead back here. */
    bool may_end_in_call;        /* Not even an unlikely one can be ruled out. */
    bool starts_chain;           /* Likely tail calls alone may lead from here to unknown code. */
    statement_id last_call;      /* A likely tail call, wherever it leads. */
    int64_t staying_bytes;       /* What the stack grows by if the frame has to stay during that call. */
    int64_t shared_bytes; /* What its own blocks, or its callees', would take from a pool that it receives. */
    index_list hook_tables; /* To check before any hooked site uses a pool. */
    bool hooks_hold;        /* From that check until the function returns. */
    /* For assertions. */
    LIST(struct call_edge) calls;
    LIST(struct unseen_call) unseen_calls;
    struct guess_marks guesses;
    const struct reason *unproven_requirement;
};

struct analysis {
    const struct facts *facts;
    const struct call_graph *calls;
    struct summary *summaries; /* Per function; empty until its group is summarized. */
    bool *is_scheduled;        /* Per group. */
    /* Most graphs take far less than a walk's work. What they leave lets the few that hold a parser or an
       interpreter take more, and have larger effects. */
    struct budget reserve;
    FILE *graph_dump; /* Or NULL. */
    bool is_lenient;  /* Leaks leave blames in place of marks. Its results serve only to explain. */
};

struct analysis analysis_new(const struct facts *facts, const struct call_graph *calls, FILE *graph_dump);
void analysis_clear(struct analysis *analysis);

/* Whether GROUP may allocate or has assertions, once the groups beneath it have had their turn. */
bool analysis_is_wanted(const struct analysis *analysis, uint32_t group);

/* GROUP and the groups that it depends on, callees first, less those returned before. The caller clears the
 * list. */
index_list analysis_schedule(struct analysis *analysis, uint32_t group);

/* Makes or replaces the summaries of GROUP, from the resolved BODIES of its members. */
void analysis_summarize(struct analysis *analysis, uint32_t group, const struct ir_body *bodies);

/* NULL if they are not known, or if CALL passes its arguments in another way than CALLEE takes them. */
static inline const struct effects *effects_for(const struct analysis *analysis, const struct ir_op *call,
                                                function_id callee)
{
    const struct summary *summary = &analysis->summaries[callee];
    return summary->effects.known && summary->traits.signature == call->signature ? &summary->effects : NULL;
}

/* Whether SITE has any of FLAGS. */
static inline bool site_is(const struct site *site, uint32_t flags)
{
    return (site->flags & flags) != 0;
}

/* Whether bytes of its own will not do for SITE, if it stays beneath its frame. */
static inline bool site_needs_pool(const struct site *site)
{
    return !site_is(site, SITE_SINGLE) || site_is(site, SITE_HANDED_ON | SITE_HOOKED);
}

static inline const struct step *site_step(const struct summary *summary, const struct site *site)
{
    return &summary->steps.at[site->step];
}

/* The indexes of the sites that STEP allocates, then of those that it releases. */
static inline uint32_t step_touch_count(const struct step *step)
{
    return step->site_count + step->released.count;
}

static inline uint32_t step_touch(const struct step *step, uint32_t index)
{
    return index < step->site_count ? step->first_site + index : step->released.at[index - step->site_count];
}

/* Whether the function may learn something of the address in PARAMETER, and not only of what is there. */
bool summary_inspects(const struct summary *summary, uint32_t parameter);

const char *state_name(enum escape_state state);
void summary_clear(struct summary *summary);
void summary_print(FILE *out, const struct facts *facts, function_id function, const struct summary *summary);
const char *summary_verify(const struct facts *facts, const struct summary *summary);

/* bytes.c. Reading returns false, and an empty summary, if the bytes are not one of this version. */
void summary_write(byte_list *bytes, const struct summary *summary);
bool summary_read(const byte_list *bytes, struct summary *summary);

/* failure.c: what the program does when an allocation returns NULL. */
struct failure_path {
    enum failure failure;
    uint32_t test, handler; /* Basic blocks; 0 if nothing tests for it. */
    index_list
        untested; /* Those that may run although the test has not passed. The caller clears the list. */
};
struct failure_path failure_find(struct flow *flow, uint32_t allocation);

/* constructors.c: whether CALL is of a function that is small and plain enough to be inlined for partial
 * escape. */
bool is_wrapper_call(const struct analysis *analysis, const struct ir_body *body, const struct ir_op *call);

/* names.c: names sites as the user wrote them. */
struct namer {
    const struct facts *facts;
    const struct ir_body *body;
    uint32_t *allocations, *statements; /* Per scope. */
};
struct namer namer_new(const struct facts *facts, const struct ir_body *body);
void namer_clear(struct namer *namer);
/* USERS are the statements that handle the block, or NULL if those are not known. KIND is the callee's, for a
 * call. */
struct site_name namer_name(const struct namer *namer, const struct ir_op *op, const index_list *users,
                            const struct kind *kind, bool is_result);
/* What the ids of all sites that were written in FUNCTION start from. */
uint64_t name_function_id(const char *function, const char *file);
/* A site's identity in profiles and records. Only a file's own name counts, so builds may move. */
uint64_t name_site_id(const struct site_name *name);

#endif
