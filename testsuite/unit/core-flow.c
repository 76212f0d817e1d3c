/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Components and liveness, against searches of every path in small random graphs. */
#include "core-random.h"
#include "facts/flow.h"
#include "runtime-suite.h"

enum { CASES = 3000, BBS = 8, OPS_PER_BB = 3, OPS = BBS * OPS_PER_BB, VALUE = IR_FIRST_VALUE };

static struct ir_body body;

/* Basic block 0 leads to all the others. No op does anything yet. */
static void new_body(uint32_t bbs)
{
    ir_body_clear(&body);
    body.value_count = VALUE + 1;
    for (uint32_t bb = 0; bb < bbs; bb++) {
        PUSH(body.bbs, (struct ir_bb){.first_op = body.ops.count, .end_op = body.ops.count + OPS_PER_BB});
        for (int i = 0; i < OPS_PER_BB; i++)
            ir_add(&body, &(struct ir_op){.bb = bb}, IR_READ);
        if (bb)
            ir_add_edge(&body, random_between(larger(0, (int64_t)bb - 3), bb - 1), bb, 1);
    }
}

static void random_body(void)
{
    new_body(BBS);
    for (int64_t edges = random_between(0, 6); edges > 0; edges--) {
        uint32_t from = random_between(0, BBS - 1);
        ir_add_edge(&body, from, random_between(1, BBS - 1), 1);
    }
}

static uint32_t next_ops(uint32_t op)
{
    uint32_t next = 0;
    if ((op + 1) % OPS_PER_BB)
        return 1U << (op + 1);
    EACH (successor, body.bbs.at[op / OPS_PER_BB].successors)
        next |= 1U << (*successor * OPS_PER_BB);
    return next;
}

/* The ops that can run after FROM, on paths that end at BARRIER. */
static uint32_t reached_from(uint32_t from, uint32_t barrier)
{
    uint32_t reached = next_ops(from);
    for (uint32_t before = 0; before != reached;) {
        before = reached;
        for (uint32_t op = 0; op < OPS; op++)
            reached |= op != barrier && (reached >> op & 1) ? next_ops(op) : 0;
    }
    return reached;
}

static bool leads_to(uint32_t from, uint32_t to)
{
    return reached_from(from * OPS_PER_BB, NO_OP) >> (to * OPS_PER_BB) & 1;
}

static void components_are_mutual_reach_in_order(void)
{
    for (int i = 0; i < CASES / 10; i++) {
        random_body();
        struct flow flow = flow_new(&body);
        const uint32_t *number = flow.cycles.number;
        uint32_t listed = 0;
        for (uint32_t a = 0; a < BBS; a++) {
            listed |= 1U << flow.cycles.order[a];
            CU_ASSERT(!a || number[flow.cycles.order[a - 1]] <= number[flow.cycles.order[a]]);
            CU_ASSERT(flow.cycles.in_cycle[a] == leads_to(a, a));
            for (uint32_t b = 0; b < BBS; b++) {
                CU_ASSERT(a == b || (number[a] == number[b]) == (leads_to(a, b) && leads_to(b, a)));
                CU_ASSERT(!leads_to(a, b) || number[a] >= number[b]);
            }
        }
        CU_ASSERT(listed == (1U << BBS) - 1);
        flow_clear(&flow);
    }
}

static const index_list *next_in_ring(const void *nodes, uint32_t node)
{
    return (const index_list *)nodes + node;
}

static void a_huge_ring_needs_no_deep_stack(void)
{
    enum { NODES = 300000 };
    static index_list nodes[NODES];
    static uint32_t next[NODES];
    for (uint32_t i = 0; i < NODES; i++) {
        next[i] = (i + 1) % NODES;
        nodes[i] = (index_list){&next[i], 1, 1};
    }
    struct components ring = components_find(nodes, NODES, next_in_ring);
    CU_ASSERT(ring.in_cycle[0] && ring.number[ring.order[NODES - 1]] == 0);
    components_clear(&ring);
}

static void live_where_a_path_leads_to_a_use(void)
{
    int live_cases = 0;
    for (int i = 0; i < CASES; i++) {
        random_body();
        uint32_t definition = random_between(1, OPS - 1);
        uint32_t dominated = ~reached_from(0, definition) & ~1U;
        uint32_t uses = 0;
        body.ops.at[definition].result = VALUE;
        for (uint32_t op = 0; op < OPS; op++)
            if ((dominated >> op & 1) && !random_between(0, 4)) {
                body.ops.at[op].a = VALUE;
                uses |= 1U << op;
            }
        struct flow flow = flow_new(&body);
        live_of_value(&flow, VALUE);
        for (uint32_t op = 0; op < OPS; op++) {
            bool live = op != definition && (reached_from(op, definition) & uses);
            CU_ASSERT(live_across(&flow, op) == live);
            live_cases += live;
        }
        flow_clear(&flow);
    }
    CU_ASSERT(live_cases > CASES);
}

static void a_merge_uses_its_value_on_the_edge(void)
{
    new_body(2);
    body.ops.at[0].result = VALUE;
    body.ops.at[OPS_PER_BB] = (struct ir_op){.code = IR_MERGE, .bb = 1, .neighbour = 0, .a = VALUE};
    struct flow flow = flow_new(&body);
    live_of_value(&flow, VALUE);
    CU_ASSERT(live_across(&flow, OPS_PER_BB - 1) && !live_into(&flow, 1));
    live_begin(&flow, 0);
    CU_ASSERT(!live_across(&flow, OPS_PER_BB - 1));
    flow_clear(&flow);
}

int main(void)
{
    CU_TestInfo tests[] = {
        TEST(components_are_mutual_reach_in_order),
        TEST(a_huge_ring_needs_no_deep_stack),
        TEST(live_where_a_path_leads_to_a_use),
        TEST(a_merge_uses_its_value_on_the_edge),
        CU_TEST_INFO_NULL,
    };
    return run_tests("flow", NULL, tests);
}
