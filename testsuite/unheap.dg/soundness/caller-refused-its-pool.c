/* A caller that the budget refused must not get a block from the frame of its callee. */
/* { dg-do run } */
#include <stdlib.h>
__attribute__((noinline)) static void drop(long *p) { free(p); }
__attribute__((noinline)) static long *make(long v) {
  long *t = v & 1 ? malloc(400) : calloc(1, 400), *p = malloc(200); /* { dg-rewritten {stack buffer} } */
  *t = v;
  *p = *t + 1;
  drop(t);
  return p;
}
static long f(long depth);
static long (*volatile again)(long) = f;
__attribute__((noinline)) static long f(long depth) {
  long *p = make(depth), sum = depth ? again(depth - 1) : 0; /* { dg-rewritten {stack buffer} } */
  sum += *p;
  drop(p);
  return sum;
}
int main(void) { return f(999) != 500500; }
