/* Where a block is lost through a pointer, a note says where that pointer may come from. */
#include <stdint.h>
#include <stdlib.h>

char **shelf;
char **find_shelf(void);

void from_global(void)
{
    *shelf = malloc(8); /* { dg-refused {that pointer may come from the global 'shelf'} } */
}

void from_call(void)
{
    *find_shelf() = malloc(8); /* { dg-refused {that pointer may come from 'find_shelf'} } */
}

extern char **(*find)(void);

void from_pointer_call(void)
{
    *find() = malloc(8); /* { dg-refused {that pointer may come from the global 'find'} } */
}

void from_integer(uintptr_t address)
{
    *(char **)address = malloc(8); /* { dg-refused {that pointer may be made from an integer here} } */
}

void lend(char ***);

void from_escaped(void)
{
    char **place;
    lend(&place);
    *place = malloc(8); /* { dg-refused {that pointer may come from an object that escapes here} } */
}

int from_here(int index)
{
    char *block = calloc(8, 1); /* { dg-rewritten {stack} } */
    block[index] = 1;
    int first = *block;
    free(block);
    return first;
}
