#include "frame.h"

#include "../../runtime/pool.h"
#include "graph.h"

#include <stdlib.h>

enum {
    /* A frame with no more than this is no larger than a few spilled registers make it. */
    EXEMPT_BYTES = 64,
    /* Of those, what a frame spends on a caller's pool: its address and its permits. */
    RECEIVED_POOL_BYTES = 16,
    /* And on checked bytes: their address, the pool's, and a frame pointer. */
    CHECKING_BYTES = 24,
    /* To make room for each other, buffers shrink down to this. */
    SMALLEST_SHARE = 256,
    /* In units of max-slot. */
    LARGEST_POOL = 2,
    LARGEST_REGION = 4,
    /* Blocks of unknown size are seldom all large at once, so each after the first gets this share. */
    LATER_SHARE = 4,
};

/* A request for bytes: by one site, or by all those that use the pool. */
struct claim {
    struct site *site;
    int64_t bytes;
    bool flexible;
    uint64_t traffic;
    uint32_t position;
};

typedef LIST(struct claim) claim_list;

static int64_t aligned(int64_t bytes)
{
    return (larger(bytes, 1) + POOL_ALIGNMENT - 1) & -POOL_ALIGNMENT;
}

/* Before a function is analyzed, any that takes or returns pointers may. */
static bool may_receive_pool(const struct ir_function *function)
{
    bool receives = !function->summary && function->takes_pointers;
    EACH (step, function->steps)
        receives |= step->releases_outside;
    return receives || (function->summary && function->summary->kinds.count);
}

/* For blocks. */
static int64_t exempt_bytes(const struct unit *unit, const struct ir_function *function)
{
    return smaller(EXEMPT_BYTES -
                       (function->reentrant && may_receive_pool(function) ? RECEIVED_POOL_BYTES : 0),
                   unit->options.stack_budget);
}

static bool needs_check(const struct unit *unit, const struct ir_function *function, int64_t bytes)
{
    return (function->reentrant || function->frame.bytes_beneath + bytes > half_budget(&unit->options)) &&
           bytes > exempt_bytes(unit, function);
}

static int64_t room_within_limit(const struct ir_function *function)
{
    const struct frame *frame = &function->frame;
    return function->frame_limit.exists
               ? function->frame_limit.room - frame->scalar_bytes - frame->register_bytes
               : EXTENT_FAR;
}

bool frame_take_scalars(const struct unit *unit, struct ir_function *function, int64_t bytes,
                        bool other_sites)
{
    int64_t more = larger(0, bytes - function->frame.scalar_bytes);
    int64_t reserved = function->reentrant && other_sites ? CHECKING_BYTES : 0;
    if (needs_check(unit, function, bytes + reserved) || more > room_within_limit(function))
        return false;
    function->frame.scalar_bytes += more;
    return true;
}

bool frame_take_registers(struct ir_function *function, int64_t bytes)
{
    int64_t more = larger(0, bytes - function->frame.register_bytes);
    if (more > room_within_limit(function))
        return false;
    function->frame.register_bytes += more;
    return true;
}

static void refuse(const struct ir_function *function, struct site *site, enum reason_kind reason)
{
    void *place = reason == REASON_TAIL_CALL ? function->tail_call : site_op(function, site)->statement;
    site->home = HOME_HEAP;
    site->why = reason_new((struct reason){.kind = reason, .statement = place});
}

static enum site_home cheapest_home(const struct ir_op *op, const struct site *site)
{
    if (!site->single || site->handed_on || site->hooked)
        return HOME_POOL;
    return extent_is_exact(op->length) && op->length.low <= site->capacity ? HOME_SLOT : HOME_BUFFER;
}

static void choose_home(struct unit *unit, struct ir_function *function, struct site *site)
{
    const struct ir_op *op = site_op(function, site);
    enum reason_kind forbidden = unit_may_rewrite(unit, function);
    enum site_home home = cheapest_home(op, site);
    if (site->unclaimed) {
        refuse(function, site, REASON_UNCLAIMED);
    } else if (function->obstacle && site->state != STATE_UNKNOWN) {
        const struct reason *escape = site->why;
        refuse(function, site, function->obstacle);
        site->why = reason_join(site->why, escape);
    } else if (site->why) {
        return;
    } else if (!site->kind.placeable) {
        site->why = site->kind.obstacle;
    } else if (site->hooked && !function->hooks_hold) {
        refuse(function, site, REASON_HOOK);
    } else if (site->moves && !site->single) {
        site->why = site->moved_at;
    } else if (op->kind == IR_ALLOCATE && op->number > POOL_ALIGNMENT && home == HOME_POOL) {
        refuse(function, site, REASON_ALIGNMENT);
    } else if (function->tail_call || forbidden) {
        refuse(function, site, forbidden ? forbidden : REASON_TAIL_CALL);
    } else {
        site->home = home;
        unit->rewritten++;
    }
}

static int by_priority(const void *left, const void *right)
{
    const struct claim *a = left;
    const struct claim *b = right;
    if (a->traffic != b->traffic)
        return a->traffic > b->traffic ? -1 : 1;
    if (a->flexible != b->flexible)
        return a->flexible ? 1 : -1;
    return a->position < b->position ? -1 : 1;
}

