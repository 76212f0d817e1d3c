/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each verifier accepts what the stages make, and names the invariant that one changed member breaks. */
#include "runtime-suite.h"
#include "sample-program.h"
#include "stages.h"

#include <string.h>

static const char *verify_all(void)
{
    const char *problem = facts_verify(&stages.facts);
    EACH (body, stages.bodies)
        problem = problem ? problem : ir_body_verify(&stages.facts, body);
    EACH (function, stages.calls.order)
        problem = problem ? problem : summary_verify(&stages.facts, &stages.analysis.summaries[*function]);
    EACH (function, stages.calls.order)
        problem = problem ? problem : plan_verify(&stages.plan, *function);
    return problem;
}

static bool objects(const char *invariant)
{
    const char *problem = verify_all();
    bool found = problem && strstr(problem, invariant);
    if (!found)
        printf("\nexpected '%s', but got '%s'\n", invariant, problem ? problem : "no objection");
    return found;
}

/* The whole of OWNER is put back, since MEMBER may be a bit-field. */
#define BREAKS(owner, member, value, invariant)                                                              \
    do {                                                                                                     \
        __typeof__(*(owner)) kept = *(owner);                                                                \
        CU_ASSERT(!verify_all());                                                                            \
        (owner)->member = (value);                                                                           \
        CU_ASSERT(objects(invariant));                                                                       \
        *(owner) = kept;                                                                                     \
    } while (0)

enum { ABSENT = 99 };

static void parse_facts(void)
{
    CU_ASSERT_FATAL(!facts_parse("function f defined calls=g\n"
                                 "table 1\n"
                                 "  entry function=g\n"
                                 "body f %3\n"
                                 " bb 0 -> 2\n"
                                 " bb 2 -> 3 -> 1\n"
                                 "  %4 = call g (pointer %3) named=1\n"
                                 "  branch %4 bb=3\n"
                                 " bb 3 -> 1\n"
                                 "  %5 = merge %4 bb=2\n"
                                 "  %6 = allocate length=8 allocator=malloc\n",
                                 &stages.facts, &stages.bodies));
}

static void broken_facts_are_refused(void)
{
    parse_facts();
    struct ir_function *f = &stages.facts.functions.at[id_of("f")];
    BREAKS(f, name, NULL, "a function has a symbol and a name");
    BREAKS(f, flags, 0, "only a defined function refers to others");
    BREAKS(&stages.facts, functions.count, id_of("g"), "a function refers to what exists");
    BREAKS(stages.facts.tables.at[1].entries.at, function, 99, "a table's entry exists");
}

static void broken_bbs_are_refused(void)
{
    parse_facts();
    struct ir_body *body = stages.bodies.at;
    struct ir_bb *bb = &body->bbs.at[2];
    BREAKS(body, function, id_of("g"), "a body belongs to a defined function");
    BREAKS(body, value_count, IR_FIRST_VALUE, "a parameter's value exists");
    BREAKS(body, bbs.count, 1, "a body has an entry and an exit");
    BREAKS(body, bbs.count, 3, "an edge leads to a basic block");
    BREAKS(bb, end_op, ABSENT, "a basic block is a run of ops");
    BREAKS(bb, chances.count, 1, "each edge has a chance");
    BREAKS(bb, predecessors.count, 0, "each edge is known at both of its ends");
}

static void broken_ops_are_refused(void)
{
    parse_facts();
    struct ir_op *call = stages.bodies.at->ops.at;
    struct ir_op *branch = call + 1;
    struct ir_op *merge = call + 2;
    struct ir_op *allocation = call + 3;
    BREAKS(call, bb, 3, "an op lies in its basic block");
    BREAKS(call, b, ABSENT, "an op's values exist");
    BREAKS(call, result, IR_UNKNOWN, "a fixed value is never defined");
    BREAKS(call, callee, ABSENT, "an op's ids exist");
    BREAKS(call, argument_count, 2, "a call's arguments exist");
    BREAKS(call, named_count, 2, "a call's arguments exist");
    BREAKS(stages.bodies.at->arguments.at, value, ABSENT, "an argument's value exists");
    BREAKS(call, a, allocation->result, "a value is defined before its uses");
    BREAKS(branch, neighbour, ABSENT, "a merge or a branch names a basic block");
    BREAKS(branch, neighbour, 2, "a branch goes to a successor");
    BREAKS(merge, neighbour, IR_ENTRY_BB, "a merge comes from a predecessor");
    BREAKS(allocation, length.low, 9, "an extent is not empty");
    BREAKS(allocation, allocator, ALLOCATOR_NONE, "just allocations and frees name an allocator");
    BREAKS(allocation, result, IR_NONE, "an allocation has a result");
    BREAKS(&stages.facts, names_sites, true, "an op's statement is described");
}

static struct rule *first_rule(const char *function, enum rule_action action)
{
    EACH (rule, summary_of(function)->effects.rules)
        if (rule->action == action)
            return rule;
    check_failed("there is no such rule", __FILE__, __LINE__);
}

