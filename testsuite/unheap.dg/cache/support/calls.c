/* Calls each function 1000 times, from hot sites. */
#include "observe.h"

void *volatile kept;

int main(void)
{
    for (int i = 0; i < 1000; i++) {
        free(kept = malloc(40));
        free(kept = calloc(5, 8));
        free(kept = realloc(hidden(NULL), 40));
        free(kept = strdup(hidden("text")));
        free(kept = strndup(hidden("text"), 2));
        free(kept = reallocarray(hidden(NULL), 5, 8));
        free(kept = aligned_alloc(16, 48));
    }
}
