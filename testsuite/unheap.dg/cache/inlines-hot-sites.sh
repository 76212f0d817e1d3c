cat >sites.c <<'END'
#include <stdlib.h>
void *kept;
void hot(void) { free(kept); kept = malloc(40); }
__attribute__((cold)) void cold(void) { free(kept); kept = malloc(40); }
END
code_of() { sed -n "/^$1:/,/\.size\t$1,/p" sites.s >code; }

unheap_gcc -O2 -S sites.c
code_of hot
grep -q 'unheap_v2_cache_thread' code
grep -q 'unheap\.cache_malloc_missed' code
grep -q 'unheap\.cache_free_missed' code
# A constant size needs no arithmetic: the only shifts are those that mangle links.
[ "$(grep -E '^\s(sh|sa)[lr]' code | grep -cv '[$]12,')" = 0 ]
code_of cold
grep -q 'unheap\.cache_malloc$' code
grep -q 'unheap\.cache_free$' code

unheap_gcc -Os -S sites.c
code_of hot
grep -q 'unheap\.cache_malloc$' code
not grep unheap_v2_cache_thread code

unheap_gcc -O2 -fPIC -S sites.c
code_of hot
grep -q 'unheap\.guarded_cache_malloc$' code
