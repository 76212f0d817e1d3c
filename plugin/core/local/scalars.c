#include "local.h"

#include "costs.h"
#include "exits.h"

#include <stdlib.h>

enum {
    WORD = 8,
    WIDEST_ACCESS = 16,
    /* max-scalars allows this many times fewer array elements than fields, since an array is mostly looped
       over. And merges may multiply a block's pieces by this. Both are guesses. */
    FIELDS_PER_ELEMENT = 8,
    COPIES_PER_SCALAR = 8,
    /* A word in each of the 32 registers. Past this, even scalars that no call crosses will spill. */
    MOST_BYTES_IN_REGISTERS = 256,
    /* Instructions that scalars may add to one op of a loop: a guess at what its loads and stores took. */
    TOLERATED_COST = 3,
    /* To join one more piece into a value: widen, shift, or. */
    JOIN_COST = 3,
    /* GCC's own work on a statement that scalars add, in units of the budget. A guess. */
    WORK_PER_STATEMENT = 16,
};

struct member {
    bool placed;
    uint32_t root;
    int64_t offset;
};

/* What is known of a basic block. Each field holds the last web of which it is true. */
struct bb_note {
    uint32_t allocates, has_one_root, has_several_roots;
};

struct finder {
    const struct analysis *analysis;
    const struct ir_body *body;
    struct function_scalars *scalars;
    struct scalar_allowance allowance;
    struct namer namer;
    struct flow flow;
    uint32_t *webs;         /* Sets of values. */
    index_list *values;     /* Per web. */
    struct member *members; /* Per value. */
    uint32_t *calls_before; /* Per op: how many calls that may deepen the stack come before it. */
    int64_t *pressure;      /* Per op: the bytes that scalars hold while it runs. */
    struct bb_note *notes;
    int64_t earlier_spilled, earlier_in_registers; /* Bytes of the scalars that this body already has. */
    uint32_t allocating_ops;                       /* Also calls that may hand out blocks. */
};

struct web {
    uint32_t id;
    struct scalar_plan plan;
    index_list roots; /* Their ops, or for a merge its first. */
    int64_t size;
    bool writes_through_merge;
};

struct byte_use {
    bool covered, starts;
    bool holds_bits; /* Written as something other than one whole floating-point number. */
    uint8_t size;    /* Of the typed access that starts here. */
    enum shape shape;
};

static bool in_web(const struct finder *finder, const struct web *web, ir_value value)
{
    return value >= IR_FIRST_VALUE && sets_find(finder->webs, value) == web->id;
}

static void gather_ops(const struct finder *finder, struct web *web)
{
    index_list *ops = &web->plan.ops;
    EACH (value, finder->values[web->id]) {
        PUSH(*ops, finder->flow.definition[*value]);
        for (uint32_t op = LAST(*ops) + 1;
             op && op < finder->body->ops.count && finder->body->ops.at[op].result == *value; op++)
            PUSH(*ops, op);
        EACH (use, finder->flow.uses[*value])
            PUSH(*ops, *use);
    }
    index_list_sort(ops);
}

static bool is_plain_allocation(const struct finder *finder, const struct ir_op *op)
{
    const struct unheap_options *options = &finder->analysis->facts->options;
    bool plain = op->allocator == ALLOCATOR_MALLOC || op->allocator == ALLOCATOR_CALLOC ||
                 (op->allocator == ALLOCATOR_REALLOCARRAY && !ir_resizes(op)) ||
                 (op->allocator == ALLOCATOR_ALIGNED && op->number);
    return plain && !op_is(op, OP_GUESSED) && extent_is_exact(op->length) &&
           op->length.low <= options->max_scalars * WORD &&
           (op->size <= 0 ||
            op->length.low / op->size <= larger(1, options->max_scalars / FIELDS_PER_ELEMENT));
}

