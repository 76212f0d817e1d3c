// Lets a debugger call a function that has a clone.
#ifndef UNHEAP_DEBUG_ENTRY_H
#define UNHEAP_DEBUG_ENTRY_H

#include "builder.h"

// Arranges for an entry to be written when GCC compiles CLONE.
void add_debug_entry(cgraph_node *clone);

#endif
