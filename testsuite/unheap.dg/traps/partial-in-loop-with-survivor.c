/* An object from one iteration escapes in a later one, when the site has already made another. */
#include "../rewrite/support/probe.h"

struct sample { struct sample *next; int value; };
static struct sample *peaks;

CASE void find_peaks(const int *values, int count)
{
    struct sample *previous = NULL;
    for (int i = 0; i < count; i++) {
        struct sample *now = malloc(sizeof *now);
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

int main(void)
{
    static const int values[] = {1, 50, 2, 3, 70, 40, 4};
    find_peaks(values, 7);
    scribble();
    int digits = 0;
    for (struct sample *next; peaks; peaks = next) {
        next = peaks->next;
        digits = digits * 100 + peaks->value;
        free(peaks);
    }
    CHECK(digits == 407050);
}
