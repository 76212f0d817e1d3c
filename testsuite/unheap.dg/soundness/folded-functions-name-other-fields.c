/* GCC folds functions whose types and members differ only in their names. */
/* { dg-do run } */
#include "support/outlives.h"

struct list { struct list *next; char *word; };
struct queue { struct queue *link; char *text; };
struct value { int tag; union { uintptr_t number; char *text; struct list *list; } as; };

NOINLINE char *second_word(struct list *list) { return list->next->word; }
NOINLINE char *second_text(struct queue *queue) { return queue->link->text; }
__attribute__((noinline)) void list_free(struct list *list) { for (struct list *next; list; list = next) { next = list->next; free(list); } }
__attribute__((noinline)) void queue_free(struct queue *queue) { for (struct queue *link; queue; queue = link) { link = queue->link; free(queue); } }
NOINLINE void list_grow(struct list *list, char *word) { list->next = calloc(1, sizeof *list); list->next->word = word; }
NOINLINE void queue_grow(struct queue *queue, char *text) { queue->link = calloc(1, 32); queue->link->text = text; }

CASE void through_list(void)
{
    struct list *list = malloc(sizeof *list); /* { dg-rewritten {stack} } */
    list_grow(list, hello());
    kept = second_word(list);
    list_free(list);
}

CASE void through_queue(void)
{
    struct queue *queue = malloc(sizeof *queue);
    queue_grow(queue, hello());
    kept = second_text(queue);
    queue_free(queue);
}

NOINLINE void set_text(struct value *value, char *text) { value->as.text = text; }
NOINLINE void copy_number(struct value *to, const struct value *from) { to->as.number = from->as.number; }
NOINLINE void keep_list(const struct value *value) { kept = (char *)value->as.list; }
NOINLINE void keep_text(const struct value *value) { kept = value->as.text; }

CASE void through_union(void)
{
    struct value first, second;
    set_text(&first, hello());
    copy_number(&second, &first);
    keep_text(&second);
}

int main(void)
{
    through_list();
    check_hello(kept);
    through_queue();
    check_hello(kept);
    through_union();
    check_hello(kept);
    keep_list(&(struct value){0});
}
