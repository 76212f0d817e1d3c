/* SPDX-License-Identifier: 0BSD */
/* The executable and the shared objects of the run. A profile lists them, so that a report finds their
 * remarks. */
#ifndef UNHEAP_OBJECTS_H
#define UNHEAP_OBJECTS_H

#include <stdbool.h>

#pragma GCC visibility push(hidden)

struct loaded_object {
    const char *path;
    struct loaded_object *_Atomic next;
};

/* The executable comes first. Objects stay listed after dlclose. */
extern struct loaded_object *_Atomic unheap_loaded_objects;

/* These two are only for constructors, which the loader runs one at a time. */
bool unheap_has_new_objects(void);
void unheap_list_objects(void);

#pragma GCC visibility pop

#endif
