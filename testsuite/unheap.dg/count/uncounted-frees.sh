# SPDX-License-Identifier: GPL-3.0-or-later
# Blocks that uncounted code frees or reallocates, under each kind of allocator.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

check() {
    rm -f profile
    UNHEAP_PROFILE=profile "$@"
    counts_are profile make '100 2400 100 1'
}

plain_gcc -O2 -fPIC -c uncounted.c hand-over.c allocator.c
plain_gcc -shared allocator.o -o allocator.so
counted_gcc -fPIC -DMAKE=make -c library.c
counted_gcc -shared library.o -o library.so

for flags in -Wl,-z,lazy -Wl,-z,relro,-z,now -no-pie; do
    counted_gcc $flags hand-over.o uncounted.o library.o -o program
    check ./program
    check env LD_PRELOAD=./allocator.so ./program
done

# A linker with a sysroot does not follow the library's run path.
plain_gcc hand-over.o uncounted.o ./library.so -Wl,--allow-shlib-undefined -o only-the-library-counts
check ./only-the-library-counts
check env LD_PRELOAD=./allocator.so ./only-the-library-counts

counted_gcc -DMAKE=make hand-over.c uncounted.c library.c allocator.c -o own-malloc
UNHEAP_PROFILE=profile ./own-malloc
grep -P '^site\t\w+\theap\t100\t2400\t.*\tmake\t' profile

# free's address is then a stub in the executable, which must not be led back to itself.
echo 'void free(void *); void (*volatile hook)(void *); void set(void) { hook = free; }' >address.c
counted_gcc -fno-builtin -fno-pie -no-pie -DMAKE=make hand-over.c uncounted.c library.c address.c -o stub
UNHEAP_PROFILE=profile LD_PRELOAD=./allocator.so ./stub
