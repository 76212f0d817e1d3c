# A malloc that the unit or the LTO link defines sees every call.
cat >allocator.c <<'END'
#include <stddef.h>
static _Alignas(16) char arena[1 << 16];
volatile int calls;
__attribute__((noinline)) void *malloc(size_t size) { return size <= 256 ? arena + 256 * calls++ : NULL; }
__attribute__((noinline)) void free(void *block) { __asm__ volatile("" : : "r"(block)); }
END
cat >main.c <<'END'
#include "temporaries.h"
extern volatile int calls;
int main(void)
{
    int before = calls;
    temporaries();
    return calls - before < 2;
}
END
cat allocator.c main.c >both.c
for inputs in both.c '-flto allocator.c main.c'; do
    # shellcheck disable=SC2086
    unheap_gcc -O2 -I"$here/support" -fplugin-arg-unheap-remarks $inputs -o program 2>remarks
    ./program
    grep -q 'stands down' remarks
    not grep optimized: remarks
done
