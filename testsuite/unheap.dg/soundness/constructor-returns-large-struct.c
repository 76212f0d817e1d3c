/* A public function that returns a structure in memory forwards to its clone. */
/* { dg-do run } */
#include <stdlib.h>

struct buffer {
    char *bytes;
    size_t size, used;
};

__attribute__((noinline)) struct buffer buffer_new(size_t size)
{
    struct buffer buffer = {calloc(size, 1), size, 0};
    return buffer;
}

struct buffer (*volatile by_pointer)(size_t) = buffer_new;

__attribute__((noipa)) size_t owner(size_t size)
{
    struct buffer buffer = buffer_new(size); /* { dg-rewritten {stack buffer} } */
    size_t result = buffer.bytes[size / 2] + buffer.size;
    free(buffer.bytes);
    return result;
}

int main(void)
{
    struct buffer buffer = by_pointer(7);
    free(buffer.bytes);
    return owner(20) != 20 || buffer.size != 7;
}
