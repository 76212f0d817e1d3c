/* ISO C leaves these names to the program, whose functions here keep their arguments. */
#include <assert.h>
#include <stdlib.h>

long send(int queue, const void *message, size_t size, int flags);
int access(const char *entry, int mode);
void scribble(void);
extern const char *last_message, *last_entry;

static __attribute__((noinline)) void post(int value)
{
    char *message = calloc(16, 1); /* { dg-refused {to 'send', whose body is in another file} } */
    char *entry = calloc(16, 1); /* { dg-refused {to 'access', whose body is in another file} } */
    message[3] = entry[0] = value;
    send(1, message, 16, 0);
    access(entry, 0);
}

static __attribute__((noinline)) int parse(int digit)
{
    char *text = calloc(16, 1); /* { dg-rewritten {moved to the stack} } */
    text[0] = '0' + digit;
    int value = atoi(text);
    free(text);
    return value;
}

int main(int argc, char **argv)
{
    assert(parse(argc) == 1);
    post(argc + 4);
    scribble();
    assert(last_message[3] == 5 && last_entry[0] == 5);
    free((void *)last_message);
    free((void *)last_entry);
}
