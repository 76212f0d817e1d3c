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
enum { UNKNOWN_OBJECT, FIRST_PARAMETER_OBJECT };

struct pointer {
    uint32_t object;
    uint8_t growths;
    int8_t portion, text;
    struct extent offset;
    const struct reason *source; /* If the object is unknown: how it first came here. */
    uint32_t changed_at;
};

static inline bool span_is_like(struct span a, struct span b)
{
    return a.view == b.view && a.pointee == b.pointee && a.field == b.field;
}

static inline bool span_covers(struct span a, struct span b)
{
    return span_is_like(a, b) && extent_covers(a.offset, a.size, b.offset, b.size);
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
    uint64_t family; /* Outside objects beneath this one are told apart from those of other families. */
    uint32_t parameter, depth; /* That leads to it, counted from 1; and by how many loads. */
    bool is_shapeless;         /* It stands for all that it leads to, and has no fields. */
    bool is_rejoined;          /* It is accessed through an address that was put together here. */
    uint32_t leader, follower; /* Fresh objects that are one form a chain. Only its first is pointed at. */
    int callee_kind;
    int64_t element; /* As for a kind. */
    uint64_t key;
    LIST(struct link) links;
    LIST(struct data_read) reads; /* Of bytes that callers may have filled. */
    const struct reason *why_leaked, *why_outgoing;
    blame_list blames;
    const struct reason *as_source; /* For what is loaded from it once it is lost. */
    const struct ir_op *op;         /* That made a fresh object, or named a local. */
    struct constant constant;
    uint32_t site;
};

/* A rule at work in a graph. */
struct running_rule {
    struct rule rule;
    const struct ir_op *op; /* That it stands for; for a rule of a callee, the call. */
    function_id replayed;   /* The callee whose effects it comes from, if any. */
    bool widens;            /* A copy that forgets how far a pointer has moved. */
    bool is_blame;          /* It stands for one leak in the callee. */
    uint32_t ran_at;
};

struct points_to {
    LIST(struct pointer) pointers;
    uint32_t changed_at;
};

/* What is known of the guesses. See doubts.c. */
struct doubts {
    unsigned implied[GUESS_BITS]; /* The marks that come with each. */
    uint32_t strays[GUESS_BITS];  /* Objects, once they are needed. */
    const struct reason *why_wrong[GUESS_BITS];
    unsigned pending, hooked, refuted; /* Marks. */
    index_list hook_tables;
    bool may_set_hooks;
    bool may_store_in_hooks; /* If a caller passes their address. */
};

/* How much a graph tells apart. */
struct coarseness {
    enum grain grain;
    LIST(uint64_t) tangled; /* The keys of objects that an earlier try found in a mesh of links, in order. */
    bool widens_recursion;
};

struct graph {
    const struct analysis *analysis;
    const struct ir_body *body;
    LIST(struct points_to) values;
    LIST(struct object) objects;
    LIST(struct running_rule) rules;
    LIST(struct running_rule) callee_blames; /* They join the rules once those are solved. */
    unsigned heeded_marks;                   /* No object gets the others. */
    bool is_blaming;
    struct doubts doubts;
    index_list constants, outside, leaders; /* Objects. */
    const struct coarseness *coarseness;
    function_id merged_in; /* As in effects. */
    ir_value result;
    uint32_t clock;
    uint64_t op_key;             /* Names the allocation or the call that is being added. */
    const struct reason *source; /* Of the address that the running rule stores to. */
    struct budget budget;
};

/* graph.c */
ir_value graph_new_value(struct graph *graph);
uint32_t graph_new_object(struct graph *graph, struct object object);
uint32_t graph_constant(struct graph *graph, struct constant constant);
void graph_point(struct graph *graph, ir_value value, struct pointer target);
void graph_link(struct graph *graph, uint32_t holder, struct span span, struct pointer target, uint32_t rule);
void graph_mark(struct graph *graph, uint32_t object, unsigned marks, const struct reason *why);
void graph_clear(struct graph *graph);

static inline bool object_is_lost(const struct object *object)
{
    return (object->marks & MARKS_LOST) != 0;
}

/* Whether any load from HOLDER gives UNKNOWN, or a stray, even with no link to it. */
static inline bool object_supplies(const struct object *holder, const struct object *unknown)
{
    return object_is_lost(holder) || !(unknown->marks & ~holder->marks);
}

