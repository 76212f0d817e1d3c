/* putc and memset keep the number that they are given, which may be a byte of an address. */
/* { dg-do run } */
#include "support/outlives.h"
#include <stdio.h>

struct message { int tag; union { char *text; unsigned char bytes[sizeof(char *)]; } as; };

static NOINLINE void put_byte(int byte, FILE *file) { putc(byte, file); }
static NOINLINE void fill(void *to, int byte, size_t count) { memset(to, byte, count); }

static NOINLINE void put_variant(const struct message *message, FILE *file)
{
    for (size_t i = 0; i < sizeof message->as.bytes; i++)
        fprintf(file, "%c", message->as.bytes[i]);
}

CASE void by_a_helper(FILE *file)
{
    char *text = hello();
    for (size_t i = 0; i < sizeof text; i++)
        put_byte(((unsigned char *)&text)[i], file);
}

CASE void from_a_variant(FILE *file)
{
    struct message message = {1, {hello()}};
    put_variant(&message, file);
}

CASE void by_memset(size_t one)
{
    char *text = hello();
    for (size_t i = 0; i < sizeof text; i++)
        fill((char *)&kept + i, ((unsigned char *)&text)[i], one);
}

CASE void only_text(FILE *file)
{
    char *text = hello(); /* { dg-rewritten {stack} } */
    for (size_t i = 0; text[i]; i++)
        put_byte(text[i], file);
    free(text);
}

int main(void)
{
    FILE *file = tmpfile();
    char *texts[2];
    by_a_helper(file);
    from_a_variant(file);
    only_text(file);
    rewind(file);
    assert(fread(texts, sizeof texts, 1, file) == 1);
    check_hello(texts[0]);
    check_hello(texts[1]);
    by_memset(1);
    check_hello(kept);
}
