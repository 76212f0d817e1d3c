# The advice on code that the compiler cannot see makes the allocation go.
# shellcheck shell=bash source=/dev/null
. "$here/support/advice.sh"

program other.c <<'END'
APART int measure(const char *text) { return strlen(text); }
END
program <<'END'
#ifdef MENDED
UNHEAP_BORROWS(1)
#endif
int measure(const char *text);
int main(int argc, char **argv) SCRATCH(measure(p))
END
advised OTHER_FILE other.c
mended other.c -flto
mended other.c -DMENDED

plain_gcc -O2 -I"$top_srcdir/runtime" -shared -fPIC other.c -o libother.so
advised OUTSIDE_LINK -flto "$PWD/libother.so"
not grep -q 'link with -flto' remarks
mended -flto "$PWD/libother.so" -DMENDED
printf 'unheap-library 1\nmeasure(text)\n' >other.txt
mended -flto "$PWD/libother.so" -fplugin-arg-unheap-library=other.txt

apart=(-flto --param lto-min-partition=1 -fplugin-arg-unheap-max-bundle=1)
advised OTHER_PARTITION other.c "${apart[@]}" -flto-partition=max
mended other.c "${apart[@]}" -flto-partition=one

advised INTERPOSABLE other.c -flto -fPIC -shared
mended other.c -flto -fPIC -shared -fno-semantic-interposition

program <<'END'
#ifdef MENDED
UNHEAP_BORROWS(1)
#endif
__attribute__((noipa)) static int measure(const char *text) { return strlen(text); }
int main(int argc, char **argv) SCRATCH(measure(p))
END
advised REPLACEABLE
mended -DMENDED

printf '#pragma GCC system_header\nint measure(const char *text);\n' >system.h
program <<'END'
#include "system.h"
#ifdef MENDED
UNHEAP_BORROWS(1) int measure(const char *text);
#endif
int main(int argc, char **argv) SCRATCH(measure(p))
END
advised LIBRARY other.c
mended other.c -DMENDED
mended other.c -fplugin-arg-unheap-library=other.txt

program <<'END'
int main(int argc, char **argv) SCRATCH(strlen(p))
END
advised NOT_THE_LIBRARYS -fno-builtin-calloc
mended

echo 'A block that a function hands out to callers which it cannot see.'
program other.c <<'END'
APART char *copy(const char *text) { return strdup(text); }
END
program <<'END'
char *copy(const char *text);
int main(int argc, char **argv) { char *p = copy(argv[0]); argc = !*p; free(p); return argc; }
END
advised CALLED_ELSEWHERE other.c
mended other.c -flto
advised CALLED_FROM_PARTITION other.c "${apart[@]}" -flto-partition=max
mended other.c "${apart[@]}" -flto-partition=one
advised CALLED_INTERPOSABLY other.c -flto -fPIC -shared
mended other.c -flto -fPIC -shared -fno-semantic-interposition
