#include "log.h"
#include <stdarg.h>
#include <stdio.h>

int log_level = LOG_WARN;

void log_write(int level, const char *file, int line, const char *format, ...)
{
    static const char *const names[] = {"debug", "info", "warn", "error"};
    va_list arguments;
    fprintf(stderr, "%s %s:%d: ", names[level], file, line);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}
