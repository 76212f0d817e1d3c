/* SPDX-License-Identifier: 0BSD */
#define _GNU_SOURCE 1
#include "objects.h"

#include "pages.h"

#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

struct loaded_object *_Atomic unheap_loaded_objects;

static int read_loads(struct dl_phdr_info *info, size_t size, void *loads)
{
    (void)size;
    *(unsigned long long *)loads = info->dlpi_adds;
    return 1;
}

bool unheap_has_new_objects(void)
{
    static _Atomic unsigned long long seen = ULLONG_MAX;
    unsigned long long loads = 0;
    dl_iterate_phdr(read_loads, &loads);
    return atomic_exchange(&seen, loads) != loads;
}

static int list_object(struct dl_phdr_info *info, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    char path[PATH_MAX];
    if (!realpath(*info->dlpi_name ? info->dlpi_name : "/proc/self/exe", path))
        return 0;
    struct loaded_object *_Atomic *link = &unheap_loaded_objects;
    for (struct loaded_object *listed = *link; listed; link = &listed->next, listed = *link)
        if (strcmp(listed->path, path) == 0)
            return 0;
    struct loaded_object *object = unheap_keep(sizeof *object);
    if (object) {
        object->path = unheap_keep_text(path);
        *link = object;
    }
    return 0;
}

void unheap_list_objects(void)
{
    dl_iterate_phdr(list_object, NULL);
}
