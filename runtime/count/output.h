/* SPDX-License-Identifier: 0BSD */
/* Buffered writing that needs neither stdio's streams nor malloc. */
#ifndef UNHEAP_OUTPUT_H
#define UNHEAP_OUTPUT_H

#include <stddef.h>

#pragma GCC visibility push(hidden)

struct output {
    int descriptor;
    int error; /* The first errno value that a write gave. */
    size_t used;
    char buffer[2048];
};

/* For numbers and fixed words, at most 255 bytes in all. */
__attribute__((format(printf, 2, 3))) void unheap_print(struct output *output, const char *format, ...);

/* For text of any length. Control characters, any in ESCAPED, and a last space become %XX. */
void unheap_print_text(struct output *output, const char *text, const char *escaped);

/* Returns 0 or an errno value. A closed pipe or a file size limit raises no signal. */
int unheap_flush(struct output *output);

#pragma GCC visibility pop

#endif
