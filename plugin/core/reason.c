#define _GNU_SOURCE 1
#include "reason.h"

#include "list.h"

#include <stdio.h>
#include <stdlib.h>

/* In each text, @ stands for the link's name # for its number, and $ for its holder. */
static const struct wording {
    const char *passive;
    const char *active; /* After "which", when a callee does it. */
    const char *advice;
} wordings[REASON_KINDS] = {
    [REASON_PASSED] = {"passed to '@' as argument #", "passes it to '@' as argument #", NULL},
    [REASON_REACHED] = {"reachable from argument # of '@'", "lets '@' reach it from argument #", NULL},
    [REASON_INLINED] = {"passed to '@'", "passes it to '@'", NULL},
    [REASON_HELD] = {"stored in @", "stores it in @", NULL},
    [REASON_HELD_BY_CALL] = {"stored by '@' in $", "has '@' store it in $", NULL},
    [REASON_CALLS] = {"calls '@'", "calls '@'", NULL},
    [REASON_RECEIVED] = {"received by '@' from this call", NULL, NULL},
    [REASON_GLOBAL] = {"stored in the global '@'", "stores it in the global '@'",
                       "if the block is only scratch, keep it in a local variable, not in '@'"},
    [REASON_UNTRACKED] = {"stored in memory that other code can reach",
                          "stores it in memory that other code can reach", NULL},
    [REASON_UNTRACKED_BY_CALL] = {"stored by '@' in memory that other code can reach",
                                  "has '@' store it in memory that other code can reach", NULL},
    [REASON_OTHER_FILE] = {"passed as argument # to '@', whose body is in another file or LTO partition",
                           "passes it as argument # to '@', whose body is in another file or LTO partition",
                           "compile and link with -flto, or declare '@' with UNHEAP_BORROWS(#)"},
    [REASON_INTERPOSABLE] = {"passed as argument # to '@', whose body may be replaced or is marked noipa",
                             "passes it as argument # to '@', whose body may be replaced or is marked noipa",
                             "make '@' static or hidden, build with -fno-semantic-interposition, or declare "
                             "it with UNHEAP_BORROWS(#)"},
    [REASON_LIBRARY] = {"passed as argument # to the library function '@', which may keep it",
                        "passes it as argument # to the library function '@', which may keep it",
                        "if '@' neither keeps nor frees it, redeclare it with UNHEAP_BORROWS(#)"},
    [REASON_NOT_THE_LIBRARYS] = {"handled by a '@' that may not be the C library's",
                                 "hands it to a '@' that may not be the C library's",
                                 "let the standard header declare '@', and build without -fno-builtin-@"},
    [REASON_KEPT] = {"passed as argument # to '@', which keeps it",
                     "passes it as argument # to '@', which keeps it", NULL},
    [REASON_INDIRECT] = {"passed to a call through a function pointer",
                         "passes it to a call through a function pointer",
                         "call the function directly, or pass it a copy"},
    [REASON_COMPLEX_CALLEE] = {"passed to '@', which is too complex to summarize",
                               "passes it to '@', which is too complex to summarize", NULL},
    [REASON_TANGLED] = {"part of a structure with more links than unheap follows",
                        "makes it part of a structure with more links than unheap follows", NULL},
    [REASON_INTEGER] = {"converted to an integer", "converts it to an integer",
                        "compare and subtract pointers without a cast to an integer"},
    [REASON_BYTES] = {"held in bytes that may be read as data", "may read the bytes that hold it as data",
                      NULL},
    [REASON_FORMAT] = {"passed to '@' with a format that may print its address",
                       "passes it to '@' with a format that may print its address",
                       "use a constant format without %p"},
    [REASON_ASM] = {"used by inline assembly", "uses it in inline assembly", NULL},
    [REASON_NOT_UNDERSTOOD] = {"used in a way that unheap does not follow",
                               "uses it in a way that unheap does not follow", NULL},
    [REASON_RETURNED] = {"returned to the caller", "returns it", NULL},
    [REASON_HANDED_OUT] = {"stored in memory that belongs to the caller",
                           "stores it in memory that belongs to its caller", NULL},
    [REASON_FREED] = {"freed or reallocated", "frees or reallocates it", NULL},
    [REASON_FIXED_CALLEE] = {"freed or reallocated in '@', which cannot be cloned",
                             "frees or reallocates it, and cannot be cloned", "free the block in its owner"},
    [REASON_POINTER_IN_THE_WAY] =
        {"and this call of '@' is through a function pointer, so it cannot be told of the stack", NULL,
         "call '@' directly"},
    [REASON_HOOK] = {"handled by an allocator hook that may be replaced while the block lives",
                     "hands it to an allocator hook that may be replaced while the block lives",
                     "move calls of unknown code out of the function that owns the block"},
    [REASON_THROUGH_POINTER] =
        {"allocated through a function pointer whose value unheap cannot tell", NULL,
         "call the allocator directly, or through a global variable that starts as it"},
    [REASON_CALLED_ELSEWHERE] = {"and callers of '@' may be in other files", NULL,
                                 "if they only use the block briefly, compile and link with -flto"},
    [REASON_CALLED_FROM_OUTSIDE] = {"and callers of '@' may be outside this link", NULL, NULL},
    [REASON_CALLED_THROUGH_POINTER] = {"and '@' may be called through a function pointer", NULL,
                                       "call '@' directly"},
    [REASON_TOO_LARGE] = {"larger than max-slot (# bytes)", NULL, "raise -fplugin-arg-unheap-max-slot"},
    [REASON_ALIGNMENT] = {"in need of an alignment that its place on the stack cannot give", NULL, NULL},
    [REASON_ALLOCATOR] = {"allocated by '@', which unheap leaves alone", NULL, "use aligned_alloc"},
    [REASON_UNCLONABLE] = {"allocated in '@', which cannot be cloned", NULL, NULL},
    [REASON_BUDGET] = {"too large for what is left of the stack budget", NULL,
                       "raise -fplugin-arg-unheap-stack-budget"},
    [REASON_FRAME_LIMIT] = {"too large for what -Wframe-larger-than or -Wstack-usage leaves of the frame",
                            NULL, "raise that limit"},
    [REASON_STACK_CHECK] = {"too large for what -fstack-check=generic allows a frame", NULL,
                            "use -fstack-clash-protection in its place"},
    [REASON_NO_ALLOCA] = {"in a frame that could take its bytes only at run time, which its registers or "
                          "-mforce-indirect-call forbid",
                          NULL, NULL},
    [REASON_VLA_LIMIT] = {"in a frame that takes its bytes at run time, and past -Wvla-larger-than or "
                          "-Walloc-size-larger-than",
                          NULL, "raise that limit"},
    [REASON_GROWTH] = {"handled by so much code that the checks would cost too much size", NULL,
                       "build with -fplugin-arg-unheap-profile=FILE, so that the busiest sites come first"},
    [REASON_SIBLING] = {"made by the same call as a block that must stay on the heap", NULL, NULL},
    [REASON_UNCLAIMED] = {"not kept", NULL, NULL},
    [REASON_TAIL_CALL] = {"in a frame that this tail call may need to reuse", NULL, NULL},
    [REASON_PROFILE] = {"hardly ever small enough for the stack, by the profile", NULL, NULL},
    [REASON_BISECT] = {"past the limit of bisect", NULL, NULL},
    [REASON_ANALYZE_ONLY] = {"left alone because of analyze-only", NULL, "build without analyze-only"},
    [REASON_WORK] = {"unheap gives up on '@': with what is inlined in it, it is past the limit of work", NULL,
                     "split '@'"},
    [REASON_JUMPS] = {"in a function that uses setjmp, or a computed or non-local goto", NULL,
                      "move the block's work to a function of its own"},
    [REASON_SIMD] = {"in a SIMD function, whose lanes would share one frame", NULL, NULL},
    [REASON_UNOPTIMIZED] = {"unheap stands down at -O0 and -Og", NULL, "build with -O1 or higher"},
    [REASON_SANITIZER] = {"unheap stands down under the address, leak and thread sanitizers", NULL, NULL},
    [REASON_NO_BUILTIN] = {"unheap stands down under -fno-builtin-malloc and -ffreestanding", NULL, NULL},
    [REASON_OWN_MALLOC] = {"unheap stands down where the program defines its own malloc", NULL, NULL},
    [REASON_HIDDEN_LIBRARY] =
        {"unheap stands down where a static name hides a C library function that it calls", NULL, NULL},
    [REASON_SPLIT_STACK] = {"unheap stands down under -fsplit-stack", NULL, NULL},
    [REASON_LIVE_PATCHING] = {"unheap stands down under -flive-patching", NULL, NULL},
    [REASON_TARGET] = {"unheap stands down on targets other than x86-64", NULL, NULL},
    [REASON_ALLOCATES] = {"allocates on the heap", "allocates on the heap", NULL},
    [REASON_FALLS_BACK] = {"uses the heap when the stack has no room",
                           "uses the heap when the stack has no room", NULL},
    [REASON_UNSEEN_CALL] = {"calls '@', which may allocate", "calls '@', which may allocate", NULL},
    [REASON_UNSEEN_POINTER] = {"calls through a function pointer, which may allocate",
                               "calls through a function pointer, which may allocate", NULL},
    [REASON_NO_SITE] = {"comes from code whose allocation unheap cannot see", NULL, NULL},
    [REASON_MOVES] = {"moves to the heap here", NULL, NULL},
};

