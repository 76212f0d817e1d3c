# In each kind of program, with each linker.
serves() {
    unheap_gcc -w "$@" "$here/support/serves.c" -o program
    ./program
}

serves -O2
serves -Os
serves -O3 -flto -flto-partition=max
for flags in '-Os -fuse-ld=gold' '-O1 -static' '-O2 -fPIC -static-pie'; do
    read -ra options <<<"$flags"
    # Not every toolchain can make each kind.
    { echo 'int main(void) {}' | plain_gcc "${options[@]}" -x c - -o probe && ./probe; } || continue
    serves "${options[@]}"
done

# The library's main is the program's.
unheap_gcc -w -O2 -fPIC -shared "$here/support/serves.c" -o library.so
plain_gcc ./library.so -o program
./program
