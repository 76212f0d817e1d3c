/* Assembly may use a block through memory operands. Where it can take or keep an address, the block stays. */
#include "support/parked.h"

CASE int limbs(size_t count)
{
    uint64_t *limbs = calloc(count, sizeof *limbs), sum = 0;
    for (size_t i = 0; i < count; i++)
        __asm__("movq %1, %0" : "=m"(limbs[i]) : "r"(i));
    for (size_t i = 0; i < count; i++)
        __asm__("addq %1, %0" : "+r"(sum) : "m"(limbs[i]) : "cc");
    __asm__("addq (%2), %0" : "+r"(sum) : "m"(*limbs), "r"(limbs) : "cc");
    free(limbs);
    return (int)sum;
}

CASE void takes_address(void)
{
    char *word = word_new();
    uintptr_t address;
    __asm__("leaq %1, %0" : "=r"(address) : "m"(*word));
    parked = address;
}

CASE void bare_pointer(void)
{
    uintptr_t address;
    __asm__("movq %1, %0" : "=r"(address) : "r"(word_new()));
    parked = address;
}

CASE void clobbers_memory(void)
{
    char *word = word_new();
    __asm__ volatile("movq %0, (%2)" : : "r"(word), "m"(*word), "r"((uintptr_t)&parked) : "memory");
}

CASE void has_label(void)
{
    char *word = word_new();
    __asm__ goto("movq %0, (%2)" : : "r"(word), "m"(*word), "r"((uintptr_t)&parked) : : done);
done:;
}

CASE void reads_pointer(void)
{
    char *cells[2] = {word_new(), NULL};
    uintptr_t address;
    __asm__("movq %1, %0" : "=r"(address) : "m"(cells[0]));
    parked = address;
}

int main(void)
{
    EXPECT(limbs(9) == 36, 0);
    EXPECT((takes_address(), parked_word_lives()), 1);
    EXPECT((bare_pointer(), parked_word_lives()), 1);
    EXPECT((clobbers_memory(), parked_word_lives()), 1);
    EXPECT((has_label(), parked_word_lives()), 1);
    EXPECT((reads_pointer(), parked_word_lives()), 1);
}
