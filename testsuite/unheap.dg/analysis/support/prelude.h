/* What the tests of the analysis share. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NOINLINE __attribute__((noinline))

extern void *global;
void unknown(void *pointer);
void unknown_without_arguments(void);
