// The errors for what a program asserts with unheap.h, where that is false.
#ifndef UNHEAP_VIOLATIONS_H
#define UNHEAP_VIOLATIONS_H

#include "report.h"

void report_violations(const explanation &explanation);
void report_borrows(function_id function, const summary &summary);

#endif
