# What dump=ir writes for real programs parses, and prints back the same.
cat >names.c <<'END'
#include <stdio.h>
#include <stdlib.h>

void unknown(void *, void (*)(void));
void null(void);

void größe(int size)
{
    char *block = malloc(size);
    unknown(block, null);
    printf("\"%s\"\\\t%d\n", block, size);
}
END

for source in names.c "$here"/support/uses-everything.c "$here"/../traps/hook-is-an-arena.c \
    "$here"/../scenarios/{call-{builder,libc},merge-mixed-types,partial-cache-key,region-tree,size-matrix}.c; do
    rm -f ./*.unheap
    unheap_gcc -O2 -S -fplugin-arg-unheap-dump=ir "$source" -o code.s
    grep -q '^body ' ./*.unheap
    "$top_builddir/testsuite/unit/reprint-ir" <./*.unheap >reprinted
    # The dump lists a function that partial escape adds only when it is first needed.
    diff <(grep '^function ' ./*.unheap) <(grep '^function ' reprinted)
    diff <(grep -v '^function ' ./*.unheap) <(grep -v '^function ' reprinted)
done
