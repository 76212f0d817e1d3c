/* The escape graph of one function.

   A value points at objects; an object holds links to other objects, each in a range of its bytes. Rules,
   made from the ops, grow both until nothing changes. Order in time is ignored: a link, once made, stays.

   Invariants, at the fixed point:
   - Any object whose address code outside the graph could obtain is marked MARK_ESCAPED or MARK_FOREIGN, and
     IR_UNKNOWN points only at such objects.
   - What a marked object holds carries its marks.
   - An outside object stands for whatever a caller supplies there. Two of them may be the same memory. That
     is safe because the summary is itself a list of rules, which each caller runs on its own objects. */
#ifndef UNHEAP_GRAPH_H
#define UNHEAP_GRAPH_H

#include "unit.h"

enum mark {
    MARK_HOOKED = 1,  /* Escapes if an allocator hook is replaced. */
    MARK_FOREIGN = 2, /* Escapes to a named function whose body is unknown. */
    MARK_ESCAPED = 4,
    MARK_SHARED = 8, /* Callers can reach it during the call. */
    MARK_RETURNED = 16,
    MARK_PASSED = 32,
    MARKS_LOST = MARK_FOREIGN | MARK_ESCAPED,
    MARKS_LEAK = MARKS_LOST | MARK_HOOKED,
    MARKS_OUTGOING = MARK_SHARED | MARK_RETURNED,
};

enum object_kind { OBJECT_UNKNOWN, OBJECT_CONSTANT, OBJECT_LOCAL, OBJECT_FRESH, OBJECT_OUTSIDE };

/* The first objects of every graph. */
enum { UNKNOWN_OBJECT, HOOKED_OBJECT, FIRST_PARAMETER_OBJECT };

struct pointer {
    uint32_t object;
    uint32_t growths;
    struct extent offset;
};

struct span {
    struct extent offset;
    int64_t size;
};

static inline bool span_covers(struct span a, struct span b)
{
    return extent_covers(a.offset, a.size, b.offset, b.size);
}

/* Makes KNOWN stand for ADDED too, if one of them covers the other. */
static inline bool span_absorb(struct span *known, struct span added)
{
    if (span_covers(*known, added))
        return true;
    if (!span_covers(added, *known))
        return false;
    *known = added;
    return true;
}

struct link {
    struct span span;
    struct pointer target;
    uint32_t rule;
    bool initial; /* The target stands for what was there on entry. */
};

struct data_read {
    struct span span;
    uint32_t rule;
};

struct object {
    enum object_kind kind;
    unsigned marks;
    uint32_t changed_at;
    uint32_t anchor; /* Outside objects deeper than their anchor are merged, one per span. */
    uint32_t depth;
    int kind_index;
    uint64_t key;
    LIST(struct link) links;
    LIST(struct data_read) reads; /* Of bytes that callers may have filled. */
    index_list descendants;
    const struct reason *why_leaked, *why_outgoing;
    const struct ir_op *op;       /* That made a fresh object, or named a local. */
    struct ir_function *function; /* For a constant: a function, a table, or a hook's initial value. */
    struct ir_table *table;
    uint32_t site;
};

enum rule_kind {
    RULE_COPY,     /* result = address + offset */
    RULE_LOAD,     /* result = what span holds */
    RULE_STORE,    /* span = stored + shift */
    RULE_READ,     /* what span holds escapes */
    RULE_MARK,     /* address gets marks */
    RULE_RELEASE,  /* address may be freed */
    RULE_FRESH,    /* result = a block of kind `index`; only in summaries */
    RULE_CONSTANT, /* result = function or table; only in summaries */
    RULE_CALL,     /* op calls through address */
    RULE_RAW,      /* Untyped bytes are stored at address, which must then not be a hook's */
    RULE_EXPECT,   /* address must be function, or op is a call of unknown code */
};

struct rule {
    enum rule_kind kind : 8;
    unsigned marks : 8;
    bool replayed : 1; /* Comes from the summary of `function`. */
    bool direct : 1;   /* Concerns parameter `index` itself, not something that it leads to. */
    bool widens : 1;   /* A copy that forgets how far a pointer has moved. */
    int index;
    ir_value result, address, stored;
    uint32_t ran_at;
    struct span span;
    struct extent shift;
    const struct ir_op *op;
    const struct reason *why;
    struct ir_function *function;
    struct ir_table *table;
};

