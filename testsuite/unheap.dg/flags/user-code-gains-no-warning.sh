# GCC must learn nothing about the user's strings and sizes from a slot's type, or from a buffer's test.
cat >strings.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void report(void);

void copy_start(char *out)
{
    char *line = malloc(100);
    if (line && fgets(line, 100, stdin))
        strncpy(out, line, 19);
    free(line);
}

void copy_twice(const char *text, size_t size)
{
    char local[64];
    char *copy = malloc(size);
    if (!copy)
        return;
    memcpy(copy, text, size);
    memcpy(local, copy, size);
    if (size > 2048)
        report();
    puts(local);
    free(copy);
}
END
for flags in -O2 -O3 '-O2 -D_FORTIFY_SOURCE=2'; do
    # shellcheck disable=SC2086
    remarks_of -U_FORTIFY_SOURCE $flags -Wall -Werror -c strings.c
    [ "$(grep -c optimized: remarks)" -eq 2 ]
done
