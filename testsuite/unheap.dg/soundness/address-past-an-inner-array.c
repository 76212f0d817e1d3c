/* One past the last pair lies a whole pair further, though the two indexes move the address in smaller steps. */
/* { dg-do run } */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct table {
    struct {
        long used;
        struct pair {
            long key;
            char *value;
        } pairs[2];
    } buckets[4];
    long spare[8];
    char *name;
};

char *kept;

static __attribute__((noinline)) void keep_last(struct table *table, int bucket)
{
    struct pair *end = &table->buckets[bucket].pairs[table->buckets[bucket].used];
    kept = end[-1].value;
}

__attribute__((noipa)) size_t fill(int bucket, const char *name)
{
    struct table table = {0};
    table.name = strdup(name);                         /* { dg-rewritten {stack} } */
    table.buckets[3].pairs[1].value = strdup("hello"); /* { dg-refused {'kept'} } */
    table.buckets[3].used = 2;
    keep_last(&table, bucket);
    size_t length = strlen(table.name);
    free(table.name);
    return length;
}

int main(void)
{
    assert(fill(3, "name") == 4 && !strcmp(kept, "hello"));
    free(kept);
}
