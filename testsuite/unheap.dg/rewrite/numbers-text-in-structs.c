/* A scan of a char array ends with the array, unless that is the last field, or the code goes back to the struct. */
#include "support/parked.h"

struct entry { char name[8]; char *word; };
struct header { long length; unsigned char bytes[1]; };

#define CONTAINER_OF(pointer, type, field) ((type *)((char *)(pointer) - offsetof(type, field)))

struct item { char *word; char name[8]; };

static NOINLINE void park_hash(const struct entry *entry)
{
    uintptr_t hash = 0;
    for (int i = 0; entry->name[i]; i++)
        hash = hash * 256 + (unsigned char)entry->name[i];
    parked = hash;
}

static NOINLINE void park_trailing(const struct header *header)
{
    uintptr_t number = 0;
    for (long i = header->length; i-- > 8;)
        number = number << 8 | header->bytes[i];
    parked = number;
}

static NOINLINE void park_container(char *name) { parked = (uintptr_t)CONTAINER_OF(name, struct item, name)->word; }

CASE int scanned(void)
{
    struct entry entry = {"ab", word_new()};
    park_hash(&entry);
    return word_ends(entry.word) && parked == 'a' * 256 + 'b';
}

CASE void trailing(void)
{
    struct header *header = calloc(1, 32);
    char *word = word_new();
    header->length = opaque(16);
    memcpy((char *)header + 16, &word, sizeof word);
    park_trailing(header);
    free(header);
}

CASE void container(void)
{
    struct item item = {word_new(), "ab"};
    park_container(item.name);
}

int main(void)
{
    EXPECT(scanned(), 0);
    EXPECT((trailing(), parked_word_lives()), 1);
    EXPECT((container(), parked_word_lives()), 1);
}
