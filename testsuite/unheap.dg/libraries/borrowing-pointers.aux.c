#include <stdlib.h>
#include <string.h>

struct visitor {
    void (*visit)(const char *, char *);
};

size_t by_typedef(size_t (*)(const char *), size_t (*)(const char *), const char *);
void by_field(const struct visitor *, const char *);
size_t by_parameter(size_t (*)(char **), const char *);
void may_be_returned(char *(*)(char *), const char *);
size_t either(int, size_t (*)(const char *), size_t (*)(const char *), const char *);

char *volatile kept;

static void keep_second(const char *lent, char *given)
{
    kept = strcpy(given, lent);
}

static size_t keep_inner(char **outer)
{
    return strlen(kept = *outer);
}

static char *same(char *text)
{
    return text;
}

static size_t keep(const char *text)
{
    return strlen(kept = (char *)text);
}

static int was_kept(const char *text)
{
    int right = !strcmp(kept, text);
    free(kept);
    return right;
}

int main(void)
{
    return !(by_typedef(strlen, strlen, "ab") == 4 &&
             (by_field(&(struct visitor){keep_second}, "a"), was_kept("a")) &&
             by_parameter(keep_inner, "b") == 1 && was_kept("b") && (may_be_returned(same, "c"), was_kept("c")) &&
             either(0, strlen, keep, "d") == 1 && was_kept("d"));
}
