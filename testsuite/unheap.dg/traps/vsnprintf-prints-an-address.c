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
    char *block = malloc(size);
    fill(block, size, 1);
    log_message("%s %p", "at", (void *)block);
}

int main(void)
{
    void *block;
    announce(40);
    scribble();
    CHECK(sscanf(log_line, "at %p", &block) == 1 && holds(block, 40, 1));
    free(block);
}
