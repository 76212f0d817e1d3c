/* Gives a function's own sites their homes, within the stack budget.

   Half of the budget is for frames that are on the stack at most once, where a sum along call chains bounds
   it. The other half is for the rest, which check at run time how far they are from the outermost of them. */
#ifndef UNHEAP_FRAME_H
#define UNHEAP_FRAME_H

#include "unit.h"

/* Checked bytes start with a place for the word that the check replaces. */
enum { CHECK_HEADER = 16 };

static inline int64_t half_budget(const struct unheap_options *options)
{
    return options->stack_budget / 2;
}

/* Lets scalars that live across a call take up to BYTES at once, if the frame can afford that. With
   OTHER_SITES, it must still be able to afford a check for those. */
bool frame_take_scalars(const struct unit *unit, struct ir_function *function, int64_t bytes,
                        bool other_sites);
/* The same for scalars that live across none. */
bool frame_take_registers(struct ir_function *function, int64_t bytes);

void frame_plan(struct unit *unit, struct ir_function *function);

/* Takes back the pool and the buffers of a function that is too costly. */
void frame_retract(struct ir_function *function);

/* pools.c: decides, from the owners down, which pool each step uses and which functions receive one. */
void pools_route(struct unit *unit);
/* Completes the reasons of what stays on the heap. ORDER has callees before their callers. */
void pools_explain(const struct unit *unit, const uint32_t *order);

/* teardown.c: once pools are routed and explained. */
void teardowns_find(const struct unit *unit, const uint32_t *order);

/* growth.c: routes the pools of as many owners as the size of the code allows, the most rewarding first. */
void growth_limit(struct unit *unit);

#endif
