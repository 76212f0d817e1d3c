/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "workload.h"
#include <inttypes.h>
#include <stdio.h>

static void ignore(void *block)
{
    (void)block;
}

void (*volatile escape)(void *block) = ignore;

int main(void)
{
    printf("%" PRIx64 "\n", run_workload());
}
