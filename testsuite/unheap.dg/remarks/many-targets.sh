# A call with up to 64 targets is followed. With more it is unknown, and the remark says why.

# Prints a program with a table of COUNT handlers.
handlers() {
    echo '#include <stdlib.h>'
    for ((i = 0; i < $1; i++)); do echo "static int handler$i(const char *p) { return p[1] + $i; }"; done
    echo 'static int (*const table[])(const char *) = {'
    for ((i = 0; i < $1; i++)); do echo "handler$i,"; done
    echo '};'
    echo 'int main(int argc, char **argv) { char *p = calloc(9, 1); argc = table[argc](p); free(p); return argc != 1; }'
}

handlers 64 >most.c
remarks_of -O2 most.c -o program
not grep -q 'more targets' remarks
allocates 0 ./program

handlers 65 >too-many.c
remarks_of -O2 too-many.c -o program
grep -q 'note: .*has more targets than unheap follows' remarks
allocates 1 ./program
