runs() {
    unheap_gcc -O2 "$@" "$here/support/runs.c" -o program
    [ "$(./program)" = runs ]
}

for flags in -fno-toplevel-reorder '-no-pie -fno-pic' '-fcf-protection -g -fexceptions' -pg '-fopenmp -fno-plt' \
    -mcmodel=large '-fPIC -mcmodel=large' '-flto -static' '-x c++ -fpermissive -w' -mno-tls-direct-seg-refs; do
    # shellcheck disable=SC2086
    runs $flags
done

for flags in -fuse-ld=gold -fuse-ld=lld '-flto -mtls-dialect=gnu2' '-fvisibility=protected -Wl,-z,defs,--gc-sections'; do
    read -ra options <<<"$flags"
    echo 'int main(void) {}' | plain_gcc "${options[@]}" -x c - -o probe || continue
    runs "${options[@]}"
    unheap_gcc -O2 "${options[@]}" -fPIC -shared "$here/support/runs.c" -o library.so
    plain_gcc ./library.so -o program
    [ "$(./program)" = runs ]
done

# Code for an executable that ends up in a shared object could not return its blocks.
unheap_gcc -O2 -fPIE -include stdio.h -D'fprintf(...)=' -c "$here/support/runs.c"
plain_gcc -shared runs.o -o library.so
plain_gcc ./library.so -o program
[ "$(./program)" = off ]
