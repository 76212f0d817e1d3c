/* SPDX-License-Identifier: 0BSD */
/* What the user's calls become. This is compiled twice, and the including file defines ROUTINE(name) and
   GUARDED to say how: plain for code that is meant for an executable, and guarded for any other. */
#include "threads.h"

INLINE bool ROUTINE(may_use_thread)(void)
{
    return !GUARDED || LIKELY(MODULE.verdict > UNDECIDED);
}

INLINE struct thread *ROUTINE(own_thread)(void)
{
    struct thread *thread = &THREAD;
    /* Or GCC would ask the loader for the address at each use. */
    if (GUARDED)
        FORGET(thread);
    if (!thread)
        __builtin_unreachable();
    return thread;
}

/* Or NULL. */
INLINE struct thread *ROUTINE(thread)(void)
{
    return ROUTINE(may_use_thread)() ? ROUTINE(own_thread)() : NULL;
}

INLINE bool ROUTINE(stands_aside)(void)
{
    return UNLIKELY(GUARDED ? MODULE.verdict == STANDS_ASIDE : THREAD.word < 0);
}

INLINE bool ROUTINE(has_cache)(const struct thread *thread)
{
    return thread && (GUARDED ? (thread->word & ~NO_CACHE) != 0 : thread->word > 0);
}

SELDOM void ROUTINE(consider_starting)(void)
{
    consider_starting(GUARDED);
}

/* Whether this request goes straight to glibc. */
INLINE bool ROUTINE(passes)(struct thread *thread)
{
    if (!thread || !thread->passes)
        return false;
    thread->passes--;
    return true;
}

INLINE void ROUTINE(go_without_cache)(struct thread *thread)
{
    if (!ROUTINE(passes)(thread))
        ROUTINE(consider_starting)();
}

/* The fast path; or NULL. */
INLINE void *ROUTINE(take)(struct thread *thread, size_t size)
{
    if (!thread)
        return NULL;
    intptr_t word = enter(thread, GUARDED);
    struct cache *cache = cache_at(word);
    void *block = NULL;
    if (LIKELY(word > 0) && LIKELY(size <= CACHE_LARGEST_SMALL) &&
        can_pop(cache, small_list(cache, granules_for(size)))) {
        block = pop(small_list(cache, granules_for(size)));
        if (!block)
            __builtin_unreachable();
    }
    leave(thread, GUARDED);
    return block;
}

/* The slow path; or NULL, and then glibc is to be asked. */
INLINE void *ROUTINE(take_slowly)(size_t size)
{
    struct thread *thread = ROUTINE(thread)();
    intptr_t word = thread ? enter(thread, GUARDED) : 0;
    void *block = LIKELY(word > 0) ? take_or_want(thread, cache_at(word), size) : NULL;
    if (thread)
        leave(thread, GUARDED);
    if (UNLIKELY(word <= 0))
        ROUTINE(go_without_cache)(thread);
    return block;
}

/* True if that gave glibc something, so that a request which failed is worth repeating. */
__attribute__((noinline, cold)) bool ROUTINE(empty)(void)
{
    struct thread *thread = ROUTINE(thread)();
    if (!thread)
        return false;
    intptr_t word = enter(thread, GUARDED);
    bool held_any = word > 0 && empty(cache_at(word));
    leave(thread, GUARDED);
    return held_any;
}

__attribute__((noinline)) void *ROUTINE(malloc_slowly)(size_t size)
{
    void *block = ROUTINE(take_slowly)(size);
    if (!block)
        block = malloc(size);
    return LIKELY(block) || !ROUTINE(empty)() ? block : malloc(size);
}

INLINE void *ROUTINE(pass_or_take_slowly)(struct thread *thread, size_t size)
{
    if (!ROUTINE(passes)(thread))
        return ROUTINE(malloc_slowly)(size);
    void *block = malloc(size);
    return LIKELY(block) ? block : ROUTINE(malloc_slowly)(size);
}

__attribute__((noinline)) void *ROUTINE(malloc_missed)(size_t size)
{
    return ROUTINE(pass_or_take_slowly)(ROUTINE(thread)(), size);
}

