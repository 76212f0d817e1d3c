#ifndef UNHEAP_STEPS_H
#define UNHEAP_STEPS_H

#include "program.h"

// Carries out the plan for the current function. RECEIVED is the handle that its callers pass, or null.
void rewrite_steps(const ir_function *function, tree received);

#endif
