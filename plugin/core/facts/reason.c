#include "reason.h"

const char *const cause_names[] = {"NONE",
#define CAUSE(name, ...) #name,
#include "causes.def"
#undef CAUSE
                                   NULL};

/* A chain may run through a whole program, and only its ends are shown. At this length, a guess at more
   than anyone reads, it loses its middle third. */
enum { LONGEST_CHAIN = 48, KEPT_AT_EACH_END = LONGEST_CHAIN / 3 };

/* Copies of the first COUNT links of CHAIN, followed by TAIL. */
static const struct reason *prepend(const struct reason *chain, unsigned count, const struct reason *tail)
{
    if (!count)
        return tail;
    struct reason link = *chain;
    link.next = prepend(chain->next, count - 1, tail);
    return reason_new(link);
}

const struct reason *reason_new(struct reason reason)
{
    reason.length = reason.next ? reason.next->length + 1 : 1;
    if (reason.length == LONGEST_CHAIN) {
        const struct reason *tail = reason.next;
        while (tail->length > KEPT_AT_EACH_END)
            tail = tail->next;
        return prepend(&reason, KEPT_AT_EACH_END, tail);
    }
    return arena_copy(&reason, sizeof reason);
}

const struct reason *reason_join(const struct reason *chain, const struct reason *tail)
{
    return prepend(chain, chain ? chain->length : 0, tail);
}

const struct reason *reason_last(const struct reason *chain)
{
    while (chain->next && !cause_is_a_source(chain->next->cause))
        chain = chain->next;
    return chain;
}

bool reason_has(const struct reason *chain, enum cause cause)
{
    while (chain && chain->cause != cause)
        chain = chain->next;
    return chain;
}

void reason_print(FILE *out, const struct reason *chain)
{
    for (const struct reason *link = chain; link; link = link->next) {
        fprintf(out, "%s%s", link == chain ? " because " : ", ", cause_names[link->cause]);
        if (link->name)
            fprintf(out, " '%s'", link->name);
        if (link->number)
            fprintf(out, " %ld", link->number);
        if (link->holder)
            fprintf(out, " in '%s'", link->holder);
        if (link->statement)
            fprintf(out, " @%u", link->statement);
    }
}
