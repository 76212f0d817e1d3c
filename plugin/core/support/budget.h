/* The one limit on unheap's work, which keeps it from stalling a build. Every walk that could take more than
   linear time draws on a budget that is linear in its input, and gives the cautious answer once it is spent.
 */
#ifndef UNHEAP_BUDGET_H
#define UNHEAP_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

/* A unit of work is a few machine instructions. These are round guesses: the first lets a small function take
   about a millisecond, and the second is less than GCC itself spends on a statement. scripts/scaling checks
   their effect. */
enum { WORK_PER_WALK = 200000, WORK_PER_ITEM = 200 };

struct budget {
    int64_t left;
};

/* For one walk over that many ops, statements or functions. */
static inline struct budget budget_for(int64_t items)
{
    return (struct budget){WORK_PER_WALK + WORK_PER_ITEM * items};
}

static inline bool budget_holds(const struct budget *budget)
{
    return budget->left >= 0;
}

/* False if the budget is now spent. */
static inline bool budget_spend(struct budget *budget, int64_t work)
{
    budget->left -= work;
    return budget_holds(budget);
}

#endif
