/* Narrow numbers carry an address through unions, unnamed arguments and arithmetic. */
/* { dg-do run } */
#include <stdarg.h>
#include "support/outlives.h"

union word { uint64_t bits; char *text; char **slot; unsigned halves[2]; unsigned char bytes[8]; };
union cell { unsigned number; float real; };
union word kept_word;
union cell kept_cells[2];

NOINLINE void post(int count, ...)
{
    va_list list;
    va_start(list, count);
    for (int i = 0; i < count; i++)
        kept_word.halves[i] = va_arg(list, unsigned);
    va_end(list);
}

NOINLINE void send(union word *word) { post(2, word->halves[0], word->halves[1]); }
CASE void as_arguments(void) { send(&(union word){.text = hello()}); }

NOINLINE void save(union cell *cells, const union word *word) { for (int i = 0; i < 2; i++) cells[i].number = word->halves[i]; }
CASE void in_cells(void) { save(kept_cells, &(union word){.text = hello()}); }

NOINLINE int copy_and_sum(union word *to, const union word *from, size_t size)
{
    int sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += to->bytes[i] = from->bytes[i];
    return sum;
}

NOINLINE void widen(union word *to, const union word *from, int half) { to->bits = from->halves[half]; }
NOINLINE void move(union word *to, const union word *from) { to->bits = from->bits; }
NOINLINE void give(union word *word, char *block) { *word->slot = block; }

NOINLINE void join_and_give(union word *low, const union word *high, char *block)
{
    give(&(union word){low->bits | high->bits << 32}, block);
}

NOINLINE void scale(union word *to, const union word *from, uint64_t base)
{
    to->bits = 0;
    for (int i = 8; i-- > 0;)
        to->bits = to->bits * base + from->bytes[i];
}

CASE void by_bytes(size_t size)
{
    union word a = {.slot = &kept}, b, c;
    copy_and_sum(&b, &a, size);
    move(&c, &b);
    give(&c, hello());
}

CASE void by_halves(void)
{
    char *slot = NULL;
    union word a = {.slot = &slot}, low, high;
    widen(&low, &a, 0);
    widen(&high, &a, 1);
    join_and_give(&low, &high, hello());
    kept = slot;
}

CASE void by_products(uint64_t base)
{
    char *slot = NULL;
    union word a = {.slot = &slot}, b;
    scale(&b, &a, base);
    give(&b, hello());
    kept = slot;
}

CASE size_t one_piece_is_no_address(const union word *input, const char *text)
{
    char *slot;
    union word word;
    widen(&word, input, 0);
    size_t is_seven = word.bits == 7;
    word.slot = &slot;
    give(&word, strdup(text)); /* { dg-rewritten {stack buffer} } */
    size_t length = strlen(slot);
    free(slot);
    return length + is_seven;
}

int main(void)
{
    as_arguments();
    check_hello(kept_word.text);
    in_cells();
    check_hello((union word){.halves = {kept_cells[0].number, kept_cells[1].number}}.text);
    by_bytes(8);
    check_hello(kept);
    by_halves();
    check_hello(kept);
    by_products(256);
    check_hello(kept);
    assert(one_piece_is_no_address(&(union word){7}, "four") == 5);
}
