/* SPDX-License-Identifier: 0BSD */
#define _GNU_SOURCE 1
#include "output.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static int write_all(int descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(descriptor, bytes, size);
        if (written < 0 && errno != EINTR)
            return errno;
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        }
    }
    return 0;
}

int unheap_flush(struct output *output)
{
    if (!output->error) {
        sigset_t fatal, before;
        sigemptyset(&fatal);
        sigaddset(&fatal, SIGPIPE);
        sigaddset(&fatal, SIGXFSZ);
        pthread_sigmask(SIG_BLOCK, &fatal, &before);
        output->error = write_all(output->descriptor, output->buffer, output->used);
        if (output->error == EPIPE || output->error == EFBIG)
            sigtimedwait(&fatal, NULL, &(struct timespec){0});
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    output->used = 0;
    return output->error;
}

static void put(struct output *output, char byte)
{
    if (output->used == sizeof output->buffer)
        unheap_flush(output);
    output->buffer[output->used++] = byte;
}

void unheap_print(struct output *output, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (const char *next = text; *next; next++)
        put(output, *next);
}

void unheap_print_text(struct output *output, const char *text, const char *escaped)
{
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte < ' ' || byte == 0x7F || strchr(escaped, byte) || (byte == ' ' && !text[1]))
            unheap_print(output, "%%%02X", byte);
        else
            put(output, *text);
    }
}
