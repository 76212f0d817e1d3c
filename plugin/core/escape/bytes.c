/* A summary as bytes. One walk over it serves to write and to read, so the two cannot disagree. Ids keep
   their values, so the reader needs the same facts. */
#include "escape.h"

#include <string.h>

enum { FORMAT_VERSION = 1, DIGIT_BITS = 7, MORE_DIGITS = 1 << DIGIT_BITS, NUMBER_BITS = 64 };

struct wire {
    byte_list *written; /* NULL when reading. */
    const char *at, *end;
    bool broken;
};

/* Low digits first. Returns what was read, or NUMBER itself. */
static uint64_t transfer(struct wire *wire, uint64_t number)
{
    if (wire->written) {
        uint64_t rest = number;
        for (; rest >= MORE_DIGITS; rest >>= DIGIT_BITS)
            PUSH(*wire->written, (char)(rest | MORE_DIGITS));
        PUSH(*wire->written, (char)rest);
        return number;
    }
    number = 0;
    for (unsigned shift = 0; wire->at < wire->end && shift < NUMBER_BITS; shift += DIGIT_BITS) {
        number |= (uint64_t)(*wire->at & (MORE_DIGITS - 1)) << shift;
        if (!(*wire->at++ & MORE_DIGITS))
            return number;
    }
    wire->broken = true;
    return 0;
}

/* Of things that take at least a byte each. */
static uint32_t transfer_count(struct wire *wire, size_t count)
{
    uint64_t number = transfer(wire, count);
    wire->broken |= !wire->written && number > (uint64_t)(wire->end - wire->at);
    return wire->broken ? 0 : (uint32_t)number;
}

#define NUMBER(member)                                                                                       \
    (wire->written ? (void)transfer(wire, (uint64_t)(member)) : (void)((member) = transfer(wire, 0)))

#define ITEMS(list, transfer_item)                                                                           \
    for (uint32_t item = 0, count = transfer_count(wire, (list).count); item < count; item++) {              \
        if (!wire->written)                                                                                  \
            PUSH(list, (__typeof__(*(list).at)){0});                                                         \
        CHECK((list).at);                                                                                    \
        transfer_item(wire, &(list).at[item]);                                                               \
    }

static void transfer_index(struct wire *wire, uint32_t *index)
{
    NUMBER(*index);
}

static void transfer_text(struct wire *wire, const char **text)
{
    uint32_t size = transfer_count(wire, *text ? strlen(*text) + 1 : 0);
    for (uint32_t i = 0; wire->written && *text && i < size; i++)
        PUSH(*wire->written, (*text)[i]);
    if (!wire->written && size) {
        *text = arena_format("%.*s", (int)size - 1, wire->at);
        wire->at += size;
    }
}

static void transfer_extent(struct wire *wire, struct extent *extent)
{
    NUMBER(extent->low);
    NUMBER(extent->high);
    NUMBER(extent->stride);
    NUMBER(extent->phase);
}

static void transfer_link(struct wire *wire, struct reason *link)
{
    NUMBER(link->cause);
    NUMBER(link->statement);
    NUMBER(link->number);
    transfer_text(wire, &link->name);
    transfer_text(wire, &link->holder);
    wire->broken |= link->cause >= CAUSE_COUNT;
}

static void transfer_reason(struct wire *wire, const struct reason **chain)
{
    LIST(struct reason) links = {0};
    for (const struct reason *link = *chain; link; link = link->next)
        PUSH(links, *link);
    ITEMS(links, transfer_link)
    while (!wire->written && links.count) {
        LAST(links).next = *chain;
        *chain = reason_new(POP(links));
    }
    CLEAR(links);
}

static void transfer_demand(struct wire *wire, struct demand *demand)
{
    NUMBER(demand->placeable);
    NUMBER(demand->bounded);
    NUMBER(demand->blocks);
    NUMBER(demand->many);
    NUMBER(demand->size);
    NUMBER(demand->own_bytes);
    NUMBER(demand->pool_bytes);
    NUMBER(demand->traffic);
    transfer_reason(wire, &demand->obstacle);
}

static void transfer_rule(struct wire *wire, struct rule *rule)
{
    NUMBER(rule->action);
    NUMBER(rule->marks);
    NUMBER(rule->direct);
    NUMBER(rule->index);
    NUMBER(rule->result);
    NUMBER(rule->address);
    NUMBER(rule->stored);
    NUMBER(rule->by_number);
    NUMBER(rule->portion);
    NUMBER(rule->text);
    NUMBER(rule->guess);
    NUMBER(rule->constant.function);
    NUMBER(rule->constant.table);
    NUMBER(rule->constant.hook_table);
    NUMBER(rule->span.view);
    NUMBER(rule->span.type);
    NUMBER(rule->span.pointee);
    NUMBER(rule->span.field);
    NUMBER(rule->span.size);
    transfer_extent(wire, &rule->span.offset);
    transfer_extent(wire, &rule->shift);
    transfer_reason(wire, &rule->why);
    transfer_reason(wire, &rule->source);
}

static void transfer_kind(struct wire *wire, struct kind *kind)
{
    NUMBER(kind->key);
    NUMBER(kind->element);
    NUMBER(kind->permit);
    NUMBER(kind->failure);
    transfer_text(wire, &kind->type);
    transfer_demand(wire, &kind->demand);
}

