/* Loops that a rewrite with no regard for cost makes slower. Run as: PATTERN TURNS. */
#include <stdlib.h>
#include <string.h>

#define APART static __attribute__((noipa))

struct state { long step, sum; char text[2000]; } first, last;
struct message { int kind; char body[1000]; } *volatile sent;

static void *checked(void *block)
{
    if (!block)
        abort();
    return block;
}

/* As scalars, the swap would move every field. */
APART void swap(int turns)
{
    struct state *now = checked(malloc(sizeof *now)), *next = checked(malloc(sizeof *next));
    *now = first;
    *next = last;
    for (int i = 0; i < turns; i++) {
        next->step = now->step + 1;
        next->sum = now->sum * 3 % 1001 + i;
        struct state *swapped = now;
        now = next;
        next = swapped;
    }
    last = *now;
    free(now);
    free(next);
}

/* As scalars, the copy would go word by word, and twice. */
APART void copy(int key)
{
    struct state *state = checked(malloc(sizeof *state));
    *state = first;
    state->step += key;
    first.text[key & 63]++;
    last = *state;
    free(state);
}

/* GCC cannot tell that these always escape. A block that waited would be built and then copied. */
#define SEND(name, size, condition)                       \
    APART int name(int kind)                              \
    {                                                     \
        struct message *message = checked(malloc(size));  \
        message->kind = kind;                             \
        message->body[kind & 7] = 1;                      \
        if (condition) {                                  \
            sent = message;                               \
            return 0;                                     \
        }                                                 \
        int result = message->body[0];                    \
        free(message);                                    \
        return result;                                    \
    }

SEND(send_large, sizeof *message, kind > 0)
SEND(send_any_size, 900 + (kind & 63), kind != 0)

/* Small enough to wait without evidence, so its move has to be cheap. */
#define SEND_SMALL(name, release)            \
    APART long name(int kind)                \
    {                                        \
        long *message = checked(malloc(64)); \
        message[kind & 7] = kind;            \
        if (kind > 0) {                      \
            sent = (void *)message;          \
            return 0;                        \
        }                                    \
        long result = message[0];            \
        release(message);                    \
        return result;                       \
    }

static __attribute__((noinline)) void discard(long *message)
{
    free(message);
}

SEND_SMALL(send_small, free)
SEND_SMALL(send_or_discard, discard)

int main(int argc, char **argv)
{
    int turns = atoi(argv[argc - 1]);
#define PATTERN(name, times, work)        \
    if (!strcmp(argv[1], name)) {         \
        for (int i = 1; i <= times; i++)  \
            work;                         \
        return 0;                         \
    }
    PATTERN("swap", 1, swap(turns))
    PATTERN("copy", turns, copy(i))
    PATTERN("send-large", turns, (send_large(i), free(sent)))
    PATTERN("send-any-size", turns, (send_any_size(i), free(sent)))
    PATTERN("send-small", turns, (send_small(i), free(sent)))
    PATTERN("send-or-discard", turns, (send_or_discard(i), free(sent)))
    return 1;
}
