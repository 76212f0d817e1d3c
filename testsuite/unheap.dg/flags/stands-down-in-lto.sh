# A unit that asked for no optimization, or for no builtin malloc, keeps that through an -O2 link.
for flag in -O0 -Og -fno-builtin-malloc -ffreestanding; do
    plain_gcc -O2 -flto "$flag" -c "$here/support/main.c"
    plain_gcc -O2 -flto main.o -o plain
    unheap_gcc -O2 -flto "$flag" -c "$here/support/main.c"
    unheap_gcc -O2 -flto main.o -o program
    allocates "$(allocations ./plain)" ./program
done
