/* All blocks are live at once, so that no address is used twice. One is never freed. */
void make(void **block), release(void *), *grow(void *), *read_into(void *);
void *blocks[100];

int main(void)
{
    for (int i = 0; i < 100; i++)
        make(&blocks[i]);
    blocks[0] = grow(blocks[0]);
    blocks[1] = grow(blocks[1]);
    blocks[2] = read_into(blocks[2]);
    for (int i = 1; i < 100; i++)
        release(blocks[i]);
    return 0;
}
