/* A private copy of a string, changed and thrown away. */
#include "scenario.h"
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    size_t size = strlen(words[seed & 7]) + 1;
    char small[128],
        *copy = size <= sizeof small ? memcpy(small, words[seed & 7], size) : strdup(words[seed & 7]);
#else
    char *copy = strdup(words[seed & 7]);
#endif
    if (!copy)
        out_of_memory();
    for (char *c = copy; *c; c++)
        *c &= ~32;
    uint64_t result = copy[1] * 256 + copy[2];
#ifdef BY_HAND
    if (copy != small)
#endif
        free(copy);
    return result;
}