INLINE void *ROUTINE(allocate)(struct thread *thread, size_t size)
{
    void *block = ROUTINE(take)(thread, size);
    if (LIKELY(block))
        return block;
    if (ROUTINE(stands_aside)())
        return malloc(size);
    return GUARDED ? ROUTINE(pass_or_take_slowly)(thread, size) : ROUTINE(malloc_missed)(size);
}

__attribute__((noinline)) void *ROUTINE(malloc)(size_t size)
{
    if (!ROUTINE(may_use_thread)())
        return MODULE.verdict == STANDS_ASIDE ? malloc(size) : ROUTINE(malloc_slowly)(size);
    /* Or GCC would save a register for the way above too. */
    if (GUARDED)
        FORGET(size);
    return ROUTINE(allocate)(ROUTINE(own_thread)(), size);
}

/* For a thread that had a cache a moment ago. */
__attribute__((noinline)) void ROUTINE(free_missed)(void *block)
{
    struct thread *thread = ROUTINE(own_thread)();
    intptr_t word = enter(thread, GUARDED);
    bool is_kept = (!GUARDED || word > 0) && keep(thread, cache_at(word), block);
    leave(thread, GUARDED);
    if (!is_kept)
        free(block);
}

/* A free never starts a cache. */
INLINE void ROUTINE(release)(struct thread *thread, void *block)
{
    intptr_t word = enter(thread, GUARDED);
    if (UNLIKELY(word <= 0)) {
        leave(thread, GUARDED);
        free(block);
    } else if (UNLIKELY(!block) || push_small(cache_at(word), block)) {
        leave(thread, GUARDED);
    } else {
        ROUTINE(free_missed)(block);
    }
}

__attribute__((noinline)) void ROUTINE(free)(void *block)
{
    if (!ROUTINE(may_use_thread)()) {
        free(block);
        return;
    }
    if (GUARDED)
        FORGET(block);
    ROUTINE(release)(ROUTINE(own_thread)(), block);
}

/* The verdict covers only malloc and free, so the routines below each check their own function: it may be the
   only one that is wrapped or replaced. */

APART void *ROUTINE(calloc_missed)(size_t count, size_t size)
{
    size_t total = 0;
    void *block = __builtin_mul_overflow(count, size, &total) ? NULL : ROUTINE(take_slowly)(total);
    if (block)
        return memset(block, 0, total);
    block = calloc(count, size);
    return LIKELY(block) || !ROUTINE(empty)() ? block : calloc(count, size);
}

void *ROUTINE(calloc)(size_t count, size_t size)
{
    if (UNLIKELY(calloc != glibc_calloc))
        return calloc(count, size);
    size_t total = 0;
    void *block = UNLIKELY(__builtin_mul_overflow(count, size, &total))
                      ? NULL
                      : ROUTINE(take)(ROUTINE(thread)(), total);
    if (LIKELY(block))
        return cleared(block, total);
    return ROUTINE(stands_aside)() ? calloc(count, size) : ROUTINE(calloc_missed)(count, size);
}

/* A size of zero frees the block, and is no failure. */
APART void *ROUTINE(realloc_in_glibc)(void *block, size_t size)
{
    void *resized = realloc(block, size);
    return LIKELY(resized) || !size || !ROUTINE(empty)() ? resized : realloc(block, size);
}

APART void *ROUTINE(realloc_unserved)(void *block, size_t size)
{
    struct thread *thread = ROUTINE(thread)();
    if (!ROUTINE(has_cache)(thread))
        ROUTINE(go_without_cache)(thread);
    return realloc(block, size);
}

APART void *ROUTINE(grow)(void *block, size_t size)
{
    void *moved = ROUTINE(malloc)(size);
    /* glibc may yet find room beside the block. */
    if (UNLIKELY(!moved))
        return realloc(block, size);
    memcpy(moved, block, granules_of(block) * CACHE_GRANULE - CACHE_HEADER);
    ROUTINE(free)(block);
    return moved;
}

