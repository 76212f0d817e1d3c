# Two builds give the same bytes and remarks, wherever the compiler happens to allocate.
# shellcheck source=support/corpus.sh
. "$here/support/corpus.sh"
options=(-O2 -g -w -fplugin-arg-unheap-remarks -fplugin-arg-unheap-record)
plain_gcc -O2 -c "$here/../scenarios/support/driver.c"

build() {
    unheap_gcc "${options[@]}" -c "${scenarios[@]}" &&
        unheap_gcc "${options[@]}" -fplugin-arg-unheap-count -S "$here"/../scenarios/{call,region}-*.c &&
        unheap_gcc "${options[@]}" -flto -frandom-seed=1 "$here"/../scenarios/call-other-file*.c ../driver.o -o program
}

compile_into out build
mv out first
MALLOC_PERTURB_=165 MALLOC_MMAP_THRESHOLD_=4096 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 compile_into out build
grep -q optimized: out/messages
diff -r first out
