# Objects built without the plugin mix in: their bytecode is as good as any, and their machine code is unknown.
# shellcheck shell=bash
unheap_gcc -O2 -flto -c "$here"/support/text{,-user,-main}.c
for name in text text-user text-main; do
    plain_gcc -O2 -c "$here/support/$name.c" -o "plain-$name.o"
done
plain_gcc -O2 -flto -c "$here/support/text.c" -o bytecode-text.o

link_allocates() {
    unheap_gcc -O2 -flto "${@:2}" -o program
    allocates "$1" ./program
}
link_allocates 0 text.o text-user.o plain-text-main.o
link_allocates 0 bytecode-text.o text-user.o text-main.o
link_allocates 3 plain-text.o text-user.o text-main.o
link_allocates 3 text.o plain-text-user.o text-main.o