/* Shrinking is left to glibc, which never moves a block for it. */
__attribute__((noinline)) void *ROUTINE(realloc)(void *block, size_t size)
{
    struct thread *thread = ROUTINE(thread)();
    if (!ROUTINE(has_cache)(thread) || UNLIKELY(realloc != glibc_realloc))
        return ROUTINE(stands_aside)() ? realloc(block, size) : ROUTINE(realloc_unserved)(block, size);
    if (!block)
        return ROUTINE(malloc)(size);
    if (size - 1 < CACHE_LARGEST_MEDIUM && is_small(block)) {
        if (granules_for(size) == granules_of(block))
            return block;
        if (granules_for(size) > granules_of(block))
            return ROUTINE(grow)(block, size);
    }
    return ROUTINE(realloc_in_glibc)(block, size);
}

INLINE char *ROUTINE(copy_text)(struct thread *thread, const char *text, size_t length)
{
    char *copy = ROUTINE(allocate)(thread, length + 1);
    if (UNLIKELY(!copy))
        return NULL;
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

/* Whether the cache is to serve a request, whose function IS_GLIBC or not. */
INLINE bool ROUTINE(serves)(struct thread *thread, bool is_glibc)
{
    if (LIKELY(ROUTINE(has_cache)(thread)))
        return LIKELY(is_glibc);
    if (!ROUTINE(stands_aside)())
        ROUTINE(go_without_cache)(thread);
    return false;
}

char *ROUTINE(strdup)(const char *text)
{
    struct thread *thread = ROUTINE(thread)();
    return ROUTINE(serves)(thread, strdup == glibc_strdup) ? ROUTINE(copy_text)(thread, text, strlen(text))
                                                           : strdup(text);
}

char *ROUTINE(strndup)(const char *text, size_t most)
{
    struct thread *thread = ROUTINE(thread)();
    return ROUTINE(serves)(thread, strndup == glibc_strndup)
               ? ROUTINE(copy_text)(thread, text, strnlen(text, most))
               : strndup(text, most);
}

/* The cache serves these where they ask no more than malloc or realloc. Otherwise their blocks would pay for
   a miss when they are freed. A wrapper is not asked twice, since it may have failed on purpose. */

void *ROUTINE(reallocarray)(void *block, size_t count, size_t size)
{
    size_t total = 0;
    bool is_glibc = realloc == glibc_realloc && follows_malloc((uintptr_t)reallocarray);
    return ROUTINE(serves)(ROUTINE(thread)(), is_glibc) && !__builtin_mul_overflow(count, size, &total)
               ? ROUTINE(realloc)(block, total)
               : reallocarray(block, count, size);
}

INLINE bool ROUTINE(serves_aligned)(uintptr_t function, size_t alignment)
{
    return (alignment == sizeof(void *) || alignment == CACHE_GRANULE) &&
           ROUTINE(serves)(ROUTINE(thread)(), follows_malloc(function));
}

INLINE bool ROUTINE(may_retry)(uintptr_t function)
{
    return follows_malloc(function) && ROUTINE(empty)();
}

void *ROUTINE(aligned_alloc)(size_t alignment, size_t size)
{
    if (ROUTINE(serves_aligned)((uintptr_t)aligned_alloc, alignment))
        return ROUTINE(malloc)(size);
    void *block = aligned_alloc(alignment, size);
    return LIKELY(block) || !ROUTINE(may_retry)((uintptr_t)aligned_alloc) ? block
                                                                          : aligned_alloc(alignment, size);
}

int ROUTINE(posix_memalign)(void **block, size_t alignment, size_t size)
{
    if (ROUTINE(serves_aligned)((uintptr_t)posix_memalign, alignment)) {
        void *served = ROUTINE(malloc)(size);
        if (served)
            *block = served;
        return served ? 0 : ENOMEM;
    }
    int error = posix_memalign(block, alignment, size);
    return LIKELY(error != ENOMEM) || !ROUTINE(may_retry)((uintptr_t)posix_memalign)
               ? error
               : posix_memalign(block, alignment, size);
}

/* These run before the user's call, which stays. */

void ROUTINE(before_malloc_trim)(size_t padding)
{
    (void)padding;
    ROUTINE(empty)();
}

/* Other threads' caches go on in an executable, whose code looks only at the thread's word. */
void ROUTINE(before_mallopt)(int parameter, int value)
{
    if (parameter != M_PERTURB || !value)
        return;
    struct thread *thread = ROUTINE(thread)();
    ROUTINE(empty)();
    if (thread)
        thread->word = NO_CACHE;
    MODULE.verdict = STANDS_ASIDE;
}
