# What plain GCC links also links when unheap has moved and lent its functions.
apart=(-flto=2 -flto-partition=max -fplugin-arg-unheap-max-bundle=0)

# Two relocatable links, each with a static helper of one name.
for name in left right; do
    cat >$name.c <<END
#include <string.h>
__attribute__((noinline)) static size_t weigh(const char *text) { return strlen(text) * 3; }
size_t ${name}_one(const char *text) { return weigh(text) + 1; }
size_t ${name}_two(const char *text) { return weigh(text) + 2; }
END
    unheap_gcc -O2 -flto=auto -r -flinker-output=nolto-rel $name.c -o $name.o
done
echo 'unsigned long left_one(const char *), right_two(const char *);
int main(void) { return left_one("a") + right_two("b") != 9; }' >both.c
plain_gcc both.c left.o right.o -o program
./program

# A table of labels, and a nested function that jumps out, stay with the function that has the labels.
cat >machine.c <<'END'
#include <stdlib.h>
#include <string.h>

__attribute__((noinline)) int run(const char *code)
{
    static void *const steps[] = {&&stop, &&add, &&twice};
    int value = 0;
    goto *steps[*code++];
add:
    value++;
    goto *steps[*code++];
twice:
    value *= 2;
    goto *steps[*code++];
stop:
    return value;
}

size_t length(char *text);

__attribute__((noinline)) int is_empty(const char *text)
{
    __label__ empty;
    __attribute__((noinline)) void look(void)
    {
        char *copy = strdup(text);
        size_t count = length(copy);
        free(copy);
        if (!count)
            goto empty;
    }
    look();
    return 0;
empty:
    return 1;
}
END
cat >main.c <<'END'
#include <stdlib.h>
#include <string.h>

int run(const char *code), is_empty(const char *text);

__attribute__((noinline)) size_t length(char *text)
{
    return strlen(text);
}

int main(int argc, char **argv)
{
    char *code = strdup(argc ? "\1\2\2" : "");
    int value = run(code);
    free(code);
    return value != 4 || !is_empty(argc ? "" : "a");
}
END
for limit in 20000 60 40 20; do
    for order in 'machine.c main.c' 'main.c machine.c'; do
        # shellcheck disable=SC2086 # A list.
        unheap_gcc -O2 -flto=2 -flto-partition=1to1 -fplugin-arg-unheap-max-bundle=$limit $order -o program
        ./program
    done
done

"${UNHEAP_GCC%gcc}g++" -O3 -fchecking=2 -flto=2 -flto-partition=max "$here/inputs/thunk.cc" -o program
./program

# A borrowed clone that GCC has not yet made.
unheap_gcc -O3 -w "${apart[@]}" "$here/inputs/unmade-clone.c" -o program
plain_gcc -O3 -w "$here/inputs/unmade-clone.c" -o plain
[ "$(./program)" = "$(./plain)" ]
