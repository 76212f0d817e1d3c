/* A header and its data both leave the heap through private clones; the visible functions stay. */
#include "support/probe.h"
#define LINKAGE NOINLINE
#include "support/vector.h"

/* { dg-final { scan-dump optimized {^;; Function vector_new\.unheap\.\d+ } } } */
/* { dg-final { scan-dump optimized {^;; Function vector_new \(} } } */
