/* Why a block stays on the heap: a chain of places, from the site to the obstacle. */
#ifndef UNHEAP_REASON_H
#define UNHEAP_REASON_H

#include <stdbool.h>
#include <stddef.h>

enum reason_kind {
    REASON_NONE,
    /* Links, which another reason follows. */
    REASON_PASSED,
    REASON_REACHED,
    REASON_INLINED,
    REASON_HELD,
    REASON_HELD_BY_CALL,
    REASON_CALLS,
    REASON_RECEIVED,
    /* Escapes. */
    REASON_GLOBAL,
    REASON_UNTRACKED,
    REASON_UNTRACKED_BY_CALL,
    REASON_OTHER_FILE,
    REASON_INTERPOSABLE,
    REASON_LIBRARY,
    REASON_NOT_THE_LIBRARYS,
    REASON_KEPT,
    REASON_INDIRECT,
    REASON_COMPLEX_CALLEE,
    REASON_TANGLED,
    REASON_INTEGER,
    REASON_BYTES,
    REASON_FORMAT,
    REASON_ASM,
    REASON_NOT_UNDERSTOOD,
    REASON_RETURNED,
    REASON_HANDED_OUT,
    REASON_FREED,
    REASON_FIXED_CALLEE,
    REASON_POINTER_IN_THE_WAY,
    REASON_HOOK,
    REASON_THROUGH_POINTER,
    /* Why no caller takes a block that leaves its function. */
    REASON_CALLED_ELSEWHERE,
    REASON_CALLED_FROM_OUTSIDE,
    REASON_CALLED_THROUGH_POINTER,
    /* Obstacles for a block that does not escape. */
    REASON_TOO_LARGE,
    REASON_ALIGNMENT,
    REASON_ALLOCATOR,
    REASON_UNCLONABLE,
    REASON_BUDGET,
    REASON_FRAME_LIMIT,
    REASON_STACK_CHECK,
    REASON_VLA_LIMIT,
    REASON_NO_ALLOCA,
    REASON_GROWTH,
    REASON_SIBLING,
    REASON_UNCLAIMED,
    REASON_TAIL_CALL,
    REASON_PROFILE,
    REASON_BISECT,
    REASON_ANALYZE_ONLY,
    /* Obstacles for a whole function. */
    REASON_WORK,
    REASON_JUMPS,
    REASON_SIMD,
    REASON_UNOPTIMIZED,
    REASON_SANITIZER,
    REASON_NO_BUILTIN,
    REASON_OWN_MALLOC,
    REASON_HIDDEN_LIBRARY,
    REASON_SPLIT_STACK,
    REASON_LIVE_PATCHING,
    REASON_TARGET,
    /* For assertions and partial escape. */
    REASON_ALLOCATES,
    REASON_FALLS_BACK,
    REASON_UNSEEN_CALL,
    REASON_UNSEEN_POINTER,
    REASON_NO_SITE,
    REASON_MOVES,
    REASON_KINDS
};

struct reason {
    enum reason_kind kind;
    void *statement;
    const char *name;
    long number;
    const struct reason *next;
    const char *holder; /* The object that a call stores it in. */
    unsigned length;    /* Of the chain from here on. */
};

/* Reasons share their tails, and all live until reasons_release. */
const struct reason *reason_new(struct reason reason);
void reasons_release(void);

/* A copy of CHAIN that goes on with TAIL. */
const struct reason *reason_join(const struct reason *chain, const struct reason *tail);
const struct reason *reason_last(const struct reason *chain);

/* The words for one link, which follows PREVIOUS or starts its chain. The caller frees them. */
char *reason_text(const struct reason *link, const struct reason *previous);

/* What the user can change to be rid of the obstacle that ends CHAIN, or NULL. The caller frees it. */
char *reason_advice(const struct reason *chain);

#endif