/* Basic blocks come in dominance order, so a copy's source is placed before it. */
static bool place_result(struct finder *finder, struct web *web, uint32_t index)
{
    const struct ir_op *op = &finder->body->ops.at[index];
    struct member *member = &finder->members[op->result];
    if (op->code == IR_COPY) {
        const struct member *source = &finder->members[op->a];
        if (member->placed || !source->placed || !op_is(op, OP_SPLITTABLE) || !extent_is_exact(op->offset))
            return false;
        *member = (struct member){true, source->root, source->offset + op->offset.low};
    } else if (op->code == IR_MERGE ? op->a == IR_UNKNOWN
                                    : op->code != IR_ALLOCATE || !is_plain_allocation(finder, op)) {
        return false;
    } else if (member->placed) {
        return true;
    } else {
        *member = (struct member){true, web->roots.count, 0};
        PUSH(web->roots, index);
        web->size = larger(web->size, op->code == IR_ALLOCATE ? op->length.low : 0);
    }
    PUSH(web->plan.names, (struct block_name){op->result, member->root, member->offset});
    return true;
}

static bool is_comparable(const struct finder *finder, const struct web *web, const struct ir_op *op)
{
    if (op->a == IR_NONE || op->b == IR_NONE)
        return true;
    return in_web(finder, web, op->a) && in_web(finder, web, op->b) &&
           finder->members[op->a].root == finder->members[op->b].root;
}

static bool is_plain_use(const struct finder *finder, const struct web *web, const struct ir_op *op)
{
    switch (op->code) {
    case IR_COPY:
        return true;
    case IR_MERGE:
        return finder->members[op->a].offset == 0 && !(finder->body->traits.flags & TRAIT_FIXED_EDGES);
    case IR_COMPARE:
        return is_comparable(finder, web, op);
    case IR_FREE:
        return !op_is(op, OP_GUESSED) && finder->members[op->a].offset == 0;
    case IR_ALLOCATE:
        return in_web(finder, web, op->result) ||
               (op->allocator == ALLOCATOR_MOVE && extent_is_exact(op->length));
    case IR_COPY_BYTES:
        return op_is(op, OP_SPLITTABLE) && extent_is_exact(op->length);
    case IR_STORE:
    case IR_LOAD:
    case IR_READ:
        return op_is(op, OP_SPLITTABLE) && extent_is_exact(op->offset) && !in_web(finder, web, op->b) &&
               (op->shape == SHAPE_BYTES || op->size <= WIDEST_ACCESS);
    default:
        return false;
    }
}

/* Whether OP only hands the block's address on. */
static bool is_exit(const struct finder *finder, const struct web *web, const struct ir_op *op)
{
    if (finder->analysis->facts->options.partial == PARTIAL_NEVER ||
        (finder->body->traits.flags & TRAIT_FIXED_EDGES))
        return false;
    return op->code == IR_RETURN || (op->code == IR_STORE && !in_web(finder, web, op->a)) ||
           (op->code == IR_CALL && op->a == IR_NONE && !op_is(op, OP_GUESSED | OP_ENDS_BB));
}

static bool note_access(struct byte_use *bytes, const struct web *web, int64_t offset, int64_t size,
                        enum shape shape)
{
    if (offset < 0 || offset + size > web->size)
        return false;
    for (int64_t at = offset; at < offset + size; at++)
        bytes[at].covered = true;
    bytes[offset].starts = bytes[offset + size].starts = true;
    struct byte_use *first = &bytes[offset];
    if (shape != SHAPE_BYTES && first->shape != SHAPE_POINTER) {
        bool agrees = first->shape == SHAPE_BYTES || (first->shape == shape && first->size == size);
        first->shape = agrees || shape == SHAPE_POINTER ? shape : SHAPE_INTEGER;
        first->size = (uint8_t)size;
    }
    return true;
}

