/* Undefined behaviour of every kind that touches an allocation. It is compiled, never run. */
#include <stdlib.h>
#include <string.h>

struct pair { long a, b; };
static __attribute__((noinline)) void release(void *block) { free(block); }

void double_free(void) { char *p = malloc(8); free(p); free(p); }
void double_free_in_callee(int n) { char *p = malloc(n); release(p); release(p); }
void free_in_loop(int n) { char *p = malloc(8); while (n--) free(p); }
long use_after_free(long v) { long *p = malloc(8); *p = v; free(p); return *p; }
long past_the_end(long v) { long *p = malloc(16); p[2] = v; v = p[100]; free(p); return v; }
long before_the_start(long v) { long *p = malloc(16); p[-1] = v; v = p[-2]; free(p); return v; }
long far_away(long v) { long *p = malloc(16); p[__LONG_MAX__ / 8] = v; v = p[-__LONG_MAX__ / 8]; free(p); return v; }
long straddles_the_end(long v) { char *p = malloc(12); *(long *)(p + 8) = v; v = p[9]; free(p); return v; }
long too_small(struct pair v) { struct pair *p = malloc(4); *p = v; long b = p->b; free(p); return b; }
long empty(long v) { long *p = malloc(0); *p = v; v = *p; free(p); return v; }
long uninitialized(void) { long *p = malloc(16); long v = p[1]; free(p); return v; }
long wild_field(void) { long **p = malloc(8); long v = **p; free(*p); free(p); return v; }
void free_interior(void) { char *p = malloc(16); free(p + 4); }
void free_local(int c) { char a[16], *p = c ? a : malloc(16); free(p); }
void realloc_freed(void) { char *p = malloc(16); free(p); free(realloc(p, 32)); }
int negative_size(void) { char *p = malloc(-1); p[0] = 1; int v = p[0]; free(p); return v; }
int bad_alignment(int i) { char *p = aligned_alloc(3, 9); p[i] = 1; int v = p[0]; free(p); return v; }
int zero_alignment(int i) { char *p = aligned_alloc(0, 0); p[i] = 1; int v = p[0]; free(p); return v; }
int huge_memset(void) { char *p = malloc(8); memset(p, 1, -1); int v = p[0]; free(p); return v; }
int overlapping(void) { char *p = calloc(8, 1); memcpy(p + 1, p, 64); int v = p[2]; free(p); return v; }
int called(void) { int (*f)(void) = malloc(8); int v = f(); free(f); return v; }
int null_copy(void) { char *p = strdup(0); int v = p[0]; free(p); return v; }
long null_path(int c) { long *p = c ? malloc(8) : 0; *p = 1; long v = *p; free(p); return v; }

void too_few_arguments(void) { char *p = malloc(8); ((void (*)(void))release)(); free(p); }
void too_many_arguments(void) { char *p = malloc(8); ((void (*)(void *, void *))release)(p, p); }
void malloc_of_nothing(void) { free(((void *(*)(void))malloc)()); }
void malloc_of_a_double(void) { free(((void *(*)(double))malloc)(1.5)); }
void free_of_nothing(void) { malloc(8); ((void (*)(void))free)(); }
int malloc_as_an_int(void) { return ((int (*)(size_t))malloc)(8) != 0; }
