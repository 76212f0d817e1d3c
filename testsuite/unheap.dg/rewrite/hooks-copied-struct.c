/* A parser copies the global hooks into its own state and allocates through the copy. */
#include "support/probe.h"
#include "support/counting-hooks.h"

struct hooks { void *(*allocate)(size_t); void (*release)(void *); };
struct item { struct item *next; int digit; };
struct parser { const char *at; struct hooks hooks; };

static struct hooks global_hooks = {malloc, free};

void set_hooks(const struct hooks *hooks)
{
    global_hooks = hooks ? *hooks : (struct hooks){malloc, free};
}

static NOINLINE struct item *item_new(const struct hooks *hooks)
{
    struct item *item = hooks->allocate(sizeof *item);
    return item ? memset(item, 0, sizeof *item) : NULL;
}

static NOINLINE struct item *parse_digits(struct parser *p)
{
    if (!*p->at)
        return NULL;
    struct item *item = item_new(&p->hooks);
    if (!item)
        abort();
    item->digit = *p->at++ - '0';
    item->next = parse_digits(p);
    return item;
}

NOINLINE struct item *parse(const char *text)
{
    struct parser p = {text, global_hooks};
    return parse_digits(&p);
}

NOINLINE int sum_and_delete(struct item *item)
{
    int sum = 0;
    for (struct item *next; item; item = next) {
        next = item->next;
        sum += item->digit;
        global_hooks.release(item);
    }
    return sum;
}

CASE int digit_sum(const char *text)
{
    return sum_and_delete(parse(text));
}

/* These hooks are the caller's own, whatever the global ones hold. */
CASE int with_given_hooks(const char *text, const struct hooks *hooks)
{
    struct parser p = {text, *hooks};
    return sum_and_delete(parse_digits(&p));
}

int main(void)
{
    static const struct hooks counting = {hooked_malloc, hooked_free};
    EXPECT(digit_sum("1234") == 10, 0);
    EXPECT(with_given_hooks("12", &counting) == 3 && hooked_allocations == 2, 2);
    set_hooks(&counting);
    EXPECT(digit_sum("1234") == 10 && hooked_allocations == 6 && hooked_frees == 4, 4);
    set_hooks(NULL);
    EXPECT(digit_sum("1234") == 10 && hooked_allocations == 6, 0);
}
