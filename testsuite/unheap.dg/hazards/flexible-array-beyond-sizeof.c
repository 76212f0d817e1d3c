/* The object is as large as the request, not as its pointer's type, and the
   flexible array begins inside the struct's tail padding. */
#include "hazard.h"

struct packet {
    long id;
    char kind;
    char data[];
};

static NOINLINE void run(int i)
{
    struct packet *a = malloc(sizeof *a + 40), *b = malloc(sizeof *b + 40);
    a->id = 1, a->kind = 'a';
    b->id = 2, b->kind = 'b';
    fill(a->data, 47, 1), fill(b->data, 47, 2);
    CHECK(holds(a->data, 47, 1) && holds(b->data, 47, 2));
    a->data[2] = 10;
    a->data[i] = 20;
    CHECK(a->data[2] == 20 && a->id == 1 && a->kind == 'a' && b->id == 2 && b->kind == 'b');
    free(a), free(b);
}

int main(void)
{
    run(opaque(2));
}
