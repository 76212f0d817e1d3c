#ifndef UNHEAP_GUESSES_H
#define UNHEAP_GUESSES_H

#include "escape.h"

/* Fills in the guesses of CALLS. */
void guesses_find(struct call_graph *calls, const struct facts *facts);

#endif