static void broken_effects_are_refused(void)
{
    stages_run(sample_program);
    struct effects *effects = &summary_of("maker")->effects;
    struct rule *fresh = first_rule("maker", RULE_FRESH);
    struct rule *mark = first_rule("keeper", RULE_MARK);
    BREAKS(effects, known, false, "unknown effects are empty");
    BREAKS(effects, kinds.count, MOST_KINDS + 1, "the kinds are few");
    BREAKS(effects->kinds.at, permit, PERMIT_BITS, "a kind's permit is a bit");
    BREAKS(summary_of("huge")->effects.kinds.at, demand.obstacle, NULL,
           "a kind that cannot be placed says why");
    BREAKS(effects->members.at, kind, 1, "a member belongs to a kind");
    BREAKS(fresh, action, RULE_ACTION_COUNT, "a caller can run each rule");
    BREAKS(fresh, result, effects->value_count, "a rule's values exist");
    BREAKS(fresh, constant.table, ABSENT, "a rule's ids exist");
    BREAKS(fresh, index, 1, "a fresh block is of a kind");
    BREAKS(mark, why, NULL, "a mark is a leak, with its proof");
    BREAKS(mark, marks, MARK_PASSED, "a mark is a leak, with its proof");
}

static void broken_steps_and_sites_are_refused(void)
{
    stages_run(sample_program);
    struct step *allocation = summary_of("slotted")->steps.at;
    struct step *call = summary_of("pooled")->steps.at;
    struct site *stays = first_site("slotted");
    struct site *leaves = first_site("maker");
    BREAKS(allocation, allocator, ALLOCATOR_NONE, "a step calls an allocator or a known function");
    BREAKS(allocation, site_count, 0, "an allocation is one site");
    BREAKS(call, callee, ABSENT, "a step's callee exists");
    BREAKS(call, site_count, 2, "a step's sites exist");
    BREAKS(stays, step, 1, "a site is among its step's");
    BREAKS(stays, why, leaves->why, "just the sites that may escape have a proof");
    BREAKS(leaves, why, NULL, "just the sites that may escape have a proof");
    BREAKS(stays, flags, SITE_LOST, "a block that stays is neither lost nor handed out");
    BREAKS(leaves, flags, SITE_SINGLE, "only a block that stays is single");
    BREAKS(first_site("huge"), demand.obstacle, NULL, "a site that cannot be placed says why");
    BREAKS(leaves, exported, 1, "a site is handed out as a kind");
    BREAKS(leaves, exported, NOT_EXPORTED, "a block that leaves is lost or handed out");
}

static void broken_frames_are_refused(void)
{
    stages_run(sample_program);
    BREAKS(plan_of("slotted"), steps.count, 1, "a plan matches its summary");
    BREAKS(plan_of("pooled"), bytes, 1, "a frame's bytes include its pool");
    BREAKS(summary_of("maker"), traits.flags, 0, "a function that receives a pool can be cloned");
    BREAKS(summary_of("slotted"), tail_call, 1, "a frame that cannot hold blocks has no bytes");
    BREAKS(summary_of("slotted"), traits.obstacle, CAUSE_JUMPS,
           "a frame that cannot hold blocks has no bytes");
}

static void broken_placements_and_routes_are_refused(void)
{
    stages_run(sample_program);
    const struct placement in_pool = {.storage = STORAGE_POOL};
    BREAKS(first_site_plan("loser"), place.why, NULL, "just the sites that this frame does not keep say why");
    BREAKS(first_site_plan("loser"), place, in_pool, "a block in this frame stays beneath it");
    BREAKS(first_site("slotted"), flags, 0, "own bytes hold one block at a time");
    BREAKS(first_site("slotted"), flags, SITE_SINGLE | SITE_HANDED_ON, "which only this function frees");
    BREAKS(first_site_plan("slotted"), place.capacity, 33, "own bytes hold one block");
    BREAKS(plan_of("pooled"), pool_bytes, 0, "a pooled site has a pool");
    BREAKS(plan_of("maker"), receives_pool, false, "a block in a caller's pool is handed out");
    BREAKS(plan_of("slotted"), checked, true, "a certain site needs no check");
    BREAKS(&plan_of("pooled")->steps.at[1], route.pool, POOL_NONE, "a step is given the pool of each block");
    BREAKS(plan_of("destroyer")->steps.at, route.pool, POOL_OWN, "a step that frees for a caller");
    BREAKS(plan_of("destroyer"), receives_pool, false, "a callee that is given a pool takes it");
}

int main(void)
{
    CU_TestInfo tests[] = {
        TEST(broken_facts_are_refused),
        TEST(broken_bbs_are_refused),
        TEST(broken_ops_are_refused),
        TEST(broken_effects_are_refused),
        TEST(broken_steps_and_sites_are_refused),
        TEST(broken_frames_are_refused),
        TEST(broken_placements_and_routes_are_refused),
        CU_TEST_INFO_NULL,
    };
    return run_tests("verifiers", stages_reset, tests);
}
