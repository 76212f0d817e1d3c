/* The words for a reason, from causes.def. */
#define _GNU_SOURCE 1
#include "explain.h"

#include <stdlib.h>
#include <string.h>

static const struct wording {
    const char *passive, *active, *advice;
} wordings[CAUSE_COUNT] = {
#define CAUSE(name, ...) [CAUSE_##name] = {__VA_ARGS__},
#include "../facts/causes.def"
#undef CAUSE
};

static const char *fill_in(const char *prefix, const char *pattern, const struct reason *link)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    fputs(prefix, out);
    for (; *pattern; pattern++) {
        if (*pattern == '@')
            fputs(link->name, out);
        else if (*pattern == '$')
            fputs(link->holder, out);
        else if (*pattern == '#')
            fprintf(out, "%ld", link->number);
        else
            fputc(*pattern, out);
    }
    fclose(out);
    const char *kept = arena_copy(text, length + 1);
    free(text);
    return kept;
}

static bool is_an_addition(const char *text)
{
    return strncmp(text, "and ", strlen("and ")) == 0;
}

const char *reason_text(const struct reason *link, const struct reason *previous)
{
    const struct wording *wording = &wordings[link->cause];
    /* These go on with any sentence, or start their own. */
    bool stands_alone =
        link->cause == CAUSE_RECEIVED || cause_is_a_source(link->cause) || is_an_addition(wording->passive);
    switch (previous && !stands_alone ? previous->cause : CAUSE_NONE) {
    case CAUSE_PASSED:
    case CAUSE_REACHED:
    case CAUSE_INLINED:
    case CAUSE_CALLS:
        if (wording->active)
            return fill_in("which ", wording->active, link);
        break;
    case CAUSE_NUMBER:
    case CAUSE_HELD:
    case CAUSE_HELD_BY_CALL:
        return fill_in("which is ", wording->passive, link);
    case CAUSE_MADE:
    case CAUSE_RECEIVED:
        if (!cause_is_for_function(link->cause))
            return fill_in("where it is ", wording->passive, link);
        break;
    default:
        break;
    }
    return fill_in("", wording->passive, link);
}

const char *reason_advice(const struct reason *chain)
{
    const struct reason *last = reason_last(chain);
    const char *advice = wordings[last->cause].advice;
    /* Some advice is only for the reasons that have a name for it. */
    return advice && (last->name || !strchr(advice, '@')) ? fill_in("", advice, last) : NULL;
}

const char *reason_headline(const struct reason *link)
{
    const char *text = reason_text(link, NULL);
    return is_an_addition(text) ? text + strlen("and ") : text;
}
