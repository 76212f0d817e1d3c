cat >bound.c <<'END'
#include "support/observe.h"

int main(void)
{
    /* glibc's own cache is filled first. */
    for (size_t size = 8; size < 1100; size += 16)
        churn(plain_take, plain_give, size, 20);
    size_t before = heap_in_use(), most = 0;
    for (unsigned long i = 0, random = 1; i < 300; i++) {
        random = random * 6364136223846793005 + 1;
        size_t size = (random >> 33) % (i % 3 ? 1100 : 66000);
        churn(take, give, size, 1 + 400000 / (size + 400));
        for (size_t size = 8; size < 1100; size += 16)
            churn(plain_take, plain_give, size, 8);
        if (heap_in_use() > before + most)
            most = heap_in_use() - before;
    }
    printf("%zu\n", most);
    CHECK(most <= BOUND + 4096 && (BOUND < 10000 || most > BOUND / 2));

    /* A full cache makes way for a size that is asked for now, by a block or so in each burst. */
    for (int round = 0; round < BLOCKS; round++)
        churn(take, give, 200, BLOCKS);
    CHECK(BOUND < 10000 || cache_runs());
}
END
for bound in 1 3000 60000 65536 70000; do
    unheap_gcc -O2 -I"$here" -DBOUND=$bound -fplugin-arg-unheap-thread-cache=$bound bound.c -o bound
    ./bound
done
unheap_gcc -O2 -fPIC -I"$here" -DBOUND=$((4 << 20)) bound.c -o bound
./bound
