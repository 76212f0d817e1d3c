// Tells the user: remarks on stderr and to -fopt-info, and their record in the object file.
#ifndef UNHEAP_REPORT_H
#define UNHEAP_REPORT_H

#include "unit/unit.h"

extern "C" {
#include "../core/explain/explain.h"
}

bool wants_remarks();
bool wants_causes();
// LENIENT is null unless causes are wanted.
void report(const plan &plan, const partials &partials, const struct analysis *lenient);

#endif
