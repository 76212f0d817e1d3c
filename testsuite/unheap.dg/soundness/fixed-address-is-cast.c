/* An address that the program makes up may be anywhere, once it is cast. A large number that is not is just that. */
/* { dg-do run } */
#include "support/outlives.h"
#include <sys/mman.h>

#define PLACE 0x200000000000
union word { uintptr_t bits; char **slot; };

static NOINLINE void put(union word *word, char *text) { *(char **)word->bits = text; }
static NOINLINE int put_if(int is_slot, union word *word, char *text) { return is_slot ? !(*word->slot = text) : word->bits > 9; }

CASE void give(void)
{
    put(&(union word){PLACE}, hello());
}

CASE int lend(int is_slot)
{
    char *place, *text = calloc(1, 16); /* { dg-rewritten {stack} } */
    int result = put_if(is_slot, is_slot ? &(union word){.slot = &place} : &(union word){PLACE}, text);
    free(text);
    return result;
}

int main(void)
{
    char **page = mmap((void *)PLACE, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert(lend(0) == 1 && lend(1) == 0);
    if (page == (void *)PLACE) {
        give();
        check_hello(*page);
    }
}
