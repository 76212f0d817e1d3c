/* A store through a may_alias struct, or through a union, may replace a hook. */
/* { dg-do run } */
#include <stdio.h>
#include <stdlib.h>

struct hooks {
    void *(*get)(size_t);
    void (*put)(void *);
} hooks = {malloc, free};

static void *held;

static void hold(void *block)
{
    held = block;
}

struct hooks replacements = {malloc, hold};
void *volatile target;

struct __attribute__((packed, may_alias)) unaligned {
    void *value;
};

struct __attribute__((may_alias)) blob {
    unsigned char bytes[sizeof(struct hooks)];
};

union either {
    void *data;
    void (*code)(void *);
};

union __attribute__((may_alias)) aliasing_either {
    void *data;
    void (*code)(void *);
};

static __attribute__((noinline)) struct blob fetch(void)
{
    return *(struct blob *)&replacements;
}

#define AROUND(patch)                    \
    if (!text)                           \
        abort();                         \
    snprintf(text, 16, "%d", number);    \
    patch;                               \
    hooks.put(text)

__attribute__((noipa)) void by_member(int number)
{
    char *text = hooks.get(number + 16); /* { dg-refused {hook} } */
    AROUND(((struct unaligned *)target)->value = (void *)hold);
}

__attribute__((noipa)) void by_union(int number)
{
    char *text = hooks.get(number + 16); /* { dg-refused {hook} } */
    AROUND(((union aliasing_either *)target)->data = (void *)hold);
}

/* Only compiled: programs do this, but GCC itself need not see that it changes the hook. */
__attribute__((noipa, used)) void by_plain_union(int number)
{
    char *text = hooks.get(number + 16); /* { dg-refused {hook} } */
    AROUND(((union either *)target)->data = (void *)hold);
}

__attribute__((noipa)) void by_copy(int number)
{
    char *text = hooks.get(number + 16); /* { dg-refused {hook} } */
    AROUND(*(struct blob *)target = *(struct blob *)&replacements);
}

__attribute__((noipa)) void by_result(int number)
{
    char *text = hooks.get(number + 16); /* { dg-refused {hook} } */
    AROUND(*(struct blob *)target = fetch());
}

__attribute__((noipa)) void by_own_type(int number)
{
    char *text = hooks.get(number + 16); /* { dg-rewritten {stack buffer} } */
    AROUND(((struct { void *value; } *)target)->value = NULL);
}

static void check(void (*run)(int), void *where)
{
    hooks.put = free;
    held = NULL;
    target = where;
    run(1);
    if (!held)
        abort();
    free(held);
}

int main(void)
{
    check(by_member, &hooks.put);
    check(by_union, &hooks.put);
    check(by_copy, &hooks);
    check(by_result, &hooks);
}
