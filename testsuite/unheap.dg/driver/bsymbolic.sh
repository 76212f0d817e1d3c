# The drivers promise the plugin that calls stay inside a shared library only if the linker will see to it.
echo 'int callee(void) { return 1; } int caller(void) { return callee(); }' >library.c
echo '{ callee; };' >list
echo '{ global: *; };' >versions
echo -Wl,-Bno-symbolic >for-gcc
echo -Bno-symbolic >for-ld
printf '*link:\n+ --dynamic-list=list\n\n' >undoes.specs

promises() {
    "${driver:-$UNHEAP_GCC}" '-###' -fPIC library.c "$@" 2>plan
    grep -q -- -fplugin-arg-unheap-symbolic-functions plan
}

# The promise is made, and the library keeps it.
keeps_promise() {
    promises "$@"
    plain_gcc -fPIC library.c "$@" -o library.so
    readelf -rW library.so >relocations
    not grep callee relocations
}

for option in -Bsymbolic -Bsymbolic-functions --Bsymbolic-functions; do
    keeps_promise -shared -Wl,$option
done
keeps_promise -Xlinker -Bsymbolic-functions -shared
keeps_promise --for-linker=-Bsymbolic --shared
keeps_promise -shared -Wl,-z,relro,-Bsymbolic-functions,-znow,-O1,--as-needed -flto=auto -pthread -s -lm -L.
keeps_promise -shared -Wl,-Bsymbolic-functions -Wl,-soname -Wl,'é "a" b.so' -Wl,--version-script=versions -Wl,-rpath,/a\\
keeps_promise -shared -Wl,-Bsymbolic-functions,--whole-archive,--no-whole-archive,--no-undefined -nostdlib
for linker in gold lld; do
    plain_gcc -fuse-ld=$linker -shared -fPIC library.c -o library.so || continue
    keeps_promise -shared -fuse-ld=$linker -Wl,-Bsymbolic-functions
done
promises -shared -Wl,-Bsymbolic -fplugin-arg-unheap-count
driver=$top_builddir/unheap-g++ promises -shared -Wl,-Bsymbolic-functions

# No shared object is linked.
not promises -Wl,-Bsymbolic
for flag in -c -S -E -fsyntax-only -r -Wl,-r -Wl,-i -Wl,-Ur -Wl,--relocatable -Wl,-pie; do
    not promises -shared -Wl,-Bsymbolic $flag
done
not promises -Wl,-Bsymbolic -o -shared
not promises -Wl,-Bsymbolic -Wl,-soname,-shared

# The linker does not get the option.
not promises -shared
not promises -shared -Bsymbolic
not promises -shared -DFLAGS=-Wl,-Bsymbolic
not promises -shared -o -Wl,-Bsymbolic
not promises -shared -Wl,-soname,-Bsymbolic
not promises -shared -Xlinker -Map -Xlinker -Bsymbolic
not promises -shared -Wl,-rpath,'a -Bsymbolic b'
not promises -shared -Wl,-rpath,$'a\n collect2 -shared -Bsymbolic\n'
not promises -shared -Wl,-Bsymbolic-non-weak-functions

# Something may undo it.
for flag in -Wl,{-Bno-symbolic,-Bno-sym,--dynamic-list=list,-dynamic-list\,list,--dynamic-list-data,--dynamic-list-cpp-new} \
    -Wl,{--export-dynamic-symbol=callee,--export-dynamic-symbol-list=list,--export-dynamic-symbol-l=list} \
    -Wl,{--defsym=callee=caller,--wrap=callee,-z\,muldefs,-zmuldefs,--allow-multiple-definition,-T\,list} \
    @for-gcc -Wl,@for-ld -Wl,-soname,@for-ld -specs=undoes.specs; do
    not promises -shared -Wl,-Bsymbolic-functions "$flag"
    not promises -shared "$flag" -Wl,-Bsymbolic-functions
done

# End to end: a block that passes between exported functions goes.
sources=("$top_srcdir"/testsuite/recipes/src/{main,stats}.c)
plain_gcc -c "$top_srcdir/testsuite/recipes/libtool/caller.c"
unheap_gcc -O2 -flto -fPIC -Dmain=stats_main -c "${sources[@]}"
unheap_gcc -O2 -flto -shared main.o stats.o -o library.so
plain_gcc caller.o ./library.so -o program
allocates 2 ./program
unheap_gcc -O2 -flto -shared -Wl,-Bsymbolic-functions main.o stats.o -o library.so
allocates 1 ./program
