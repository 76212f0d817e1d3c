/* A callee that alone calls the free hook still receives the pool, and a replaced hook gets heap blocks. */
/* { dg-do run } */
#include <stdlib.h>
static int calls;
__attribute__((noinline)) static void counting_free(void *p) {
  calls++;
  free(p);
}
static struct {
  void *(*malloc)(size_t);
  void (*free)(void *);
} hooks = {malloc, free};
__attribute__((noinline)) static void drop(long *p) {
  if (p)
    hooks.free(p);
}
__attribute__((noinline)) static long f(long v) {
  long *p = hooks.malloc(8); /* { dg-rewritten {stack buffer} } */
  *p = v;
  v += *p;
  drop(p);
  return v;
}
int main(int argc, char **argv) {
  f(argc);
  hooks.free = argc ? counting_free : free;
  f(argc);
  return calls != 1;
}
