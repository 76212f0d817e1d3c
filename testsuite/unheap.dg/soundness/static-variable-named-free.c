/* The pool's routines would jump into this variable. */
/* { dg-do compile } */
/* { dg-options "-O2 -w -fplugin-arg-unheap-remarks" } */
static volatile int free;
int count(const char *text)
{
    char *copy = __builtin_strdup(text); /* { dg-missed {stays on the heap} } */
    /* { dg-note {stands down where a static name hides a C library function} .-1 } */
    return copy[free++];
}
