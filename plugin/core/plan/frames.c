/* Gives a function's own sites their storage, within the stack budget. */
#include "plan.h"

#include "../../../runtime/pool/pool.h"

#include <stdlib.h>

enum {
    /* A frame with no more than this is no larger than a few spilled registers make it: eight of them. */
    EXEMPT_BYTES = 64,
    /* Of those, what a frame spends on a caller's pool: its address and its permits. */
    RECEIVED_POOL_BYTES = 16,
    /* And on checked bytes: their address, the pool's, the anchor to restore, and a frame pointer. */
    CHECKING_BYTES = 32,
    /* In units of max-slot. The first holds a largest block while realloc copies it. The second is half of
       the default budget, which is all that one frame can get. */
    LARGEST_POOL = 2,
    LARGEST_REGION = 4,
    /* Blocks of unknown size are seldom all large at once, so each after the first gets this share. A guess.
     */
    LATER_SHARE = 4,
};

/* One function, while its frame is placed. */
struct placer {
    const struct frames *frames;
    const struct unheap_options *options;
    function_id function;
    const struct summary *summary;
    int64_t beneath;
    struct frame frame;
};

#define ALL_POOLED UINT32_MAX

/* A request for bytes: by one site, or by all those that use the pool. */
struct claim {
    uint32_t site;
    int64_t bytes;
    bool flexible;
    uint64_t traffic;
    int64_t least; /* That a flexible one keeps when all shrink. */
};

typedef LIST(struct claim) claim_list;

static struct placer placer_for(const struct frames *frames, function_id function, int64_t beneath)
{
    return (struct placer){.frames = frames,
                           .options = &frames->analysis->facts->options,
                           .function = function,
                           .summary = &frames->analysis->summaries[function],
                           .beneath = beneath};
}

static int64_t aligned(int64_t bytes)
{
    return (larger(bytes, 1) + POOL_ALIGNMENT - 1) & -POOL_ALIGNMENT;
}

static bool is_reentrant(const struct placer *placer)
{
    return placer->frames->analysis->calls->nodes[placer->function].reentrant;
}

static const struct function_scalars *scalars_of(const struct placer *placer)
{
    return &placer->frames->scalars->of[placer->function];
}

/* Without a summary, any function that takes or returns pointers is assumed to receive one. */
static bool may_receive_pool(const struct placer *placer)
{
    const struct effects *effects = &placer->summary->effects;
    bool receives = !effects->known &&
                    function_is(placer->frames->analysis->facts, placer->function, FUNCTION_TAKES_POINTERS);
    EACH (step, placer->summary->steps)
        receives |= step->releases_outside;
    return receives || effects->kinds.count;
}

/* The exempt bytes that are left for blocks. */
static int64_t exempt_bytes(const struct placer *placer)
{
    return smaller(EXEMPT_BYTES -
                       (is_reentrant(placer) && may_receive_pool(placer) ? RECEIVED_POOL_BYTES : 0),
                   placer->options->stack_budget);
}

static int64_t most_unchecked(const struct placer *placer)
{
    return larger(exempt_bytes(placer),
                  is_reentrant(placer) ? 0 : half_budget(placer->options) - placer->beneath);
}

/* An assertion needs bytes that are never refused. */
static bool is_asserted(const struct placer *placer)
{
    const struct call_node *node = &placer->frames->analysis->calls->nodes[placer->function];
    return node->is_asserted || node->has_requirements;
}

/* Only a checked frame keeps its tail calls. */
static bool must_check(const struct placer *placer)
{
    return placer->summary->may_end_in_call && !is_asserted(placer);
}

/* A frame that holds blocks makes no tail call, so the variables that it would have given up count too. */
static int64_t staying_bytes(const struct placer *placer)
{
    return is_asserted(placer) ? 0 : placer->summary->staying_bytes;
}

struct scalar_allowance frames_allow_scalars(const struct frames *frames, function_id function,
                                             int64_t beneath)
{
    struct placer placer = placer_for(frames, function, beneath);
    int64_t most = most_unchecked(&placer);
    return (struct scalar_allowance){most, most - (is_reentrant(&placer) ? CHECKING_BYTES : 0)};
}

