/* A run-length decoder rebuilds a struct, pointers and all, with memset. */
/* { dg-do run } */
#include "support/scribble.h"
#include <stdlib.h>
#include <string.h>

struct holder {
    int *value;
} holder;

struct record {
    struct holder *holder;
    long rest[3];
};

unsigned char lengths[sizeof(struct record)], bytes[sizeof(struct record)];

static __attribute__((noipa)) void unpack_and_store(int value)
{
    struct record record;
    unsigned char *out = (unsigned char *)&record;
    for (unsigned i = 0; i < sizeof record; out += lengths[i++])
        memset(out, bytes[i], lengths[i]);
    int *kept = malloc(sizeof *kept); /* { dg-refused {other code can reach} } */
    if (!kept)
        abort();
    *kept = value;
    record.holder->value = kept;
}

static __attribute__((noipa)) int fill(size_t length)
{
    char *line = calloc(length + 1, 1); /* { dg-rewritten {stack buffer} } */
    if (!line)
        abort();
    memset(line, '-', length);
    int good = strlen(line) == length;
    free(line);
    return good;
}

int main(void)
{
    struct record record = {&holder};
    memcpy(bytes, &record, sizeof record);
    memset(lengths, 1, sizeof lengths);
    unpack_and_store(42);
    scribble();
    return *holder.value != 42 || !fill(5);
}
