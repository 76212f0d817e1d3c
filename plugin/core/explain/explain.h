/* What the user is told of the plan: remarks, their record, and assertions that fail. Nothing here changes
   the plan. All texts live in the arena. */
#ifndef UNHEAP_EXPLAIN_H
#define UNHEAP_EXPLAIN_H

#include "../plan/plan.h"

/* fates.c: a block that leaves its function stays on the heap for a reason that only a caller knows. */

struct function_fates {
    LIST(const struct reason *) sites;      /* The whole chain, for each that this frame does not keep. */
    const struct reason *kinds[MOST_KINDS]; /* What keeps each on the heap in some caller. */
};

struct explanation {
    const struct plan *plan;
    const struct partials *partials;
    struct function_fates *fates; /* Per function. */
};

struct explanation explanation_new(const struct plan *plan, const struct partials *partials);
void explanation_clear(struct explanation *explanation);

/* remarks.c */

struct remark {
    struct site_name name;
    int64_t size; /* Or -1. */
    enum escape_state state;
    enum unheap_home home;
    const char *outcome, *text;
    const char *advice;         /* Or NULL. */
    const struct reason *chain; /* For the notes that follow. */
};

typedef LIST(struct remark) remark_list;

/* In source order. The caller clears the list. */
remark_list remarks_for(const struct explanation *explanation, function_id function);

/* For plain `dump`, which has no plan. */
void states_print(FILE *out, const struct analysis *analysis, function_id function);

/* A site of the profile that should be among the unit's and is not; or NULL. */
const struct profile_site *profile_stale_site(const struct explanation *explanation);

/* wording.c: LINK as a note after PREVIOUS, which may be NULL; and what to change, or NULL. */
const char *reason_text(const struct reason *link, const struct reason *previous);
const char *reason_advice(const struct reason *chain);

/* record.c: remarks as they are kept in an object file. docs/formats.md describes the form. */
void record_begin(byte_list *record, const char *directory);
void record_remark(byte_list *record, const struct remark *remark);
void record_note(byte_list *record, const struct position *position, const char *text);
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
