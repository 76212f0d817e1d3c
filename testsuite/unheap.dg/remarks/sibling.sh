# A call has four bits to permit kinds of block, so two of five kinds share their fate, and the remark says so.
cat >five.c <<'END'
#include <stdlib.h>

char *volatile kept;

static __attribute__((noinline)) void make(char **five)
{
    five[0] = calloc(8, 1);
    five[1] = calloc(8, 1);
    five[2] = calloc(8, 1);
    five[3] = calloc(8, 1);
    five[4] = calloc(8, 1);
}

int main(void)
{
    char *five[5];
    make(five);
    kept = five[KEPT];
    int sum = 0;
    for (int i = 0; i < 5; i++) {
        sum += *five[i];
        free(five[i]);
    }
    return sum;
}
END

# Which two share a bit is unheap's choice, so each block escapes in turn.
shared=0
for kept in 0 1 2 3 4; do
    remarks_of -O2 -DKEPT=$kept five.c -o program
    if grep -q 'note: .*made by the same call as a block that must stay on the heap' remarks; then
        shared=$((shared + 1))
        allocates 2 ./program
    else
        allocates 1 ./program
    fi
done
((shared == 2))
