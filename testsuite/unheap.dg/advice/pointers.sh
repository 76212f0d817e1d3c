# The advice on function pointers, globals and casts makes the allocation go.
# shellcheck shell=bash source=/dev/null
. "$here/support/advice.sh"

program <<'END'
APART static int measure(const char *text) { return strlen(text); }
#ifdef BORROWS
UNHEAP_BORROWS(1)
#endif
typedef int measurer(const char *text);
measurer *volatile chosen = measure;
#if defined DIRECT
int main(int argc, char **argv) SCRATCH(measure(p))
#elif defined COPY
int main(int argc, char **argv) { char copy[9]; SCRATCH(chosen(strcpy(copy, p))) }
#else
int main(int argc, char **argv) SCRATCH(chosen(p))
#endif
END
advised INDIRECT
mended -DDIRECT
mended -DCOPY
mended -DBORROWS

program <<'END'
struct box { const char *text; };
APART static int measure(const struct box *box) { return strlen(box->text); }
APART static int other(const struct box *box) { return !*box->text; }
UNHEAP_BORROWS(1) typedef int measurer(const struct box *box);
measurer *QUALIFIER table[] = {other, measure};
int main(int argc, char **argv) SCRATCH(table[argc](&(struct box){p}))
END
advised BEYOND_BORROWED -DQUALIFIER=volatile
mended -DQUALIFIER=const

{
    for i in {0..64}; do echo "APART static int handler$i(const char *p) { return p[2] * ($i + 1); }"; done
    echo "int (*const table[])(const char *) = {$(echo handler{0..64},)};"
    echo 'int main(int argc, char **argv) SCRATCH(HANDLER(p))'
} | program
advised MANY_TARGETS '-DHANDLER=table[argc]'
mended -DHANDLER=handler1

program <<'END'
APART static char *copy(const char *text) { return strdup(text); }
char *(*volatile chosen)(const char *) = copy;
int main(int argc, char **argv) { char *p = COPY(argv[0]); argc = !*p; free(p); return argc; }
END
advised CALLED_THROUGH_POINTER -DCOPY=chosen
mended -DCOPY=copy

program <<'END'
struct two { long sum, more[3]; };
APART static struct two finish(char *text) { struct two result = {strlen(text)}; free(text); return result; }
APART static struct two leak(char *text) { return (struct two){text[2]}; }
static struct two (*const table[])(char *) = {leak, finish};
int main(int argc, char **argv) { char *p = calloc(9, 1); p[argc] = 1; return FINISH(p).sum; }
END
advised POINTER_IN_THE_WAY '-DFINISH=table[argc]'
mended -DFINISH=finish

program <<'END'
struct box { const char *volatile text; };
static struct box *the_box(struct box *given) { return given; }
struct box *(*volatile chosen)(struct box *) = the_box;
struct box *(*get)(struct box *) = the_box;
APART static int fill(struct box *(*from)(struct box *), const char *text)
{
    struct box own, *box = FROM(&own);
    box->text = text;
    return strlen(box->text);
}
int main(int argc, char **argv) SCRATCH(fill(chosen, p))
END
advised STRAY -DFROM=from
mended -DFROM=the_box

program other.c <<'END'
void unknown(void) {}
END
program <<'END'
void *(*allocate)(size_t) = malloc;
void (*release)(void *) = free;
void unknown(void);
APART static int owner(int at)
{
    char *p = allocate(9);
    memset(p, 0, 9);
    p[at] = 1;
#ifndef MENDED
    unknown();
#endif
    at = strlen(p);
    release(p);
    return at;
}
int main(int argc, char **argv) { unknown(); return owner(argc); }
END
advised HOOK other.c
mended other.c -DMENDED

program <<'END'
#ifdef MENDED
#define KEPT char *
#else
#define KEPT
char *text;
#endif
int main(int argc, char **argv) { KEPT text = calloc(9, 1); text[argc] = 1; argc = strlen(text); free(text); return argc; }
END
advised GLOBAL
mended -DMENDED

program <<'END'
APART static uintptr_t address(const char *text) { return (uintptr_t)text * 3; }
volatile uintptr_t start;
#ifdef MENDED
int main(int argc, char **argv) SCRATCH(strchr(p, 0) - p)
#else
int main(int argc, char **argv) SCRATCH((start = address(p), address(strchr(p, 0)) - start))
#endif
END
advised INTEGER
mended -DMENDED

program <<'END'
APART __attribute__((ms_abi)) static int finish(char *text)
{
    int length = strlen(text);
#ifndef MENDED
    free(text);
#endif
    return length;
}
#ifdef MENDED
int main(int argc, char **argv) SCRATCH(finish(p))
#else
int main(int argc, char **argv) { char *p = calloc(9, 1); p[argc] = 1; return finish(p); }
#endif
END
advised FIXED_CALLEE
mended -DMENDED
