# SPDX-License-Identifier: GPL-3.0-or-later
# Where libunheap cannot see what uncounted code allocates, the table, the report and the program are told so.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

cat >asks.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <unheap.h>

void churn(int times);
void *(*volatile hook)(size_t);
void *volatile kept;

int main(void)
{
    hook = malloc; /* Without -fpie, the address is a stub's. */
    unheap_reset_counters();
    churn(5);
    kept = calloc(1, 7);
    free(kept = realloc(kept, 8));
    struct unheap_totals totals = unheap_read_totals();
    printf("%d %lu %lu %lu %lu\n", totals.sees_outside, totals.heap, totals.heap_bytes, totals.outside,
           unheap_read_counters().allocations);
}
END

sees() {
    [ "$("$@" 2>table)" = '1 7 65 5 2' ]
    not grep 'Not counted' table
}

is_blind() {
    [ "$("$@" 2>table)" = '0 2 15 0 2' ]
    grep '^Not counted: what libraries allocate' table
    UNHEAP_PROFILE=profile "$@"
    report program profile >text
    grep '^Not counted: what libraries allocate' text
}

build() { counted_gcc -I"${top_srcdir:?}/runtime" "$@" asks.c foreign.o -o program; }
plain_gcc -O2 -c foreign.c
plain_gcc -O2 -fPIC -shared allocator.c -o allocator.so
# Its calloc and realloc call malloc, which leads through libunheap again.
sed 's/take(count \* size)/malloc(count * size)/; s/memcpy(take(/memcpy(malloc(/' allocator.c >nested.c
plain_gcc -O2 -fno-builtin -fPIC -shared nested.c -o nested.so

for flags in '-fno-pie -no-pie' -O2; do
    # shellcheck disable=SC2086
    build $flags
    sees ./program
    is_blind env LD_PRELOAD=./allocator.so ./program
    sees env LD_PRELOAD='libunheap.so.1 ./nested.so' ./program
done
build -static
is_blind ./program
build allocator.c
is_blind ./program
