# analyze-only classifies and remarks, and changes no code.
# shellcheck shell=bash source=/dev/null
. "$here/support/four-sites.sh"

leaves 4 analyze-only
[ "$(grep -c 'is NoEscape.*\[unheap\]' remarks)" -eq 1 ]
[ "$(grep -c 'is ArgEscape.*\[unheap\]' remarks)" -eq 3 ]

for source in "$here/support/four-sites.c" "$here/../rewrite/constructors.c"; do
    plain_gcc -O2 -S "$source" -o plain.s
    unheap_gcc -O2 -S -fplugin-arg-unheap-analyze-only "$source" -o unheap.s
    diff plain.s unheap.s
done
