/* A logging helper's %p gives the address away, and it is read back later. */
#include "../rewrite/support/probe.h"

#include <stdarg.h>

static char log_line[64];

static NOINLINE void log_message(const char *format, ...)
{
    va_list rest;
    va_start(rest, format);
    vsnprintf(log_line, sizeof log_line, format, rest);
    va_end(rest);
}

CASE void announce(size_t size)
{
    char *block = malloc(size); /* { dg-refused {passed to 'log_message'} } */
    fill(block, size, 1);
    log_message("%s %p", "at", (void *)block);
}

/* No caller of this helper prints an address. */
static NOINLINE void log_text(const char *format, ...)
{
    va_list rest;
    va_start(rest, format);
    vsprintf(log_line, format, rest);
    va_end(rest);
}

CASE void quote(const char *text)
{
    char *copy = strdup(text); /* { dg-rewritten {stack buffer} } */
    log_text("%s %s", "at", copy);
    free(copy);
}

int main(void)
{
    quote("home");
    CHECK(!strcmp(log_line, "at home"));
    void *block;
    announce(40);
    scribble();
    CHECK(sscanf(log_line, "at %p", &block) == 1 && holds(block, 40, 1));
    free(block);
}
