/* Chooses the functions that a parallel link lends to each partition that calls them: wrappers of malloc,
   buffers, lists and the like, which nearly every owner needs, and which would otherwise tie them all into
   one bundle. */
#include "partitions.h"

#include <stdlib.h>

/* Each partition may have to analyze all of it. This is the smallest partition that GCC makes, and the
   analysis takes about an eighth of what compiling does. */
enum { MOST_LENT = 10000 };

enum { NO_USER = UINT32_MAX };

bool *loans_choose(const link_symbol_list *symbols)
{
    bool *is_chosen = zeroed(symbols->count, sizeof *is_chosen);
    double *users = zeroed(symbols->count, sizeof *users); /* Directly, or through those that are chosen. */
    EACH (symbol, *symbols)
        EACH (used, symbol->uses)
            users[*used]++;
    for (int64_t room = MOST_LENT;;) {
        uint32_t best = NO_USER;
        double best_worth = 0;
        for (uint32_t i = 0; i < symbols->count; i++) {
            const struct link_symbol *symbol = &symbols->at[i];
            if (symbol->may_be_lent && !is_chosen[i] && users[i] > 1 && symbol->size <= room &&
                users[i] > best_worth * (double)symbol->size) {
                best = i;
                best_worth = users[i] / (double)symbol->size;
            }
        }
        if (best == NO_USER)
            break;
        is_chosen[best] = true;
        room -= symbols->at[best].size;
        /* Shared out, or the many callees of a function that reports errors would take all the room. */
        EACH (used, symbols->at[best].uses)
            users[*used] += (users[best] - 1) / symbols->at[best].uses.count;
    }
    free(users);
    return is_chosen;
}

static const index_list *list_at(const void *lists, uint32_t index)
{
    return &((const index_list *)lists)[index];
}

/* Of functions that call each other. */
struct users {
    uint32_t first; /* Not lent itself. */
    bool are_apart;
};

void loans_place(link_symbol_list *symbols, const bool *is_chosen, uint32_t *bundles)
{
    index_list *chosen_uses = zeroed(symbols->count, sizeof *chosen_uses);
    struct users *users = zeroed(symbols->count + 1, sizeof *users);
    for (uint32_t i = 0; i < symbols->count; i++)
        EACH (used, symbols->at[i].uses)
            if (is_chosen[*used])
                PUSH(chosen_uses[i], *used);
    struct components cycles = components_find(chosen_uses, symbols->count, list_at);
    for (uint32_t i = 0; i < symbols->count; i++)
        users[cycles.number[i]].first = NO_USER;
    /* Users come before what they use. */
    for (uint32_t place = symbols->count; place-- > 0;) {
        uint32_t index = cycles.order[place];
        const struct users *own = &users[cycles.number[index]];
        symbols->at[index].host = own->are_apart ? own->first : index;
        if (!own->are_apart && own->first != NO_USER)
            sets_unite(bundles, index, own->first);
        EACH (used, chosen_uses[index]) {
            struct users *next = &users[cycles.number[*used]];
            if (next == own)
                continue;
            next->first = next->first == NO_USER ? symbols->at[index].host : next->first;
            next->are_apart |= own->are_apart || sets_find(bundles, next->first) != sets_find(bundles, index);
        }
        CLEAR(chosen_uses[index]);
    }
    components_clear(&cycles);
    free(chosen_uses);
    free(users);
}
