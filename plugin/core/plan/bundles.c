/* Chooses how a parallel link is split. A block can follow calls only into bodies that its partition has. So
   an owner is bundled with what it calls and names, and small functions that many bundles call are lent to
   each of them.

   This runs while the link is still serial, so it reads no body: any function beneath which blocks are both
   allocated and freed counts as an owner. */
#include "partitions.h"

#include <stdlib.h>

struct owner {
    uint32_t symbol;
    int64_t size; /* With all that it leads to. */
};

struct bundler {
    const link_symbol_list *symbols;
    const bool *may_lend;
    int64_t limit;
    uint32_t *parents;
    int64_t *sizes;      /* Of each set, by its name. */
    uint32_t *walked_by; /* Per symbol: the last walk that reached it, and the last that counted its set. */
    uint32_t *counted_by;
    uint32_t walks;
    index_list reached;
};

static const index_list *uses_of(const void *symbols, uint32_t symbol)
{
    return &((const struct link_symbol *)symbols)[symbol].uses;
}

/* Per symbol: its own habits, and those of all that it leads to. The caller frees the result. */
static uint32_t *inherit_habits(const link_symbol_list *symbols)
{
    struct components found = components_find(symbols->at, symbols->count, uses_of);
    uint32_t *of_component = zeroed(symbols->count + 1, sizeof *of_component);
    uint32_t *habits = zeroed(symbols->count, sizeof *habits);
    for (uint32_t i = 0; i < symbols->count; i++) {
        const struct link_symbol *symbol = &symbols->at[found.order[i]];
        uint32_t *all = &of_component[found.number[found.order[i]]];
        *all |= symbol->habits;
        EACH (used, symbol->uses)
            *all |= of_component[found.number[*used]];
    }
    for (uint32_t i = 0; i < symbols->count; i++)
        habits[i] = of_component[found.number[i]];
    free(of_component);
    components_clear(&found);
    return habits;
}

/* Lists what START leads to, and returns the size of the sets that those are in. Stops past the limit. */
static int64_t walk(struct bundler *bundler, uint32_t start, bool enters_loans)
{
    int64_t size = 0;
    bundler->walked_by[start] = ++bundler->walks;
    bundler->reached.count = 0;
    PUSH(bundler->reached, start);
    for (uint32_t next = 0; next < bundler->reached.count && size <= bundler->limit; next++) {
        uint32_t symbol = bundler->reached.at[next];
        uint32_t set = sets_find(bundler->parents, symbol);
        size += bundler->counted_by[set] == bundler->walks ? 0 : bundler->sizes[set];
        bundler->counted_by[set] = bundler->walks;
        EACH (used, bundler->symbols->at[symbol].uses)
            if (bundler->walked_by[*used] != bundler->walks && (enters_loans || !bundler->may_lend[*used])) {
                bundler->walked_by[*used] = bundler->walks;
                PUSH(bundler->reached, *used);
            }
    }
    return size;
}

static int largest_first(const void *left, const void *right)
{
    const struct owner *a = left;
    const struct owner *b = right;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return a->symbol < b->symbol ? -1 : 1;
}

/* What the last walk has reached. */
static void unite(struct bundler *bundler, uint32_t owner)
{
    EACH (symbol, bundler->reached) {
        uint32_t a = sets_find(bundler->parents, owner);
        uint32_t b = sets_find(bundler->parents, *symbol);
        if (a == b || bundler->may_lend[*symbol])
            continue;
        bundler->sizes[a] = bundler->sizes[b] = bundler->sizes[a] + bundler->sizes[b];
        sets_unite(bundler->parents, a, b);
    }
}

static void bundle_owners(struct bundler *bundler, const uint32_t *habits, bool enters_loans)
{
    LIST(struct owner) owners = {0};
    for (uint32_t symbol = 0; symbol < bundler->symbols->count; symbol++)
        if (habits[symbol] == (HABIT_ALLOCATES | HABIT_FREES) && !bundler->may_lend[symbol])
            PUSH(owners, (struct owner){symbol, walk(bundler, symbol, enters_loans)});
    if (owners.count)
        qsort(owners.at, owners.count, sizeof *owners.at, largest_first);
    EACH (owner, owners)
        if (owner->size <= bundler->limit && walk(bundler, owner->symbol, enters_loans) <= bundler->limit)
            unite(bundler, owner->symbol);
    CLEAR(owners);
}

/* Growth comes from the calls that may allocate or free. */
static void share_growth(link_symbol_list *symbols, const uint32_t *habits)
{
    double total = 0;
    EACH (symbol, *symbols) {
        symbol->share = symbol->habits ? 1 : 0;
        EACH (used, symbol->uses)
            symbol->share += habits[*used] ? 1 : 0;
        total += symbol->share;
    }
    EACH (symbol, *symbols)
        symbol->share = total > 0 ? symbol->share / total : 0;
}

void bundles_find(link_symbol_list *symbols, const struct unheap_options *options)
{
    uint32_t count = symbols->count;
    uint32_t *habits = inherit_habits(symbols);
    bool *may_lend = loans_choose(symbols);
    struct bundler bundler = {.symbols = symbols,
                              .may_lend = may_lend,
                              .parents = sets_new(count),
                              .sizes = zeroed(count, sizeof(int64_t)),
                              .walked_by = zeroed(count, sizeof(uint32_t)),
                              .counted_by = zeroed(count, sizeof(uint32_t))};
    int64_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += bundler.sizes[i] = symbols->at[i].size;
    /* A bundle that is no larger than a partition would be anyway costs no time. */
    bundler.limit = larger(options->max_bundle, total / MOST_PARTITIONS);
    /* Through its reports of errors, even a wrapper of malloc may lead to most of a program. An owner that
       cannot have all that it leads to still gains from the part above the loans. */
    bundle_owners(&bundler, habits, true);
    bundle_owners(&bundler, habits, false);
    loans_place(symbols, may_lend, bundler.parents);
    for (uint32_t i = 0; i < count; i++)
        symbols->at[i].bundle = sets_find(bundler.parents, i);
    share_growth(symbols, habits);
    free(habits);
    free(may_lend);
    free(bundler.parents);
    free(bundler.sizes);
    free(bundler.walked_by);
    free(bundler.counted_by);
    CLEAR(bundler.reached);
}
