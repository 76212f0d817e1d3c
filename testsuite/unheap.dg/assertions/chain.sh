# The error names each call of the source on its own line, whatever GCC has inlined, cloned or split.
# shellcheck shell=bash
cat >top.c <<'END'
#include <unheap.h>
void dispatch(int index, int size);
static inline void relay(int index, int size)
{
    dispatch(index, size);
}
static ASSERTION void serve(int index, int size)
{
    relay(index, size);
}
int main(int argc, char **argv) { serve(argc, 24); }
END
cat >below.c <<'END'
#include <stdlib.h>
void *volatile kept;
static void *allocate(int size)
{
    return calloc(size, 1);
}
static __attribute__((noinline)) void *make(int size, int unused)
{
    return allocate(size);
}
static void remember(int size)
{
    void *block = make(size, 0);
    kept = block;
}
static void ignore(int size) {}
static void (*const handlers[])(int) = {ignore, remember};
void dispatch(int index, int size)
{
    handlers[index](size);
}
END
cat >expected <<'END'
top.c:9 calls 'relay'
top.c:5 which calls 'dispatch'
below.c:20 which may call 'remember' through a function pointer
below.c:13 which calls 'make'
below.c:9 which calls 'allocate'
below.c:5 which allocates on the heap
END
notes() { sed -n 's/^\([a-z.]*:[0-9]*\):[0-9]*: note:/\1/p' messages; }
printf '#include "%s"\n' top.c below.c >both.c

for assertion in UNHEAP_NO_HEAP UNHEAP_STACK_FIRST; do
    for build in '-O2 both.c' '-O3 -g both.c' '-O1 -fno-inline both.c' '-O2 -flto top.c below.c'; do
        read -ra arguments <<<"$build"
        fails_with "$assertion" unheap_gcc -fdiagnostics-plain-output -DASSERTION=$assertion "${arguments[@]}"
        [ "$(grep -c 'is declared' messages)" -eq 1 ]
        notes >told
        head -n 6 told | diff expected -
        grep "^below.c:14 .*the global 'kept'" told
        tail -n 1 told | grep "to change that: .*not in 'kept'"
    done
done

# No call of a long chain is left out.
{
    echo 'void *volatile kept; void step0(void) { kept = __builtin_malloc(8); }'
    for i in {1..60}; do echo "void step$i(void) { step$((i - 1))(); kept = 0; }"; done
    echo '__attribute__((unheap_no_heap)) void top(void) { step60(); }'
} >long.c
fails_with "'top'" unheap_gcc -O2 -fdiagnostics-plain-output -c long.c
diff <(for i in {60..0}; do echo "long.c:$((i + 2)) step$i"; done) <(notes | sed -n "s/ .*calls '\(.*\)'/ \1/p")
