#include "support/borrowers.h"

/* { dg-final { scan-dump-times unheap {is ArgEscape$} 13 } } */
/* { dg-final { scan-dump-not unheap GlobalEscape } } */
/* { dg-final { no-heap-call } } */
