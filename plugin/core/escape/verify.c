/* What callers and the planner take for granted about a summary. */
#include "escape.h"

static const char *verify_effects(const struct facts *facts, const struct effects *effects)
{
    VERIFY(effects->known || !(effects->rules.count + effects->kinds.count), "unknown effects are empty");
    VERIFY(effects->kinds.count <= MOST_KINDS, "the kinds are few");
    EACH (kind, effects->kinds) {
        VERIFY(kind->permit < PERMIT_BITS, "a kind's permit is a bit of a pool's address");
        VERIFY(kind->demand.placeable || kind->demand.obstacle, "a kind that cannot be placed says why");
    }
    EACH (member, effects->members)
        VERIFY(member->kind >= 0 && (uint32_t)member->kind < effects->kinds.count,
               "a member belongs to a kind");
    EACH (rule, effects->rules) {
        VERIFY(rule->action < RULE_ACTION_COUNT, "a caller can run each rule");
        VERIFY(rule->result < effects->value_count && rule->address < effects->value_count &&
                   rule->stored < effects->value_count,
               "a rule's values exist");
        VERIFY(rule->constant.function < facts->functions.count && rule->constant.table < facts->tables.count,
               "a rule's ids exist");
        VERIFY(rule->action != RULE_FRESH || (uint32_t)rule->index < effects->kinds.count,
               "a fresh block is of a kind");
        VERIFY(rule->action != RULE_MARK || (rule->why && !(rule->marks & ~(unsigned)MARKS_LEAK)),
               "a mark is a leak, with its proof");
    }
    return NULL;
}

static const char *verify_site(const struct summary *summary, const struct site *site)
{
    uint32_t index = (uint32_t)(site - summary->sites.at);
    bool stays = site->state == STATE_NO_ESCAPE || site->state == STATE_ARG_ESCAPE;
    VERIFY(site->step < summary->steps.count &&
               index - site_step(summary, site)->first_site < site_step(summary, site)->site_count,
           "a site is among its step's");
    VERIFY(stays == !site->why, "just the sites that may escape have a proof of it");
    VERIFY(!stays || (!site_is(site, SITE_LOST) && site->exported == NOT_EXPORTED),
           "a block that stays is neither lost nor handed out");
    VERIFY(stays || !site_is(site, SITE_SINGLE), "only a block that stays is single");
    VERIFY(site->demand.placeable || site->demand.obstacle, "a site that cannot be placed says why");
    VERIFY(!summary->effects.known || site->exported < (int)summary->effects.kinds.count,
           "a site is handed out as a kind");
    VERIFY(stays || site_is(site, SITE_LOST) || site->exported != NOT_EXPORTED,
           "a block that leaves is lost or handed out");
    return NULL;
}

const char *summary_verify(const struct facts *facts, const struct summary *summary)
{
    EACH (step, summary->steps) {
        VERIFY(step->code == IR_CALL ? step->callee : step->allocator,
               "a step calls an allocator or a known function");
        VERIFY(step->callee < facts->functions.count, "a step's callee exists");
        VERIFY(step->code == IR_CALL || step->site_count == (step->code == IR_ALLOCATE),
               "an allocation is one site, and a free none");
        for (uint32_t i = 0; i < step_touch_count(step); i++)
            VERIFY(step_touch(step, i) < summary->sites.count, "a step's sites exist");
    }
    const char *problem = verify_effects(facts, &summary->effects);
    for (uint32_t i = 0; !problem && i < summary->sites.count; i++)
        problem = verify_site(summary, &summary->sites.at[i]);
    return problem;
}
