/* A small block and a large one, in frames of their own. With -DREENTRANT the large one's has to check its depth. */
#include <stdlib.h>
#include <string.h>

static void nothing(void) {}
void (*volatile unknown)(void) = nothing;
static volatile int position = 3;

#define WORK(name, size, call)                \
    __attribute__((noipa)) int name(void)     \
    {                                         \
        char *text = calloc(size, 1);         \
        if (!text)                            \
            abort();                          \
        text[position] = 1;                   \
        call;                                 \
        int good = strlen(text + 3) == 1;     \
        free(text);                           \
        return good;                          \
    }

WORK(small, 32, (void)0)
#ifdef REENTRANT
WORK(large, 2000, unknown())
#else
WORK(large, 2000, (void)0)
#endif

int main(void)
{
    return !(small() && large());
}
