#include "map.h"
#include "util.h"
#include <stdlib.h>
#include <string.h>

struct entry {
    struct entry *next;
    char *key, *value;
};
struct map {
    struct entry **buckets;
    size_t bucket_count, count;
};

static size_t hash(const char *text)
{
    size_t sum = 5381;
    while (*text)
        sum = sum * 33 + (unsigned char)*text++;
    return sum;
}

struct map *map_new(void)
{
    struct map *map = xmalloc(sizeof *map);
    map->bucket_count = 8;
    map->count = 0;
    map->buckets = xcalloc(map->bucket_count, sizeof *map->buckets);
    return map;
}

static void rehash(struct map *map)
{
    size_t bucket_count = map->bucket_count * 2;
    struct entry **buckets = xcalloc(bucket_count, sizeof *buckets);
    for (size_t i = 0; i < map->bucket_count; i++)
        for (struct entry *entry = map->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            size_t j = hash(entry->key) % bucket_count;
            entry->next = buckets[j];
            buckets[j] = entry;
        }
    free(map->buckets);
    map->buckets = buckets;
    map->bucket_count = bucket_count;
}

void map_put(struct map *map, char *key, char *value)
{
    struct entry **slot = &map->buckets[hash(key) % map->bucket_count];
    for (struct entry *entry = *slot; entry; entry = entry->next)
        if (!strcmp(entry->key, key)) {
            free(key);
            free(entry->value);
            entry->value = value;
            return;
        }
    struct entry *entry = xmalloc(sizeof *entry);
    entry->key = key;
    entry->value = value;
    entry->next = *slot;
    *slot = entry;
    if (++map->count > map->bucket_count)
        rehash(map);
}

const char *map_get(const struct map *map, const char *key)
{
    for (struct entry *entry = map->buckets[hash(key) % map->bucket_count]; entry; entry = entry->next)
        if (!strcmp(entry->key, key))
            return entry->value;
    return NULL;
}

size_t map_size(const struct map *map)
{
    return map->count;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char **map_sorted_keys(const struct map *map)
{
    const char **keys = xcalloc(map->count + 1, sizeof *keys);
    size_t found = 0;
    for (size_t i = 0; i < map->bucket_count; i++)
        for (struct entry *entry = map->buckets[i]; entry; entry = entry->next)
            keys[found++] = entry->key;
    qsort(keys, found, sizeof *keys, by_name);
    return keys;
}

void map_free(struct map *map)
{
    if (!map)
        return;
    for (size_t i = 0; i < map->bucket_count; i++)
        for (struct entry *entry = map->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            free(entry->key);
            free(entry->value);
            free(entry);
        }
    free(map->buckets);
    free(map);
}
