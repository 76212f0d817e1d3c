/* An inlined helper's region must last as long as the caller's list, not one call of the helper. */
#include "../rewrite/support/probe.h"

struct entry { struct entry *next; char *key; int count; };

static inline void count_word(struct entry **table, const char *word, size_t length)
{
    struct entry **at = &table[*word & 3];
    while (*at && (strlen((*at)->key) != length || memcmp((*at)->key, word, length)))
        at = &(*at)->next;
    if (!*at) {
        *at = calloc(1, sizeof **at);
        (*at)->key = strndup(word, length);
    }
    (*at)->count++;
}

CASE int weighted_words(const char *text, int rounds)
{
    int total = 0;
    while (rounds--) {
        struct entry **table = calloc(4, sizeof *table); /* { dg-rewritten {moved to the stack} } */
        for (const char *at = text; *at; at += strspn(at, " ")) {
            size_t length = strcspn(at, " ");
            count_word(table, at, length); /* { dg-rewritten {stack region} } */
            at += length;
        }
        for (int i = 0; i < 4; i++)
            for (struct entry *e = table[i], *next; e; e = next) {
                next = e->next;
                total += e->count * e->count * strlen(e->key);
                free(e->key);
                free(e);
            }
        free(table);
    }
    return total;
}

int main(void)
{
    CHECK(weighted_words("to be or not to be that is", 500) == 500 * 27);
}
