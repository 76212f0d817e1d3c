/* Prints whether the cache runs. */
#include "observe.h"

int main(void)
{
    puts(cache_runs() ? "runs" : "off");
}
