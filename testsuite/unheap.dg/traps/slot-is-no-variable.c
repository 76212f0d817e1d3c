/* Each block would break what GCC assumes of a variable, and does not assume of malloc's result. */
#include "../rewrite/support/probe.h"

struct number {
    long double real;
};

union payload {
    struct number number;
    char text[16];
};

/* Too large for early inlining, so that their results are still copied whole. */
static volatile unsigned noise;
#define NOISE (noise = noise * 3 + 1, noise = noise * 5 + 1, noise = noise * 7 + 1, noise = noise * 9 + 1, noise++)

static struct number number_for(int tag)
{
    struct number number;
    NOISE;
    number.real = tag;
    return number;
}

/* GCC would unroll the loop, take the slot apart, and copy the text in ten bytes. */
CASE int pass_on(union payload *out, const union payload *in, int tag)
{
    struct {
        int counts[3];
        union payload as;
        int unused;
    } *value = malloc(sizeof *value); /* { dg-rewritten {moved to the stack} } */
    if (!value)
        abort();
    for (int i = 0; i < 3; i++)
        value->counts[i] = tag + i;
    value->as = *in;
    if (tag == 1)
        value->as.number = number_for(tag);
    *out = value->as;
    int count = value->counts[2];
    free(value);
    return count;
}

struct __attribute__((scalar_storage_order("big-endian"))) header {
    uint32_t length, kind;
};

struct __attribute__((scalar_storage_order("big-endian"))) prefix {
    uint32_t length;
};

CASE unsigned read_length(const unsigned char *bytes)
{
    struct prefix *prefix = malloc(sizeof *prefix); /* { dg-rewritten {moved to the stack} } */
    if (!prefix)
        abort();
    memcpy(prefix, bytes, sizeof *prefix);
    unsigned length = prefix->length;
    free(prefix);
    return length;
}

static struct header header_for(unsigned length)
{
    struct header header;
    NOISE;
    header.length = length;
    header.kind = length + 1;
    return header;
}

CASE void write_length(char *wire, unsigned length)
{
    struct header *header = malloc(sizeof *header); /* { dg-rewritten {moved to the stack} } */
    if (!header)
        abort();
    *header = header_for(length);
    memcpy(wire, (void *)header, 4);
    free(header);
}

struct message {
    int kind, flags[2];
    char payload[1 << 22];
    int checksum;
};

/* GCC would read the checksum before the loop, far above the stack. */
CASE long add_up(const int *kinds, int count, int kind)
{
    struct message *message = malloc(offsetof(struct message, payload)); /* { dg-rewritten {moved to the stack} } */
    if (!message)
        abort();
    message->kind = kind;
    message->flags[0] = 1;
    message->flags[1] = 2;
    long sum = 0;
    for (int i = 0; i < count; i++)
        sum += kinds[i] == message->kind ? message->checksum : message->flags[i & 1];
    free(message);
    return sum;
}

struct state {
    int values[125];
} states[3];

/* GCC would take the inline copy to read the stack, and drop the first store. */
CASE void copy_through(int value, int index, unsigned char length)
{
    struct state *saved = malloc(2 * sizeof *saved); /* { dg-rewritten {moved to the stack} } */
    if (!saved)
        abort();
    states[1].values[58] = value;
    saved[index] = states[1];
    states[1].values[58] = 4;
    memcpy(&states[2], &saved[index], length + 8);
    free(saved);
}

int main(void)
{
    copy_through(7, 0, 250);
    CHECK(states[2].values[58] == 7);
    union payload in = {.text = "fifteen letters"}, out = {.text = "###############"};
    CHECK(pass_on(&out, &in, 2) == 4 && !strcmp(out.text, in.text));
    CHECK(read_length((const unsigned char *)"\1\2\3\4") == 0x01020304);
    char wire[4];
    write_length(wire, 0x01020304);
    CHECK(!memcmp(wire, "\1\2\3\4", 4));
    CHECK(add_up((int[40]){0}, 40, 1) == 60);
}
