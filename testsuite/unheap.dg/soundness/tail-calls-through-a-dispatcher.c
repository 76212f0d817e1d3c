/* A loop of tail calls needs no stack, also when it goes through a known callee and then a pointer. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))

struct machine {
    long (*state)(struct machine *);
    long left;
    size_t size, total;
};

static NOINLINE long dispatch(struct machine *machine)
{
    return machine->left-- ? machine->state(machine) : 0;
}

static NOINLINE size_t measure(char *text, size_t size)
{
    memset(text, 'a', size - 1);
    text[size - 1] = 0;
    return strlen(text);
}

NOINLINE long state(struct machine *machine)
{
    char *text = malloc(machine->size); /* { dg-refused {this tail call may need to reuse} } */
    if (!text)
        abort();
    machine->total += measure(text, machine->size);
    free(text);
    return dispatch(machine);
}

NOINLINE long last_state(struct machine *machine)
{
    char *text = malloc(machine->size); /* { dg-rewritten {stack buffer} } */
    if (!text)
        abort();
    long length = measure(text, machine->size);
    free(text);
    return length;
}

int main(void)
{
    struct machine machine = {state, 2000000, 8, 0};
    dispatch(&machine);
    return last_state(&machine) != 7 || machine.total != 7 * 2000000;
}
