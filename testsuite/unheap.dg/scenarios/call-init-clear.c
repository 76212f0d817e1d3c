/* A number on the stack whose digits are on the heap: init allocates them, clear frees them. */
#include "scenario.h"
typedef struct {
    int used, capacity;
    uint32_t *digits;
} number;
NOINLINE void number_multiply_add(number *n, uint32_t factor, uint64_t carry)
{
    for (int i = 0; i < n->used; i++, carry >>= 32)
        n->digits[i] = carry += (uint64_t)n->digits[i] * factor;
    if (carry && n->used < n->capacity)
        n->digits[n->used++] = carry;
}
int number_init(number *n)
{
    *n = (number){0, 8, calloc(8, sizeof *n->digits)};
    return n->digits ? 0 : -1;
}
void number_clear(number *n)
{
    free(n->digits);
    *n = (number){0};
}
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    number n = {0, 8, (uint32_t[8]){0}};
#else
    number n;
    if (number_init(&n))
        return 0;
#endif
    for (int i = 0; i < 3; i++)
        number_multiply_add(&n, seed >> 32, 1 + (seed & 0xffff));
    uint64_t result = n.digits[n.used - 1];
#ifndef BY_HAND
    number_clear(&n);
#endif
    return result;
}
