# -fno-builtin-NAME makes that one function unknown, whether or not GCC has a builtin for it. Only the compile step
# needs the flag.
cat >main.c <<'END'
#include <stdlib.h>
#include <string.h>

static volatile int count = 3;

static int compare(const void *a, const void *b)
{
    return *(const char *)a - *(const char *)b;
}

#define WORK(name, allocation, use)                     \
    static __attribute__((noipa)) int name(void)        \
    {                                                   \
        char *text = allocation;                        \
        for (int i = 0; i < count; i++)                 \
            text[i] = 'c' - i;                          \
        text[count] = 0;                                \
        int good = use;                                 \
        free(text);                                     \
        return good;                                    \
    }

WORK(sorts, malloc(16), (qsort(text, count, 1, compare), *text == 'a'))
WORK(measures, malloc(16), strspn(text, "bc") == 2)
WORK(zeroes, calloc(16, 1), !text[count + 1])
WORK(grows, reallocarray(NULL, 4, 4), text[count - 1] == 'a')

int main(void)
{
    return !(sorts() && measures() && zeroes() && grows());
}
END
for lto in -fno-lto -flto; do
    unheap_gcc -O2 $lto main.c -o program
    allocates 0 ./program
    for name in qsort strspn calloc reallocarray; do
        unheap_gcc -O2 $lto -fno-builtin-$name -c main.c
        unheap_gcc -O2 $lto main.o -o program
        allocates 1 ./program
    done
    remarks_of -O2 $lto -fno-builtin-calloc main.c -o program
    grep -q "note: handled by a 'calloc' that may not be the C library's" remarks
done

# The link step merges the declarations of all files, so one file's doubt holds for the others.
echo '#include <stdlib.h>
__attribute__((used)) void sort(void *all, int (*compare)(const void *, const void *)) { qsort(all, 2, 1, compare); }' >other.c
unheap_gcc -O2 -flto -fno-builtin-qsort -c main.c
unheap_gcc -O2 -flto -c other.c
for objects in 'main.o other.o' 'other.o main.o'; do
    # shellcheck disable=SC2086 # Two names.
    unheap_gcc -O2 -flto $objects -o program
    allocates 1 ./program
done
