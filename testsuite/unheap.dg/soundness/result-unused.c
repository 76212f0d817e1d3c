/* The result of an allocation need not be used. A malloc that has none is not the C library's. */
/* { dg-options {-O2 -w} } */
extern void malloc(__SIZE_TYPE__);

void waste(void)
{
    malloc(100); /* { dg-missed {stays on the heap} } */
    /* { dg-note {handled by a 'malloc' that may not be the C library's} .-1 } */
}
