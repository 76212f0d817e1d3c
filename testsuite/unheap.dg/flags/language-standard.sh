# strdup is the C library's only where the language standard or a feature macro says so. Otherwise it is the program's
# to define.
cat >main.c <<'END'
#include <stdlib.h>
#include <string.h>

#ifdef OWN
char *strdup(const char *);
extern int copies;
#else
static int copies = 1;
#endif

int main(int argc, char **argv)
{
    char *text = strdup(argv[argc - 1]);
    int good = text && strlen(text) == strlen(argv[argc - 1]);
    free(text);
    return !good || copies != 1;
}
END
cat >own.c <<'END'
#include <stdlib.h>
#include <string.h>

int copies;

char *strdup(const char *text)
{
    copies++;
    return strcpy(malloc(strlen(text) + 1), text);
}
END
plain_gcc -O2 -std=c11 -c own.c
for lto in -fno-lto -flto; do
    for flags in -std=gnu11 -std=c2x '-std=c11 -D_POSIX_C_SOURCE=200809L' '-std=c11 -D_GNU_SOURCE'; do
        # shellcheck disable=SC2086 # Several flags.
        unheap_gcc -O2 $lto $flags main.c -o program
        allocates 0 ./program
    done
    remarks_of -O2 $lto -std=c11 -DOWN main.c own.o -o program
    grep -q "note: handled by a 'strdup' that may not be the C library's" remarks
    allocates 1 ./program
done
