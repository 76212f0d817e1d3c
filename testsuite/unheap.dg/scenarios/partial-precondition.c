/* Arguments for an error message, which are kept only when the check fails: 1 call in 1024. */
#include "scenario.h"
typedef struct {
    const char *format;
    uint64_t values[3];
} message;
static void remember(message *m)
{
    free(published);
    published = m;
}
uint64_t scenario(uint64_t seed)
{
    message text = {"%lu is not between %lu and %lu", {seed, seed >> 8, seed >> 16}};
#ifdef BY_HAND
    if (seed % 1024)
        return seed >> 3;
#endif
    message *m = malloc(sizeof *m);
    if (!m)
        out_of_memory();
    *m = text;
    if (seed % 1024) {
        free(m);
        return seed >> 3;
    }
    remember(m);
    return ((message *)published)->values[1];
}
