/* The search for what may use the heap beneath a function. */
#ifndef UNHEAP_BREACHES_H
#define UNHEAP_BREACHES_H

#include "explain.h"

/* What a visit looks for in a function. Its bits are kinds, guesses' marks, or else just 1. */
enum concern {
    CONCERN_WHOLE,    /* All that the function decides itself. */
    CONCERN_UNSERVED, /* A kind that gets no pool on this path. */
    CONCERN_SERVED,   /* One that does, though some of its sites may not take it. */
    CONCERN_FOREIGN,  /* The resizing of a block that came from the heap. */
    CONCERN_WRONG,    /* Guesses that fail on this path. */
    CONCERN_COUNT
};

struct breach_finder {
    const struct plan *plan;
    bool is_strict; /* A fall-back is a breach too. */
    /* Per function: the bits that need no visit. Searches that find nothing leave theirs to the next. */
    uint32_t (*cleared)[CONCERN_COUNT];
};

struct breach_finder breach_finder_new(const struct plan *plan, bool is_strict);
void breach_finder_clear(struct breach_finder *finder);

/* Fills in the calls, the site and the chain of VIOLATION, if its function has a breach. An allocation comes
   before a call that only may allocate, and then the shortest way. */
bool breach_find(struct breach_finder *finder, struct violation *violation);

#endif