static claim_list gather_claims(const struct unit *unit, struct ir_function *function)
{
    claim_list claims = {0};
    struct claim pool = {.position = UINT32_MAX};
    int64_t largest = LARGEST_POOL * unit->options.max_slot;
    EACH (site, function->sites) {
        if (site_has_own_bytes(site))
            PUSH(claims, (struct claim){site, aligned(site->capacity), site->home == HOME_BUFFER,
                                        site->traffic, claims.count});
        if (site->home != HOME_POOL)
            continue;
        bool in_full = site->kind.bounded || site->kind.many || site->kind.demand > unit->options.max_slot ||
                       !pool.flexible;
        pool.bytes += in_full ? site->kind.demand : site->kind.demand / LATER_SHARE;
        pool.flexible |= !site->kind.bounded;
        pool.traffic += site->traffic;
        largest = larger(largest, larger(site->kind.demand,
                                         site->kind.many ? LARGEST_REGION * unit->options.max_slot : 0));
    }
    if (pool.bytes) {
        pool.flexible |= pool.bytes > largest;
        pool.bytes = aligned(smaller(pool.bytes, largest) + POOL_OVERHEAD);
        PUSH(claims, pool);
    }
    if (claims.count)
        qsort(claims.at, claims.count, sizeof(struct claim), by_priority);
    return claims;
}

/* Without a profile nothing says which buffer matters, so all shrink alike, and leave room for other frames.
 */
static void share_out(const struct unit *unit, claim_list *claims)
{
    int64_t half = half_budget(&unit->options);
    int64_t fair = smaller(half, larger(half / 2, unit->options.max_slot) + POOL_OVERHEAD);
    for (bool shrunk = true; shrunk;) {
        int64_t total = 0;
        EACH (claim, *claims)
            total += claim->traffic ? 0 : claim->bytes;
        shrunk = false;
        EACH (claim, *claims)
            if (total > fair && claim->flexible && !claim->traffic && claim->bytes > SMALLEST_SHARE) {
                claim->bytes = aligned(claim->bytes * 3 / 4);
                shrunk = true;
            }
    }
}

static int64_t padding_of(const struct ir_function *function, const struct claim *claim)
{
    return claim->site ? site_op(function, claim->site)->number - POOL_ALIGNMENT : 0;
}

/* The most bytes that a frame may have, and what refuses it more. */
struct allowance {
    int64_t bytes;
    enum reason_kind reason;
};

static void tighten(struct allowance *allowance, int64_t bytes, enum reason_kind reason)
{
    if (bytes < allowance->bytes)
        *allowance = (struct allowance){bytes, reason};
}

static struct allowance find_allowance(const struct unit *unit, const struct ir_function *function,
                                       const claim_list *claims)
{
    int64_t scalars = function->frame.scalar_bytes;
    int64_t wanted = scalars;
    EACH (claim, *claims)
        wanted += claim->bytes + padding_of(function, claim);
    int64_t exempt = exempt_bytes(unit, function);
    struct allowance allowance = {larger(half_budget(&unit->options), exempt), REASON_BUDGET};
    tighten(&allowance, room_within_limit(function), function->frame_limit.room_reason);
    if (!needs_check(unit, function, wanted))
        return allowance;
    if (function->frame_limit.largest_alloca)
        tighten(&allowance, larger(function->frame_limit.largest_alloca - CHECK_HEADER, exempt - scalars),
                function->frame_limit.alloca_reason);
    return allowance;
}

static void grant(struct ir_function *function, const struct claim *claim, struct allowance allowance)
{
    struct site *site = claim->site;
    int64_t room = allowance.bytes - function->frame.bytes;
    int64_t padding = padding_of(function, claim);
    int64_t bytes = claim->bytes;
    if (claim->flexible && room - padding >= SMALLEST_SHARE)
        bytes = smaller(bytes, (room - padding) & -POOL_ALIGNMENT);
    if (bytes + padding > room) {
        if (site)
            refuse(function, site, allowance.reason);
        return;
    }
    function->frame.bytes += bytes + padding;
    if (site)
        site->capacity = smaller(site->capacity, bytes);
    else
        function->frame.pool_bytes = bytes;
}

static void find_certain(struct ir_function *function)
{
    int64_t pool_needs = POOL_OVERHEAD;
    EACH (site, function->sites)
        if (site->home == HOME_POOL)
            pool_needs += site->kind.bounded && !site->hooked ? site->kind.demand : EXTENT_FAR;
    EACH (site, function->sites) {
        bool fits = site->home == HOME_POOL
                        ? pool_needs <= function->frame.pool_bytes
                        : site_has_own_bytes(site) && site_op(function, site)->length.high <= site->capacity;
        site->certain = fits && !function->frame.checked && !site->moves;
    }
}

void frame_plan(struct unit *unit, struct ir_function *function)
{
    struct frame *frame = &function->frame;
    EACH (site, function->sites)
        choose_home(unit, function, site);
    claim_list claims = gather_claims(unit, function);
    share_out(unit, &claims);
    struct allowance allowance = find_allowance(unit, function, &claims);
    EACH (claim, claims)
        grant(function, claim, allowance);
    CLEAR(claims);
    EACH (site, function->sites)
        if (site->home == HOME_POOL && !frame->pool_bytes)
            refuse(function, site, allowance.reason);
    frame->checked = frame->bytes && needs_check(unit, function, frame->bytes + frame->scalar_bytes);
    int64_t unchecked = frame->scalar_bytes + (frame->checked ? 0 : frame->bytes);
    frame->chain_bytes = frame->bytes_beneath + (unchecked > exempt_bytes(unit, function) ? unchecked : 0);
    find_certain(function);
}

void frame_retract(struct ir_function *function)
{
    bool has_bytes = false;
    EACH (site, function->sites) {
        if (site->home == HOME_POOL || site->home == HOME_BUFFER)
            refuse(function, site, REASON_GROWTH);
        site->certain &= site->home == HOME_SLOT;
        has_bytes |= site->home == HOME_SLOT;
    }
    function->frame.pool_bytes = 0;
    if (!has_bytes)
        function->frame.bytes = 0;
}
