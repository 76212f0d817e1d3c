/* Every allocation function makes a site. */
#include "support/prelude.h"

int each_kind(const char *text, size_t size, int index)
{
    char *a = malloc(size);
    char *b = calloc(size, 2);
    char *c = aligned_alloc(32, 64);
    char *d = strdup(text);
    char *e = strndup(text, size);
    char *f = realloc(NULL, size);
    for (size_t i = 0; i < size; i++)
        a[i] = c[i] = f[i] = b[i] + d[i] + e[i];
    int result = a[index] + c[index] + f[index];
    free(a);
    free(b);
    free(c);
    free(d);
    free(e);
    free(f);
    return result;
}
/* { dg-final { scan-dump-times unheap {^each_kind: \d+: .* is NoEscape$} 6 } } */