static void transfer_member(struct wire *wire, struct kind_member *member)
{
    NUMBER(member->key);
    NUMBER(member->kind);
}

static void transfer_effects(struct wire *wire, struct effects *effects)
{
    NUMBER(effects->known);
    NUMBER(effects->may_set_hooks);
    NUMBER(effects->parameter_count);
    NUMBER(effects->value_count);
    NUMBER(effects->merged_in);
    NUMBER(effects->hooked);
    NUMBER(effects->hash);
    ITEMS(effects->rules, transfer_rule)
    ITEMS(effects->kinds, transfer_kind)
    ITEMS(effects->members, transfer_member)
    ITEMS(effects->hook_tables, transfer_index)
}

static void transfer_name(struct wire *wire, struct site_name *name)
{
    NUMBER(name->id);
    NUMBER(name->scope);
    NUMBER(name->position.location);
    NUMBER(name->position.line);
    NUMBER(name->position.column);
    transfer_text(wire, &name->position.file);
    transfer_text(wire, &name->type);
    transfer_text(wire, &name->function);
}

static void transfer_site(struct wire *wire, struct site *site)
{
    NUMBER(site->step);
    NUMBER(site->callee_kind);
    NUMBER(site->permit);
    NUMBER(site->exported);
    NUMBER(site->state);
    NUMBER(site->flags);
    NUMBER(site->failure);
    transfer_reason(wire, &site->why);
    transfer_reason(wire, &site->moved_at);
    transfer_demand(wire, &site->demand);
    transfer_name(wire, &site->name);
}

static void transfer_step(struct wire *wire, struct step *step)
{
    uint32_t weight = 0;
    memcpy(&weight, &step->weight, sizeof weight);
    NUMBER(weight);
    if (!wire->written)
        memcpy(&step->weight, &weight, sizeof weight);
    NUMBER(step->op);
    NUMBER(step->statement);
    NUMBER(step->code);
    NUMBER(step->allocator);
    NUMBER(step->callee);
    NUMBER(step->is_guessed);
    NUMBER(step->resizes);
    NUMBER(step->alignment);
    NUMBER(step->first_site);
    NUMBER(step->site_count);
    NUMBER(step->releases_outside);
    NUMBER(step->releases_unknown);
    NUMBER(step->releases_foreign);
    NUMBER(step->component);
    NUMBER(step->repeats);
    NUMBER(step->is_late);
    transfer_extent(wire, &step->length);
    ITEMS(step->released, transfer_index)
}

static void transfer_call(struct wire *wire, struct call_edge *call)
{
    NUMBER(call->callee);
    NUMBER(call->statement);
    NUMBER(call->is_guessed);
    NUMBER(call->is_followed);
}

static void transfer_unseen_call(struct wire *wire, struct unseen_call *call)
{
    transfer_reason(wire, &call->why);
    NUMBER(call->guess);
    NUMBER(call->is_tolerated);
}

static void transfer_traits(struct wire *wire, struct ir_traits *traits)
{
    NUMBER(traits->flags);
    NUMBER(traits->obstacle);
    NUMBER(traits->signature);
    NUMBER(traits->size);
    NUMBER(traits->variable_bytes);
    NUMBER(traits->frame_room.bytes);
    NUMBER(traits->frame_room.cause);
    NUMBER(traits->largest_alloca.bytes);
    NUMBER(traits->largest_alloca.cause);
}

static void transfer_summary(struct wire *wire, struct summary *summary)
{
    wire->broken |= transfer(wire, FORMAT_VERSION) != FORMAT_VERSION;
    transfer_traits(wire, &summary->traits);
    transfer_effects(wire, &summary->effects);
    ITEMS(summary->sites, transfer_site)
    ITEMS(summary->steps, transfer_step)
    ITEMS(summary->hook_tables, transfer_index)
    ITEMS(summary->calls, transfer_call)
    ITEMS(summary->unseen_calls, transfer_unseen_call)
    NUMBER(summary->grain);
    NUMBER(summary->constructed_blocks);
    NUMBER(summary->inspected);
    NUMBER(summary->tail_call);
    NUMBER(summary->starts_chain);
    NUMBER(summary->last_call);
    NUMBER(summary->staying_bytes);
    NUMBER(summary->shared_bytes);
    NUMBER(summary->may_end_in_call);
    NUMBER(summary->hooks_hold);
    NUMBER(summary->guesses.wrong);
    NUMBER(summary->guesses.pending);
    NUMBER(summary->guesses.hooked);
    transfer_reason(wire, &summary->unproven_requirement);
}

void summary_write(byte_list *bytes, const struct summary *summary)
{
    struct summary copy = *summary;
    transfer_summary(&(struct wire){.written = bytes}, &copy);
}

bool summary_read(const byte_list *bytes, struct summary *summary)
{
    struct wire wire = {.at = bytes->at, .end = bytes->at + bytes->count};
    *summary = (struct summary){0};
    transfer_summary(&wire, summary);
    if (!wire.broken && wire.at == wire.end)
        return true;
    summary_clear(summary);
    return false;
}