static bool note_accesses(const struct finder *finder, const struct web *web, struct byte_use *bytes,
                          const struct ir_op *op)
{
    if (is_exit(finder, web, op))
        return true;
    if (op->code == IR_LOAD || op->code == IR_STORE || op->code == IR_READ)
        return note_access(bytes, web, finder->members[op->a].offset + op->offset.low, op->size, op->shape);
    if (op->allocator == ALLOCATOR_MOVE && op->length.low < web->size)
        bytes[op->length.low].starts = true;
    ir_value sides[] = {op->a, op->b};
    for (int i = 0; op->code == IR_COPY_BYTES && i < 2; i++)
        if (in_web(finder, web, sides[i]) &&
            !note_access(bytes, web, finder->members[sides[i]].offset, op->length.low, SHAPE_BYTES))
            return false;
    return true;
}

/* A floating-point variable may change bits that are no number of its type, or the sign of a zero. */
static void note_written_bits(const struct finder *finder, const struct web *web, struct byte_use *bytes,
                              const struct ir_op *op)
{
    if ((op->code != IR_STORE && op->code != IR_COPY_BYTES) || !in_web(finder, web, op->a))
        return;
    bool is_store = op->code == IR_STORE;
    struct byte_use *first = &bytes[finder->members[op->a].offset + (is_store ? op->offset.low : 0)];
    bool clears = is_store && op->shape == SHAPE_BYTES && op->b == IR_NONE && !op_is(op, OP_BY_CALL);
    int64_t size = is_store ? op->size : op->length.low;
    bool is_whole_number = is_store && op->shape == SHAPE_FLOAT;
    for (int64_t at = 1; at < size; at++)
        is_whole_number &= !first[at].starts;
    for (int64_t at = 0; at < size && !clears && !is_whole_number; at++)
        first[at].holds_bits = true;
}

static enum shape shape_of_piece(const struct byte_use *first, int64_t size)
{
    if (first->size != size)
        return SHAPE_BYTES;
    return first->shape == SHAPE_FLOAT && first->holds_bits ? SHAPE_INTEGER : first->shape;
}

static void cut_pieces(struct web *web, const struct byte_use *bytes)
{
    for (int64_t at = 0; at < web->size;) {
        int64_t size = 1;
        while (size < WORD && !bytes[at + size].starts && (at + size) % WORD != 0)
            size++;
        /* A packed field may lie across a word. */
        while (size < bytes[at].size && size < WORD && !bytes[at + size].starts)
            size++;
        while (size & (size - 1))
            size--;
        if (bytes[at].covered)
            PUSH(web->plan.pieces, (struct scalar_piece){at, size, shape_of_piece(&bytes[at], size)});
        at += size;
    }
}

static bool find_pieces(const struct finder *finder, struct web *web)
{
    struct byte_use *bytes = zeroed((size_t)web->size + 1, sizeof *bytes);
    bool inside = true;
    bytes[web->size].starts = true;
    EACH (index, web->plan.ops)
        inside = inside && note_accesses(finder, web, bytes, &finder->body->ops.at[*index]);
    EACH (index, web->plan.ops)
        if (inside)
            note_written_bits(finder, web, bytes, &finder->body->ops.at[*index]);
    cut_pieces(web, bytes);
    free(bytes);
    int64_t most = finder->analysis->facts->options.max_scalars;
    return inside && web->plan.pieces.count <= most &&
           (int64_t)web->plan.pieces.count * web->roots.count <= most * COPIES_PER_SCALAR;
}

static bool writes(const struct ir_op *op, ir_value value)
{
    return (op->code == IR_STORE || op->code == IR_COPY_BYTES) && op->a == value;
}

static void find_live(struct finder *finder, const struct web *web, uint32_t root, bool only_writes)
{
    live_begin(&finder->flow, web->roots.at[root]);
    budget_spend(&finder->flow.budget, web->plan.names.count);
    EACH (name, web->plan.names) {
        if (name->root != root)
            continue;
        EACH (use, finder->flow.uses[name->value]) {
            const struct ir_op *op = &finder->body->ops.at[*use];
            bool needs_contents = op->code != IR_COPY && op->code != IR_COMPARE && op->code != IR_FREE;
            if (only_writes ? writes(op, name->value) : needs_contents)
                live_add_use(&finder->flow, *use);
        }
    }
}

/* A merge copies a block. That is right if the copy then is the block's only name; or if the block is never
   written again, by any name. */
