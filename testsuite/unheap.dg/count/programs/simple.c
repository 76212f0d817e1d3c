#include <stdlib.h>

struct node { struct node *next; long key; };
struct node *volatile kept;
void *volatile other;

__attribute__((noipa)) void busy(void) { kept = malloc(sizeof(struct node)); }
__attribute__((noipa)) void quiet(void) { other = calloc(10, 10); }

static void clean_up(void) { free(other); }

int main(void)
{
    quiet();
    atexit(clean_up);
    for (int i = 0; i < 100; i++) {
        busy();
        if (i >= 3)
            free(kept);
    }
    return 3;
}
