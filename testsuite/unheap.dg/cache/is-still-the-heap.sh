# No remark, count or assertion takes a cached request for a removed one.
cat >escapes.c <<'END'
#include <stdlib.h>
#include <unheap.h>
void *volatile kept;

ASSERTION void replace(void)
{
    free(kept);
    kept = malloc(40);
}

int main(void)
{
    for (int i = 0; i < 1000; i++)
        replace();
}
END
remarks_of -O2 -DASSERTION= escapes.c -o program
grep -q 'missed: .*stays on the heap' remarks
not grep -e optimized: -e cache remarks
allocates 1000 ./program
mv remarks with-cache
remarks_of -O2 -DASSERTION= -fplugin-arg-unheap-thread-cache=0 escapes.c -o program
cmp remarks with-cache

unheap_gcc -O2 -DASSERTION= -fplugin-arg-unheap-count escapes.c -o program
./program 2>table
cat table
grep -qE '1,?000' table

fails_with error: unheap_gcc -O2 -DASSERTION=UNHEAP_NO_HEAP -c escapes.c
grep -q heap messages
