/* A parser reports errors by longjmp to the frame that owns its nodes, which then frees and reuses them. */
#include "../rewrite/support/probe.h"

#include <setjmp.h>

struct token { struct token *next; char letter; };
struct parser { jmp_buf on_error; struct token *tokens; };

static NOINLINE void scan(struct parser *p, const char *text)
{
    for (; *text; text++) {
        if (*text == '!')
            longjmp(p->on_error, 1);
        struct token *t = malloc(sizeof *t); /* { dg-refused {'longjmp', which keeps it} } */
        *t = (struct token){p->tokens, *text};
        p->tokens = t;
    }
}

CASE void parse(const char *text, char *out)
{
    struct parser *p = calloc(1, sizeof *p); /* { dg-refused {uses setjmp} } */
    if (setjmp(p->on_error) == 0)
        scan(p, text);
    else
        scan(p, "xy");
    for (struct token *t = p->tokens, *next; t; t = next) {
        next = t->next;
        *out++ = t->letter;
        free(t);
    }
    free(p);
}

/* A block that a function beneath the setjmp owns. */
static NOINLINE size_t letters_before_error(const char *text)
{
    char *copy = strdup(text); /* { dg-rewritten {stack buffer} } */
    size_t count = strcspn(copy, "!");
    free(copy);
    return count;
}

int main(void)
{
    char out[8] = "";
    jmp_buf unused;
    if (!setjmp(unused))
        CHECK(letters_before_error("abc!d") == 3);
    parse("abc!d", out);
    CHECK(!strcmp(out, "yxcba"));
}
