/* Blocks that become scalars. At a call of `stop` the debugger looks at its caller's pointers. */
#include <stdlib.h>

#define APART __attribute__((noinline))

static volatile int one = 1;
static volatile unsigned long sink;

__attribute__((noipa)) void stop(void) {}

struct point {
    int x, y;
    double weight;
};

APART void simple(void)
{
    struct point *point = malloc(sizeof *point);
    if (!point)
        abort();
    int *y = &point->y;
    point->x = point->y = 5 * one;
    point->weight = 0.5 * one;
    for (int i = 0; i < 2 * one; i++) {
        stop();
        point->x += one;
        *y += point->x;
        point->weight *= 2 * one;
    }
    sink = point->x * point->y + (long)point->weight;
    free(point);
}

struct cell {
    unsigned long value, steps;
};

__attribute__((always_inline)) static inline struct cell *new_cell(long value, long steps)
{
    struct cell *cell = malloc(sizeof *cell);
    if (!cell)
        abort();
    cell->value = value;
    cell->steps = steps;
    return cell;
}

/* Each turn replaces the block. */
APART void replaced(void)
{
    struct cell *current = new_cell(one, 0);
    for (int i = 0; i < 2 * one; i++) {
        struct cell *next = new_cell(current->value * 3, current->steps + one);
        stop();
        sink = current->value;
        free(current);
        current = next;
    }
    sink = current->value + current->steps;
    free(current);
}

/* After the merge, `first` names a block that is written by another name. */
APART void aliased(void)
{
    struct cell *first = new_cell(10, one), *chosen = first;
    stop();
    if (one > 1) {
        free(first);
        chosen = new_cell(20, one);
        stop();
    }
    for (int i = 0; i < 2 * one; i++) {
        chosen->value += chosen->steps;
        stop();
    }
    sink = chosen->value;
    free(chosen);
}

/* GCC unrolls this, and `earlier` outlasts the turn that made its block. */
APART void unrolled(void)
{
#pragma GCC unroll 2
    for (int turn = 0; turn < 2; turn++) {
        struct cell *earlier, *cell = new_cell(100 * turn + one, 0);
        if (one > 1)
            cell->value = sink;
        stop();
        sink = cell->value;
        earlier = cell;
        (void)earlier;
        free(cell);
    }
}

APART void maybe_null(void)
{
    struct cell *cell = one > 1 ? new_cell(7, one) : NULL;
    stop();
    for (int i = 0; cell && i < one; i++)
        cell->value += cell->steps;
    sink = cell ? cell->value : 0;
    free(cell);
}

struct outer {
    struct cell *inner;
    long count;
};

APART void nested(void)
{
    struct outer *outer = malloc(sizeof *outer);
    if (!outer)
        abort();
    outer->inner = new_cell(40 * one, 0);
    outer->count = 2 * one;
    for (int i = 0; i < one; i++) {
        stop();
        outer->inner->value += one;
        outer->count += one;
    }
    sink = outer->inner->value * outer->count;
    free(outer->inner);
    free(outer);
}

struct large {
    long near, unused[4], far;
};

APART void large(void)
{
    struct large *large = calloc(1, sizeof *large);
    if (!large)
        abort();
    for (int i = 0; i < one; i++) {
        large->near += one;
        large->far += 3 * one;
        stop();
    }
    sink = large->near * large->far;
    free(large);
}

struct cell *kept;

__attribute__((noipa)) void keep_and_change(struct cell *cell)
{
    kept = cell;
    cell->value = cell->steps = 99;
}

/* The block goes to the heap, and changes there. */
APART void escaping(int escapes)
{
    struct cell *cell = new_cell(5, 1);
    if (__builtin_expect(escapes, 0)) {
        keep_and_change(cell);
        stop();
        sink = 0;
        return;
    }
    sink = cell->value;
    free(cell);
}

/* It receives a pool, so it runs as a clone. */
APART static char *cloned(int size)
{
    struct cell *cell = new_cell(size, one);
    for (int i = 0; i < one; i++) {
        cell->value += cell->steps;
        stop();
    }
    char *text = calloc(cell->value, 1);
    free(cell);
    return text;
}

int main(void)
{
    simple();
    replaced();
    aliased();
    unrolled();
    maybe_null();
    nested();
    large();
    escaping(one);
    char *text = cloned(6 * one);
    sink = text ? text[one] : 0;
    free(text);
    return 0;
}
