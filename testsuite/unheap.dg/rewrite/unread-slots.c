/* A slot that GCC no longer reads goes with its stores, unless one of them is volatile. */
#include "support/probe.h"

struct task {
    struct task *self;
    long cost;
};

#define ADD_UP(name, qualifier, result)                    \
    CASE long name(const char *text)                       \
    {                                                      \
        struct task *task = malloc(sizeof *task);          \
        long cost = 0;                                     \
        task->self = task;                                 \
        for (; *text; text++)                              \
            *(qualifier long *)&task->cost = cost += *text; \
        cost = result;                                     \
        free(task);                                        \
        return cost;                                       \
    }

ADD_UP(unread, , cost)
ADD_UP(stored_volatile, volatile, cost)
ADD_UP(read_back, , *(volatile long *)&task->cost)

int main(void)
{
    EXPECT(unread("ab") == 'a' + 'b', 0);
    EXPECT(stored_volatile("ab") == 'a' + 'b', 0);
    EXPECT(read_back("ab") == 'a' + 'b', 0);
}

/* { dg-final { no-stack-slot unread } } */
/* { dg-final { scan-dump optimized {= unheap\.take_fixed} stored_volatile } } */
/* { dg-final { scan-dump optimized {= unheap\.take_fixed} read_back } } */
