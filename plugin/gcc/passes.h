#ifndef UNHEAP_PASSES_H
#define UNHEAP_PASSES_H

struct profile;

// PROFILE, if not null, must last until the compiler ends.
void register_passes(const char *plugin, const struct profile *profile);

#endif
