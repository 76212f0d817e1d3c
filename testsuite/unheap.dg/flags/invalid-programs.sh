# Invalid programs never crash the compiler.
for flags in -O1 -O2 -O3 '-O2 -fplugin-arg-unheap-count' '-O2 -flto'; do
    # shellcheck disable=SC2086
    unheap_gcc $flags -w -fPIC -shared -fplugin-arg-unheap-remarks "$here/support/invalid.c" -o invalid.so 2>remarks
    grep -q '\[unheap\]' remarks
done

echo 'int f(void) { int *p = __builtin_malloc(4); *p = undeclared; return *p; }' >wrong.c
fails_with undeclared unheap_gcc -O2 -fplugin-arg-unheap-remarks -fplugin-arg-unheap-record -c wrong.c
: >empty.c
unheap_gcc -O2 -fplugin-arg-unheap-count -fplugin-arg-unheap-record -c empty.c