static struct placement refused(const struct placer *placer, const struct site *site, enum cause cause)
{
    const struct summary *summary = placer->summary;
    statement_id tail_call = summary->tail_call ? summary->tail_call : summary->last_call;
    statement_id statement = cause == CAUSE_TAIL_CALL ? tail_call : site_step(summary, site)->statement;
    return (struct placement){.why = reason_at(statement, cause, NULL)};
}

static struct placement cheapest_place(const struct step *step, const struct site *site)
{
    if (site_needs_pool(site))
        return (struct placement){.storage = STORAGE_POOL};
    bool always_fits = extent_is_exact(step->length) && step->length.low <= site->demand.own_bytes;
    return (struct placement){STORAGE_BYTES, !always_fits, site->demand.own_bytes, NULL};
}

static struct placement choose_place(const struct placer *placer, const struct site *site)
{
    const struct summary *summary = placer->summary;
    const struct step *step = site_step(summary, site);
    enum cause forbidden = rewrite_obstacle(placer->frames->analysis->facts, &summary->traits,
                                            placer->frames->placed + placer->frames->scalars->site_count);
    struct placement place = cheapest_place(step, site);
    if (site_is(site, SITE_UNCLAIMED))
        return (struct placement){
            .why = reason_at(step->statement, CAUSE_UNCLAIMED,
                             facts_function(placer->frames->analysis->facts, step->callee)->name)};
    if (summary->traits.obstacle && site->state != STATE_UNKNOWN)
        return (struct placement){
            .why = reason_join(refused(placer, site, summary->traits.obstacle).why, site->why)};
    if (site->why || !site->demand.placeable)
        return (struct placement){.why = site->why ? site->why : site->demand.obstacle};
    if (site_is(site, SITE_HOOKED) && !summary->hooks_hold)
        return refused(placer, site, CAUSE_HOOK);
    if (site->moved_at && !site_is(site, SITE_SINGLE))
        return (struct placement){.why = site->moved_at};
    if (step->alignment > POOL_ALIGNMENT && place.storage == STORAGE_POOL)
        return refused(placer, site, CAUSE_ALIGNMENT);
    if (summary->tail_call || forbidden)
        return refused(placer, site, forbidden ? forbidden : CAUSE_TAIL_CALL);
    return place;
}

static int by_priority(const void *left, const void *right)
{
    const struct claim *a = left;
    const struct claim *b = right;
    if (a->traffic != b->traffic)
        return a->traffic > b->traffic ? -1 : 1;
    if (a->flexible != b->flexible)
        return a->flexible ? 1 : -1;
    return a->site < b->site ? -1 : 1;
}

static bool touches_pool(const struct placer *placer, const struct step *step)
{
    for (uint32_t i = 0; i < step_touch_count(step); i++)
        if (placer->frame.sites.at[step_touch(step, i)].storage == STORAGE_POOL)
            return true;
    return false;
}

/* A callee that reallocates this frame's block takes the new one from this frame's pool, too. */
static int64_t bytes_for_callees(const struct placer *placer)
{
    int64_t bytes = 0;
    EACH (step, placer->summary->steps)
        if (step->code == IR_CALL && step->released.count && touches_pool(placer, step))
            bytes = larger(bytes, placer->frames->analysis->summaries[step->callee].shared_bytes);
    return bytes;
}

/* Only a loop makes bounded sites reuse bytes. Each of their other blocks may then follow a gap. */
static int64_t gap_bytes(const struct placer *placer)
{
    int64_t blocks = 0;
    int64_t largest = 0;
    bool reuses = false;
    for (uint32_t i = 0; i < placer->frame.sites.count; i++) {
        const struct site *site = &placer->summary->sites.at[i];
        if (placer->frame.sites.at[i].storage != STORAGE_POOL || !site->demand.bounded)
            continue;
        blocks += site->demand.blocks;
        largest = larger(largest, site->demand.pool_bytes);
        reuses |= site_step(placer->summary, site)->repeats;
    }
    return reuses ? (blocks - 1) * largest : 0;
}

