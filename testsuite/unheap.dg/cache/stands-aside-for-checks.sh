unheap_gcc -O2 "$here/support/runs.c" -o runs
[ "$(./runs)" = runs ]
for setting in MALLOC_PERTURB_=165 MALLOC_PERTURB_=255 GLIBC_TUNABLES=glibc.malloc.perturb=1 MALLOC_CHECK_=3 \
    GLIBC_TUNABLES=glibc.malloc.tcache_count=0; do
    [ "$(env $setting ./runs)" = off ]
done

cat >perturb.c <<'END'
#include "support/observe.h"

int main(int argc, char **argv)
{
    CHECK(argc > 1 || cache_runs());
    mallopt(M_PERTURB, 0x55);
    CHECK(!cache_runs());
    churn(take, give, 2000, BLOCKS);
    CHECK(((unsigned char *)take(2000))[100] == 0xaa);
}
END
for flags in -fPIE -fPIC; do
    unheap_gcc -O2 $flags -I"$here" perturb.c -o perturb
    ./perturb
    ./perturb before-any-request
done

cat >errors.c <<'END'
#include "support/observe.h"

int main(int argc, char **argv)
{
    churn(take, give, 40, BLOCKS);
    volatile char *block = take(33);
    if (argc > 1)
        block[33] ^= 1;
    give((void *)block);
    opaque(block[20]);
}
END
unheap_gcc -O2 -I"$here" errors.c -o errors
fails_with 'free(): invalid pointer' env LD_PRELOAD=libc_malloc_debug.so.0 MALLOC_CHECK_=3 ./errors overflow
requires valgrind
fails_with 'Invalid read of size 1' valgrind -q --error-exitcode=1 ./errors
[ "$(grep -c -e Invalid -e uninitialised messages)" = 1 ]
