# A profile sizes a region by the blocks that were live together.
# shellcheck shell=bash

cat >list.c <<'END'
#include <stdlib.h>

struct node { struct node *next; char bytes[BYTES]; };

__attribute__((noipa)) static int walk(int count)
{
    struct node *list = NULL, *next;
    for (int i = 0; i < count; i++) {
        next = malloc(sizeof *next);
        if (!next)
            abort();
        next->next = list;
        list = next;
    }
    for (; list; list = next, count--)
        next = list->next, free(list);
    return count;
}

int main(int argc, char **argv)
{
    int wrong = 0;
    for (int i = 1; i < argc; i++)
        wrong |= walk(atoi(argv[i]));
    return wrong;
}
END

# tune BYTES 'COUNT...' FLAG...: builds ./tuned from a run with lists of those lengths.
tune() {
    unheap_gcc -O2 -DBYTES="$1" -fplugin-arg-unheap-count list.c -o counted
    # shellcheck disable=SC2086 # Several counts.
    UNHEAP_PROFILE=list.profile ./counted $2
    unheap_gcc -O2 -DBYTES="$1" -fplugin-arg-unheap-profile=list.profile "${@:3}" list.c -o tuned
}

echo 'One list that can never fit does not hide the many that can.'
tune 8 "6000 $(printf '400 %.0s' {1..50})"
allocates 0 ./tuned 400 400

echo 'Where that is the only list, the region does not grow for it.'
tune 8 6000
(($(allocations ./tuned 400) > 0))

echo 'But it holds a block, whatever max-slot says.'
tune 8 6000 -fplugin-arg-unheap-max-slot=0
allocates 0 ./tuned 1
tune 6000 100
allocates 0 ./tuned 1
