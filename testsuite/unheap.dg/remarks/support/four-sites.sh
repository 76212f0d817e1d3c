# shellcheck shell=bash
# leaves COUNT OPTION: with that option of the plugin, four-sites.c is right and allocates COUNT times.
leaves() {
    unheap_gcc -O2 -fplugin-arg-unheap-remarks "-fplugin-arg-unheap-$2" "${here:?}/support/four-sites.c" -o program 2>remarks
    cat remarks
    allocates "$1" ./program
}
