/* The result of an allocation need not be used. A malloc that has none is not the C library's. */
/* { dg-options {-O2 -w} } */
extern void malloc(__SIZE_TYPE__);

void waste(void)
{
    malloc(100); /* { dg-refused {handled by a 'malloc' that may not be the C library's} } */
}

int is_first_zero(int index)
{
    char *bytes = __builtin_calloc(100, 1); /* { dg-rewritten {moved to the stack} } */
    bytes[index] = 1;
    return !bytes[0];
}