static LIST(struct reason *) all_reasons;

/* A chain may run through a whole program, and only its ends are shown. At this length it loses its middle
 * third. */
enum { LONGEST_CHAIN = 48, KEPT_AT_EACH_END = LONGEST_CHAIN / 3 };

/* Copies of the first COUNT links of CHAIN, followed by TAIL. */
static const struct reason *prepend(const struct reason *chain, unsigned count, const struct reason *tail)
{
    if (!count)
        return tail;
    struct reason link = *chain;
    link.next = prepend(chain->next, count - 1, tail);
    return reason_new(link);
}

const struct reason *reason_new(struct reason reason)
{
    reason.length = reason.next ? reason.next->length + 1 : 1;
    if (reason.length == LONGEST_CHAIN) {
        const struct reason *tail = reason.next;
        while (tail->length > KEPT_AT_EACH_END)
            tail = tail->next;
        return prepend(&reason, KEPT_AT_EACH_END, tail);
    }
    struct reason *copy = zeroed(1, sizeof *copy);
    *copy = reason;
    PUSH(all_reasons, copy);
    return copy;
}

void reasons_release(void)
{
    EACH (reason, all_reasons)
        free(*reason);
    CLEAR(all_reasons);
}

const struct reason *reason_join(const struct reason *chain, const struct reason *tail)
{
    return prepend(chain, chain ? chain->length : 0, tail);
}

