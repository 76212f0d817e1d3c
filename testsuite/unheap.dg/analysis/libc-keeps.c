/* Calls of the C library that keep their argument, give it away or hand it back. */
#include "support/prelude.h"

#include <pthread.h>

void percent_p(void)
{
    char *p = malloc(8);
    printf("%p\n", (void *)p);
    free(p);
}
/* { dg-final { scan-dump-times unheap {^percent_p: \d+: .* is GlobalEscape$} 1 } } */

void unknown_format(const char *format)
{
    char *p = calloc(8, 1);
    printf(format, p);
    free(p);
}
/* { dg-final { scan-dump-times unheap {^unknown_format: \d+: .* is GlobalEscape$} 1 } } */

int tokens(const char *text)
{
    return strtok(strdup(text), " ") != NULL;
}
/* { dg-final { scan-dump-times unheap {^tokens: \d+: .* is GlobalEscape$} 1 } } */

void stream_buffer(FILE *stream)
{
    setvbuf(stream, malloc(512), _IOFBF, 512);
}
/* { dg-final { scan-dump-times unheap {^stream_buffer: \d+: .* is GlobalEscape$} 1 } } */

void environment(const char *text)
{
    putenv(strdup(text));
}
/* { dg-final { scan-dump-times unheap {^environment: \d+: .* is GlobalEscape$} 1 } } */

void thread_specific(pthread_key_t key)
{
    pthread_setspecific(key, calloc(8, 1));
}
/* { dg-final { scan-dump-times unheap {^thread_specific: \d+: .* is GlobalEscape$} 1 } } */

void line_buffer(FILE *stream)
{
    size_t size = 16;
    char *line = malloc(size);
    if (getline(&line, &size, stream) > 0)
        puts(line);
    free(line);
}
/* { dg-final { scan-dump-times unheap {^line_buffer: \d+: .* is GlobalEscape$} 1 } } */

char *found_inside(const char *text)
{
    return strrchr(strdup(text), '/');
}
/* { dg-final { scan-dump-times unheap {^found_inside: \d+: .* is GlobalEscape$} 1 } } */

void end_of_number(const char *text, char **end)
{
    strtol(strdup(text), end, 10);
}
/* { dg-final { scan-dump-times unheap {^end_of_number: \d+: .* is GlobalEscape$} 1 } } */

int written_as_bytes(int descriptor)
{
    void *p = malloc(8);
    return write(descriptor, &p, sizeof p) > 0;
}
/* { dg-final { scan-dump-times unheap {^written_as_bytes: \d+: .* is GlobalEscape$} 1 } } */

static int compare_and_keep(const void *a, const void *b)
{
    global = (void *)a;
    return *(const char *)a - *(const char *)b;
}

void comparison_keeps(const char *text)
{
    char *p = strdup(text);
    qsort(p, strlen(p), 1, compare_and_keep);
}
/* { dg-final { scan-dump-times unheap {^comparison_keeps: \d+: .* is GlobalEscape$} 1 } } */
