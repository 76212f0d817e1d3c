# What unheap 0.1.0 wrote into objects still works with today's: its anchor, in a COMDAT group, and with `count`
# a pool that the object starts and libunheap runs.
cat >old.c <<'END'
#include "counting.h"

__asm__(".pushsection .tbss.unheap_v1_anchor,\"awTG\",@nobits,unheap_v1_anchor,comdat\n"
        ".weak unheap_v1_anchor\n.hidden unheap_v1_anchor\n.balign 8\n.type unheap_v1_anchor,@object\n"
        ".size unheap_v1_anchor,8\nunheap_v1_anchor:\n.zero 8\n.popsection");

void *unheap_v1_counted_pool_malloc(size_t, void *, struct unheap_site *);
void *unheap_v1_counted_pool_calloc(size_t, size_t, void *, struct unheap_site *);
void *unheap_v1_counted_pool_realloc(void *, size_t, void *, struct unheap_site *);
void unheap_v1_counted_pool_free(void *, void *);
int entry(void);

static struct unheap_site site = {1, "", "main", "old.c", 1, 1, UNHEAP_HOME_REGION, 0};
static _Alignas(16) const char no_pool[40];

int main(void)
{
    unheap_v1_start();
    _Alignas(16) size_t pool[64];
    for (int i = 0; i < 64; i++)
        pool[i] = -1;
    pool[0] = (size_t)pool + 40;
    pool[1] = (size_t)pool + sizeof pool - 8;
    pool[2] = sizeof pool;
    pool[3] = 0;
    char *handle = (char *)pool + 1;
    for (int i = 0; i < 1000; i++) {
        char *first = unheap_v1_counted_pool_malloc(40, handle, &site);
        char *second = unheap_v1_counted_pool_calloc(5, 8, handle, &site);
        first[39] = 7;
        first = unheap_v1_counted_pool_realloc(first, 100, handle, &site);
        if ((size_t)first - (size_t)pool >= pool[2] || first[39] != 7 || second[39])
            return 1;
        unheap_v1_counted_pool_free(first, handle);
        unheap_v1_counted_pool_free(second, handle);
    }
    unheap_v1_counted_pool_free(unheap_v1_counted_pool_malloc(1000, handle, &site), handle);
    unheap_v1_counted_pool_free(unheap_v1_counted_pool_malloc(8, (char *)no_pool + 1, &site), (char *)no_pool);
    return entry();
}
END
plain_gcc -O2 -I"$top_srcdir/runtime/count" -c old.c
unheap_gcc -O2 -DENTRY=entry -c "$here/support/uses-everything.c" -o new.o
for objects in "old.o new.o" "new.o old.o"; do
    # shellcheck disable=SC2086 # Two names.
    unheap_gcc -fplugin-arg-unheap-count $objects -o program
    ./program 2>table
    grep -q '^unheap: 2 heap allocations .* 0 still live; 3000 requests served' table
done
