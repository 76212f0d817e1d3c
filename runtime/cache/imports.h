/* SPDX-License-Identifier: 0BSD */
/* What the cache takes from the C library, beyond the plain declarations of its headers.

   Whatever only glibc has is weak, so that a program links with any library. Where ISO C leaves a name to the
   program, as it does `write`, glibc's reserved name is used. */
#ifndef UNHEAP_CACHE_IMPORTS_H
#define UNHEAP_CACHE_IMPORTS_H

#include <errno.h>
#include <limits.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

/* The address then comes from the GOT. Otherwise, in code that is not position-independent, it would be that
   of a stub. */
#define BY_GOT(name) extern __typeof__(name) name __attribute__((noplt))
#define OPTIONAL __attribute__((weak, noplt))

// NOLINTBEGIN(readability-redundant-declaration, bugprone-macro-parentheses)
BY_GOT(malloc);
BY_GOT(calloc);
BY_GOT(realloc);
BY_GOT(free);
BY_GOT(strdup);
BY_GOT(strndup);

OPTIONAL void *glibc_malloc(size_t) __asm__("__libc_malloc");
OPTIONAL void *glibc_calloc(size_t, size_t) __asm__("__libc_calloc");
OPTIONAL void *glibc_realloc(void *, size_t) __asm__("__libc_realloc");
OPTIONAL void glibc_free(void *) __asm__("__libc_free");
OPTIONAL char *glibc_strdup(const char *) __asm__("__strdup");
OPTIONAL char *glibc_strndup(const char *, size_t) __asm__("__strndup");
OPTIONAL int malloc_info(int, FILE *);
OPTIONAL size_t malloc_usable_size(void *);
OPTIONAL long glibc_write(int, const void *, size_t) __asm__("__write");
OPTIONAL int glibc_getpid(void) __asm__("__getpid");
OPTIONAL int glibc_yield(void) __asm__("__sched_yield");
OPTIONAL int run_at_exit(void (*)(void *), void *, void *token) __asm__("__cxa_atexit");
OPTIONAL void run_now(void *token) __asm__("__cxa_finalize");
extern __attribute__((weak)) const char is_single_threaded __asm__("__libc_single_threaded");
extern __attribute__((weak)) struct r_debug loader __asm__("_r_debug");

/* The linker defines these in each module. */
extern __attribute__((weak)) const Elf64_Ehdr own_header __asm__("__ehdr_start");
extern __attribute__((weak)) const char own_dynamic_section __asm__("_DYNAMIC");

/* Only a shared object calls these, and then the whole library is there. */
OPTIONAL int pthread_key_delete(pthread_key_t);
OPTIONAL void *pthread_getspecific(pthread_key_t);
OPTIONAL int pthread_spin_init(pthread_spinlock_t *, int);
OPTIONAL int pthread_spin_lock(pthread_spinlock_t *);
OPTIONAL int pthread_spin_trylock(pthread_spinlock_t *);
OPTIONAL int pthread_spin_unlock(pthread_spinlock_t *);

/* Since 2.34, threads are in libc itself, and debugging modes are in a library that replaces malloc. */
#if __GLIBC_PREREQ(2, 34)
#define IS_RECENT_GLIBC true
#else
OPTIONAL int pthread_key_create(pthread_key_t *, void (*)(void *));
OPTIONAL int pthread_setspecific(pthread_key_t, const void *);
OPTIONAL int new_in_2_34(void) __asm__("_Fork");
#define IS_RECENT_GLIBC (new_in_2_34 && pthread_key_create && pthread_setspecific)
#endif
// NOLINTEND(readability-redundant-declaration, bugprone-macro-parentheses)

#endif
