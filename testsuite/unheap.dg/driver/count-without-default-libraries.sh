# A link that names its own libraries gets the runtime too, and counts the same.
counted=(-O2 -fplugin-arg-unheap-count -fplugin-arg-unheap-analyze-only)
main=$here/../flags/support/main.c
file_of() { plain_gcc -print-file-name="$1"; }
# With -lc ahead of it, the runtime says that it cannot see what libraries allocate.
counts_the_same() { env -u LD_LIBRARY_PATH ./program 2>table && diff -I '^Not counted' expected table; }

for lto in -fno-lto -flto; do
    unheap_gcc "${counted[@]}" $lto "$main" -o program
    ./program 2>expected
    grep -q in_slot expected

    for flag in -nodefaultlibs -nolibc; do
        unheap_gcc "${counted[@]}" $lto $flag "$main" -lc -o program
        counts_the_same
    done
    unheap_gcc "${counted[@]}" $lto -nostdlib -no-pie "$(file_of crt1.o)" "$(file_of crti.o)" "$(file_of crtbegin.o)" \
        "$main" -lc "$(file_of crtend.o)" "$(file_of crtn.o)" -o program
    counts_the_same

    # Not every toolchain can link statically.
    plain_gcc -static "$main" -o plain || continue
    unheap_gcc "${counted[@]}" $lto -static "$main" -o program
    ./program 2>expected
    unheap_gcc "${counted[@]}" $lto -static -nodefaultlibs "$main" -Wl,--start-group -lc -lgcc -lgcc_eh -Wl,--end-group -o program
    counts_the_same
done

# As Libtool links a library that has C++ in it.
"$top_builddir/unheap-g++" "${counted[@]}" -x c -Dmain=in_library -w -fPIC -shared -nostdlib -Wl,--no-undefined "$main" \
    -x none -lc -o library.so
echo 'int in_library(void); int main(void) { in_library(); }' >user.c
plain_gcc user.c ./library.so -Wl,--allow-shlib-undefined -o program
env -u LD_LIBRARY_PATH ./program 2>table
grep -q in_slot table

# Steps that need no runtime do not hear of it.
unheap_gcc "${counted[@]}" -nostdlib -c "$main" 2>messages
unheap_gcc "${counted[@]}" -nostdlib -r main.o -o partial.o 2>>messages
[ ! -s messages ]
nm partial.o | grep 'U unheap_'

# shellcheck disable=SC2016 # Assembly.
echo 'void _start(void) { __asm__("mov $60, %eax; xor %edi, %edi; syscall"); }' >bare.c
unheap_gcc "${counted[@]}" -nostdlib bare.c -o program
./program
fails_with 'count needs the C library' unheap_gcc "${counted[@]}" -static -nostdlib bare.c -o program
