#ifndef UNHEAP_STEPS_H
#define UNHEAP_STEPS_H

#include "planned.h"

// Carries out the plan for the current function. RECEIVED is the handle that its callers pass, or null.
void rewrite_steps(const planned &function, tree received);

#endif
