# An allocator that is preloaded, linked or wrapped sees every call, even if it has only one function.
cat >spy.c <<'END'
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#define JOIN(a, b) a##b
#define PREFIXED(a, b) JOIN(a, b)
#define TEXT(a) #a
#define TEXT_OF(a) TEXT(a)
typedef void *function(void *, void *, void *);
static long calls;

#ifdef WRAPS
function PREFIXED(__real_, NAME);
void *PREFIXED(__wrap_, NAME)(void *first, void *second, void *third)
{
    calls++;
    return PREFIXED(__real_, NAME)(first, second, third);
}
#else
void *NAME(void *first, void *second, void *third)
{
    static function *next;
    if (!next)
        next = dlsym(RTLD_NEXT, TEXT_OF(NAME));
    calls++;
    return next(first, second, third);
}
#endif

__attribute__((destructor)) static void report(void)
{
    fprintf(stderr, "%ld\n", calls);
}
END
plain_gcc -O2 -c "$here/support/calls.c" -o plain.o
unheap_gcc -O2 -c "$here/support/calls.c" -o inline.o
unheap_gcc -O2 -fPIC -c "$here/support/calls.c" -o guarded.o
unheap_gcc -O2 -flto -c "$here/support/calls.c" -o lto.o
for object in plain inline guarded; do
    plain_gcc $object.o -o $object
done

# sees_all COMMAND...: with each object in place of @, the spy counts what it does with plain GCC's.
sees_all() {
    for object in plain inline guarded; do
        "${@//@/$object}" 2>$object.calls
        [ "$(cat $object.calls)" -ge 1000 ]
        cmp plain.calls $object.calls
    done
}
link_and_run() { plain_gcc "$@" -o program && ./program; }

for name in malloc free calloc realloc strdup strndup reallocarray aligned_alloc; do
    plain_gcc -w -fno-builtin -DNAME=$name -fPIC -c spy.c -o spy.o
    plain_gcc -shared spy.o -o spy.so
    sees_all env LD_PRELOAD=./spy.so ./@
    sees_all link_and_run @.o spy.o
    plain_gcc -DWRAPS -DNAME=$name -c spy.c -o wrapper.o
    sees_all link_and_run @.o wrapper.o -Wl,--wrap=$name
    if [[ $name = *alloc && $name != realloc ]]; then
        sees_all link_and_run @.o wrapper.o -Wl,--wrap=$name -static
        unheap_gcc -O2 -flto lto.o wrapper.o -Wl,--wrap=$name -o program
        [ "$(./program 2>&1)" -eq 1000 ]
    fi
done

# These define glibc's internal names too.
for name in libjemalloc.so.2 libmimalloc.so.2 libtcmalloc_minimal.so.4; do
    library=$(plain_gcc -print-file-name=$name)
    [ ! -f "$library" ] || LD_PRELOAD=$library ./inline
done

# Here malloc's address is that of a stub, which could lead anywhere.
echo '#include <stdlib.h>
void *address(void) { return malloc; }' >address.c
unheap_gcc -O2 -fno-pie -no-pie "$here/support/runs.c" address.c -o program
[ "$(./program)" = off ]
