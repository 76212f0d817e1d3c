/* What a program might install in place of malloc and free. */
static int hooked_allocations, hooked_frees;

static void *hooked_malloc(size_t size)
{
    hooked_allocations++;
    return malloc(size);
}

static void hooked_free(void *block)
{
    hooked_frees++;
    free(block);
}
