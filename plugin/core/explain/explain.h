/* What the user is told of the plan: remarks, their record, and assertions that fail. Nothing here changes
   the plan. All texts live in the arena. */
#ifndef UNHEAP_EXPLAIN_H
#define UNHEAP_EXPLAIN_H

#include "../plan/plan.h"

/* fates.c: a block that leaves its function stays on the heap for a reason that only a caller knows. */

/* Something that by itself keeps blocks on the heap. The report calls it a cause. */
struct hindrance {
    const struct reason *why;
    bool is_everywhere; /* On every path of calls to the site, not only on some. */
    bool is_inherited;  /* A caller knows it from the callee's own effects, so it starts in the callee. */
};

/* The hindrance WHY of CALLER's site at the statement CALL, as the callee's kind has it. */
struct hindrance hindrance_from_caller(const struct reason *why, statement_id call, const char *caller);
/* The whole chain of a SITE whose kind has that hindrance. */
const struct reason *hindrance_chain(const struct site *site, struct hindrance of_kind);

struct function_fates {
    LIST(const struct reason *) sites;  /* The whole chain, for each that this frame does not keep. */
    struct hindrance kinds[MOST_KINDS]; /* What keeps each on the heap in some caller. */
};

struct explanation {
    const struct plan *plan;
    const struct partials *partials;
    struct function_fates *fates;       /* Per function. */
    const struct analysis *lenient;     /* Or NULL, until the hindrances are gathered. */
    struct function_outlooks *outlooks; /* Per function. */
};

struct explanation explanation_new(const struct plan *plan, const struct partials *partials);
void explanation_clear(struct explanation *explanation);

/* hindrances.c: a chain of reasons ends at the first obstacle, and there may be others behind it. */

typedef LIST(struct hindrance) hindrance_list;

/* LENIENT has summarized the same bodies as the plan's analysis, and perhaps more. */
void hindrances_gather(struct explanation *explanation, const struct analysis *lenient);
void hindrances_clear(struct explanation *explanation);
/* For the site INDEX. Its own chain comes first, unless that follows from another. The caller clears the
 * list. */
hindrance_list hindrances_of(const struct explanation *explanation, function_id function, uint32_t index);

/* For the site NAME, whose blocks move to the heap only where they escape: why they do. */
hindrance_list hindrances_of_moves(const struct explanation *explanation, function_id function,
                                   const struct site_name *name);

/* remarks.c */

struct remark {
    struct site_name name;
    int64_t size; /* Or -1. */
    enum escape_state state;
    enum unheap_home home;
    const char *outcome, *text;
    const char *advice;         /* Or NULL. */
    const struct reason *chain; /* For the notes that follow. */
    hindrance_list hindrances;
};

typedef LIST(struct remark) remark_list;

/* In source order. */
remark_list remarks_for(const struct explanation *explanation, function_id function);
void remarks_clear(remark_list *remarks);

/* For plain `dump`, which has no plan. */
void states_print(FILE *out, const struct analysis *analysis, function_id function);

/* A site of the profile that should be among the unit's and is not; or NULL. */
const struct profile_site *profile_stale_site(const struct explanation *explanation);

/* wording.c: LINK as a note after PREVIOUS, which may be NULL; and what to change, or NULL. */
const char *reason_text(const struct reason *link, const struct reason *previous);
const char *reason_advice(const struct reason *chain);
/* The last link of a chain, in words that need no other. */
const char *reason_headline(const struct reason *link);

/* record.c: remarks as they are kept in an object file. docs/formats.md describes the form. */
void record_begin(byte_list *record, const char *directory, const struct unheap_options *options);
void record_remark(byte_list *record, const struct remark *remark);
void record_note(byte_list *record, const struct position *position, const char *text);
void record_cause(byte_list *record, const struct position *position, const char *text, const char *advice,
                  bool is_everywhere, bool is_merged);
void record_source(byte_list *record, const char *file, const char *digest);
void record_end(byte_list *record);

/* assertions.c: checks what unheap.h lets a program assert. */

enum assertion { ASSERTION_NO_HEAP, ASSERTION_STACK_FIRST, ASSERTION_REMOVED };

struct violation {
    enum assertion assertion;
    function_id function;
    const struct site_name *site;  /* That allocates, if it can be seen. */
    const struct reason *chain;    /* Its first link is where the heap is used. */
    const char *advice;            /* Or NULL. */
    const struct call_edge *calls; /* From the function down to the one that has the first link. */
    uint32_t call_count;
};

typedef LIST(struct violation) violation_list;

/* The caller clears the list. */
violation_list assertions_check(const struct explanation *explanation);

/* How a function plainly keeps or frees PARAMETER, counted from 0; or NULL. */
const struct reason *assertion_borrows(const struct summary *summary, uint32_t parameter);

#endif
