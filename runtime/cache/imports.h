/* SPDX-License-Identifier: 0BSD */
/* What the cache takes from the C library, beyond the plain declarations of its headers.

   All is weak, so that a program links with any library or none; the plugin leaves strong what the user's
   code names too. Where ISO C leaves a name to the program, as it does `write`, glibc's reserved name is
   used. */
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
#include <time.h>

/* With noplt the address comes from the GOT. Otherwise, in code that is not position-independent, it would be
   that of a stub. */
#if __has_attribute(noplt)
#define OPTIONAL __attribute__((weak, noplt))
#else
#define OPTIONAL __attribute__((weak))
#endif
#define AS_DECLARED(name) OPTIONAL extern __typeof__(name) name

// NOLINTBEGIN(readability-redundant-declaration, bugprone-macro-parentheses)
AS_DECLARED(malloc);
AS_DECLARED(calloc);
AS_DECLARED(realloc);
AS_DECLARED(free);
AS_DECLARED(strdup);
AS_DECLARED(strndup);
AS_DECLARED(reallocarray);
AS_DECLARED(aligned_alloc);
AS_DECLARED(posix_memalign);
AS_DECLARED(abort);

/* A static program may lack these. It has the last two if it has the one before them. */
OPTIONAL int *errno_address(void) __asm__("__errno_location");
OPTIONAL unsigned long glibc_getauxval(unsigned long) __asm__("__getauxval");
AS_DECLARED(pthread_create);
AS_DECLARED(pthread_key_create);
AS_DECLARED(pthread_setspecific);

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
extern __attribute__((weak)) struct r_debug loader __asm__("_r_debug");

/* These are variables. Declared so, they would move from the C library into an executable that is not
   position-independent. */
OPTIONAL void single_threaded_variable(void) __asm__("__libc_single_threaded");
OPTIONAL void environment_variable(void) __asm__("__environ");

/* The linker defines these in each module. */
extern __attribute__((weak)) const Elf64_Ehdr own_header __asm__("__ehdr_start");
extern __attribute__((weak)) const char own_dynamic_section __asm__("_DYNAMIC");

/* Only a shared object calls these, and then the whole library is there. */
AS_DECLARED(clock_getres);
AS_DECLARED(pthread_getcpuclockid);
AS_DECLARED(pthread_self);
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
OPTIONAL int new_in_2_34(void) __asm__("_Fork");
#define IS_RECENT_GLIBC (new_in_2_34 != NULL)
#endif
// NOLINTEND(readability-redundant-declaration, bugprone-macro-parentheses)

#endif
