option=-fplugin-arg-unheap
for flags in $option-thread-cache=0 $option-analyze-only $option-count -O0 -Og -fsanitize=address -fno-builtin \
    -ffreestanding -fsplit-stack '-fPIC -mforce-indirect-call'; do
    read -ra options <<<"$flags"
    unheap_gcc -O2 "${options[@]}" -S "$here/support/runs.c"
    not grep -q unheap_v2_cache runs.s
done

unheap_gcc -O2 -flto $option-thread-cache=0 "$here/support/runs.c" -o program
[ "$(./program)" = off ]

# bisect=0 leaves only the cache.
cat >local.c <<'END'
#include <stdlib.h>
int main(int argc, char **argv)
{
    volatile int *number = malloc(sizeof *number);
    *number = argc;
    int result = *number - 1;
    free((void *)number);
    return result;
}
END
unheap_gcc -O2 $option-bisect=0 local.c -o program
allocates 1 ./program
unheap_gcc -O2 $option-bisect=0 "$here/support/runs.c" -o program
[ "$(./program)" = runs ]
