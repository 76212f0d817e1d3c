# unheap-gcc and plain -fplugin give the same bytes, which need no library.
for lto in -fno-lto -flto; do
    unheap_gcc -O2 "$lto" "$here/../flags/support/main.c" -o driven
    plain_gcc -O2 "$lto" -fplugin="$UNHEAP_PLUGIN" "$here/../flags/support/main.c" -o direct
    cmp driven direct
    allocates 0 ./driven
    readelf -d driven >dynamic
    not grep libunheap dynamic
done
