# The advice of a failed assertion makes it hold, and the allocation go.
# shellcheck shell=bash source=/dev/null
. "$here/support/advice.sh"

program <<'END'
APART UNHEAP_STACK_FIRST static int use(int argc) SCRATCH(({ ESCAPE; strlen(p); }))
int main(int argc, char **argv) { return use(argc); }
END
refused ALLOCATES '-DESCAPE=__asm__ volatile("" : : "r"(p))'
mended -DESCAPE=

program <<'END'
APART UNHEAP_STACK_FIRST static int count(int n)
{
    long *p = malloc(sizeof *p);
    if (!p) abort();
    *p = n;
    if (__builtin_expect(ESCAPES, 0)) { __asm__ volatile("" : : "r"(p) : "memory"); return 1; }
    n = *p - 1;
    free(p);
    return n;
}
int main(int argc, char **argv) { return count(argc); }
END
refused MOVES_BLOCK '-DESCAPES=n > 5'
mended -DESCAPES=0

program <<'END'
APART INNER static int finish(char *p, int n) { p = realloc(p, n + 20); n = strlen(p); free(p); return n; }
APART OUTER static int use(int n) { return finish(calloc(4, 1), n) * 2; }
int main(int argc, char **argv) { return use(argc); }
END
refused RESIZES_FOREIGN -DINNER=UNHEAP_STACK_FIRST -DOUTER=
mended -DINNER= -DOUTER=UNHEAP_STACK_FIRST

program <<'END'
APART INNER static char *copy(const char *text) { return strdup(text); }
APART OUTER static int use(const char *text) { char *p = copy(text); int empty = !*p; free(p); return empty; }
int main(int argc, char **argv) { return use(argv[0]); }
END
refused OUTLIVES -DINNER=UNHEAP_STACK_FIRST -DOUTER=
mended -DINNER= -DOUTER=UNHEAP_STACK_FIRST

program <<'END'
struct boxed { char *text; long more[3]; };
APART static struct boxed copy(const char *text) { return (struct boxed){strdup(text)}; }
APART static struct boxed none(const char *text) { return (struct boxed){0}; }
static struct boxed (*const table[])(const char *) = {none, copy};
APART UNHEAP_STACK_FIRST static int use(int n, const char *text) { char *p = COPY(text).text; n = !*p; free(p); return n; }
int main(int argc, char **argv) { return use(argc, argv[0]); }
END
refused UNFOLLOWED '-DCOPY=table[n]'
mended -DCOPY=copy

program <<'END'
APART UNHEAP_NO_HEAP static int parse(const char *text) { return INSIDE; }
int main(int argc, char **argv) { return OUTSIDE + parse(argv[0]); }
END
flush='-DFLUSH=fputs("a line\n", stderr) < 0'
refused LIBRARY_ALLOCATES "$flush" '-DINSIDE=(FLUSH)' -DOUTSIDE=0
mended "$flush" '-DINSIDE=!*text' '-DOUTSIDE=(FLUSH)'

program <<'END'
APART UNHEAP_NO_HEAP static int print(int n, char *line) { return snprintf(line, 99, FORMAT) < 1; }
int main(int argc, char **argv) { char line[99]; return print(argc, line) + !*line; }
END
refused FORMAT_ALLOCATES '-DFORMAT="%.*f", n, 1.0'
mended '-DFORMAT="%.3f", n * 1.0'

program <<'END'
#include <pthread.h>
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
APART UNHEAP_NO_HEAP static int locked(void) { return pthread_mutex_lock(&lock); }
int main(void) { pthread_mutexattr_t kind; pthread_mutexattr_init(&kind); pthread_mutexattr_setprotocol(&kind, PROTOCOL); return locked(); }
END
refused CEILING_ALLOCATES -DPROTOCOL=PTHREAD_PRIO_PROTECT
mended -DPROTOCOL=PTHREAD_PRIO_INHERIT

program other.c <<'END'
APART int zero(int n) { return n - 1; }
END
program <<'END'
#ifdef MENDED
UNHEAP_NO_HEAP
#endif
int zero(int n);
APART UNHEAP_NO_HEAP static int outer(int n) { return zero(n) * 2; }
int main(int argc, char **argv) { return outer(argc); }
END
refused UNSEEN_FILE other.c
mended other.c -flto
mended other.c -DMENDED
refused UNSEEN_INTERPOSABLE other.c -flto -fPIC -shared
mended other.c -flto -fPIC -shared -fno-semantic-interposition
plain_gcc -O2 -I"$top_srcdir/runtime" -c other.c
refused UNSEEN_CALL other.o -flto
mended other.o -flto -DMENDED

program <<'END'
APART static int zero(int n) { return n - 1; }
APART static int one(int n) { return n; }
int (*QUALIFIER table[])(int) = {one, zero};
APART UNHEAP_NO_HEAP static int outer(int n) { return table[n](n) * 2; }
int main(int argc, char **argv) { return outer(argc); }
END
refused UNSEEN_POINTER -DQUALIFIER=volatile
mended -DQUALIFIER=const
