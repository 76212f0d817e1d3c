# Every trap and every soundness test fails once the plugin only analyzes, so none passes on a program that is
# left as it was. A test that expects unheap to stand down has nothing that could be rewritten.

cat >analyze-only <<END
#!/bin/sh
exec '$UNHEAP_GCC' -fplugin-arg-unheap-analyze-only "\$@"
END
chmod +x analyze-only
mkdir -p build/testsuite
ln -s "$top_builddir/testsuite/count-allocations.so" build/testsuite
UNHEAP_FEW_FLAGS=1 UNHEAP_GCC=$PWD/analyze-only top_builddir=$PWD/build JOBS=1 \
    not "$top_srcdir/testsuite/run-suites" unheap.dg/traps unheap.dg/soundness >results

# A test that fails to compile or to run shows nothing.
awk '/^FAIL: .*(, optimized: |heap-allocations)/ { print $2 }' build/check-logs/*/unheap.sum | sort -u >failing
(cd "$here/.." && grep -L 'dg-.*{.*stands down' traps/*.c soundness/*.c) | grep -v '\.aux\.c$' | sort >expected
comm -23 expected failing | tee idle
[ -s expected ]
[ ! -s idle ]
