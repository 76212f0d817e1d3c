# In each kind of program, with each linker.
serves() {
    unheap_gcc -w "$@" "$here/support/serves.c" -o program
    ./program
}

serves -O2
serves -Os
if echo 'int main(void) {}' | plain_gcc -fuse-ld=gold -x c - -o probe; then
    serves -Os -fuse-ld=gold
fi
serves -O3 -flto -flto-partition=max
serves -O1 -static
serves -O2 -fPIC -static-pie

# The library's main is the program's.
unheap_gcc -w -O2 -fPIC -shared "$here/support/serves.c" -o library.so
plain_gcc ./library.so -o program
./program
