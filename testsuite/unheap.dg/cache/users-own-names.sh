# A program may use names that the cache would like from the C library. None of its functions is called.
cat >names.c <<'END'
void *malloc(unsigned long), free(void *), _Exit(int);
void *volatile kept;

#define OWN(name) __attribute__((noipa, used)) LINKAGE int name(void) { _Exit(1); }
NAMES

int main(void)
{
    for (int i = 0; i < 100; i++)
        free(kept = malloc(40));
}
END
public='OWN(write) OWN(getenv) OWN(getpid) OWN(getauxval) OWN(sched_yield) int environ;'
for flags in -fPIE -fPIC -flto; do
    unheap_gcc -O2 -w $flags -DLINKAGE= "-DNAMES=$public" names.c -o program
    ./program
    nm program | grep -q unheap_v2_cache_module
    unheap_gcc -O2 -w $flags -DLINKAGE= '-DNAMES=OWN(malloc_usable_size)' names.c -o program
    ./program
    for names in 'OWN(pthread_key_create)' 'OWN(pthread_spin_lock) OWN(malloc_usable_size)' \
        'int malloc_info = 1;' 'static volatile int pthread_create __attribute__((used));'; do
        unheap_gcc -O2 -w $flags -DLINKAGE=static "-DNAMES=$names" names.c -o program
        ./program
    done
done

# A weak reference stays weak, and may be null.
cat >weak.c <<'END'
#include "support/observe.h"
#include <pthread.h>
#pragma weak pthread_key_create
#pragma weak pthread_setspecific

int main(void)
{
    return hidden(pthread_key_create) == (void *)1 || hidden(pthread_setspecific) == (void *)1 || !cache_runs();
}
END
unheap_gcc -O2 -static -I"$here" weak.c -o program
./program

# The C library's variables stay in it, whether or not the program names them too.
unheap_gcc -O2 -w -fno-pie -no-pie -Wl,-z,nocopyreloc -DNAMES= names.c -o program
./program
unheap_gcc -O2 -fno-pie -no-pie "$here/support/runs.c" -o runs
[ "$(./runs)" = runs ]
[ "$(MALLOC_CHECK_=3 ./runs)" = off ]
[ "$(readelf -rW runs | grep -c 'COPY.* __')" = 0 ]
cat >variables.c <<'END'
#include "support/observe.h"
#include <sys/single_threaded.h>
#include <unistd.h>

int main(void)
{
    return !__libc_single_threaded || !__environ || !cache_runs();
}
END
for flags in '-fno-pie -no-pie' -fPIE -fPIC -flto -static; do
    # shellcheck disable=SC2086
    unheap_gcc -O2 $flags -I"$here" variables.c -o program
    ./program
done
