/* SPDX-License-Identifier: 0BSD */
/* What code compiled with `count` calls. Objects already built rely on all of it: only add. */
#ifndef UNHEAP_COUNTING_H
#define UNHEAP_COUNTING_H

#include <stddef.h>
#include <stdint.h>

/* Where the compiler put a site's blocks. A heap allocation at any home but HEAP is a fall-back. */
enum unheap_home {
    UNHEAP_HOME_HEAP,
    UNHEAP_HOME_SCALARS,
    UNHEAP_HOME_SLOT,
    UNHEAP_HOME_BUFFER,
    UNHEAP_HOME_REGION,
    UNHEAP_HOME_PARTIAL,
};

/* As profiles, recorded remarks and dumps spell it. */
static inline const char *unheap_home_name(uint32_t home)
{
    static const char *const names[] = {"heap", "scalars", "slot", "buffer", "region", "partial"};
    return home < sizeof names / sizeof *names ? names[home] : "unknown";
}

/* One writable static object per site. Several may carry the same id; they are then one site. `home` is an
   enum unheap_home. `index` is zero at first, and the runtime's to use. The plugin builds its objects from
   this list. */
#define UNHEAP_SITE_MEMBERS(MEMBER)                                                                          \
    MEMBER(uint64_t, id)                                                                                     \
    MEMBER(const char *, type)                                                                               \
    MEMBER(const char *, function)                                                                           \
    MEMBER(const char *, file)                                                                               \
    MEMBER(uint32_t, line)                                                                                   \
    MEMBER(uint32_t, column)                                                                                 \
    MEMBER(uint32_t, home)                                                                                   \
    MEMBER(uint32_t, index)

struct unheap_site {
#define UNHEAP_DECLARE(type, name) type name;
    UNHEAP_SITE_MEMBERS(UNHEAP_DECLARE)
#undef UNHEAP_DECLARE
};

/* Each stands in for the C library's function, and counts against SITE. */
void *unheap_v1_malloc(size_t size, struct unheap_site *site);
void *unheap_v1_calloc(size_t count, size_t size, struct unheap_site *site);
void *unheap_v1_realloc(void *block, size_t size, struct unheap_site *site);
void *unheap_v1_reallocarray(void *block, size_t count, size_t size, struct unheap_site *site);
void *unheap_v1_aligned_alloc(size_t alignment, size_t size, struct unheap_site *site);
int unheap_v1_posix_memalign(void **block, size_t alignment, size_t size, struct unheap_site *site);
char *unheap_v1_strdup(const char *text, struct unheap_site *site);
char *unheap_v1_strndup(const char *text, size_t most, struct unheap_site *site);
void unheap_v1_free(void *block);

/* For a described allocator, which the program calls itself. It has given BLOCK, which may be NULL. */
void unheap_v1_adopt(void *block, size_t size, struct unheap_site *site);
void unheap_v1_adopt_text(char *text, struct unheap_site *site);

/* Before such an allocator frees or resizes BLOCK. The result goes to unheap_v1_settle: with the block if
   that is still there after all, or else with NULL. */
size_t unheap_v1_disown(void *block);
void unheap_v1_settle(size_t owner, void *block);

/* A request of SIZE bytes at SITE was met without the heap. */
void unheap_v1_served(size_t size, struct unheap_site *site);

/* That request was asprintf's, which may allocate more than its result, for a text of this LENGTH. */
void unheap_v1_spare_text(size_t length, struct unheap_site *site);

/* A block that SITE served has moved, and has been counted again in its new place. */
void unheap_v1_take_back(size_t size, struct unheap_site *site);

/* What older objects call instead: a malloc or an adoption, and then the taking back. */
void *unheap_v1_moved(size_t size, struct unheap_site *site);
void unheap_v1_adopt_moved(void *block, size_t size, struct unheap_site *site);

/* A caller names itself just before it calls a wrapper, and the wrapper takes the name on entry.
   The name is per thread. Taking clears it, and gives NULL if there was none. */
void unheap_v1_name_caller(struct unheap_site *site);
struct unheap_site *unheap_v1_take_caller(void);

/* Around a call that may leave counted code: what uncounted code allocates meanwhile counts against CALL,
   whose type is the callee's name. Entering returns the thread's current call, for leaving to restore. */
size_t unheap_v1_enter_call(struct unheap_site *call);
void unheap_v1_leave_call(size_t outer);

/* For a function that longjmp or an exception may come back to, past the leaving. */
size_t unheap_v1_current_call(void);

/* After entering a tail call. If this returns 0, it is to be an ordinary call, so that it can be left. */
size_t unheap_v1_keeps_tail_call(void);

/* Called by a constructor in every counted unit, so that a run that allocates nothing reports so too. */
void unheap_v1_start(void);

#endif