static bool merges_cleanly(struct finder *finder, const struct web *web, uint32_t root)
{
    const struct ir_op *ops = finder->body->ops.at;
    index_list merges = {0};
    bool clean = true;
    find_live(finder, web, root, !web->writes_through_merge);
    budget_spend(&finder->flow.budget, web->plan.ops.count);
    EACH (index, web->plan.ops) {
        const struct ir_op *op = &ops[*index];
        if (op->code != IR_MERGE || op->a == IR_NONE || finder->members[op->a].root != root)
            continue;
        clean &= !live_into(&finder->flow, op->bb);
        for (uint32_t i = merges.count;
             web->writes_through_merge && i-- > 0 && ops[merges.at[i]].bb == op->bb;)
            clean &= ops[merges.at[i]].neighbour != op->neighbour;
        PUSH(merges, *index);
    }
    CLEAR(merges);
    return clean;
}

/* The most bytes that are live at once, at any op where the web is. */
struct peak {
    int64_t bytes;
    bool crosses_call;
};

static void add_pressure(struct finder *finder, const struct web *web, uint32_t root, int64_t bytes,
                         struct peak *peak)
{
    find_live(finder, web, root, false);
    const struct ir_op *definition = &finder->body->ops.at[web->roots.at[root]];
    EACH (bb, finder->flow.live_bbs) {
        struct bb_note *note = &finder->notes[*bb];
        if (live_into(&finder->flow, *bb) || definition->code == IR_MERGE)
            *(note->has_one_root == web->id ? &note->has_several_roots : &note->has_one_root) = web->id;
        uint32_t first = 0;
        uint32_t end = 0;
        live_range(&finder->flow, *bb, &first, &end);
        peak->crosses_call |= finder->calls_before[end] > finder->calls_before[first];
        budget_spend(&finder->flow.budget, end - first);
        for (uint32_t op = first; op < end; op++)
            peak->bytes = larger(peak->bytes, finder->pressure[op] += bytes);
    }
}

/* SIGN is 1 to add the web, and -1 to take it back. */
static struct peak change_pressure(struct finder *finder, const struct web *web, int64_t sign)
{
    /* However narrow, a piece may take a whole register's place in the frame. */
    int64_t bytes = sign * WORD * web->plan.pieces.count;
    struct peak peak = {0};
    for (uint32_t root = 0; root < web->roots.count; root++)
        if (budget_holds(&finder->flow.budget))
            add_pressure(finder, web, root, bytes, &peak);
    return peak;
}

static int64_t pieces_before(const struct web *web, int64_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = web->plan.pieces.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        *(web->plan.pieces.at[middle].offset < offset ? &low : &high) =
            middle + (web->plan.pieces.at[middle].offset < offset);
    }
    return low;
}

/* How many pieces OP reads or writes together. */
static int64_t pieces_touched(const struct finder *finder, const struct web *web, const struct ir_op *op)
{
    if (op->code == IR_MERGE || op->code == IR_ALLOCATE || is_exit(finder, web, op))
        return web->plan.pieces.count;
    bool is_access = op->code == IR_LOAD || op->code == IR_STORE || op->code == IR_READ;
    if (!is_access && op->code != IR_COPY_BYTES)
        return 0;
    int64_t start =
        finder->members[in_web(finder, web, op->a) ? op->a : op->b].offset + (is_access ? op->offset.low : 0);
    return pieces_before(web, start + (is_access ? op->size : op->length.low)) - pieces_before(web, start);
}

