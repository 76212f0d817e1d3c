/* From a random generator. At -O3, a partition borrows a .constprop clone and never loads its body. */
#include <stdio.h>
struct S {
    long a, b;
    char *p;
};
static long cnt;
static inline long h0(struct S *s, int k, const char *t)
{
    if (k == 4)
        return 1;
    unsigned long v = 0;
    for (int j = 0; j < k % 3; j++)
        v += (s->a + k);
    v += (s->a + k);
    v += (s->a + k);
    return v % 1000;
}
__attribute__((cold)) static long h1(struct S *s, int k, const char *t)
{
    if (k == 4)
        return 1;
    unsigned long v = 0;
    v += h0(s, 7, t);
    return v % 1000;
}
static long h2(struct S *s, int k, const char *t)
{
    unsigned long v = 0;
    if (k > 5 && k < 8)
        v += h2(s, k - 6, t) * 3;
    v += h1(s, k + 1, t);
    v += s->b * k + t[0] + cnt++;
    return v % 1000;
}
__attribute__((cold)) static long h3(struct S *s, int k, const char *t)
{
    unsigned long v = 0;
    v += h1(s, 3, t);
    return v % 1000;
}
__attribute__((noinline)) static long h4(struct S *s, int k, const char *t)
{
    unsigned long v = 0;
    if (__builtin_expect(k > 90, 0)) {
        printf("%ld %s\n", v % 5, t);
        printf("%d\n", k);
        v += h0(s, 3, "xy");
        puts(t);
        puts(t);
        puts(t);
    }
    v += h2(s, k + 1, t);
    return v % 1000;
}
__attribute__((cold)) static long h5(struct S *s, int k, const char *t)
{
    if (k == 4)
        return 1;
    unsigned long v = 0;
    for (int j = 0; j < k % 3; j++)
        v += h3(s, 7, "xy");
    v += h2(s, 3, t);
    return v % 1000;
}
__attribute__((noinline)) static inline long h6(struct S *s, int k, const char *t)
{
    unsigned long v = 0;
    v += h1(s, 3, t);
    v += h2(s, k, t);
    return v % 1000;
}
__attribute__((noipa, cold)) long top0(struct S *s, int k, const char *t)
{
    unsigned long v = 0;
    v += s->b * k + t[0] + cnt++;
    v += h5(s, k, t);
    v += h0(s, k, "xy");
    v += h1(s, 7, t);
    return v % 1000;
}
__attribute__((noipa, cold)) long top1(struct S *s, int k, const char *t)
{
    if (k == 4)
        return 1;
    unsigned long v = 0;
    v += h1(s, 7, t);
    return v % 1000;
}
__attribute__((noipa)) long top2(struct S *s, int k, const char *t)
{
    unsigned long v = 0;
    v += h6(s, k + 1, t);
    v += h4(s, 3, t);
    for (int j = 0; j < k % 3; j++)
        v += h0(s, k + 1, "xy");
    v += s->b * k + t[0] + cnt++;
    return v % 1000;
}
int main(int c, char **v)
{
    struct S s = {1, 2, 0};
    for (int k = c; k < 4; k++) {
        printf("%ld\n", top0(&s, k, "abc"));
        printf("%ld\n", top1(&s, k, "abc"));
        printf("%ld\n", top2(&s, k, "abc"));
    }
}
