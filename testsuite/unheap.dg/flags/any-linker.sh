# Objects with routines and an anchor link together with each linker, also after objcopy has made hidden
# symbols local, and into a shared object.
echo 'int first(void), second(void); int main(void) { return first() || second(); }' >main.c
for name in first second; do
    unheap_gcc -O2 -fPIC -DENTRY=$name -c "$here/support/uses-everything.c" -o $name.o
    unheap_gcc -O2 -fPIE -DENTRY=$name -c "$here/support/uses-everything.c" -o $name-pie.o
    objcopy --localize-hidden $name.o $name-local.o
done
nm first.o >symbols
grep -q 'W unheap_v1_anchor' symbols

for linker in bfd gold lld; do
    echo 'int main(void) {}' | plain_gcc -fuse-ld=$linker -x c - -o probe || continue
    for kind in "" -pie -local; do
        plain_gcc -fuse-ld=$linker main.c {first,second}"$kind".o -o program
        allocates 0 ./program
        plain_gcc -fuse-ld=$linker -shared {first,second}"$kind".o -o library.so
        plain_gcc main.c ./library.so -o program
        allocates 0 ./program
    done
done
