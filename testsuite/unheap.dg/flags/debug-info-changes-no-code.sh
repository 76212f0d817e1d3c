# -g changes no code.
# shellcheck source=support/corpus.sh
. "$here/support/corpus.sh"
unheap_gcc -O2 -g -w -fcompare-debug -S "${scenarios[@]}"
unheap_gcc -O2 -g -w -fcompare-debug -fplugin-arg-unheap-count -S "$here"/../scenarios/{call,size,region}-*.c
