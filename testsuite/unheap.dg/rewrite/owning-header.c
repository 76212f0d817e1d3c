/* A header and its data both leave the heap, where GCC is free to inline. */
/* { dg-additional-options "-Wall -Wextra" } */
#include "support/probe.h"
#define LINKAGE static
#include "support/vector.h"
