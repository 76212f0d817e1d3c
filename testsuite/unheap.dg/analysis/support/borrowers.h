/* Calls of the C library that do not keep their argument. */
#include "prelude.h"

#include <ctype.h>
#include <sys/stat.h>
#include <time.h>
#include <wchar.h>

#define USES(name, expression)                    \
    long name(const char *text, size_t size, FILE *stream) \
    {                                             \
        char *p = calloc(256, 1);                 \
        if (!p)                                   \
            return -1;                            \
        p[size] = *text;                          \
        long result = (long)(expression);         \
        result += p[size / 2];                    \
        free(p);                                  \
        return result;                            \
    }

static int compare_bytes(const void *a, const void *b)
{
    return *(const char *)a - *(const char *)b;
}

static inline long parse_and_measure(char *p)
{
    char *end;
    long value = strtol(p, &end, 10);
    return value + (end - p);
}

USES(strings, strlen(strncat(strcpy(p, text), text, size)) + strcmp(p, text))
USES(searching, strchr(p, 'x') - strstr(p, text))
USES(wide, wcslen((wchar_t *)p))
USES(memory, memcmp(memmove(p, text, size), text + 1, size))
USES(formatting, snprintf(p, size, "%s %zu", text, size) + sprintf(p, "%d", *text))
USES(printing, printf("%d %.*s\n", 1, (int)size, p) + fprintf(stream, "%s", p) + printf("%s\n", p))
USES(scanning, sscanf(text, "%9s %d", p, (int *)(p + 16)))
USES(streams, !fgets(p, size, stream) + fread(p, 1, size, stream) + fwrite_unlocked(p, 1, size, stream))
USES(numbers, parse_and_measure(p) + atoi(p) + strtod(p, NULL) + isalpha(*p))
USES(sorting, (qsort(p, size, 1, compare_bytes), !(bsearch)(text, p, size, 1, compare_bytes)))
USES(descriptors, read(0, p, size) + write(1, p, size))
USES(files, stat(text, (struct stat *)p) + unlink(p) + !fopen(p, "r"))
USES(times, strftime(p, size, text, localtime_r((time_t *)p, (struct tm *)(p + 128))))