static claim_list gather_claims(const struct placer *placer)
{
    claim_list claims = {0};
    struct claim pool = {.site = ALL_POOLED};
    int64_t max_slot = placer->options->max_slot;
    int64_t largest = LARGEST_POOL * max_slot;
    for (uint32_t i = 0; i < placer->frame.sites.count; i++) {
        const struct placement *place = &placer->frame.sites.at[i];
        const struct demand *demand = &placer->summary->sites.at[i].demand;
        if (place->storage == STORAGE_BYTES)
            PUSH(claims, (struct claim){i, aligned(place->capacity), place->tests_size, demand->traffic, 0});
        if (place->storage != STORAGE_POOL)
            continue;
        bool in_full = demand->bounded || demand->many || demand->pool_bytes > max_slot || !pool.flexible;
        pool.bytes += in_full ? demand->pool_bytes : demand->pool_bytes / LATER_SHARE;
        pool.flexible |= !demand->bounded;
        pool.traffic += demand->traffic;
        largest = larger(largest, larger(demand->pool_bytes, demand->many ? LARGEST_REGION * max_slot : 0));
    }
    if (pool.bytes) {
        pool.flexible |= pool.bytes > largest;
        /* A pool that was cut to fit its blocks exactly has no room for any other. */
        int64_t for_callees = pool.flexible ? 0 : bytes_for_callees(placer);
        int64_t for_gaps = pool.flexible || !is_asserted(placer) ? 0 : placer->frame.gap_bytes;
        pool.least = for_callees || for_gaps ? aligned(pool.bytes + for_gaps + POOL_OVERHEAD) : 0;
        pool.flexible |= pool.least > 0;
        pool.bytes = aligned(smaller(pool.bytes + for_callees, largest) + for_gaps + POOL_OVERHEAD);
        PUSH(claims, pool);
    }
    if (claims.count)
        qsort(claims.at, claims.count, sizeof(struct claim), by_priority);
    return claims;
}

/* Without a profile nothing says which claim matters, so all shrink alike, and leave room for other frames.
 */
static void share_out(const struct unheap_options *options, claim_list *claims)
{
    int64_t half = half_budget(options);
    /* Guesses: a frame leaves half to its callees, and claims shrink by a quarter at a time. */
    int64_t fair = smaller(half, larger(half / 2, options->max_slot) + POOL_OVERHEAD);
    for (bool shrunk = true; shrunk;) {
        int64_t total = 0;
        EACH (claim, *claims)
            total += claim->traffic ? 0 : claim->bytes;
        shrunk = false;
        EACH (claim, *claims)
            if (total > fair && claim->flexible && !claim->traffic &&
                claim->bytes > larger(SMALLEST_SHARE, claim->least)) {
                claim->bytes = larger(aligned(claim->bytes * 3 / 4), claim->least);
                shrunk = true;
            }
    }
}

static int64_t padding_of(const struct placer *placer, const struct claim *claim)
{
    const struct summary *summary = placer->summary;
    return claim->site == ALL_POOLED
               ? 0
               : site_step(summary, &summary->sites.at[claim->site])->alignment - POOL_ALIGNMENT;
}

static void tighten(struct limit *limit, int64_t bytes, enum cause cause)
{
    if (cause && bytes < limit->bytes)
        *limit = (struct limit){bytes, cause};
}

static struct limit find_limit(const struct placer *placer, const claim_list *claims)
{
    const struct ir_traits *traits = &placer->summary->traits;
    const struct function_scalars *scalars = scalars_of(placer);
    int64_t staying = staying_bytes(placer);
    int64_t wanted = scalars->spilled_bytes + staying;
    EACH (claim, *claims)
        wanted += claim->bytes + padding_of(placer, claim);
    int64_t exempt = exempt_bytes(placer);
    struct limit limit = {larger(half_budget(placer->options), exempt), CAUSE_BUDGET};
    bool fits_alone = wanted - staying <= limit.bytes;
    tighten(&limit, limit.bytes - staying,
            fits_alone || staying >= limit.bytes ? CAUSE_TAIL_CALL : CAUSE_BUDGET);
    tighten(&limit, traits->frame_room.bytes - scalars->spilled_bytes - scalars->register_bytes,
            traits->frame_room.cause);
    int64_t unchecked = must_check(placer) ? 0 : exempt - scalars->spilled_bytes - staying;
    if (wanted > most_unchecked(placer) || must_check(placer))
        tighten(&limit, larger(traits->largest_alloca.bytes, unchecked), traits->largest_alloca.cause);
    return limit;
}

