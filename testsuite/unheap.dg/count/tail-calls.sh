# SPDX-License-Identifier: GPL-3.0-or-later
# Counting needs no more stack for a long chain of tail calls, and leaves ifunc resolvers working.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

echo 'long even(long); long odd(long left) { return left ? even(left - 1) : 1; }' >odd.c
cat >even.c <<'END'
#include <sys/auxv.h>

long odd(long);
long (*volatile next)(long) = odd;
long even(long left) { return left ? next(left - 1) : 0; }

__attribute__((noipa)) static int has_pages(void) { return getauxval(AT_PAGESZ) != 0; }
static long (*resolve(void))(long) { return has_pages() ? even : odd; }
long start(long) __attribute__((ifunc("resolve")));

int main(void) { return start(10000000); }
END
ulimit -s 8192
for flags in -O2 -static; do
    counted_gcc $flags odd.c even.c -o program
    ./program
done
