// The functions that an ifunc resolver runs, perhaps before the loader has bound the runtime's.
#ifndef UNHEAP_RESOLVERS_H
#define UNHEAP_RESOLVERS_H

#include "builder.h"

// Follows the direct calls within the unit, so it must precede the expansion of any function.
void note_what_resolvers_reach();
bool is_reached_by_resolver(tree decl);

#endif
