#include "support/prelude.h"

void *returned(void)
{
    return malloc(8);
}
/* { dg-final { scan-dump-times unheap {^returned: \d+: .* is GlobalEscape$} 1 } } */

char *interior_returned(void)
{
    char *p = malloc(8);
    return p + 4;
}
/* { dg-final { scan-dump-times unheap {^interior_returned: \d+: .* is GlobalEscape$} 1 } } */

void through_parameter(void **out)
{
    *out = malloc(8);
}
/* { dg-final { scan-dump-times unheap {^through_parameter: \d+: .* is GlobalEscape$} 1 } } */

void to_unknown_function(void)
{
    void *p = malloc(8);
    unknown(p);
    free(p);
}
/* { dg-final { scan-dump-times unheap {^to_unknown_function: \d+: .* is GlobalEscape$} 1 } } */

void to_function_pointer(void (*callback)(void *))
{
    void *p = malloc(8);
    callback(p);
    free(p);
}
/* { dg-final { scan-dump-times unheap {^to_function_pointer: \d+: .* is GlobalEscape$} 1 } } */

void to_thread_local(void)
{
    extern _Thread_local void *mine;
    mine = malloc(8);
}
/* { dg-final { scan-dump-times unheap {^to_thread_local: \d+: .* is GlobalEscape$} 1 } } */

void to_atomic(void)
{
    __atomic_store_n(&global, malloc(8), __ATOMIC_RELEASE);
}
/* { dg-final { scan-dump-times unheap {^to_atomic: \d+: .* is GlobalEscape$} 1 } } */

void to_assembler(void)
{
    void *p = malloc(8);
    __asm__ volatile("" : : "r"(p) : "memory");
    free(p);
}
/* { dg-final { scan-dump-times unheap {^to_assembler: \d+: .* is GlobalEscape$} 1 } } */

struct span { char *start; size_t size; };

struct span in_returned_struct(size_t size)
{
    return (struct span){malloc(size), size};
}
/* { dg-final { scan-dump-times unheap {^in_returned_struct: \d+: .* is GlobalEscape$} 1 } } */
