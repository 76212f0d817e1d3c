// What rewritten code calls besides the C library: the pool's routines, which go into the object file, and
// with `count` the runtime's.
#ifndef UNHEAP_ROUTINES_H
#define UNHEAP_ROUTINES_H

#include "builder.h"

// The pool has routines for malloc, calloc, realloc, reallocarray and free. SITE is null unless it is
// counted.
tree call_pool(builder &code, allocator called, std::vector<tree> arguments, tree handle, tree site);
// One of runtime/pool/pool-attempts.h.
tree call_attempt(builder &code, const char *name, tree result_type, std::vector<tree> arguments, tree handle,
                  tree site = NULL_TREE);
tree no_pool();
tree move_marker();

// Hides where BLOCK lies, and tells its size, so that GCC's checks see what they saw in malloc's result.
tree call_sized(builder &code, tree block, tree size);

// Tells GCC what a free would: that the stores to BLOCK are dead. Returns BLOCK, to be released.
tree end_contents(builder &code, tree block);

// CALL again, with these ARGUMENTS; counted against SITE unless that is null.
tree call_heap(builder &code, tree allocator, std::vector<tree> arguments, tree site);
void call_counted_free(builder &code, tree allocator, tree block);
tree call_runtime(builder &code, const char *name, tree result_type, const std::vector<tree> &arguments);

// The address of a new variable, which is zero unless it has an INITIAL value.
tree new_static(const char *name, tree type, tree initial);

// The address of a new struct unheap_site; null without `count`.
tree counted_site(const site_name &name, unheap_home home);
void count_served(builder &code, tree size, tree site);

void write_routines();

#endif
