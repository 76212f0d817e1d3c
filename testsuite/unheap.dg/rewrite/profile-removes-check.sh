# A site whose blocks hardly ever fit gets no buffer and no check.
# shellcheck shell=bash source=/dev/null
. "$here/support/rows.sh"

train 200000
tune
grep -q 'missed: .*stays on the heap' messages
grep -q 'note: .*profile' messages
allocates 100 ./tuned 10

unheap_gcc -O2 -fplugin-arg-unheap-profile=rows.profile -fplugin-arg-unheap-thread-cache=0 -S rows.c -o tuned.s
plain_gcc -O2 -S rows.c -o plain.s
diff <(grep -v '\.L' plain.s) <(grep -v '\.L' tuned.s)
