/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes a program in the IR's text through the core's stages, as plugin/gcc/stages.cc does for GIMPLE. */
#ifndef UNHEAP_TEST_STAGES_H
#define UNHEAP_TEST_STAGES_H

#include "plan/plan.h"

/* What each stage made of the last program. */
extern struct stages {
    struct facts facts;
    ir_body_list bodies; /* As they were parsed. */
    struct call_graph calls;
    struct analysis analysis;
    struct scalars scalars;
    struct partials partials;
    struct frames frames;
    struct plan plan;
    /* Per function. Nothing carries these out, but a body that gets scalars loses all of its ops. */
    scalar_plan_list *scalar_plans;
    struct partial_plans *partial_plans;
} stages;

/* Drops the last program, and sets the default options. */
void stages_reset(void);

/* Once after each reset. TEXT needs only its bodies: they are clonable, they take and return pointers, and
   they may call malloc, free, abort and each other. Aborts if TEXT does not parse, or a verifier objects. */
void stages_run(const char *text);

/* These abort if there is none. */
function_id id_of(const char *symbol);
struct summary *summary_of(const char *symbol);
struct function_plan *plan_of(const char *symbol);
struct site *first_site(const char *symbol);
struct site_plan *first_site_plan(const char *symbol);

#endif
