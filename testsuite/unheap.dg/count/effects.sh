# SPDX-License-Identifier: GPL-3.0-or-later
# GCC knows what a counted malloc or free leaves alone, as it does of the builtins, but keeps each call.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

cat >effects.c <<'END'
#include <assert.h>
#include <stdlib.h>
#include <unheap.h>

static long total;
long again(long left);

/* This needs its tail call, which it loses if the addresses in the block escape. */
__attribute__((noinline)) long count(long left)
{
    if (!left)
        return 0;
    long odd = 0, even = 0, length = left % 5 + 1;
    long **counters = ALLOCATE(length * sizeof *counters);
    if (!counters)
        abort();
    for (long i = 0; i < length; i++)
        counters[i] = i & 1 ? &odd : &even;
    for (long i = 0; i < length; i++)
        ++*counters[length - 1 - i];
    free(counters);
    total += odd + even;
    return again(left - 1);
}

__attribute__((noipa)) long again(long left) { return count(left); }

__attribute__((noinline)) static void allocate_in_vain(void)
{
    void *block = ALLOCATE(1 << 24);
    if (!block)
        abort();
    free(block);
}

int main(void)
{
    assert(count(1000000) == 0 && total == 3000000);
    struct unheap_counters counters = unheap_read_counters();
    assert(counters.allocations + counters.served == 1000000 && counters.live == 0);
    unheap_reset_counters();
    for (int i = 1; i <= 3; i++) {
        allocate_in_vain();
        allocate_in_vain();
        counters = unheap_read_counters();
        assert(counters.allocations + counters.served == 2 * i && counters.live == 0);
    }
}
END
ulimit -s 8192
# Later GCCs delete the allocation in vain before unheap sees it.
keep=()
if plain_gcc -fno-malloc-dce -E -xc /dev/null; then keep=(-fno-malloc-dce); fi
for allocate in 'malloc(size)' 'calloc(1, size)' 'aligned_alloc(8, size)'; do
    counted_gcc "${keep[@]}" -D"ALLOCATE(size)=$allocate" -I"${top_srcdir:?}/runtime" effects.c -o effects
    ./effects
done
