#include <stdlib.h>

void *volatile last;

void MAKE(void **block) { *block = last = malloc(24); }
