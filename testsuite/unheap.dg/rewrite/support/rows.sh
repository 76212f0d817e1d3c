# shellcheck shell=bash
cp "${here:?}/support/rows.c" .

# train SIZE: writes rows.profile from a run with blocks of that size.
train() {
    unheap_gcc -O2 -fplugin-arg-unheap-count rows.c -o counted
    UNHEAP_PROFILE=rows.profile ./counted "$1"
}

tune() {
    unheap_gcc -O2 -fplugin-arg-unheap-{remarks,profile=rows.profile} "$@" rows.c -o tuned 2>messages
    cat messages
}
