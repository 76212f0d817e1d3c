/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Ordinary C with short-lived heap objects, and one object that has to stay on the heap. */
#define _POSIX_C_SOURCE 200809L
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct vec {
    double x, y;
};

struct record {
    struct record *previous;
    double score;
};

static struct record *best;

static struct vec *vec_new(double x, double y)
{
    struct vec *vec = malloc(sizeof *vec);
    if (!vec)
        abort();
    *vec = (struct vec){x, y};
    return vec;
}

static double area(int step)
{
    struct vec *a = vec_new(step % 7, 1);
    struct vec *b = vec_new(2, step % 1013);
    double cross = a->x * b->y - a->y * b->x;
    free(a);
    free(b);
    return cross / 2;
}

/* The copy's size is known only at run time. */
static int is_keyword(const char *word)
{
    char *lower = strdup(word);
    if (!lower)
        abort();
    for (char *letter = lower; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    int found = strcmp(lower, "while") == 0;
    free(lower);
    return found;
}

static void remember(double score)
{
    struct record *record = malloc(sizeof *record);
    if (!record)
        abort();
    *record = (struct record){best, score};
    best = record;
}

int main(void)
{
    static const char *const words[] = {"While", "heap", "Stack"};
    double total = 0;
    for (int step = 0; step < 5000000; step++) {
        double score = area(step) + is_keyword(words[step % 3]);
        if (!best || score > best->score)
            remember(score);
        total += score;
    }
    printf("total %.1f, best %.1f\n", total, best->score);
    return 0;
}
