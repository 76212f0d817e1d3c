# SPDX-License-Identifier: GPL-3.0-or-later
# reallocarray is counted at its product, like calloc; a product that overflows fails and takes nothing.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

cat >arrays.c <<'END'
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>

#define APART static __attribute__((noipa))

void *volatile kept;

APART void *zeroed(size_t count) { return calloc(count, 24); }
APART void *fresh(size_t count) { return reallocarray(NULL, count, 24); }
APART void *grown(void *block, size_t count) { return reallocarray(block, count, 24); }

APART int scratch(size_t count)
{
    char *block = reallocarray(NULL, count, 24);
    block[0] = block[count] = 1;
    int result = block[count / 2 * 2];
    free(block);
    return result;
}

int main(void)
{
    free(zeroed(10));
    kept = grown(fresh(20), 30);
    return grown(kept, SIZE_MAX / 24 + 2) || errno != ENOMEM || scratch(4) != 1;
}
END
for flags in -O2 -flto; do
    counted_gcc $flags arrays.c -o arrays
    rm -f profile
    UNHEAP_PROFILE=profile ./arrays
    counts_are profile zeroed '1 240 1 0'
    counts_are profile fresh '1 480 1 0'
    counts_are profile grown '1 720 1 1'
    ./arrays 2>table
    grep -q '^unheap: 3 heap allocations (1440 bytes) .* 1 still live; 1 request' table
done
