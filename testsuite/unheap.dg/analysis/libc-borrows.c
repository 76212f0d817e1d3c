/* { dg-optimized {moved to the stack} 0 } */
#include "support/borrowers.h"

/* { dg-final { scan-dump-times unheap {is ArgEscape$} 13 } } */
/* { dg-final { scan-dump-not unheap GlobalEscape } } */
/* { dg-final { scan-messages-times {moved to the stack} 13 } } */
