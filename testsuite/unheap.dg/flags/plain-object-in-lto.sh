# An LTO object from plain GCC says nothing of its options, so the functions that it calls are not known.
echo 'const char *last; int unlink(const char *name) { last = name; return 0; }' >mock.c
printf '#include <unistd.h>\nvoid discard(char *name) { unlink(name); }\n' >plain.c
cat >main.c <<'END'
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void discard(char *name);
extern const char *last;

int main(int argc, char **argv)
{
    unlink("other");
    char *name = malloc(8);
    if (!name)
        abort();
    strcpy(name, "hello" + (argc > 9));
    discard(name);
    return strcmp(last, "hello") != 0;
}
END
plain_gcc -O2 -c mock.c
plain_gcc -O2 -flto -fno-builtin-unlink -c plain.c
unheap_gcc -O2 -flto -c main.c
for objects in 'main.o plain.o' 'plain.o main.o'; do
    # shellcheck disable=SC2086
    unheap_gcc -O2 -flto $objects mock.o -o program
    allocates 1 ./program
done
