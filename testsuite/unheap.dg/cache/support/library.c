#include "observe.h"

int runs(void)
{
    return cache_runs();
}

void work(void)
{
    start_cache();
    churn(take, give, 2000, 30);
}

__attribute__((destructor)) static void finish(void)
{
    work();
}
