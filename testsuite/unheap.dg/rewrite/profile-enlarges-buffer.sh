# A site's buffer is sized from its histogram.
# shellcheck shell=bash source=/dev/null
. "$here/support/rows.sh"

unheap_gcc -O2 rows.c -o default
allocates 100 ./default 6000
train 6000
for lto in -fno-lto -flto; do
    tune $lto
    not grep warning: messages
    grep -q 'stack buffer of 8192 bytes' messages
    allocates 0 ./tuned 6000
    allocates 100 ./tuned 9000
done

# The budget still binds.
tune -fplugin-arg-unheap-stack-budget=4096
allocates 100 ./tuned 6000

train 100
tune
grep -q 'stack buffer of 128 bytes' messages