/* The instructions that OP takes on scalars, less those that it took in memory. */
static int64_t added_cost(const struct finder *finder, const struct web *web, const struct ir_op *op)
{
    int64_t pieces = pieces_touched(finder, web, op);
    /* Many pieces go from the frame to a temporary, and only then on: three moves each. */
    int64_t moves = pieces <= FREE_REGISTERS ? pieces : 3 * pieces;
    if (is_exit(finder, web, op))
        return moves;
    switch (op->code) {
    case IR_MERGE:
        /* A block's only copy stays where it is. */
        return op->a != IR_NONE && finder->notes[op->bb].has_several_roots == web->id ? moves - 1 : 0;
    case IR_ALLOCATE:
        return op->allocator == ALLOCATOR_MOVE ? moves - copy_cost(op->length.low) : 0;
    case IR_COPY_BYTES:
        return moves - copy_cost(op->length.low);
    case IR_LOAD:
    case IR_STORE:
    case IR_READ:
        if (op->shape == SHAPE_BYTES)
            return moves - copy_cost(op->size);
        /* A bit-field of an odd width has to be put together in memory too. */
        return JOIN_COST * (pieces - __builtin_popcountll((uint64_t)op->size));
    default:
        return 0;
    }
}

struct flow_without_allocations {
    const struct finder *finder;
    const struct web *web;
};

static const index_list *successors_until_allocation(const void *context, uint32_t bb)
{
    static const index_list none = {0};
    const struct flow_without_allocations *flow = context;
    return flow->finder->notes[bb].allocates == flow->web->id ? &none
                                                              : &flow->finder->body->bbs.at[bb].successors;
}

/* Whether one of the ops in COSTLY can run again and again for one allocation. */
static bool any_repeats(struct finder *finder, const struct web *web, const index_list *costly)
{
    const struct ir_body *body = finder->body;
    if (!budget_spend(&finder->flow.budget, body->bbs.count))
        return true;
    EACH (root, web->roots)
        if (body->ops.at[*root].code == IR_ALLOCATE)
            finder->notes[body->ops.at[*root].bb].allocates = web->id;
    struct flow_without_allocations flow = {finder, web};
    struct components loops = components_find(&flow, body->bbs.count, successors_until_allocation);
    bool repeats = false;
    EACH (index, *costly) {
        const struct ir_op *op = &body->ops.at[*index];
        repeats |= loops.in_cycle[op->bb] && (op->code != IR_MERGE || loops.in_cycle[op->neighbour]);
    }
    components_clear(&loops);
    return repeats;
}

/* Scalars must not cost more than the allocation that they save. Otherwise the block can still have a slot.
 */
static bool pays(struct finder *finder, const struct web *web)
{
    index_list costly = {0};
    int64_t total = 0;
    EACH (index, web->plan.ops) {
        const struct ir_op *op = &finder->body->ops.at[*index];
        int64_t cost = added_cost(finder, web, op);
        budget_spend(&finder->flow.budget, WORK_PER_STATEMENT * pieces_touched(finder, web, op));
        total += cost > TOLERATED_COST ? cost : 0;
        if (cost > TOLERATED_COST && flow_repeats(&finder->flow, op))
            PUSH(costly, *index);
    }
    bool worthwhile = total <= ALLOCATION_COST && !(costly.count && any_repeats(finder, web, &costly));
    CLEAR(costly);
    return worthwhile && budget_holds(&finder->flow.budget);
}

static bool may_hand_out(const struct finder *finder, const struct ir_op *op)
{
    const struct analysis *analysis = finder->analysis;
    if (op->code != IR_CALL || !op->callee)
        return op->code == IR_ALLOCATE && op->allocator != ALLOCATOR_MOVE;
    if (analysis->calls->nodes[op->callee].group == analysis->calls->nodes[finder->body->function].group)
        return function_is(analysis->facts, op->callee, FUNCTION_TAKES_POINTERS);
    return analysis->summaries[op->callee].effects.kinds.count;
}

/* Raises *TAKEN, which is one of the function's two sums, to BYTES if the user's limit on frames allows. */
static bool take_bytes(const struct finder *finder, int64_t *taken, int64_t bytes)
{
    const struct ir_traits *traits = &finder->body->traits;
    int64_t more = larger(0, bytes - *taken);
    if (traits->frame_room.cause &&
        more > traits->frame_room.bytes - finder->scalars->spilled_bytes - finder->scalars->register_bytes)
        return false;
    *taken += more;
    return true;
}

