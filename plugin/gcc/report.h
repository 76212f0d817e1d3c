// Tells the user: remarks on stderr and to -fopt-info, the record in the object file, and failed assertions.
#ifndef UNHEAP_REPORT_H
#define UNHEAP_REPORT_H

#include "unit/unit.h"

extern "C" {
#include "../core/explain/explain.h"
}

bool wants_remarks();
void report(const plan &plan, const partials &partials);
void report_borrows(function_id function, const summary &summary);

#endif
