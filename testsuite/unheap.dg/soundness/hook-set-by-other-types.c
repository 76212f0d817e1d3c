/* Hooks are replaced through a union's other member, by vsscanf, and from getc's bytes. */
/* { dg-do run } */
#include <assert.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

static char *kept;
static volatile int calls;

static void drop(char *text) { free(text); }
static void keep(char *text) { kept = text; }

union {
    void (*call)(char *);
    uintptr_t bits;
} punned = {drop};

void (*scanned)(char *) = drop, (*restored)(char *) = drop, (*untouched)(char *) = drop;

NOINLINE void set(uintptr_t *slot, uintptr_t bits) { *slot = bits; }

static NOINLINE void parse(const char *text, const char *format, ...)
{
    va_list targets;
    va_start(targets, format);
    vsscanf(text, format, targets);
    va_end(targets);
}

static NOINLINE void restore(FILE *file, unsigned char *to, size_t count)
{
    while (count--)
        *to++ = fgetc(file);
}

#define OWNER(name, parameters, change, hook)       \
    __attribute__((noipa)) void name parameters     \
    {                                               \
        char *text = strdup(#name);                 \
        change;                                     \
        hook(text);                                 \
        calls++;                                    \
    }

OWNER(by_union, (uintptr_t *slot, uintptr_t bits), set(slot, bits), punned.call)      /* { dg-refused {heap} } */
OWNER(by_scan, (const char *address, void *to), parse(address, "%p", to), scanned)    /* { dg-refused {heap} } */
OWNER(by_getc, (FILE *file, void *to), restore(file, to, sizeof restored), restored)  /* { dg-refused {heap} } */
OWNER(by_nothing, (void), , untouched)                                                /* { dg-rewritten {stack} } */

static void expect(const char *name)
{
    assert(!strcmp(kept, name));
    free(kept);
}

int main(void)
{
    void (*replacement)(char *) = keep;
    by_union(&punned.bits, (uintptr_t)keep);
    expect("by_union");
    char address[32];
    sprintf(address, "%p", (void *)keep);
    by_scan(address, &scanned);
    expect("by_scan");
    FILE *file = tmpfile();
    assert(file && fwrite(&replacement, sizeof replacement, 1, file));
    rewind(file);
    by_getc(file, &restored);
    expect("by_getc");
    by_nothing();
}
