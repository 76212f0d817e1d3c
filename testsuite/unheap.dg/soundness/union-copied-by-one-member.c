/* GCC takes a local struct apart by the members that a function names, and then copies all of a union through them. */
/* { dg-do run } */
#include "support/outlives.h"

struct list { struct list *next; };
struct pair { long a, b; };
struct text { char *bytes; long length; };
enum { NUMBER, POINT, PAIR, LIST, STRING, SLOT };
struct value { long tag; union { long number; struct { int x, y; } point; char *string; char **slot; struct list *list; } as; };
struct wide { long tag; union { struct pair pair; struct text text; } as; };

#define EDITOR(name, type, edit) \
    NOINLINE void name(type *to, const type *from) { type value = *from; edit; *to = value; }
static inline void swap(struct pair *pair) { long a = pair->a; pair->a = pair->b; pair->b = a; }
EDITOR(negate, struct value, if (value.tag == NUMBER) value.as.number = -value.as.number)
EDITOR(tail, struct value, if (value.tag == LIST) value.as.list = value.as.list->next)
EDITOR(mirror, struct value, if (value.tag == POINT) { value.as.point.x *= -1; value.as.point.y *= -1; })
EDITOR(flip, struct wide, if (value.tag == PAIR) swap(&value.as.pair))

struct value kept_value;
struct wide kept_wide;

CASE int string_is_freed(const char *text)
{
    struct value a = {STRING}, b, c;
    a.as.string = strdup(text); /* { dg-rewritten {stack buffer} } */
    negate(&b, &a);
    tail(&c, &b);
    int length = (int)strlen(c.as.string);
    free(c.as.string);
    return length;
}

CASE void string_is_kept(void)
{
    struct value a = {STRING}, b;
    a.as.string = hello();
    negate(&b, &a);
    tail(&kept_value, &b);
}

CASE void slot_is_written(long tag)
{
    struct value a = {tag, {.slot = &kept}}, b, c;
    mirror(&b, &a);
    negate(&c, &b);
    *c.as.slot = hello();
}

__attribute__((noinline)) void make_text(struct text *text) { text->bytes = hello(); text->length = 5; }

CASE void struct_is_kept(long tag)
{
    struct wide value = {tag};
    make_text(&value.as.text);
    flip(&kept_wide, &value);
}

int main(void)
{
    assert(string_is_freed("four") == 4);
    string_is_kept();
    check_hello(kept_value.as.string);
    slot_is_written(SLOT);
    check_hello(kept);
    struct_is_kept(STRING);
    check_hello(kept_wide.as.text.bytes);
}
