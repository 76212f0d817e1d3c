# Under a flag that a rewrite cannot honour, unheap holds back and says so.
source=$here/support/main.c

# stands_down FLAG...
stands_down() {
    plain_gcc -O2 "$@" "$source" -o plain
    remarks_of -O2 "$@" "$source" -o program
    grep -q "note: unheap stands down under ${1%=*}" remarks
    not grep -q optimized: remarks
    allocates "$(allocations ./plain)" ./program
}

stands_down -flive-patching=inline-clone
stands_down -flive-patching=inline-only-static
stands_down -fsplit-stack
stands_down -fsplit-stack -flto

# A pool travels in r10. Where the user claims that, blocks that need no clone still go.
cat >pool.c <<'END'
#include <stdlib.h>

#ifdef GLOBAL
register long claimed __asm__("r10");
#endif

static __attribute__((noinline)) char *make(size_t size)
{
    return calloc(size, 1);
}

int main(int argc, char **argv)
{
    char *made = make(argc + 1), *own = calloc(argc + 1, 1);
    int result = !made || !own || made[argc] || own[argc];
    free(made);
    free(own);
    return result;
}
END
unheap_gcc -O2 pool.c -o program
allocates 0 ./program
for flags in -ffixed-r10 '-ffixed-r10 -flto' '-DGLOBAL -w'; do
    # shellcheck disable=SC2086 # Several flags.
    remarks_of -O2 $flags pool.c -o program
    grep -q "note: allocated in 'make.*', which cannot be cloned" remarks
    allocates 1 ./program
done
unheap_gcc -O2 -ffixed-r10 -S "$here/support/uses-everything.c" pool.c
not grep -q %r10 uses-everything.s pool.s
