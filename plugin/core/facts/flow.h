/* Control flow and SSA facts about one body: cycles, uses, and where a value is live. */
#ifndef UNHEAP_FLOW_H
#define UNHEAP_FLOW_H

#include "ir.h"

#define NO_OP UINT32_MAX

struct bb_liveness {
    uint32_t query; /* The rest holds only for this query. */
    uint32_t last_use;
    bool used, in, out;
};

struct flow {
    const struct ir_body *body;
    struct components cycles;
    uint32_t *definition; /* Per value: its first defining op, or NO_OP. */
    index_list *uses;     /* Per value: the ops that read it. */
    struct budget budget; /* For all that is asked of this flow. */

    struct bb_liveness *liveness;
    index_list live_bbs;
    uint32_t query, defined_at;
};

struct flow flow_new(const struct ir_body *body);
void flow_clear(struct flow *flow);

static inline bool flow_repeats(const struct flow *flow, const struct ir_op *op)
{
    return flow->cycles.in_cycle[op->bb];
}

/* The op that defines VALUE, looking through copies that keep it within its object; or NO_OP. */
uint32_t flow_origin(struct flow *flow, ir_value value);

/* Liveness, one query at a time: name the defining op, add the uses that count, then ask.
   live_bbs lists the basic blocks in which the value is live anywhere. */
void live_begin(struct flow *flow, uint32_t definition);
void live_add_use(struct flow *flow, uint32_t op);
void live_of_value(struct flow *flow, ir_value value);
/* After the merges of BB. A value that they define does not count. */
bool live_into(const struct flow *flow, uint32_t bb);
/* The ops of BB, where it is live, across which the value lives: from FIRST, up to END. */
void live_range(const struct flow *flow, uint32_t bb, uint32_t *first, uint32_t *end);
/* Defined before OP and needed after it. */
bool live_across(const struct flow *flow, uint32_t op);

#endif
