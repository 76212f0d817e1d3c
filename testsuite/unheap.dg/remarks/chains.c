/* A missed remark gives the true reason, and each place on the way to it. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

struct entry { char *name; };
void *cache;

NOINLINE void inner(int flag, void *block)
{
    if (flag)
        puts("kept");
    cache = block; /* { dg-note {stores it in the global 'cache'} } */
}

NOINLINE void outer(void *block, int flag)
{
    inner(flag, block); /* { dg-note {'inner' as argument 2} } */
    puts("done");
}

void through_two_calls(int flag)
{
    void *block = malloc(8); /* { dg-missed {is GlobalEscape: stays on the heap} } */
    outer(block, flag); /* { dg-note {passed to 'outer' as argument 1} } */
}

struct entry *last_entry;

void through_a_field(const char *name)
{
    struct entry *entry = malloc(sizeof *entry); /* { dg-missed {'struct entry' (8 bytes) is GlobalEscape} } */
    char *copy = strdup(name); /* { dg-missed {is GlobalEscape} } */
    entry->name = copy; /* { dg-note {stored in} } */
    last_entry = entry; /* { dg-note {the global 'last_entry'} } */
}

void *returned(void)
{
    char *block = calloc(8, 1); /* { dg-missed {is GlobalEscape} } */
    return block; /* { dg-note {return} } */
}

void indirect(void (*callback)(void *))
{
    void *block = malloc(8); /* { dg-missed {is GlobalEscape} } */
    callback(block); /* { dg-note {pointer} } */
    free(block);
}

uintptr_t hashed(void)
{
    void *block = malloc(8); /* { dg-missed {is GlobalEscape} } */
    uintptr_t hash = (uintptr_t)block >> 4; /* { dg-note {integer} } */
    free(block);
    return hash;
}

void tokenized(const char *text)
{
    char *copy = strdup(text); /* { dg-missed {is GlobalEscape} } */
    puts(strtok(copy, " ")); /* { dg-note {'strtok'} } */
    free(copy);
}

void too_large(void)
{
    char *line = malloc(100000); /* { dg-missed {is ArgEscape: stays on the heap} } */
    if (fgets(line, 100000, stdin))
        puts(line);
    free(line);
}
/* { dg-note {max-slot} 0 } */
