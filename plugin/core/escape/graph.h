/* The escape graph of one function.

   A value points at objects; an object holds links to other objects, each in a range of its bytes. Rules,
   made from the ops, grow both until nothing changes. Order in time is ignored: a link, once made, stays.

   Invariants, at the fixed point:
   - Any object whose address code outside the graph could obtain is marked MARK_ESCAPED or MARK_FOREIGN, and
     IR_UNKNOWN points only at such objects.
   - What a marked object holds carries its marks.
   - An outside object stands for whatever a caller supplies there. Two of them may be the same memory. That
     is safe because the function's effects are themselves rules, which each caller runs on its own objects.
 */
#ifndef UNHEAP_GRAPH_H
#define UNHEAP_GRAPH_H

#include "escape.h"

enum object_origin { OBJECT_UNKNOWN, OBJECT_CONSTANT, OBJECT_LOCAL, OBJECT_FRESH, OBJECT_OUTSIDE };

/* The first objects of every graph. */
enum { UNKNOWN_OBJECT, HOOKED_OBJECT, FIRST_PARAMETER_OBJECT };

struct pointer {
    uint32_t object;
    uint32_t growths;
    struct extent offset;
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
    enum object_origin origin;
    unsigned marks;
    uint32_t changed_at;
    uint32_t ancestor; /* Outside objects deeper than their ancestor are merged, one per span. */
    uint32_t depth;
    int callee_kind;
    uint64_t key;
    LIST(struct link) links;
    LIST(struct data_read) reads; /* Of bytes that callers may have filled. */
    index_list descendants;
    const struct reason *why_leaked, *why_outgoing;
    const struct ir_op *op; /* That made a fresh object, or named a local. */
    function_id function;   /* For a constant: a function, a table, or a hook's initial value. */
    table_id table;
    uint32_t site;
};

/* A rule at work in a graph. */
struct running_rule {
    struct rule rule;
    const struct ir_op *op; /* That it stands for; for a rule of a callee, the call. */
    function_id replayed;   /* The callee whose effects it comes from, if any. */
    bool widens;            /* A copy that forgets how far a pointer has moved. */
    uint32_t ran_at;
};

struct points_to {
    LIST(struct pointer) pointers;
    uint32_t changed_at;
};

struct resolved_call {
    const struct ir_op *op;
    function_id callee; /* None once it has been treated as unknown. */
};

struct graph {
    const struct analysis *analysis;
    const struct ir_body *body;
    LIST(struct points_to) values;
    LIST(struct object) objects;
    LIST(struct running_rule) rules;
    LIST(struct resolved_call) resolved;
    index_list hook_tables;
    index_list constants;
    ir_value result;
    uint32_t clock;
    uint64_t op_key; /* Names the allocation or the call that is being added. */
    struct budget budget;
    bool widens_recursion;
    bool hooks_pending; /* Only a caller can tell whether a hook holds. */
    bool may_set_hooks;
};

/* graph.c */
ir_value graph_new_value(struct graph *graph);
uint32_t graph_new_object(struct graph *graph, struct object object);
uint32_t graph_constant(struct graph *graph, function_id function, table_id table);
void graph_point(struct graph *graph, ir_value value, uint32_t object, struct extent offset);
void graph_link(struct graph *graph, uint32_t holder, struct span span, struct pointer target, uint32_t rule);
void graph_mark(struct graph *graph, uint32_t object, unsigned marks, const struct reason *why);
void graph_need_hooks(struct graph *graph, table_id table);
void graph_clear(struct graph *graph);

static inline bool object_is_lost(const struct object *object)
{
    return (object->marks & MARKS_LOST) != 0;
}

static inline const struct ir_function *graph_function(const struct graph *graph, function_id function)
{
    return facts_function(graph->analysis->facts, function);
}

static inline const struct call_node *graph_node(const struct graph *graph, function_id function)
{
    return &graph->analysis->calls->nodes[function];
}

/* rules.c: the graph of BODY, not yet solved. */
struct graph graph_build(const struct analysis *analysis, const struct ir_body *body, bool widens_recursion);
void graph_add_unknown_call(struct graph *graph, const struct ir_op *call, enum cause cause);
void graph_add_effects(struct graph *graph, const struct ir_op *call, function_id callee);

/* Gives up on all that callers supply. What is left is much simpler, and has the function's own blocks. */
void graph_lose_parameters(struct graph *graph);

/* proofs.c: why a rule marks something, and why a link passes on its holder's reason. */
const struct reason *prove_rule(const struct graph *graph, const struct running_rule *running);
const struct reason *prove_link(const struct graph *graph, uint32_t holder, uint32_t rule,
                                const struct reason *holder_reason);

/* solve.c: false if the work ran out. */
bool graph_solve(struct graph *graph);

/* print.c */
void graph_print(FILE *out, const struct graph *graph);

/* sites.c: each fills in the steps and sites of SUMMARY. */
void sites_collect(struct graph *graph, struct summary *summary);
void sites_give_up(const struct analysis *analysis, const struct ir_body *body, struct summary *summary);

/* lifetime.c: finds the single sites. */
void lifetimes_find(const struct graph *graph, struct flow *flow, struct summary *summary);

/* sizing.c: what each site of STEP wants of the stack; and adding a site's demand to that of its kind. */
void demands_find(const struct analysis *analysis, function_id function, struct summary *summary,
                  const struct step *step);
struct demand demand_for_kind(const struct demand *first);
void demand_add(struct demand *kind, const struct demand *part, bool recursive, int64_t max_slot);

/* constructors.c: how many blocks the function makes as a constructor; 0 if it is none. */
uint32_t constructed_blocks(const struct graph *graph, const struct summary *summary);
/* The same question for a call that GCC has inlined, of which only its size is known. */
bool was_constructor(uint32_t allocations, uint32_t statements);

/* kinds.c: groups the function's outgoing sites. */
void kinds_assign(const struct graph *graph, struct summary *summary);

/* effects.c: false if they would be too many. */
bool effects_find(const struct graph *graph, struct summary *summary);
void effects_clear(struct effects *effects);

#endif
