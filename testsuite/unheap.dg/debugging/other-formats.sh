# A clone's entry for the debugger gets in the way of no other format or naming of symbols.
cat >clone.c <<'END'
#include <stdlib.h>
#include <string.h>

__attribute__((noinline)) static char *copy(const char *text)
{
    return strdup(text);
}

size_t measure(const char *text)
{
    char *word = copy(text);
    size_t length = word ? strlen(word) : 0;
    free(word);
    return length;
}
END
for flag in -gdwarf-2 -gctf -gbtf -fleading-underscore; do
    plain_gcc $flag -c clone.c || continue
    unheap_gcc -O2 $flag -c clone.c
    nm clone.o >symbols
    grep -q 'copy\.unheap' symbols
    not grep -q 'U .*unheap' symbols
done
