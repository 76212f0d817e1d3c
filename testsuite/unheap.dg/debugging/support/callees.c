/* Functions of each kind of signature and linkage, which all receive a pool from main. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))

struct wide {
    long first, second, third;
};

struct text {
    char *bytes;
    long length, spare;
};

static volatile int seed = 3;

APART char *exported(const char *word, int times)
{
    size_t length = strlen(word);
    char *result = malloc(length * times + 1); /* in exported */
    if (!result)
        abort();
    *result = '\0';
    for (int i = 0; i < times; i++)
        strcat(result, word);
    return result;
}

APART static char *private(const char *word, int times)
{
    char *result = exported(word, times);
    *result = 'P';
    return result;
}

APART static char *variadic(int count, ...)
{
    va_list numbers;
    double sum = 0;
    va_start(numbers, count);
    for (int i = 0; i < count; i++)
        sum += va_arg(numbers, int) * va_arg(numbers, double);
    va_end(numbers);
    return exported("v", (int)sum);
}

APART char *exported_variadic(int count, ...)
{
    va_list numbers;
    int sum = 0;
    va_start(numbers, count);
    for (int i = 0; i < count; i++)
        sum += va_arg(numbers, int);
    va_end(numbers);
    return exported("e", sum);
}

APART static char *many(int a, int b, int c, int d, int e, int f, int g, char h, long double i)
{
    return exported("m", a + b + c + d + e + f + g * h + (int)i);
}

APART static struct text by_value(struct wide wide, float scale)
{
    struct text text = {exported("w", (int)((wide.first + wide.second + wide.third) * scale)), wide.third, wide.first};
    return text;
}

APART static char *recursive(int depth)
{
    if (!depth)
        return exported("r", seed);
    char *inner = recursive(depth - 1);
    char *result = exported(inner, 2);
    free(inner);
    return result;
}

__attribute__((used)) struct wide sample = {1, 2, 3};

static size_t take(char *text)
{
    size_t length = strlen(text);
    free(text);
    return length;
}

int main(int count, char **words)
{
    int n = seed;
    struct wide wide = {n, seed, seed};
    size_t total = take(private(words[0], n)) + take(private("xy", count));
    total += take(variadic(n - 2, n, 1.0)) + take(variadic(count, n, 2.0));
    total += take(exported_variadic(n - 2, n)) + take(exported_variadic(count, n));
    total += take(many(seed, seed, seed, seed, seed, seed, seed, seed, seed));
    struct text text = by_value(wide, seed);
    total += take(text.bytes) + text.length + text.spare;
    total += take(recursive(n));
    return !total;
}
