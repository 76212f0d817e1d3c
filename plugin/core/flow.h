/* Control flow and SSA facts about one body: cycles, uses, and where a value is live. */
#ifndef UNHEAP_FLOW_H
#define UNHEAP_FLOW_H

#include "budget.h"
#include "components.h"
#include "ir.h"

#define NO_OP UINT32_MAX

struct block_liveness {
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

    struct block_liveness *liveness;
    index_list live_blocks;
    uint32_t query, defined_at;
};

struct flow flow_new(const struct ir_body *body);
void flow_clear(struct flow *flow);

static inline bool flow_repeats(const struct flow *flow, const struct ir_op *op)
{
    return flow->cycles.in_cycle[op->block];
}

/* Liveness, one query at a time: name the defining op, add the uses that count, then ask.
   live_blocks lists the blocks in which the value is live anywhere. */
void live_begin(struct flow *flow, uint32_t definition);
void live_add_use(struct flow *flow, uint32_t op);
void live_of_value(struct flow *flow, ir_value value);
/* After the block's merges. A value that they define does not count. */
bool live_into(const struct flow *flow, uint32_t block);
/* The ops of a live block across which the value lives: from FIRST, up to END. */
void live_range(const struct flow *flow, uint32_t block, uint32_t *first, uint32_t *end);
/* Defined before OP and needed after it. */
bool live_across(const struct flow *flow, uint32_t op);

#endif
