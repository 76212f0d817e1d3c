/* The late allocation has the first one's size and alignment, and all of its bytes. */
#include "../rewrite/support/probe.h"

#include <errno.h>

struct report { int error; size_t length; char text[]; };

CASE int attempt(const char *text, int fail)
{
    size_t length = strlen(text);
    struct report *r = calloc(1, sizeof *r + length + 50); /* { dg-rewritten {only where it escapes} } */
    if (!r)
        abort();
    memcpy(r->text, text, r->length = length);
    if (__builtin_expect(fail, 0)) {
        errno = EDOM;
        published = r;
        r->error = errno;
        return -1;
    }
    free(r);
    return 0;
}

CASE void cache_line(int keep)
{
    long *line = aligned_alloc(256, 256); /* { dg-refused {in the global 'published'} } */
    if (!line)
        abort();
    line[31] = keep;
    if (__builtin_expect(keep, 0))
        published = line;
    else
        free(line);
}

int main(void)
{
    CHECK(attempt("fine", 0) == 0 && attempt("broken", 1) == -1);
    scribble();
    struct report *r = published;
    CHECK(r->error == EDOM && !strcmp(r->text, "broken") && r->text[55] == 0);
    free(r);
    long *lines[4];
    for (int i = 0; i < 4; i++) {
        cache_line(1);
        lines[i] = published;
        CHECK((uintptr_t)lines[i] % 256 == 0 && lines[i][31] == 1);
    }
    for (int i = 0; i < 4; i++)
        free(lines[i]);
}
