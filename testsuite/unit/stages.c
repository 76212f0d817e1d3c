/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "stages.h"

#include <stdlib.h>
#include <string.h>

static const char library[] = "function malloc library builtin leaf allocator=malloc\n"
                              "function free library builtin leaf allocator=free\n"
                              "function abort library builtin leaf noreturn obstacle=LIBRARY\n";

struct stages stages;

static void require(const char *problem)
{
    if (problem)
        check_failed(problem, __FILE__, __LINE__);
}

static void clear_results(void)
{
    EACH (function, stages.calls.order) {
        scalar_plans_clear(&stages.scalar_plans[*function]);
        partial_plans_clear(&stages.partial_plans[*function]);
    }
    free(stages.scalar_plans);
    free(stages.partial_plans);
    plan_clear(&stages.plan);
    frames_clear(&stages.frames);
    partials_clear(&stages.partials, &stages.calls);
    scalars_clear(&stages.scalars, &stages.calls);
    analysis_clear(&stages.analysis);
    call_graph_clear(&stages.calls);
}

void stages_reset(void)
{
    if (stages.plan.of)
        clear_results();
    EACH (body, stages.bodies)
        ir_body_clear(body);
    CLEAR(stages.bodies);
    facts_clear(&stages.facts);
    stages = (struct stages){.facts = facts_new(options_default())};
}

static void complete_call(struct ir_function *caller, struct ir_op *call)
{
    call->named_count = call->argument_count;
    call->returns = call->result == IR_NONE ? PASS_NOTHING : PASS_POINTER;
    call->weight = 1;
    call->name = facts_function(&stages.facts, call->callee)->name;
    caller->call_count++;
    if (call->callee)
        PUSH(caller->calls, call->callee);
    else
        caller->flags |= FUNCTION_CALLS_POINTER;
}

/* Adds what the reader would have said, and a test need not spell out. */
static void complete(struct ir_body *body)
{
    struct ir_function *function = &stages.facts.functions.at[body->function];
    bool returns = false;
    function->flags |= FUNCTION_DEFINED | FUNCTION_TAKES_POINTERS;
    EACH (op, body->ops) {
        returns |= op->code == IR_RETURN;
        if (op->code == IR_CALL)
            complete_call(function, op);
    }
    body->traits.flags |= TRAIT_CLONABLE;
    body->traits.signature = ir_signature_add(0, returns ? PASS_POINTER : PASS_NOTHING);
    for (uint32_t i = 0; i < body->parameters.count; i++)
        body->traits.signature = ir_signature_add(body->traits.signature, PASS_POINTER);
}

static struct ir_body resolve(function_id function)
{
    const struct ir_body *source = stages.bodies.at;
    while (source->function != function)
        source++;
    require(ir_body_verify(&stages.facts, source));
    struct ir_body body = resolve_calls(&stages.facts, &stages.calls, source);
    require(ir_body_verify(&stages.facts, &body));
    return body;
}

static void find_scalars(struct ir_body *body, int64_t beneath)
{
    struct scalar_allowance allowance = frames_allow_scalars(&stages.frames, body->function, beneath);
    scalar_plan_list *plans = &stages.scalar_plans[body->function];
    *plans = scalars_find(&stages.scalars, &stages.analysis, body, allowance, stages.frames.placed);
    if (!plans->count)
        return;
    body->ops.count = 0;
    EACH (bb, body->bbs)
        bb->first_op = bb->end_op = 0;
}

static void analyze(uint32_t index)
{
    struct call_group group = stages.calls.groups.at[index];
    int64_t beneath = frames_beneath(&stages.frames, index);
    LIST(struct ir_body) bodies = {0};
    for (uint32_t i = 0; i < group.count; i++) {
        PUSH(bodies, resolve(group.members[i]));
        find_scalars(&LAST(bodies), beneath);
    }
    analysis_summarize(&stages.analysis, index, bodies.at);
    EACH (body, bodies) {
        require(summary_verify(&stages.facts, &stages.analysis.summaries[body->function]));
        stages.partial_plans[body->function] = partials_find(
            &stages.partials, &stages.analysis, body, stages.scalars.site_count + stages.frames.placed);
        ir_body_clear(body);
    }
    CLEAR(bodies);
}

void stages_run(const char *text)
{
    require(facts_parse(library, &stages.facts, &stages.bodies));
    require(facts_parse(text, &stages.facts, &stages.bodies));
    EACH (body, stages.bodies)
        complete(body);
    require(facts_verify(&stages.facts));

    stages.calls = call_graph_new(&stages.facts);
    stages.analysis = analysis_new(&stages.facts, &stages.calls, NULL);
    stages.scalars = scalars_new(&stages.calls);
    stages.partials = partials_new(&stages.calls);
    stages.frames = frames_new(&stages.analysis, &stages.scalars);
    stages.scalar_plans = zeroed(stages.calls.node_count, sizeof *stages.scalar_plans);
    stages.partial_plans = zeroed(stages.calls.node_count, sizeof *stages.partial_plans);
    for (uint32_t group = 0; group < stages.calls.groups.count; group++) {
        index_list needed = {0};
        if (analysis_is_wanted(&stages.analysis, group))
            needed = analysis_schedule(&stages.analysis, group);
        EACH (next, needed)
            analyze(*next);
        CLEAR(needed);
        frames_place(&stages.frames, group);
    }
    stages.plan = plan_make(&stages.frames);
    EACH (function, stages.calls.order)
        require(plan_verify(&stages.plan, *function));
}

function_id id_of(const char *symbol)
{
    for (function_id id = 1; id < stages.facts.functions.count; id++)
        if (strcmp(facts_function(&stages.facts, id)->symbol, symbol) == 0)
            return id;
    check_failed(arena_format("there is no function '%s'", symbol), __FILE__, __LINE__);
}

struct summary *summary_of(const char *symbol)
{
    return &stages.analysis.summaries[id_of(symbol)];
}

struct function_plan *plan_of(const char *symbol)
{
    return &stages.plan.of[id_of(symbol)];
}

struct site *first_site(const char *symbol)
{
    CHECK(summary_of(symbol)->sites.count);
    return summary_of(symbol)->sites.at;
}

struct site_plan *first_site_plan(const char *symbol)
{
    CHECK(plan_of(symbol)->sites.count);
    return plan_of(symbol)->sites.at;
}
