# Past the limit of work, unheap gives up on that function alone, and says so.

# Prints a function in which any of COUNT blocks may point at any other, and a simple one.
tangle() {
    echo '#include <stdlib.h>'
    echo "static __attribute__((noinline)) int tangle(int a, int b) { void **all[$1];"
    for ((i = 0; i < $1; i++)); do echo "all[$i] = calloc(1, sizeof(void *));"; done
    echo '*all[a] = all[b]; int same = *(void **)*all[a] == all[a];'
    echo "for (int i = 0; i < $1; i++) free(all[i]); return same; }"
    echo 'static __attribute__((noinline)) int simple(int a) { char *p = calloc(9, 1); p[a] = 1; a = p[1]; free(p); return a; }'
    echo 'int main(int argc, char **argv) { return !(tangle(argc, argc) && simple(argc)); }'
}

tangle 4 >small.c
remarks_of -O1 small.c -o program
not grep -q 'gives up' remarks
allocates 0 ./program

tangle 300 >large.c
remarks_of -O1 large.c -o program
grep -q "note: unheap gives up on 'tangle': .* past the limit of work" remarks
grep -q "note: to change that: split 'tangle'" remarks
allocates 300 ./program
