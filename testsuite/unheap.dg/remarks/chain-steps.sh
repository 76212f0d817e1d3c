# Each step of a chain is told once, on the line of the function that takes it.

cat >chain.c <<'END'
#include <stdlib.h>
#define APART __attribute__((noinline))
struct node { struct node *next; };
struct node *kept;
APART static void make(struct node **out)
{
    *out = calloc(1, sizeof **out);
    for (struct node *at = *out; at->next; at = at->next) abort();
}
APART static int relay(struct node **out) { make(out); return !*out; }
static inline __attribute__((always_inline)) void remember(struct node *node)
{
    kept = node;
}
APART static int ping(struct node *node, int n);
APART static int pong(struct node *node, int n) { if (n == 7) remember(node); return n ? ping(node, n - 1) * 3 : 1; }
APART static int ping(struct node *node, int n) { return n ? pong(node, n - 1) * 5 : 2; }
int user(int n)
{
    struct node *node;
    relay(&node);
    return ping(node, n) + 1;
}
APART static struct node *pick(int n)
{
    if (n > 3) return 0;
    struct node *node = malloc(n * sizeof *node);
    for (int i = 0; i < n; i++) node[i].next = 0;
    return node;
}
void nested(int n)
{
    struct node *a = pick(n), *b = malloc(8), *c = malloc(8), *d = malloc(8);
    b->next = a;
    c->next = b;
    d->next = c;
    kept = d;
}
END
remarks_of -O2 -S chain.c
# The line and words of each note of the remark on line $1.
notes() { sed -n "/^chain.c:$1:.*missed/,/to change that/p" remarks | sed -nE '/to change/q; s/^chain.c:([0-9]+):[0-9]+: note:/\1/p'; }

diff - <(notes 7) <<'END'
7 stored in memory that belongs to the caller
10 received by 'relay' from this call
21 received by 'user' from this call
22 where it is passed to 'ping' as argument 1
17 which passes it to 'pong' as argument 1
16 which passes it to 'remember'
13 which stores it in the global 'kept'
END

notes 27 | tee told
grep -E '^(29|30) returned to the caller' told
[ "$(grep -c 'in another block' told)" -le 2 ]
[ -z "$(cut -d ' ' -f 2- told | uniq -d)" ]
