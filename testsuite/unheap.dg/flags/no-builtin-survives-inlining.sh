# A function built with -fno-builtin-NAME still calls NAME once LTO has inlined it into one that was not.
cat >callee.c <<'END'
#include <stdlib.h>

int can_allocate(int index)
{
    char *block = ALLOCATION;
    if (!block)
        return 0;
    block[1] = 0;
    block[index] = 1;
    int good = block[1];
    free(block);
    return good;
}
END
echo 'int can_allocate(int); int main(int argc, char **argv) { return !can_allocate(argc); }' >main.c
unheap_gcc -O2 -flto -c main.c

# leaves COUNT ALLOCATION FLAG...
leaves() {
    unheap_gcc -O2 -flto "-DALLOCATION=$2" "${@:3}" -c callee.c
    unheap_gcc -O2 -flto callee.o main.o -o program
    allocates "$1" ./program
}

leaves 0 'malloc(64)'
leaves 1 'malloc(64)' -fno-builtin-malloc -fno-builtin-free
leaves 1 'malloc(64)' -fno-builtin-free
leaves 1 'calloc(64, 1)' -fno-builtin-calloc
leaves 0 'malloc(64)' -fno-builtin-calloc
