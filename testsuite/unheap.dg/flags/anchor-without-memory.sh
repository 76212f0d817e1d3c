# In a library from dlopen, the anchor needs no memory once the library is open. Nor does it take any of the
# static thread-local space, of which dlopen has little; not even if the library has a main.
cat >loader.c <<'END'
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/resource.h>

void *volatile hoard;

int main(void)
{
    int (*entry)(void) = (int (*)(void))dlsym(dlopen("./library.so", RTLD_NOW), "main");
    setrlimit(RLIMIT_DATA, &(struct rlimit){1 << 20, 1 << 20});
    for (size_t size = 2048; size; size -= 8)
        while ((hoard = malloc(size))) {
        }
    _Exit(entry());
}
END
plain_gcc -O2 loader.c -ldl -o loader
for lto in -fno-lto -flto; do
    unheap_gcc -O2 $lto -fPIC -shared "$here/support/uses-everything.c" -o library.so
    ./loader
    readelf -d library.so >dynamic
    not grep -q STATIC_TLS dynamic
done

# An executable needs no such care.
unheap_gcc -O2 -flto -fPIC "$here/support/uses-everything.c" -o program
nm program >symbols
grep -q unheap_v1_anchor symbols
not grep -q touch_anchor symbols
