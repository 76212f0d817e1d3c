/* Calls scenario() CALLS times; prints the checksum and the nanoseconds per call. */
#include "../scenario.h"
#include <time.h>

const char *const words[8] = {"alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"};
void *volatile published;

void out_of_memory(void)
{
    abort();
}

int main(int argc, char **argv)
{
    long calls = argc > 1 ? atol(argv[1]) : 1000000;
    uint64_t seed = 1, checksum = 0;
    struct timespec start, end;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    for (long i = 0; i < calls; i++) {
        seed += 0x9e3779b97f4a7c15u;
        checksum += scenario(seed ^ (seed >> 29)) ^ i;
    }
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    printf("%016lx %.3f\n", checksum,
           ((end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec)) / calls);
}
