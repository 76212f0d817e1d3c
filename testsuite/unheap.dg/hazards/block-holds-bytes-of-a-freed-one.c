/* A live block may hold any bytes, also those that mark a freed one. Here they come from the process's own
   memory file, as they might from a dump. */
#include "hazard.h"

#include <fcntl.h>
#include <unistd.h>

static void *volatile blocks[32];

int main(void)
{
    int memory = open("/proc/self/mem", O_RDONLY);
    for (int round = 0; round < 20 && memory >= 0; round++) {
        for (int i = 0; i < 32; i++)
            blocks[i] = malloc(40);
        for (int i = 0; i < 32; i += 2) {
            uintptr_t address = (uintptr_t)blocks[i];
            free(blocks[i]);
            CHECK(pread(memory, blocks[i + 1], 16, address) == 16);
            free(blocks[i + 1]);
        }
    }
    return 0;
}
