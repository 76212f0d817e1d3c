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

#endif
