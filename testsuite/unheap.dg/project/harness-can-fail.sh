# make check fails, and counts, when a test is wrong in any of these ways.

mkdir -p source/testsuite/unheap.dg/trial build/testsuite
ln -s "$top_srcdir"/testsuite/{lib,config} source/testsuite
ln -s "$top_srcdir/testsuite/unheap.dg/dg.exp" source/testsuite/unheap.dg
ln -s "$top_builddir/testsuite/count-allocations.so" build/testsuite
run_suites=$top_srcdir/testsuite/run-suites
trial() { top_srcdir=$PWD/source top_builddir=$PWD/build "$run_suites" "$@" | tee results; }

# with_directive TEXT: runs a test that keeps one block, with TEXT on the line of its allocation.
with_directive() {
    cat >source/testsuite/unheap.dg/trial/test.c <<END
/* { dg-do run } */
void *volatile kept;
int main(void) { kept = __builtin_malloc(8); return 0; } /* { $1 } */
END
    trial unheap.dg/trial
}

with_directive 'dg-final { heap-allocations 1 }'
[ "$(tail -n 1 results)" = '3 passed, 0 failed' ]
with_directive 'dg-missed {(8 bytes) ... stays on the heap}'

while read -r directive; do
    not with_directive "$directive"
    tail -n 1 results | grep -E '^[0-9]+ passed, [1-9][0-9]* failed$'
done <<'END'
dg-no-such-directive 1
dg-final { no-such-check }
dg-final { heap-allocations 0 }
dg-final { heap-live-at-exit 0 }
dg-final { no-heap-call }
dg-final { scan-dump-not optimized anything no_such_function }
dg-optimized "stays on the heap"
dg-missed "stays on the heap" .-1
dg-additional-options -fplugin-arg-unheap-remarks
dg-additional-options -Dmain=no_main
END

not trial 'unheap.dg/trial/no-such-test*'
printf '#!/bin/sh\necho "5 passed, 0 failed"\nexit 1\n' >build/crashes-at-exit
chmod +x build/crashes-at-exit
not trial crashes-at-exit
[ "$(tail -n 1 results)" = '5 passed, 1 failed' ]
