# SPDX-License-Identifier: GPL-3.0-or-later
# Counting changes the size of frames a little. That seldom changes how many requests a shrunken pool serves.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

cat >depths.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <unheap.h>

struct node {
    struct node *next;
};

void (*volatile beneath)(size_t);

__attribute__((noipa)) static void with_list(size_t padding)
{
    struct node *list = NULL;
    for (int i = 0; i < 1000; i++) {
        struct node *node = malloc(sizeof *node);
        node->next = list;
        list = node;
    }
    beneath(padding);
    beneath = NULL;
    for (struct node *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

static void end(size_t padding) {}

static void pad(size_t padding)
{
    volatile char bytes[padding + 1];
    beneath = end;
    with_list(bytes[0] = 0);
    bytes[padding] = 0;
}

int main(void)
{
    for (size_t padding = 0; padding < 2048; padding += 16) {
        unheap_reset_counters();
        beneath = pad;
        with_list(padding);
        printf("%lu\n", unheap_read_counters().served);
    }
}
END
counted_gcc -fplugin-arg-unheap-stack-budget=12288 -I"${top_srcdir:?}/runtime" depths.c -o depths
steps=$(./depths | uniq | wc -l)
((steps > 1 && steps < 10))