struct points_to {
    LIST(struct pointer) pointers;
    uint32_t changed_at;
};

struct resolved_call {
    const struct ir_op *op;
    const struct ir_function *callee; /* NULL once it has been treated as unknown. */
};

struct graph {
    const struct unit *unit;
    struct ir_function *function;
    LIST(struct points_to) values;
    LIST(struct object) objects;
    LIST(struct rule) rules;
    LIST(struct resolved_call) resolved;
    LIST(struct ir_table *) hook_tables;
    index_list constants;
    ir_value result;
    uint32_t clock;
    uint64_t op_key; /* Names the allocation or the call that is being added. */
    struct budget budget;
    bool widens_recursion;
    bool hooks_pending; /* Only a caller can tell whether a hook holds. */
    bool may_set_hooks;
};

/* Values in a summary's rules: the fixed ones, the result, the parameters, then its own. */
enum { SUMMARY_RESULT = IR_FIRST_VALUE, SUMMARY_PARAMETERS };

struct kind_member {
    uint64_t key;
    int kind;
};

struct summary {
    LIST(struct kind_member) members; /* By key. */
    LIST(struct rule) rules;
    LIST(struct block_kind) kinds;
    LIST(struct ir_table *) hook_tables;
    uint32_t parameter_count, value_count;
    bool may_set_hooks;
    uint64_t hash; /* Of all that callers depend on, in any order. */
};

/* NULL also if CALL passes its arguments in another way than CALLEE takes them. */
static inline const struct summary *summary_for(const struct ir_op *call, const struct ir_function *callee)
{
    return callee && callee->signature == call->signature ? callee->summary : NULL;
}

/* graph.c */
ir_value graph_new_value(struct graph *graph);
uint32_t graph_new_object(struct graph *graph, struct object object);
uint32_t graph_constant(struct graph *graph, struct ir_function *function, struct ir_table *table);
void graph_point(struct graph *graph, ir_value value, uint32_t object, struct extent offset);
void graph_link(struct graph *graph, uint32_t holder, struct span span, struct pointer target, uint32_t rule);
void graph_mark(struct graph *graph, uint32_t object, unsigned marks, const struct reason *why);
void graph_need_hooks(struct graph *graph, struct ir_table *table);
void graph_clear(struct graph *graph);

static inline bool object_is_lost(const struct object *object)
{
    return (object->marks & MARKS_LOST) != 0;
}

/* rules.c: the graph of FUNCTION's body, not yet solved. */
struct graph graph_build(const struct unit *unit, struct ir_function *function, bool widens_recursion);
void graph_add_unknown_call(struct graph *graph, const struct ir_op *call, enum reason_kind reason);
void graph_add_summary(struct graph *graph, const struct ir_op *call, struct ir_function *callee);

/* Gives up on all that callers supply. What is left is much simpler, and has the function's own blocks. */
void graph_lose_parameters(struct graph *graph);

/* explain.c: why a rule marks something, and why a link passes on its holder's reason. */
const struct reason *explain_rule(const struct rule *rule);
const struct reason *explain_link(const struct graph *graph, uint32_t holder, uint32_t rule,
                                  const struct reason *holder_reason);

/* solve.c: false if the work ran out. */
bool graph_solve(struct graph *graph);

/* kinds.c: groups the function's outgoing sites. */
void kinds_assign(const struct graph *graph, struct summary *summary);

/* summary.c: NULL if it would be too large. */
struct summary *summary_make(struct graph *graph);
void summary_free(struct summary *summary);

/* sites.c: fills in the function's steps and sites. */
struct flow;
void sites_collect(struct graph *graph, struct flow *flow);
void sites_give_up(const struct unit *unit, struct ir_function *function);
void sites_clear(struct ir_function *function);

/* sizing.c: how many bytes a site wants, and whether it can have them at all. */
void site_size(const struct unit *unit, const struct ir_function *function, struct site *site);

/* lifetime.c: finds the single sites. */
void lifetimes_find(const struct graph *graph, struct flow *flow);

#endif
