/* A header that owns its data. LINKAGE says how its functions are declared. */
struct vector { int *items; size_t length, capacity; };

LINKAGE struct vector *vector_new(size_t capacity)
{
    struct vector *v = malloc(sizeof *v);
    if (!v)
        return NULL;
    v->items = malloc(capacity * sizeof *v->items);
    if (!v->items) {
        free(v);
        return NULL;
    }
    v->length = 0;
    v->capacity = capacity;
    return v;
}

LINKAGE void vector_push(struct vector *v, int item)
{
    if (v->length == v->capacity) {
        v->capacity *= 2;
        v->items = realloc(v->items, v->capacity * sizeof *v->items);
        if (!v->items)
            abort();
    }
    v->items[v->length++] = item;
}

LINKAGE void vector_free(struct vector *v)
{
    if (!v)
        return;
    free(v->items);
    free(v);
}

LINKAGE int *vector_release(struct vector *v)
{
    int *items = v->items;
    free(v);
    return items;
}

CASE long sum_to(int count)
{
    struct vector *v = vector_new(4);
    if (!v)
        return -1;
    for (int i = 1; i <= count; i++)
        vector_push(v, i);
    long sum = 0;
    for (size_t i = 0; i < v->length; i++)
        sum += v->items[i];
    vector_free(v);
    return sum;
}

CASE void data_outlives_header(int item)
{
    struct vector *v = vector_new(4);
    if (!v)
        abort();
    vector_push(v, item);
    published = vector_release(v);
}

CASE void header_outlives_frame(int item)
{
    struct vector *v = vector_new(4);
    if (!v)
        abort();
    vector_push(v, item);
    published = v;
}

int main(void)
{
    EXPECT(sum_to(3) == 6, 0);
    EXPECT(sum_to(100) == 5050, 0);
    EXPECT_BETWEEN(sum_to(10000) == 50005000, 1, 6);
    EXPECT((data_outlives_header(7), scribble(), *(int *)published == 7), 1);
    EXPECT((header_outlives_frame(8), scribble(), *(int *)(published = vector_release(published)) == 8), 2);
}