static bool fits_stack(struct finder *finder, const struct web *web, struct peak peak)
{
    /* A move puts the whole block together in the frame first. */
    int64_t moved = web->plan.exits.count ? web->size : 0;
    uint32_t allocations = 0;
    EACH (index, web->plan.ops) {
        const struct ir_op *op = &finder->body->ops.at[*index];
        moved = larger(moved, op->allocator == ALLOCATOR_MOVE ? op->length.low : 0);
        allocations += may_hand_out(finder, op);
    }
    int64_t in_registers = finder->earlier_in_registers + peak.bytes;
    if (!moved && !peak.crosses_call && in_registers <= MOST_BYTES_IN_REGISTERS)
        return take_bytes(finder, &finder->scalars->register_bytes, in_registers);
    int64_t spilled = finder->earlier_spilled + larger(peak.bytes, moved);
    int64_t allowed =
        allocations < finder->allocating_ops ? finder->allowance.beside_sites : finder->allowance.alone;
    return spilled <= allowed && take_bytes(finder, &finder->scalars->spilled_bytes, spilled);
}

static bool prove(struct finder *finder, struct web *web)
{
    const struct ir_op *ops = finder->body->ops.at;
    EACH (value, finder->values[web->id])
        if (finder->flow.definition[*value] == NO_OP)
            return false;
    gather_ops(finder, web);
    EACH (index, web->plan.ops)
        if (in_web(finder, web, ops[*index].result) && !place_result(finder, web, *index))
            return false;
    EACH (index, web->plan.ops) {
        const struct ir_op *op = &ops[*index];
        if (is_exit(finder, web, op))
            PUSH(web->plan.exits, *index);
        else if (!is_plain_use(finder, web, op))
            return false;
        if (writes(op, op->a) && in_web(finder, web, op->a))
            web->writes_through_merge |= ops[web->roots.at[finder->members[op->a].root]].code == IR_MERGE;
    }
    if ((web->plan.exits.count && !exits_may_wait(&finder->flow, &web->plan)) || !find_pieces(finder, web))
        return false;
    for (uint32_t root = 0; root < web->roots.count; root++)
        if (!budget_holds(&finder->flow.budget) || !merges_cleanly(finder, web, root))
            return false;
    struct peak peak = change_pressure(finder, web, 1);
    if (pays(finder, web) && fits_stack(finder, web, peak))
        return true;
    change_pressure(finder, web, -1);
    return false;
}

static void add_sites(struct finder *finder, struct web *web)
{
    struct scalar_site site = {.home = UNHEAP_HOME_SCALARS, .piece_count = web->plan.pieces.count};
    index_list users = {0};
    EACH (index, web->plan.ops) {
        const struct ir_op *op = &finder->body->ops.at[*index];
        site.required |= op_is(op, OP_REQUIRED);
        if (op->allocator == ALLOCATOR_MOVE || is_exit(finder, web, op)) {
            site.home = UNHEAP_HOME_PARTIAL;
            site.moved_at = reason_new(
                (struct reason){.cause = CAUSE_MOVES, .statement = op->statement, .next = site.moved_at});
        }
        if (op->code != IR_MERGE)
            PUSH(users, op->statement);
    }
    web->plan.first_site = finder->scalars->sites.count;
    web->plan.root_count = web->roots.count;
    EACH (root, web->roots) {
        const struct ir_op *op = &finder->body->ops.at[*root];
        if (op->code != IR_ALLOCATE)
            continue;
        site.size = op->length.low;
        site.name = namer_name(&finder->namer, op, &users, NULL, true);
        PUSH(finder->scalars->sites, site);
    }
    CLEAR(users);
}

static void plan_clear(struct scalar_plan *plan)
{
    CLEAR(plan->names);
    CLEAR(plan->pieces);
    CLEAR(plan->ops);
    CLEAR(plan->exits);
}

