/* One call makes more blocks than can be told apart; some go and some stay, differently at each call. */
#include "../rewrite/support/probe.h"

struct parts { char *a, *b, *c, *d, *e, *f, *g, *h, *i, *j, *k, *l; };

static NOINLINE void parts_init(struct parts *p, const char *t)
{
    *p = (struct parts){strdup(t), strdup(t), strdup(t), strdup(t), strdup(t), strdup(t),
                        strdup(t), strdup(t), strdup(t), strdup(t), strdup(t), strdup(t)};
}

static NOINLINE void parts_clear(struct parts *p)
{
    free(p->a), free(p->b), free(p->c), free(p->d), free(p->e), free(p->f);
    free(p->g), free(p->h), free(p->i), free(p->j), free(p->k), free(p->l);
}

#define TAKES(field)                                    \
    static NOINLINE char *take_##field(const char *text) \
    {                                                   \
        struct parts p;                                 \
        parts_init(&p, text);                           \
        char *taken = p.field;                          \
        p.field = NULL;                                 \
        parts_clear(&p);                                \
        return taken;                                   \
    }                                                   \
    CASE void use_##field(const char *text)             \
    {                                                   \
        char *local = take_##field(text);               \
        published = take_##field(text + 1);             \
        scribble();                                     \
        CHECK(!strcmp(local, text));                    \
        free(local);                                    \
    }

TAKES(a) TAKES(d) TAKES(e) TAKES(h) TAKES(i) TAKES(l) /* { dg-rewritten {stack buffer} } */

int main(void)
{
    void (*const uses[])(const char *) = {use_a, use_d, use_e, use_h, use_i, use_l};
    for (int i = 0; i < 6; i++) {
        uses[i]("word");
        scribble();
        CHECK(!strcmp(published, "ord"));
        free(published);
    }
}
