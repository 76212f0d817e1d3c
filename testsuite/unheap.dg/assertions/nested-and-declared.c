/* A declaration with an assertion is trusted as far as that goes. A fall-back alone points to the weaker one. */
#include <stdlib.h>
#include <string.h>
#include <unheap.h>

UNHEAP_NO_HEAP int never(void);
UNHEAP_STACK_FIRST int seldom(void);
int unknown(void);

UNHEAP_STACK_FIRST int trusts_both(void)
{
    return never() + seldom();
}

UNHEAP_NO_HEAP int trusts_one(void) /* { dg-error {'trusts_one'} } */
{
    int first = never();
    return first + seldom(); /* { dg-note {'seldom', which is declared UNHEAP_STACK_FIRST} } */
} /* { dg-note {declare 'trusts_one' UNHEAP_STACK_FIRST instead} .-1 } */

UNHEAP_STACK_FIRST int trusts_no_other(void) /* { dg-error {'trusts_no_other'} } */
{
    return unknown(); /* { dg-note {link with -flto, or give 'unknown' the same assertion} } */
}

UNHEAP_STACK_FIRST size_t buffered(const char *text)
{
    char *copy = strdup(text); /* { dg-note {which uses the heap when the stack has no room} } */
    copy[1] = '\0';
    size_t length = strlen(copy);
    free(copy);
    return length;
}

UNHEAP_NO_HEAP size_t around_buffer(const char *text) /* { dg-error {'around_buffer'} } */
{
    return buffered(text); /* { dg-note {declare 'around_buffer' UNHEAP_STACK_FIRST instead} 0 } */
}

/* The weaker one would not hold here. */
UNHEAP_NO_HEAP size_t has_graver_fault(const char *text) /* { dg-error {'has_graver_fault'} } */
{
    size_t length = buffered(text);
    return length + unknown(); /* { dg-note {calls 'unknown'} } */
}

static int one(void) { return 1; }
static int two(void) { return 2; }
static int (*const table[])(void) = {one, two};
int (*hook)(void) = one;

UNHEAP_NO_HEAP int by_table(int index)
{
    return table[index]();
}

UNHEAP_NO_HEAP int by_hook(void) /* { dg-error {'by_hook'} } */
{
    return hook(); /* { dg-note {calls through a function pointer} } */
}

/* { dg-final { scan-messages-times {UNHEAP_STACK_FIRST instead} 3 } } */