static bool deepens_stack(const struct finder *finder, const struct ir_op *op)
{
    const struct call_node *nodes = finder->analysis->calls->nodes;
    if (op->code != IR_CALL || (op_is(op, OP_HARMLESS) && !op->callee && op->a == IR_NONE))
        return false;
    return !nodes[finder->body->function].reentrant || !op->callee || nodes[op->callee].reentrant;
}

static struct finder finder_new(struct function_scalars *scalars, const struct analysis *analysis,
                                const struct ir_body *body, struct scalar_allowance allowance)
{
    struct finder finder = {.analysis = analysis,
                            .body = body,
                            .scalars = scalars,
                            .allowance = allowance,
                            .namer = namer_new(analysis->facts, body),
                            .flow = flow_new(body),
                            .webs = sets_new(body->value_count),
                            .values = zeroed(body->value_count, sizeof(index_list)),
                            .members = zeroed(body->value_count, sizeof(struct member)),
                            .calls_before = zeroed(body->ops.count + 1, sizeof(uint32_t)),
                            .pressure = zeroed(body->ops.count, sizeof(int64_t)),
                            .notes = zeroed(body->bbs.count, sizeof(struct bb_note)),
                            .earlier_spilled = scalars->spilled_bytes,
                            .earlier_in_registers = scalars->register_bytes};
    for (uint32_t i = 0; i < body->ops.count; i++) {
        const struct ir_op *op = &body->ops.at[i];
        if ((op->code == IR_COPY || op->code == IR_MERGE) && op->a >= IR_FIRST_VALUE)
            sets_unite(finder.webs, op->result, op->a);
        finder.allocating_ops += may_hand_out(&finder, op);
        finder.calls_before[i + 1] = finder.calls_before[i] + deepens_stack(&finder, op);
    }
    for (ir_value value = IR_FIRST_VALUE; value < body->value_count; value++)
        if (finder.flow.definition[value] != NO_OP || finder.flow.uses[value].count)
            PUSH(finder.values[sets_find(finder.webs, value)], value);
    return finder;
}

static void finder_clear(struct finder *finder)
{
    for (ir_value value = 0; value < finder->body->value_count; value++)
        CLEAR(finder->values[value]);
    flow_clear(&finder->flow);
    namer_clear(&finder->namer);
    free(finder->webs);
    free(finder->values);
    free(finder->members);
    free(finder->calls_before);
    free(finder->pressure);
    free(finder->notes);
}

static bool allocates(const struct ir_body *body)
{
    EACH (op, body->ops)
        if (op->code == IR_ALLOCATE)
            return true;
    return false;
}

scalar_plan_list scalars_find(struct scalars *scalars, const struct analysis *analysis,
                              const struct ir_body *body, struct scalar_allowance allowance, int64_t placed)
{
    scalar_plan_list plans = {0};
    if (!allocates(body))
        return plans;
    struct finder finder = finder_new(&scalars->of[body->function], analysis, body, allowance);
    EACH (op, body->ops) {
        if (op->code != IR_ALLOCATE || !is_plain_allocation(&finder, op))
            continue;
        struct web web = {.id = sets_find(finder.webs, op->result)};
        if (finder.values[web.id].count &&
            !rewrite_obstacle(analysis->facts, &body->traits, placed + scalars->site_count) &&
            prove(&finder, &web)) {
            add_sites(&finder, &web);
            scalars->site_count += finder.scalars->sites.count - web.plan.first_site;
            PUSH(plans, web.plan);
        } else {
            plan_clear(&web.plan);
        }
        CLEAR(finder.values[web.id]);
        CLEAR(web.roots);
    }
    finder_clear(&finder);
    return plans;
}

void scalar_plans_clear(scalar_plan_list *plans)
{
    EACH (plan, *plans)
        plan_clear(plan);
    CLEAR(*plans);
}

struct scalars scalars_new(const struct call_graph *calls)
{
    return (struct scalars){.of = zeroed(calls->node_count, sizeof(struct function_scalars))};
}

void scalars_clear(struct scalars *scalars, const struct call_graph *calls)
{
    EACH (function, calls->order)
        CLEAR(scalars->of[*function].sites);
    free(scalars->of);
}
