# Every kind of counted link gets the runtime, and no other step hears of it.
counted=(-O2 -fplugin-arg-unheap-count -fplugin-arg-unheap-analyze-only)
main=$here/../flags/support/main.c
prints_table() { env -u LD_LIBRARY_PATH "$1" 2>table && [ "$(grep -c in_slot table)" = 1 ]; }

unheap_gcc "${counted[@]}" -c "$main" 2>messages
[ ! -s messages ]
unheap_gcc "${counted[@]}" main.o -o program
prints_table ./program

for flags in -flto -static '-static -flto' -static-pie -Wl,--as-needed -no-pie; do
    read -ra options <<<"$flags"
    # Not every toolchain can make each kind.
    { plain_gcc "${options[@]}" "$main" -o plain && ./plain; } || continue
    unheap_gcc "${counted[@]}" "${options[@]}" "$main" -o program
    prints_table ./program
done

unheap_gcc "${counted[@]}" -r main.o -o partial.o
unheap_gcc "${counted[@]}" partial.o -o program
prints_table ./program

unheap_gcc "${counted[@]}" -Dmain=in_library -w -fPIC -shared -Wl,--no-undefined "$main" -o library.so
echo 'int in_library(void); int main(void) { in_library(); }' >user.c
# A linker with a sysroot does not follow the library's run path.
plain_gcc user.c ./library.so -Wl,--allow-shlib-undefined -o program
prints_table ./program
