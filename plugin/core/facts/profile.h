/* A run's profile, as the compiler reads it. docs/formats.md describes the file. */
#ifndef UNHEAP_PROFILE_H
#define UNHEAP_PROFILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Bucket I counts the requests of at most 16 << I bytes that fit no earlier one; the last has no limit. */
enum { PROFILE_BUCKETS = 16 };

struct profile_site {
    uint64_t id;
    const char *function;
    const char *file;
    bool split;                      /* Partial escape applied, so `allocations` counts its moves. */
    uint64_t allocations;            /* On the heap. */
    uint64_t served;                 /* Without it. */
    uint64_t peak_live;              /* Heap blocks. */
    uint64_t sizes[PROFILE_BUCKETS]; /* Of all requests, served or not. */
};

struct profile;

/* NULL on failure, with the cause in ERROR. */
struct profile *profile_read(const char *path, char *error, size_t error_size);
void profile_free(struct profile *profile);

/* NULL if the run never reached the site. */
const struct profile_site *profile_find(const struct profile *profile, uint64_t id);

size_t profile_site_count(const struct profile *profile);
const struct profile_site *profile_at(const struct profile *profile, size_t index);

#endif
