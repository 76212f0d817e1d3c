/* SPDX-License-Identifier: 0BSD */
#include "outside.h"

#include "uncounted.h"

/* A tail call cannot be left, so that a library which had called back would go on under the wrong call. A few
   ordinary calls in their place cost little stack, and leave a long chain of tail calls what it is. The
   number is a guess. */
enum { MOST_LOST_TAIL_CALLS = 15, CALL_UNIT = MOST_LOST_TAIL_CALLS + 1 };

atomic_bool unheap_sees_outside;
FAST_THREAD_LOCAL volatile enum request unheap_request;

/* The call's number in CALL_UNITs, plus the tail calls on the stack that were made ordinary. It is no
   pointer, since after a longjmp it may outlive its library. */
static FAST_THREAD_LOCAL size_t current_call;

static FAST_THREAD_LOCAL struct {
    uint32_t index; /* Or 0. */
    size_t size;
} last_outside;

/* False while ifunc resolvers run at start-up: thread-local storage may not work yet. A static
   program has no use for calls at all. */
static bool follows_calls;

__attribute__((constructor(101))) static void start_following_calls(void)
{
    follows_calls = unheap_watch_uncounted_code != NULL;
}

size_t unheap_v1_current_call(void)
{
    return follows_calls ? current_call : 0;
}

size_t unheap_v1_enter_call(struct unheap_site *call)
{
    if (!follows_calls)
        return 0;
    size_t outer = current_call;
    current_call = (size_t)enrolled_index(call) * CALL_UNIT + outer % CALL_UNIT;
    last_outside.index = 0;
    return outer;
}

void unheap_v1_leave_call(size_t outer)
{
    if (follows_calls)
        current_call = outer;
}

size_t unheap_v1_keeps_tail_call(void)
{
    if (!follows_calls || current_call % CALL_UNIT == MOST_LOST_TAIL_CALLS)
        return true;
    current_call++;
    return false;
}

void unheap_count_outside(size_t size)
{
    static struct unheap_site no_call = {.id = NO_CALL_ID};
    uint32_t index =
        current_call >= CALL_UNIT ? (uint32_t)(current_call / CALL_UNIT) : enrolled_index(&no_call);
    struct tally *tally = index ? unheap_tally(index) : NULL;
    if (!tally)
        return;
    tally_add(tally, COUNT_OUTSIDE, 1);
    tally_add(tally, COUNT_OUTSIDE_BYTES, size);
    last_outside.index = index;
    last_outside.size = size;
}

void unheap_take_back_outside(void)
{
    struct tally *tally = last_outside.index ? unheap_tally(last_outside.index) : NULL;
    last_outside.index = 0;
    if (!tally)
        return;
    tally_subtract(tally, COUNT_OUTSIDE, 1);
    tally_subtract(tally, COUNT_OUTSIDE_BYTES, last_outside.size);
}
