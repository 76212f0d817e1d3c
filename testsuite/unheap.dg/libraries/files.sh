# A description is read however an editor saved it, and an error names the file, the line and the cause.
cat >use.c <<'END'
#include <stdlib.h>
#include <string.h>

void show(const char *text);
void keep(const char *text);

void both(const char *text)
{
    char *shown = strdup(text);
    show(shown);
    free(shown);
    keep(strdup(text));
}
END
mkdir 'día uno'
printf '\xef\xbb\xbfunheap-library 1\r\n\r\n# Señal\r\nshow( text ) \r\nkeep(text)' >'día uno/first.txt'
printf 'unheap-library 1\nkeep(kept)\n' >second.txt
remarks_of -O2 -c use.c '-fplugin-arg-unheap-library=día uno/first.txt' -fplugin-arg-unheap-library=second.txt
grep -q '^use.c:9:.*optimized:' remarks
grep -q '^use.c:12:.*missed:' remarks

refuses() { fails_with "$1" unheap_gcc -O2 -c use.c -fplugin-arg-unheap-library="$2"; }
printf 'unheap-library 1\n\nshow(txet)\n' >bad.txt
refuses "bad.txt:3: expected number, " bad.txt
printf 'unheap-library 7\n' >bad.txt
refuses 'bad.txt:1: this description has version 7' bad.txt
iconv -t UTF-16 second.txt >bad.txt
refuses 'bad.txt:1: a description starts with' bad.txt
: >bad.txt
refuses 'bad.txt:1: a description starts with' bad.txt
refuses 'missing.txt: No such file' missing.txt
refuses 'Is a directory' .
refuses 'takes the name of a file' ''
fails_with "takes 'glib'" unheap_gcc -c use.c -fplugin-arg-unheap-no-library=libc
