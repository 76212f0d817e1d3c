#include <stdlib.h>
#include <string.h>

/* One site of each kind: gone, gone when it fits, and on the heap. */
struct node { long key; };
struct node *cache;
volatile double sink;

__attribute__((noipa)) void removed(int i)
{
    char *text = malloc(16);
    memset(text, 0, 16);
    text[i % 8] = 'x';
    sink = strspn(text, "xy");
    free(text);
}

__attribute__((noipa)) void sometimes(size_t size)
{
    char *text = malloc(size + 1);
    memset(text, 'x', size);
    text[size] = 0;
    sink = strspn(text, "xy");
    free(text);
}

__attribute__((noipa)) void stays(int i)
{
    struct node *node = malloc(sizeof *node);
    node->key = i;
    cache = node;
}

int main(void)
{
    for (int i = 0; i < 100; i++) {
        removed(i);
        sometimes(i < 90 ? 10 : 100000);
        free(cache);
        stays(i);
    }
    return 0;
}
