# A program replaces a library's harmless function with one that frees its argument.
cat >library.c <<'END'
#include <stdlib.h>
__attribute__((noinline)) int look(char *text) { return text[0]; }
int run(int at)
{
    char *text = calloc(64, 1);
    text[at] = 7;
    return look(text);
}
END
cat >main.c <<'END'
#include <stdlib.h>
int run(int at);
int look(char *text)
{
    int first = text[0];
    free(text);
    return first + 1;
}
int main(void) { return run(0) != 8; }
END
for lto in -fno-lto -flto; do
    unheap_gcc -O2 "$lto" -fPIC -shared library.c -o library.so
    plain_gcc main.c ./library.so -o program
    allocates 1 ./program
done
