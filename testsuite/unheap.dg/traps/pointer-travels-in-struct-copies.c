/* The only way out is a copy of a whole struct: by assignment, as an argument, as a result, or in an array. */
#include "../rewrite/support/probe.h"

struct packet { long sequence[5]; char *payload; };
struct __attribute__((packed)) odd { char tag; char *payload; };
union bits { char *payload; double real; long whole; };

struct packet outbox, ring[4];
struct odd odd_outbox;
union bits bits_outbox;

static NOINLINE void post(struct packet p) { outbox = p; }
static NOINLINE struct packet stamped(struct packet p) { p.sequence[0]++; return p; }

static NOINLINE void pack(struct packet *p, const char *text)
{
    *p = (struct packet){.payload = strdup(text)};
}

CASE void assigned(const char *text) { struct packet a, b; pack(&a, text); b = a; outbox = stamped(b); } /* { dg-refused {global 'outbox'} } */
CASE void passed(const char *text) { struct packet p; pack(&p, text); post(p); } /* { dg-refused {global 'outbox'} } */
CASE void indexed(const char *text, int i) { struct packet p; pack(&p, text); ring[i] = p; } /* { dg-refused {global 'ring'} } */
CASE struct packet returned(const char *text) { struct packet p; pack(&p, text); return stamped(p); } /* { dg-refused {belongs to the caller} } */
CASE void unaligned(const char *text) { struct odd o = {'t', strdup(text)}; odd_outbox = o; } /* { dg-refused {global 'odd_outbox'} } */
CASE void as_number(const char *text) { union bits b = {strdup(text)}; bits_outbox.whole = b.whole; }

static void receive(char *payload)
{
    scribble();
    CHECK(!strcmp(payload, "data"));
    free(payload);
}

CASE void stays(const char *text)
{
    struct packet a, b;
    pack(&a, text); /* { dg-rewritten {stack buffer} } */
    b = stamped(a);
    receive(b.payload);
}

int main(void)
{
    stays("data");
    assigned("data"), receive(outbox.payload);
    passed("data"), receive(outbox.payload);
    indexed("data", 2), receive(ring[2].payload);
    receive(returned("data").payload);
    unaligned("data"), receive(odd_outbox.payload);
    as_number("data"), receive(bits_outbox.payload);
}
