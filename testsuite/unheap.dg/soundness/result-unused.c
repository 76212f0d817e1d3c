/* The result of an allocation need not be used, nor even declared. */
/* { dg-options {-O2 -w} } */
extern void malloc(__SIZE_TYPE__);

void waste(void)
{
    malloc(100);
}

/* { dg-final { no-heap-call waste } } */
