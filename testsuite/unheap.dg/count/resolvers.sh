# SPDX-License-Identifier: GPL-3.0-or-later
# An ifunc resolver and its helpers run before the loader has finished.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

cat >resolver.c <<'END'
int is_fast(void);

static int fast(void) { return 1; }
static int slow(void) { return 2; }
__attribute__((noipa)) static int choose(void) { return is_fast() > 0; }
static int (*resolve(void))(void) { return choose() ? fast : slow; }
static int chosen(void) __attribute__((ifunc("resolve")));

int (*table[])(void) = {chosen};
int run(void) { return table[0]() + chosen(); }
END
# Nothing in this file tells that a resolver calls it.
cat >helper.c <<'END'
static int yes(void) { return 1; }
static int (*volatile ask)(void) = yes;
__attribute__((visibility("hidden"))) int is_fast(void) { return ask() > 0; }
END
echo 'int run(void); int main(void) { return run() != 2; }' >main.c

for flags in -O0 -O2 -flto -no-pie -static -static-pie; do
    # Not every toolchain can make each kind.
    { plain_gcc $flags resolver.c helper.c main.c -o plain && ./plain; } || continue
    counted_gcc $flags resolver.c helper.c main.c -o program
    ./program
done
counted_gcc -shared -fPIC resolver.c helper.c -o libresolver.so
counted_gcc main.c ./libresolver.so -o program
./program

cat >pool.c <<'END'
#include <stdlib.h>

static volatile int count = 3;
static int fast(void) { return 1; }

static int (*resolve(void))(void)
{
    void **list = NULL, **next;
    for (int i = 0; i < count; i++)
        next = malloc(sizeof *next), *next = list, list = next;
    for (; list; list = next)
        next = *list, free(list), count--;
    return count ? NULL : fast;
}

static int chosen(void) __attribute__((ifunc("resolve")));
int (*table[])(void) = {chosen};
int run(void) { return table[0]() + chosen(); }
END
counted_gcc -fplugin-arg-unheap-remarks pool.c main.c -o program 2>remarks
grep 'uses a stack region' remarks
./program

# Not every linker puts the runtime's relocations before an ifunc's.
counted_gcc -S resolver.c
awk '/^choose:/, /\.size/' resolver.s >choose.s
grep is_fast choose.s
not grep unheap_v1 choose.s
