/* Decides which objects of a graph are one. Merging is always safe, since a merged object stands for each of
   its parts; it only lets them share their fates. */
#include "graph.h"

#include <stdlib.h>

/* Far beyond any block on the stack, and below the bounds that come only from an index's type. Any value
   between would do. */
enum { TELLING_BOUND = 1 << 24 };

/* An object is in a tangle if this many others are stored in one place of it. A guess at more than a program
 * means. */
enum { MOST_LINKS_PER_SPAN = 6, TANGLE_KEY = 1 };

static int by_key(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static bool is_tangled(const struct coarseness *coarseness, uint64_t key)
{
    return coarseness->tangled.count &&
           bsearch(&key, coarseness->tangled.at, coarseness->tangled.count, sizeof key, by_key);
}

static bool is_crowded(const struct object *holder, const struct link *link)
{
    uint32_t neighbours = 0;
    EACH (other, holder->links)
        if (!other->initial && span_covers(other->span, link->span) && ++neighbours > MOST_LINKS_PER_SPAN)
            return true;
    return false;
}

bool grain_add_tangles(const struct graph *graph, struct coarseness *coarseness)
{
    bool *is_new = zeroed(graph->objects.count, sizeof *is_new);
    struct budget budget = budget_for(graph->rules.count);
    uint32_t before = coarseness->tangled.count;
    EACH (holder, graph->objects)
        EACH (link, holder->links) {
            const struct object *target = &graph->objects.at[link->target.object];
            bool can_merge = target->origin == OBJECT_OUTSIDE
                                 ? target->depth && target->key != TANGLE_KEY
                                 : target->origin == OBJECT_FRESH && target->op->code == IR_CALL;
            if (can_merge && !link->initial && !is_new[link->target.object] &&
                link->span.view != VIEW_NUMBER && !is_tangled(coarseness, target->key))
                is_new[link->target.object] =
                    budget_spend(&budget, holder->links.count / 4) && is_crowded(holder, link);
        }
    for (uint32_t i = 0; i < graph->objects.count; i++)
        if (is_new[i])
            PUSH(coarseness->tangled, graph->objects.at[i].key);
    free(is_new);
    if (coarseness->tangled.count)
        qsort(coarseness->tangled.at, coarseness->tangled.count, sizeof(uint64_t), by_key);
    return coarseness->tangled.count > before;
}

static uint64_t span_key(struct span span)
{
    return hash_mix(extent_hash(span.offset),
                    hash_mix((uint64_t)span.size * VIEW_COUNT + span.view, span.type));
}

/* Bytes are known by their place. */
static uint64_t type_key(struct span span)
{
    return span.type != TYPE_VAGUE ? span.type : extent_is_exact(span.offset) ? span_key(span) : 0;
}

/* As in text, or in a struct whose fields a table describes. */
static bool has_no_fields(const struct graph *graph, struct span span)
{
    return graph->coarseness->grain >= GRAIN_NUMBERS && span.offset.stride % sizeof(void *) != 0;
}

static uint64_t key_for(const struct graph *graph, const struct object *holder, struct span span)
{
    if (graph->coarseness->grain < GRAIN_WHOLE && span.type != TYPE_PIECE &&
        (holder->is_shapeless || has_no_fields(graph, span)) && span.view != VIEW_NUMBER)
        return hash_mix(holder->parameter, GRAIN_NUMBERS);
    if (span.type == TYPE_PIECE && span.view != VIEW_NUMBER && graph->coarseness->grain == GRAIN_FIELDS)
        return hash_mix(holder->family, TYPE_PIECE);
    bool is_number = span.type == TYPE_NUMBER || span.type == TYPE_PIECE;
    /* Narrow typed numbers are many, and hardly ever meet a pointer. */
    if (is_number &&
        (graph->coarseness->grain >= GRAIN_NUMBERS || (span.type == TYPE_PIECE && span.view == VIEW_NUMBER)))
        return hash_mix(span.type, span.view);
    if (graph->coarseness->grain >= GRAIN_WHOLE)
        return 0;
    if (graph->coarseness->grain >= GRAIN_PARAMETERS)
        return hash_mix(graph->coarseness->grain == GRAIN_PARAMETERS ? holder->parameter : 0, type_key(span));
    return hash_mix(holder->family, span_key(span));
}

/* For what SPAN of HOLDER held on entry. A walk along a list or a tree comes back to the same object. */
uint32_t grain_outside_object(struct graph *graph, uint32_t holder, struct span span)
{
    const struct object *parent = &graph->objects.at[holder];
    uint64_t key = key_for(graph, parent, span);
    if (is_tangled(graph->coarseness, key) || (parent->key == TANGLE_KEY && span.view != VIEW_NUMBER))
        key = TANGLE_KEY;
    budget_spend(&graph->budget, graph->outside.count / 4);
    EACH (known, graph->outside)
        if (graph->objects.at[*known].key == key)
            return *known;
    bool founds_family = parent->origin == OBJECT_OUTSIDE && !parent->depth;
    struct object outside = {.origin = OBJECT_OUTSIDE,
                             .marks = MARK_VISIBLE,
                             .key = key,
                             .family = founds_family ? key : parent->family,
                             .parameter = parent->parameter,
                             .is_shapeless =
                                 key == TANGLE_KEY || key == hash_mix(parent->parameter, GRAIN_NUMBERS),
                             .depth = parent->depth + 1};
    PUSH(graph->outside, graph_new_object(graph, outside));
    return LAST(graph->outside);
}

/* A constructor's calls stay apart longest, since each is what the user knows as a site. */
static bool are_alike(const struct graph *graph, const struct object *a, const struct object *b)
{
    const struct summary *callee = &graph->analysis->summaries[a->op->callee];
    if (graph->coarseness->grain < GRAIN_WHOLE && is_tangled(graph->coarseness, b->key))
        return is_tangled(graph->coarseness, a->key);
    return graph->coarseness->grain >= GRAIN_WHOLE ||
           (a->op->callee == b->op->callee && a->callee_kind == b->callee_kind &&
            !callee->constructed_blocks);
}

/* Adds FRESH, and returns the object that is to be pointed at for it. */
uint32_t grain_fresh_object(struct graph *graph, struct object fresh)
{
    uint32_t index = fresh.leader = graph->objects.count;
    graph_new_object(graph, fresh);
    bool may_share = graph->coarseness->grain >= GRAIN_TYPES || is_tangled(graph->coarseness, fresh.key);
    if (!may_share || graph->coarseness->grain == GRAIN_LOST || fresh.op->code != IR_CALL)
        return index;
    budget_spend(&graph->budget, graph->leaders.count / 4);
    EACH (known, graph->leaders) {
        struct object *leader = &graph->objects.at[*known];
        if (are_alike(graph, leader, &fresh)) {
            graph->objects.at[index].leader = *known;
            graph->objects.at[index].follower = leader->follower;
            leader->follower = index;
            return *known;
        }
    }
    PUSH(graph->leaders, index);
    return index;
}

/* Bounds that tell nothing are dropped, so that spans repeat. */
struct span grain_span(const struct graph *graph, uint32_t object, struct span span)
{
    bool is_unbounded =
        span.offset.high > TELLING_BOUND && (span.offset.low <= 0 || span.size >= (int64_t)sizeof(void *));
    if (graph->coarseness->grain == GRAIN_WHOLE || graph->objects.at[object].is_shapeless ||
        (has_no_fields(graph, span) && is_unbounded))
        return (struct span){extent_any(),
                             1,
                             span.view == VIEW_NUMBER ? VIEW_NUMBER : VIEW_BYTES,
                             span.type == TYPE_PIECE    ? TYPE_PIECE
                             : span.view == VIEW_NUMBER ? TYPE_NUMBER
                                                        : TYPE_VAGUE,
                             0,
                             0};
    if (graph->coarseness->grain >= GRAIN_NUMBERS && span.view == VIEW_NUMBER &&
        !extent_is_exact(span.offset))
        return (struct span){extent_any(), 1, span.view, span.type, span.pointee, span.field};
    if (span.size > TELLING_BOUND || (span.type == TYPE_PIECE && span.offset.high > TELLING_BOUND &&
                                      graph->coarseness->grain >= GRAIN_NUMBERS))
        span = (struct span){extent_between(span.offset.low, EXTENT_FAR, 1),
                             1,
                             span.view,
                             span.type,
                             span.pointee,
                             span.field};
    if (!extent_is_exact(span.offset) && span.offset.low < -TELLING_BOUND)
        span.offset.low = -EXTENT_FAR;
    if (!extent_is_exact(span.offset) && span.offset.high > TELLING_BOUND)
        span.offset.high = EXTENT_FAR;
    return span;
}
