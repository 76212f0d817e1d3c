/* The claim must name parameters that exist and are pointers. */
#include <unheap.h>

UNHEAP_BORROWS(0) void zero(char *text); /* { dg-error {} } */
UNHEAP_BORROWS(2) void past_the_end(char *text); /* { dg-error {} } */
UNHEAP_BORROWS(1) void not_a_pointer(int number); /* { dg-error {} } */
UNHEAP_BORROWS("text") void not_a_number(char *text); /* { dg-error {} } */
