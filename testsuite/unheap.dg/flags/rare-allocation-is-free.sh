# A frame sets up its pool, or checks its depth, only on the way to an allocation; and once for a whole loop.
requires valgrind
cat >rare.c <<'END'
#include <stdlib.h>
#include <string.h>

static void nothing(void) {}
static void (*volatile unknown)(void) = nothing;
static volatile int sink;

static __attribute__((noinline)) char *make(size_t size)
{
    char *text = calloc(size, 1);
    if (!text)
        abort();
    return text;
}

static inline __attribute__((always_inline)) void use(char *text)
{
    text[sink] = 0;
    unknown();
    sink = strlen(text);
    free(text);
}

static __attribute__((noipa)) void pooled(size_t size)
{
    unknown();
    if (size)
        use(make(size));
    sink = 0;
}

static __attribute__((noipa)) void in_two_places(size_t size)
{
    if (size == 1)
        use(make(size));
    unknown();
    if (size > 1)
        use(make(size));
    sink = 0;
}

static __attribute__((noipa)) void in_a_loop(size_t size)
{
    if (size)
        do
            use(make(size));
        while (--size);
    unknown();
    sink = 0;
}

int main(int argc, char **argv)
{
    void (*const ways[])(size_t) = {pooled, in_two_places, in_a_loop};
    for (int i = 0, way = atoi(argv[1]), size = atoi(argv[argc - 1]); i < 10000; i++)
        ways[way](size);
    return 0;
}
END
plain_gcc -O2 rare.c -o plain
unheap_gcc -O2 rare.c -o tried
for way in 0 1 2; do
    allocates 0 ./tried $way 1
    allocates 0 ./tried $way 30
    before=$(instructions ./plain $way 0)
    after=$(instructions ./tried $way 0)
    # GCC may save all its registers on entry, and keep a frame pointer. Three instructions note that no bytes were
    # taken. The set-up would take twenty more.
    (((after - before) / 10000 <= 19))
done
