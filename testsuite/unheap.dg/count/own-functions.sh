# SPDX-License-Identifier: GPL-3.0-or-later
# A counted program may define strlen, which the runtime calls, or an mmap or a syscall that is not meant for it.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

cat >own.c <<'END'
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void *volatile kept;

#ifdef OWN_STRLEN
size_t strlen(const char *text)
{
    const volatile char *end = text;
    while (*end)
        end++;
    return getpid() ? end - text : 0;
}
#elif defined OWN_SYSCALL
long syscall(long number, ...) { abort(); }
#else
void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset)
{
    abort();
}
#endif

__attribute__((noipa)) static void keep(void) { kept = malloc(3); }

int main(int argc, char **argv)
{
    char *text;
    keep();
    if (asprintf(&text, "%200d", argc) < 0)
        abort();
    puts(text);
    free(text);
}
END
for flags in -DOWN_STRLEN -DOWN_SYSCALL -DOWN_MMAP '-DOWN_MMAP -static'; do
    # shellcheck disable=SC2086 # Several flags.
    counted_gcc $flags own.c -o own
    UNHEAP_PROFILE=profile ./own 2>messages
    counts_are profile keep '1 3 1 1'
    [ ! -s messages ]
done
