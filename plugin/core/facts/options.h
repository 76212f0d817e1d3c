/* The -fplugin-arg-unheap-* options. */
#ifndef UNHEAP_OPTIONS_H
#define UNHEAP_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { REMARKS_OPTIMIZED = 1, REMARKS_MISSED = 2 };
/* Plain `dump` asks for the first. */
enum { DUMP_STATES = 1, DUMP_IR = 2, DUMP_GRAPH = 4, DUMP_SUMMARY = 8, DUMP_PLAN = 16 };
enum partial_mode { PARTIAL_SAFE, PARTIAL_ALWAYS, PARTIAL_NEVER };

struct unheap_options {
    unsigned remarks, dump;
    bool count, analyze_only, record, symbolic_functions, omits_glib;
    enum partial_mode partial;
    int64_t max_scalars, max_slot, stack_budget, thread_cache, max_bundle, bisect;
    /* The code may grow by the larger of the two. Both are -1 unless the user gave one. */
    int64_t growth_bytes, growth_percent;
    const char *profile;
};

struct unheap_options options_default(void);

/* A counted program reports each request to libunheap, which leaves no use for a cache. */
static inline bool options_use_cache(const struct unheap_options *options)
{
    return options->thread_cache && !options->analyze_only && !options->count;
}

/* VALUE is NULL when none was given. False, with the cause and the valid choices in ERROR, if either is bad.
 */
bool options_set(struct unheap_options *options, const char *name, const char *value, char *error,
                 size_t error_size);

#endif