/* No valid program writes to it, whatever the graph may think that a pointer leads to. */
static inline bool object_is_read_only(const struct graph *graph, const struct object *object)
{
    const struct constant *constant = &object->constant;
    return object->origin == OBJECT_CONSTANT && !constant->hook_table &&
           !graph->analysis->facts->tables.at[constant->table].is_writable;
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
struct graph graph_build(const struct analysis *analysis, const struct ir_body *body,
                         const struct coarseness *coarseness);

/* grain.c: which objects and bytes are one. */
uint32_t grain_outside_object(struct graph *graph, uint32_t holder, struct span span);
/* Adds the tangles of a graph that has failed. False if it has no new ones. */
bool grain_add_tangles(const struct graph *graph, struct coarseness *coarseness);
uint32_t grain_fresh_object(struct graph *graph, struct object fresh);
struct span grain_span(const struct graph *graph, uint32_t object, struct span span);

/* doubts.c */
unsigned doubts_implied(const struct graph *graph, unsigned marks);
void doubts_point_at_strays(struct graph *graph, ir_value value, unsigned marks, enum portion portion);
/* WHY, with the source of the pointer that has refuted one of MARKS. */
const struct reason *doubts_explain(const struct graph *graph, unsigned marks, const struct reason *why);
void doubts_expect(struct graph *graph, guess_id guess, uint32_t object);
void doubts_need_hooks(struct graph *graph, table_id table, unsigned marks);
void doubts_note_raw_store(struct graph *graph, uint32_t object);
/* The marks of the guesses that only a caller can confirm. */
unsigned doubts_for_callers(const struct graph *graph);

/* OBJECT's leaks, less the guesses that have proved right. */
static inline unsigned object_leaks(const struct graph *graph, const struct object *object)
{
    return object->marks & (MARKS_LOST | graph->doubts.pending | graph->doubts.hooked);
}

/* Whether callers decide the fate of a fresh OBJECT: they can reach it, or know if it is safe. */
static inline bool object_is_handed_out(const struct graph *graph, const struct object *object)
{
    return !object_is_lost(object) && (object->marks & (MARKS_OUTGOING | doubts_for_callers(graph)));
}

/* proofs.c: why a rule marks something, and why a link passes on its holder's reason. */
const struct reason *prove_rule(const struct graph *graph, const struct running_rule *running);
const struct reason *prove_link(const struct graph *graph, uint32_t holder, uint32_t rule,
                                const struct reason *holder_reason);

/* Where the unknown pointer that a rule starts from comes from; and one that is loaded from a lost OBJECT. */
const struct reason *prove_source(struct running_rule *running);
const struct reason *prove_escaped_source(struct object *object);

/* blame.c: what leaks OBJECT, as a rule marks it, stores it in an untracked HOLDER, or does something else.
 */
void blame_rule(struct graph *graph, const struct running_rule *running, uint32_t object, unsigned marks);
void blame_store(struct graph *graph, uint32_t holder, uint32_t object, uint32_t rule);
void blame_reason(struct graph *graph, uint32_t object, const struct reason *why);
/* From each object to those that it holds. */
void blames_spread(struct graph *graph);

/* solve.c: false if the work ran out. */
bool graph_solve(struct graph *graph);
/* For a lenient graph that is solved. */
void graph_blame(struct graph *graph);

/* print.c */
void graph_print(FILE *out, const struct graph *graph);

/* sites.c: each fills in the steps and sites of SUMMARY. */
void sites_collect(struct graph *graph, struct summary *summary);
void sites_give_up(const struct analysis *analysis, const struct ir_body *body, struct summary *summary);

/* calls_beneath.c: what assertions need of SUMMARY. */
void calls_beneath_find(const struct graph *graph, struct summary *summary);

/* lifetime.c: finds the single sites. */
void lifetimes_find(const struct graph *graph, struct flow *flow, struct summary *summary);

/* tail_calls.c: for a SUMMARY that has its sites. */
void tail_calls_find(const struct graph *graph, struct summary *summary);

/* inspections.c: a bit for each parameter that the function may inspect. */
uint64_t inspections_find(const struct graph *graph, struct flow *flow);

/* sizing.c: what each site of STEP wants of the stack; what a summary's steps want of a caller's pool; and
 * adding a site's demand to that of its kind. */
void demands_find(const struct analysis *analysis, function_id function, struct summary *summary,
                  const struct step *step);
int64_t shared_bytes(const struct analysis *analysis, const struct summary *summary);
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
