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
        struct token *t = malloc(sizeof *t);
        *t = (struct token){p->tokens, *text};
        p->tokens = t;
    }
}

CASE void parse(const char *text, char *out)
{
    struct parser *p = calloc(1, sizeof *p);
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

int main(void)
{
    char out[8] = "";
    parse("abc!d", out);
    CHECK(!strcmp(out, "yxcba"));
}
