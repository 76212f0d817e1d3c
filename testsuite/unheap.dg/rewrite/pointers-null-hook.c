/* A hook that stays NULL is never called, so what it would be given does not escape. */
#include "support/probe.h"

static void (*never_set)(char *);
static void (*set_later)(char *);

static void keep(char *text) { published = text; }

CASE void set_hook(void) { set_later = keep; }

#define USER(function, hook)                                                                                 \
    CASE int function(size_t size)                                                                           \
    {                                                                                                        \
        char *text = malloc(size);                                                                           \
        fill(text, size, 1);                                                                                 \
        int result = holds(text, size, 1);                                                                   \
        if (hook)                                                                                            \
            hook(text);                                                                                      \
        else                                                                                                 \
            free(text);                                                                                      \
        return result;                                                                                       \
    }

USER(with_unset_hook, never_set)
USER(with_set_hook, set_later)

int main(void)
{
    EXPECT(with_unset_hook(40), 0);
    set_hook();
    EXPECT(with_set_hook(40) && (scribble(), holds(published, 40, 1)), 1);
}
