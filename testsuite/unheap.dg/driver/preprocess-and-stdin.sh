# -E, -M, -x c - and assembly work as with plain GCC.
cp "$here"/../flags/support/{main.c,temporaries.h} .
for mode in -E -M -fsyntax-only; do
    unheap_gcc -O2 -fplugin-arg-unheap-count -fplugin-arg-unheap-remarks "$mode" main.c >unheap.out 2>messages
    plain_gcc -O2 "$mode" main.c >plain.out
    cmp unheap.out plain.out
    [ ! -s messages ]
done

unheap_gcc -O2 -x c - -o program <main.c
allocates 0 ./program
unheap_gcc -O2 -fplugin-arg-unheap-count -fplugin-arg-unheap-analyze-only -x c - -o program <main.c
./program 2>table
grep -q in_slot table

unheap_gcc -O2 -E main.c -o preprocessed.i
unheap_gcc -O2 -S preprocessed.i -o assembly.S
unheap_gcc assembly.S -o program
allocates 0 ./program
