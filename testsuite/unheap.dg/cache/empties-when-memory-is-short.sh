for flags in -fPIE -fPIC -static; do
    unheap_gcc -O2 $flags "$here/support/empties.c" -o program
    for way in {0..7}; do
        ./program "$way"
    done
done

# A wrapper that fails on purpose is not asked again.
cat >fails-once.c <<'END'
#include <stddef.h>
void *__real_aligned_alloc(size_t, size_t);

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    static int calls;
    return calls++ ? __real_aligned_alloc(alignment, size) : NULL;
}
END
unheap_gcc -O2 "$here/support/empties.c" fails-once.c -Wl,--wrap=aligned_alloc -o program
./program 0
not ./program 6
