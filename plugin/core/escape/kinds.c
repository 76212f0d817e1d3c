/* Groups the sites whose blocks leave a function into a few kinds. Blocks of one type that callers find in
   the same place share their fate, so nothing is lost by treating them as one. */
#include "graph.h"

#include <stdlib.h>

#define NO_MEMBER UINT32_MAX

struct member {
    uint64_t key;
    uint32_t object;
};

struct grouping {
    const struct graph *graph;
    LIST(struct member) members; /* By key. */
    uint32_t *member_of;         /* Per object. */
    uint32_t *sets;
    struct budget budget;
};

static int by_key(const void *left, const void *right)
{
    const struct member *a = left;
    const struct member *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->object > b->object) - (a->object < b->object);
}

static void find_members(struct grouping *grouping)
{
    const struct graph *graph = grouping->graph;
    for (uint32_t i = 0; i < graph->objects.count; i++) {
        const struct object *object = &graph->objects.at[i];
        grouping->member_of[i] = NO_MEMBER;
        if (object->origin == OBJECT_FRESH && object_is_handed_out(graph, object))
            PUSH(grouping->members, (struct member){object->key, i});
    }
    if (grouping->members.count)
        qsort(grouping->members.at, grouping->members.count, sizeof(struct member), by_key);
    grouping->sets = sets_new(grouping->members.count);
    for (uint32_t i = 0; i < grouping->members.count; i++) {
        grouping->member_of[grouping->members.at[i].object] = i;
        if (i && grouping->members.at[i - 1].key == grouping->members.at[i].key)
            sets_unite(grouping->sets, i - 1, i);
    }
    for (uint32_t i = 0; i < grouping->members.count; i++)
        sets_unite(grouping->sets, i,
                   grouping->member_of[graph->objects.at[grouping->members.at[i].object].leader]);
}

static bool are_alike(const struct grouping *grouping, uint32_t a, uint32_t b)
{
    const struct graph *graph = grouping->graph;
    return graph->coarseness->grain >= GRAIN_WHOLE ||
           graph->objects.at[a].element == graph->objects.at[b].element;
}

static void unite_within(struct grouping *grouping, const struct object *holder)
{
    EACH (link, holder->links) {
        uint32_t member = grouping->member_of[link->target.object];
        for (const struct link *earlier = link;
             member != NO_MEMBER && earlier-- != holder->links.at && budget_spend(&grouping->budget, 1);) {
            uint32_t other = grouping->member_of[earlier->target.object];
            if (other != NO_MEMBER && are_alike(grouping, link->target.object, earlier->target.object) &&
                earlier->span.size == link->span.size &&
                extent_equal(earlier->span.offset, link->span.offset)) {
                sets_unite(grouping->sets, member, other);
                break;
            }
        }
    }
}

static void unite_neighbours(struct grouping *grouping)
{
    const struct graph *graph = grouping->graph;
    const struct points_to *result = &graph->values.at[graph->result];
    EACH (pointer, result->pointers)
        for (const struct pointer *earlier = pointer; grouping->member_of[pointer->object] != NO_MEMBER &&
                                                      earlier-- != result->pointers.at &&
                                                      budget_spend(&grouping->budget, 1);)
            if (grouping->member_of[earlier->object] != NO_MEMBER &&
                are_alike(grouping, pointer->object, earlier->object)) {
                sets_unite(grouping->sets, grouping->member_of[pointer->object],
                           grouping->member_of[earlier->object]);
                break;
            }
    EACH (holder, graph->objects)
        if (holder->marks & MARKS_OUTGOING)
            unite_within(grouping, holder);
}

/* Blocks that callers cannot reach differ only in the guesses that they rest on. */
static void unite_hidden(struct grouping *grouping)
{
    const struct graph *graph = grouping->graph;
    for (uint32_t i = 0; i < grouping->members.count; i++) {
        const struct object *object = &graph->objects.at[grouping->members.at[i].object];
        for (uint32_t j = 0; !(object->marks & MARKS_OUTGOING) && j < i && budget_spend(&grouping->budget, 1);
             j++) {
            const struct object *other = &graph->objects.at[grouping->members.at[j].object];
            if (!(other->marks & MARKS_OUTGOING) &&
                object_leaks(graph, other) == object_leaks(graph, object)) {
                sets_unite(grouping->sets, i, j);
                break;
            }
        }
    }
}

/* Sites that were one kind in the last round of a recursion stay one. Once united they reach the next round
   as one object, so that round would see no reason to unite them, and the rounds would never settle. */
static void unite_as_before(struct grouping *grouping, const struct effects *before)
{
    uint32_t first_of[MOST_KINDS] = {0}; /* Counted from 1. */
    uint32_t at = 0;
    EACH (old, before->members) {
        while (at < grouping->members.count && grouping->members.at[at].key < old->key)
            at++;
        if (at == grouping->members.count || grouping->members.at[at].key != old->key)
            continue;
        if (!first_of[old->kind])
            first_of[old->kind] = at + 1;
        sets_unite(grouping->sets, at, first_of[old->kind] - 1);
    }
}

static void add_to_kind(const struct graph *graph, struct kind *kind, const struct site *site)
{
    kind->failure = site->failure < kind->failure ? site->failure : kind->failure;
    kind->type = kind->type ? kind->type : site->name.type;
    demand_add(&kind->demand, &site->demand, graph_node(graph, graph->body->function)->recursive,
               graph->analysis->facts->options.max_slot);
}

static struct site *site_of(const struct grouping *grouping, const struct summary *summary, uint32_t member)
{
    return &summary->sites.at[grouping->graph->objects.at[grouping->members.at[member].object].site];
}

void kinds_assign(const struct graph *graph, struct summary *summary)
{
    struct effects *effects = &summary->effects;
    struct grouping grouping = {.graph = graph,
                                .member_of = zeroed(graph->objects.count, sizeof(uint32_t)),
                                .budget = budget_for(graph->objects.count)};
    find_members(&grouping);
    if (grouping.members.count)
        unite_neighbours(&grouping);
    unite_hidden(&grouping);
    unite_as_before(&grouping, &graph->analysis->summaries[graph->body->function].effects);
    for (uint32_t i = 0; i < grouping.members.count; i++) {
        struct site *site = site_of(&grouping, summary, i);
        uint32_t first = sets_find(grouping.sets, i);
        if (first == i && effects->kinds.count < MOST_KINDS)
            PUSH(effects->kinds,
                 (struct kind){.key = grouping.members.at[i].key,
                               .element = graph->objects.at[grouping.members.at[i].object].element,
                               .failure = site->failure,
                               .demand = demand_for_kind(&site->demand)});
        else if (first == i)
            effects->merged_in = graph->body->function;
        site->exported =
            first == i ? (int)effects->kinds.count - 1 : site_of(&grouping, summary, first)->exported;
        add_to_kind(graph, &effects->kinds.at[site->exported], site);
        PUSH(effects->members, (struct kind_member){grouping.members.at[i].key, site->exported});
    }
    uint8_t bit = 0;
    EACH (kind, effects->kinds)
        if (kind->demand.placeable)
            kind->permit = bit++;
    CLEAR(grouping.members);
    free(grouping.member_of);
    free(grouping.sets);
}
