// Gives each link of a chain of reasons its words and its place in the source.
#ifndef UNHEAP_NOTES_H
#define UNHEAP_NOTES_H

#include "report.h"

struct note {
    location_t location;
    std::string text;
};

// Outside any system header.
location_t place_of(gimple *statement, location_t otherwise);

// NAME is that of the site at START; or null, if CHAIN is not about a block.
std::vector<note> notes_for(const reason *chain, location_t start, const site_name *name);

// A hindrance, as the user is told of it.
struct told_cause {
    note end;
    std::vector<note> notes;
    const char *advice; // Or null.
    bool has_place;     // If not, it is one and the same cause all over the build.
    bool is_everywhere, is_merged, is_remarks_own;
};

std::vector<told_cause> causes_for(const remark &remark);

#endif
