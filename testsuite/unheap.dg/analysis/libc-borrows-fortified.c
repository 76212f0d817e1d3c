/* glibc's headers rename most of these calls. */
/* { dg-additional-options "-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64" } */
/* { dg-optimized {moved to the stack} 0 } */
#include "support/borrowers.h"

/* { dg-final { scan-dump optimized {snprintf_chk} } } */
/* { dg-final { scan-messages-times {moved to the stack} 13 } } */
