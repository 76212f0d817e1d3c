/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#include <unheap.h>

typedef UNHEAP_BORROWS(1) size_t (*measure)(const char *);
typedef size_t sizer(const char *) UNHEAP_BORROWS(1);

struct visitor {
    void (*visit)(const char *lent, char *given) UNHEAP_BORROWS(1);
};

extern char *volatile kept;

size_t by_typedef(measure length, sizer *other, const char *text)
{
    char *copy = strdup(text); /* { dg-rewritten {stack buffer} } */
    size_t result = length(copy) + other(copy);
    free(copy);
    return result;
}

void by_field(const struct visitor *visitor, const char *text)
{
    char *lent = strdup(text);  /* { dg-rewritten {stack buffer} } */
    char *given = strdup(text); /* { dg-refused {function pointer} } */
    visitor->visit(lent, given);
    free(lent);
}

size_t by_parameter(size_t (*first)(char **) UNHEAP_BORROWS(1), const char *text)
{
    char **outer = malloc(sizeof *outer); /* { dg-rewritten {moved to the stack} } */
    *outer = strdup(text);                /* { dg-refused {function pointer} } */
    size_t result = first(outer);
    free(outer);
    return result;
}

void may_be_returned(UNHEAP_BORROWS(1) char *(*find)(char *), const char *text)
{
    kept = find(strdup(text)); /* { dg-refused {global 'kept'} } */
}

/* The type of this choice has the attribute, though only one of the two made the promise. */
size_t either(int which, measure borrows, size_t (*keeps)(const char *), const char *text)
{
    char *copy = strdup(text); /* { dg-refused {function pointer} } */
    return (which ? borrows : keeps)(copy);
}

void either_by_other_ways(int which, measure *borrows, size_t (**keeps)(const char *), const char *text)
{
    __auto_type chosen = which ? *borrows : *keeps;
    chosen(strdup(text));                                   /* { dg-refused {function pointer} } */
    (sizeof(long) == 4 ? *borrows : *keeps)(strdup(text));  /* { dg-refused {function pointer} } */
    (which ? borrows : keeps)[0](strdup(text));             /* { dg-refused {function pointer} } */
    char *lent = strdup(text);                              /* { dg-rewritten {stack buffer} } */
    (which ? borrows[0] : borrows[1])(lent);
    free(lent);
}

/* { dg-final { heap-allocations 4 } } */
