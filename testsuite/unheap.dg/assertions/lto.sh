# With -flto, assertions are judged at the link, with every file's bodies in view.
# shellcheck shell=bash
cat >main.c <<'END'
#include <stdlib.h>
#include <unheap.h>
int first_of(char *bytes);
UNHEAP_NO_HEAP __attribute__((noinline)) int lend(int value)
{
    char *bytes = UNHEAP_MUST_REMOVE(calloc(32, 1));
    bytes[value] = 1;
    int first = first_of(bytes);
    free(bytes);
    return first;
}
int main(int argc, char **argv) { return lend(argc); }
END
echo '__attribute__((noinline)) int first_of(char *bytes) { return *bytes; }' >reads.c
echo 'char *volatile cache; int first_of(char *bytes) { return *(cache = bytes); }' >keeps.c

fails_with first_of unheap_gcc -O2 -c main.c
unheap_gcc -O2 -flto -c main.c reads.c keeps.c
unheap_gcc -O2 -flto main.o reads.o -o program
allocates 0 ./program
fails_with cache unheap_gcc -O2 -flto main.o keeps.o -o program

plain_gcc -O2 -flto -Werror main.o keeps.o -o program
allocates 1 ./program
