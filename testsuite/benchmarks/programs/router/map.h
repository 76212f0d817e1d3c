#ifndef MAP_H
#define MAP_H
#include <stddef.h>
struct map;
struct map *map_new(void);
void map_put(struct map *map, char *key, char *value); /* takes both */
const char *map_get(const struct map *map, const char *key);
size_t map_size(const struct map *map);
const char **map_sorted_keys(const struct map *map);
void map_free(struct map *map);
#endif
