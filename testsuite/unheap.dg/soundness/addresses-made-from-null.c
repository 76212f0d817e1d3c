/* NULL leads to memory in another address space, and with a large number added to its bits. */
/* { dg-do run } */
#include <asm/prctl.h>
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define BASE 0x200000000000ul

struct root {
    long id;
    char *name;
} segment;

volatile int calls;

__attribute__((noinline)) void name_in_segment(struct root __seg_gs *root, char *name) { root->name = name, calls++; }

__attribute__((noipa)) size_t keep(const char *name)
{
    struct root *relative = NULL;
    char *copy = strdup(name);                                           /* { dg-rewritten {stack} } */
    name_in_segment((struct root __seg_gs *)0, strdup("segment"));       /* { dg-refused {GlobalEscape} } */
    void *volatile none = relative;
    ((struct root *)((uintptr_t)none + BASE))->name = strdup("mapping"); /* { dg-refused {GlobalEscape} } */
    size_t length = strlen(copy);
    free(copy);
    return length;
}

int main(void)
{
    struct root *mapping = mmap((void *)BASE, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert(mapping == (void *)BASE && !syscall(SYS_arch_prctl, ARCH_SET_GS, &segment));
    assert(keep("name") == 4 && !strcmp(segment.name, "segment") && !strcmp(mapping->name, "mapping"));
    free(segment.name);
    free(mapping->name);
}