const struct reason *reason_last(const struct reason *chain)
{
    while (chain->next)
        chain = chain->next;
    return chain;
}

static char *fill_in(const char *prefix, const char *pattern, const struct reason *link)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    fputs(prefix, out);
    for (; *pattern; pattern++) {
        if (*pattern == '@')
            fputs(link->name, out);
        else if (*pattern == '$')
            fputs(link->holder, out);
        else if (*pattern == '#')
            fprintf(out, "%ld", link->number);
        else
            fputc(*pattern, out);
    }
    fclose(out);
    return text;
}

char *reason_text(const struct reason *link, const struct reason *previous)
{
    const struct wording *wording = &wordings[link->kind];
    switch (previous ? previous->kind : REASON_NONE) {
    case REASON_PASSED:
    case REASON_REACHED:
    case REASON_INLINED:
    case REASON_CALLS:
        if (wording->active)
            return fill_in("which ", wording->active, link);
        break;
    case REASON_HELD:
    case REASON_HELD_BY_CALL:
        return fill_in("which is ", wording->passive, link);
    case REASON_RECEIVED:
        if (link->kind < REASON_WORK)
            return fill_in("where it is ", wording->passive, link);
        break;
    default:
        break;
    }
    return fill_in("", wording->passive, link);
}

char *reason_advice(const struct reason *chain)
{
    const struct reason *last = reason_last(chain);
    const char *advice = wordings[last->kind].advice;
    return advice ? fill_in("", advice, last) : NULL;
}
