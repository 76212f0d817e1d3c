/* An object from one iteration escapes in a later one, when the site has already made another. */
#include "../rewrite/support/probe.h"

struct sample { struct sample *next; int value; };
static struct sample *peaks;

CASE void find_peaks(const int *values, int count)
{
    struct sample *previous = NULL;
    for (int i = 0; i < count; i++) {
        struct sample *now = malloc(sizeof *now); /* { dg-refused {in the global 'peaks'} } */
        if (!now)
            abort();
        now->value = values[i];
        if (__builtin_expect(previous && previous->value > now->value + 10, 0)) {
            previous->next = peaks;
            peaks = previous;
        } else {
            free(previous);
        }
        previous = now;
    }
    free(previous);
}

/* Each object escapes, if at all, in its own turn. */
CASE void find_high(const int *values, int count)
{
    for (int i = 0; i < count; i++) {
        struct sample *now = malloc(sizeof *now); /* { dg-rewritten {only where it escapes} } */
        if (!now)
            abort();
        now->value = values[i];
        if (__builtin_expect(now->value > 60, 0)) {
            now->next = peaks;
            peaks = now;
        } else {
            free(now);
        }
    }
}

int main(void)
{
    static const int values[] = {1, 50, 2, 3, 70, 40, 4};
    find_peaks(values, 7);
    find_high(values, 7);
    scribble();
    int digits = 0;
    for (struct sample *next; peaks; peaks = next) {
        next = peaks->next;
        digits = digits * 100 + peaks->value;
        free(peaks);
    }
    CHECK(digits == 70407050);
}
