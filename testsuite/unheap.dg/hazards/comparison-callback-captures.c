/* qsort_r and bsearch keep nothing themselves, but their callbacks keep the
   context and the key that are passed through. */
#include "hazard.h"

static const void *kept_context, *kept_key;

static int sort_order(const void *a, const void *b, void *context)
{
    kept_context = context;
    return *(const int *)a - *(const int *)b;
}

static int search_order(const void *key, const void *member)
{
    kept_key = key;
    return *(const char *)key - *(const int *)member;
}

static NOINLINE void run(void)
{
    int v[] = {3, 1, 2};
    char *context = malloc(32), *key = malloc(32);
    fill(context, 32, 1), fill(key, 32, 2);
    if (NEVER) {
        free(context), free(key);
        return;
    }
    qsort_r(v, 3, sizeof *v, sort_order, context);
    CHECK(bsearch(key, v, 3, sizeof *v, search_order) == v + 1);
}

int main(void)
{
    run();
    scribble();
    CHECK(holds(kept_context, 32, 1) && holds(kept_key, 32, 2));
    free((void *)kept_context), free((void *)kept_key);
}
