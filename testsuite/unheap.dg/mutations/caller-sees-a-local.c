/* A callee shows its caller a local that holds the caller's block. The caller has no name for that local, so the
   block must count as escaped. */
#include <stdlib.h>

struct box { char *text; };
struct context { struct box *box; };
char *volatile kept;

static __attribute__((noinline)) void keep_boxed(struct context *context)
{
    kept = context->box->text;
}

/* The two contexts may be one. */
static __attribute__((noinline)) void lend(struct context *to, struct context *from, char *text)
{
    struct box box = {text};
    to->box = &box;
    keep_boxed(from);
    to->box = NULL;
}

void work(void)
{
    struct context context;
    lend(&context, &context, calloc(8, 1)); /* { dg-refused {passed to 'lend'} } */
}