/* Aligning HELD bytes may take a frame that recurs past its exempt ones. It is then checked, if it can be. */
static bool padding_may_exceed(const struct placer *placer, int64_t held)
{
    const struct limit *largest_alloca = &placer->summary->traits.largest_alloca;
    int64_t left = exempt_bytes(placer) - scalars_of(placer)->spilled_bytes;
    return is_reentrant(placer) && held + POOL_ALIGNMENT > left && CHECKING_BYTES <= left &&
           !is_asserted(placer) && (!largest_alloca->cause || held <= largest_alloca->bytes);
}

static void refuse_claim(struct placer *placer, const struct claim *claim, enum cause cause)
{
    struct placement *places = placer->frame.sites.at;
    if (claim->site != ALL_POOLED)
        places[claim->site] = refused(placer, &placer->summary->sites.at[claim->site], cause);
    for (uint32_t i = 0; claim->site == ALL_POOLED && i < placer->frame.sites.count; i++)
        if (places[i].storage == STORAGE_POOL)
            places[i] = refused(placer, &placer->summary->sites.at[i], cause);
}

static void grant(struct placer *placer, const struct claim *claim, struct limit limit)
{
    struct frame *frame = &placer->frame;
    int64_t room = limit.bytes - frame->bytes;
    int64_t padding = padding_of(placer, claim);
    int64_t bytes = claim->bytes;
    if (claim->flexible && room - padding >= SMALLEST_SHARE)
        bytes = smaller(bytes, (room - padding) & -POOL_ALIGNMENT);
    if (bytes + padding > room) {
        refuse_claim(placer, claim, limit.cause);
        return;
    }
    frame->bytes += bytes + padding;
    if (claim->site == ALL_POOLED)
        frame->pool_bytes = bytes;
    else
        frame->sites.at[claim->site].capacity = smaller(frame->sites.at[claim->site].capacity, bytes);
}

static void place_function(struct frames *frames, function_id function, int64_t beneath)
{
    struct placer placer = placer_for(frames, function, beneath);
    struct frame *frame = &placer.frame;
    EACH (site, placer.summary->sites) {
        PUSH(frame->sites, choose_place(&placer, site));
        frames->placed += LAST(frame->sites).storage != STORAGE_NONE;
    }
    frame->gap_bytes = gap_bytes(&placer);
    claim_list claims = gather_claims(&placer);
    share_out(placer.options, &claims);
    struct limit limit = find_limit(&placer, &claims);
    EACH (claim, claims)
        grant(&placer, claim, limit);
    CLEAR(claims);
    int64_t spilled = scalars_of(&placer)->spilled_bytes;
    frame->staying_bytes = frame->bytes ? staying_bytes(&placer) : 0;
    int64_t held = frame->bytes + frame->staying_bytes;
    frame->checked = frame->bytes && (held + spilled > most_unchecked(&placer) || must_check(&placer) ||
                                      padding_may_exceed(&placer, held));
    int64_t unchecked = spilled + (frame->checked ? 0 : held);
    frame->chain_bytes = beneath + (unchecked > exempt_bytes(&placer) ? unchecked : 0);
    frames->of[function] = *frame;
}

int64_t frames_beneath(const struct frames *frames, uint32_t index)
{
    const struct call_graph *calls = frames->analysis->calls;
    struct call_group group = calls->groups.at[index];
    int64_t beneath = 0;
    for (uint32_t i = 0; i < group.count; i++)
        EACH (callee, calls->nodes[group.members[i]].callees)
            beneath = larger(beneath, frames->of[*callee].chain_bytes);
    return beneath;
}

void frames_place(struct frames *frames, uint32_t index)
{
    struct call_group group = frames->analysis->calls->groups.at[index];
    int64_t beneath = frames_beneath(frames, index);
    for (uint32_t i = 0; i < group.count; i++)
        place_function(frames, group.members[i], beneath);
}

struct frames frames_new(const struct analysis *analysis, const struct scalars *scalars)
{
    return (struct frames){analysis, scalars, zeroed(analysis->calls->node_count, sizeof(struct frame)), 0};
}

void frames_clear(struct frames *frames)
{
    EACH (function, frames->analysis->calls->order)
        CLEAR(frames->of[*function].sites);
    free(frames->of);
}
