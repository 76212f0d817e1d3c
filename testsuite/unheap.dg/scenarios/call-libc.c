/* A fixed buffer handed only to C library functions that keep no pointer to it. */
#include "scenario.h"
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    char path[64];
#else
    char *path = malloc(64);
    if (!path)
        out_of_memory();
#endif
    strcat(strcat(strcpy(path, words[seed & 7]), "/"), words[(seed >> 3) & 7]);
    uint64_t result = strlen(strrchr(path, '/')) + (strncmp(path, words[2], 3) > 0);
#ifndef BY_HAND
    free(path);
#endif
    return result;
}
