/* The other half of the cycle. */
void ping(int depth);
static volatile int unwound;

void pong(int depth)
{
    ping(depth - 1);
    unwound++;
}
