/* strdup copies at the time of the call. strndup reads no more than n bytes,
   even at the end of a mapping, stops at a terminator and always adds one. */
#include "hazard.h"

#include <sys/mman.h>
#include <unistd.h>

static NOINLINE void run(char *tail, size_t n)
{
    char source[8] = "before";
    char *copy = strdup(source);
    source[0] = opaque('X');
    CHECK(strcmp(copy, "before") == 0 && source[0] == 'X');
    free(copy);

    memcpy(tail, "abcd", 4);
    char *cut = strndup(tail, n);
    CHECK(strcmp(cut, "abcd") == 0);
    free(cut);

    tail[3] = 0;
    char *whole = strndup(tail, opaque(60));
    CHECK(strcmp(whole, "abc") == 0);
    free(whole);
}

int main(void)
{
    size_t page = sysconf(_SC_PAGESIZE);
    char *map = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(map != MAP_FAILED && mprotect(map + page, page, PROT_NONE) == 0);
    scribble();
    run(map + page - 4, opaque(4));
}
