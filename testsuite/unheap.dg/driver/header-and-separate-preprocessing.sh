# unheap.h is on the include path, and its assertions survive preprocessing as a step of its own.
cat >keeps.c <<'END'
#include <stdlib.h>
#include <unheap.h>
void *kept;
UNHEAP_NO_HEAP void keep(void) { kept = malloc(8); }
END
fails_with keep unheap_gcc -O2 -c keeps.c
fails_with keep unheap_gcc -O2 -save-temps -c keeps.c
not grep 'unheap.h: No such file' messages
