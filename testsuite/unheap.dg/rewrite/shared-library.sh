# A shared library gains where its callees cannot be interposed, and exports nothing new.
# shellcheck shell=bash
library_allocates() {
    local count=$1
    shift
    plain_gcc -O2 -flto -fPIC -shared "$@" "$here"/support/text{,-user}.c -o plain.so
    unheap_gcc -O2 -flto -fPIC -shared "$@" "$here"/support/text{,-user}.c -o libtext.so
    diff <(nm -Dj --defined-only plain.so) <(nm -Dj --defined-only libtext.so)
    plain_gcc -O2 "$here/support/text-main.c" "$PWD/libtext.so" -o program
    allocates "$count" ./program
}

echo '{ global: doubled_length; local: *; };' >exports
library_allocates 3
library_allocates 0 -fno-semantic-interposition
library_allocates 0 -Wl,--version-script=exports
