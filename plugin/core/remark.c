#define _GNU_SOURCE 1
#include "remark.h"

#include "../../runtime/pool.h"
#include "profile.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static __attribute__((format(printf, 1, 2))) char *text_of(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return length < 0 ? zeroed(1, 1) : text;
}

/* A call of anything but a constructor speaks only if it starts a region, and then once. */
static bool has_remark(const struct ir_function *function, const struct site *site)
{
    const struct step *step = &function->steps.at[site->step];
    if (step->op.kind == IR_ALLOCATE)
        return step->op.allocator != ALLOCATOR_MOVE;
    if (step->op.callee->is_constructor)
        return true;
    for (const struct site *earlier = step_sites(function, step); earlier != site; earlier++)
        if (earlier->home == HOME_POOL)
            return false;
    return site->home == HOME_POOL;
}

static int by_place(const void *left, const void *right)
{
    const struct site *a = *(const struct site *const *)left;
    const struct site *b = *(const struct site *const *)right;
    if (a->name.line != b->name.line)
        return a->name.line < b->name.line ? -1 : 1;
    if (a->name.column != b->name.column)
        return a->name.column < b->name.column ? -1 : 1;
    if ((a->home == HOME_SCALARS) != (b->home == HOME_SCALARS))
        return a->home == HOME_SCALARS ? -1 : 1;
    return (a > b) - (a < b);
}

site_list remark_sites(const struct ir_function *function)
{
    site_list sites = {0};
    EACH (site, function->scalar_sites)
        PUSH(sites, site);
    EACH (site, function->sites)
        if (has_remark(function, site))
            PUSH(sites, site);
    if (sites.count)
        qsort(sites.at, sites.count, sizeof(const struct site *), by_place);
    return sites;
}

const char *state_name(enum escape_state state)
{
    static const char *const names[] = {"Unknown", "NoEscape", "ArgEscape", "GlobalEscape"};
    return names[state];
}

static enum escape_state shown_state(const struct site *site)
{
    return site->moves ? STATE_GLOBAL_ESCAPE : site->state;
}

enum unheap_home counted_home(const struct ir_function *function, const struct site *site)
{
    if (site->home == HOME_HEAP)
        return UNHEAP_HOME_HEAP;
    if (site->moves)
        return UNHEAP_HOME_PARTIAL;
    if (site->home == HOME_SCALARS || site->home == HOME_SLOT)
        return site->home == HOME_SLOT ? UNHEAP_HOME_SLOT : UNHEAP_HOME_SCALARS;
    return site->kind.many || (site->home == HOME_CALLER && function->recursive) ? UNHEAP_HOME_REGION
                                                                                 : UNHEAP_HOME_BUFFER;
}

static char *outcome(const struct ir_function *function, const struct site *site)
{
    int64_t bytes = site->home == HOME_POOL ? function->frame.pool_bytes - POOL_OVERHEAD : site->capacity;
    enum unheap_home home = counted_home(function, site);
    if (home == UNHEAP_HOME_HEAP)
        return text_of("stays on the heap");
    if (home == UNHEAP_HOME_PARTIAL)
        return text_of("moves to the heap only where it escapes");
    if (home == UNHEAP_HOME_SCALARS)
        return text_of("replaced by %" PRIu32 " scalar%s", site->scalar_count,
                       site->scalar_count == 1 ? "" : "s");
    if (site->home == HOME_CALLER)
        return text_of("uses its caller's stack %s where there is one",
                       home == UNHEAP_HOME_REGION ? "region" : "buffer");
    if (home == UNHEAP_HOME_SLOT)
        return text_of("moved to the stack");
    if (home == UNHEAP_HOME_REGION)
        return text_of("uses a stack region of %" PRId64 " bytes while it has room", bytes);
    return text_of("uses a stack buffer of %" PRId64 " bytes when it fits", bytes);
}

char *remark_text(const struct ir_function *function, const struct site *site)
{
    const char *type = site->name.type;
    char *subject = type ? text_of("'%s'", type) : text_of("a block");
    /* An array's type says its size already. */
    bool sized = site->kind.size >= 0 && !(type && strchr(type, '['));
    char *size = sized ? text_of(" (%" PRId64 " byte%s)", site->kind.size, site->kind.size == 1 ? "" : "s")
                       : text_of("%s", "");
    char *result = outcome(function, site);
    const char *state = site->state == STATE_UNKNOWN ? "not analyzed" : state_name(shown_state(site));
    char *text = text_of("%s%s is %s: %s [unheap]", subject, size, state, result);
    free(subject);
    free(size);
    free(result);
    return text;
}

const struct reason *remark_chain(const struct site *site)
{
    return site->home == HOME_HEAP || site->home == HOME_CALLER ? site->why : site->moved_at;
}

char *remark_advice(const struct site *site)
{
    if (site->home != HOME_HEAP)
        return NULL;
    if (site->cannot_wait)
        return text_of("it escapes only on some paths; if the program may abort when memory runs out, use "
                       "-fplugin-arg-unheap-partial=always");
    /* An obstacle to the whole function comes first in its chain, and matters most. */
    struct reason obstacle = *site->why;
    obstacle.next = NULL;
    return reason_advice(obstacle.kind >= REASON_WORK ? &obstacle : site->why);
}

static void add_field(byte_list *record, const char *text)
{
    do
        PUSH(*record, *text);
    while (*text++);
}

static void add_owned(byte_list *record, char *text)
{
    add_field(record, text ? text : "");
    free(text);
}

void record_begin(byte_list *record, const char *directory)
{
    add_field(record, "unheap-remarks");
    add_field(record, "1");
    add_field(record, directory);
}

static void add_place(byte_list *record, const char *file, unsigned line, unsigned column)
{
    add_field(record, file);
    add_owned(record, text_of("%u", line));
    add_owned(record, text_of("%u", column));
}

void record_site(byte_list *record, const struct ir_function *function, const struct site *site)
{
    static const char *const homes[] = {"heap", "scalars", "slot", "buffer", "region", "partial"};
    add_field(record, "site");
    add_owned(record, text_of("%016" PRIx64, site->name.id));
    add_field(record, site->name.function);
    add_place(record, site->name.file, site->name.line, site->name.column);
    add_field(record, site->name.type ? site->name.type : "");
    add_owned(record, site->kind.size < 0 ? NULL : text_of("%" PRId64, site->kind.size));
    add_field(record, state_name(shown_state(site)));
    add_field(record, homes[counted_home(function, site)]);
    add_owned(record, outcome(function, site));
    add_owned(record, remark_advice(site));
}

void record_note(byte_list *record, const char *file, unsigned line, unsigned column, const char *text)
{
    add_field(record, "note");
    add_place(record, file, line, column);
    add_field(record, text);
}

void record_end(byte_list *record)
{
    add_field(record, "end");
}

static uint64_t function_id(const char *function, const char *file)
{
    uint64_t hash = 0;
    for (const char *letter = function; *letter; letter++)
        hash = hash_mix(hash, (unsigned char)*letter);
    for (const char *letter = basename(file); *letter; letter++)
        hash = hash_mix(hash, (unsigned char)*letter);
    return hash;
}

uint64_t site_id(const struct site_name *name)
{
    return hash_mix(hash_mix(function_id(name->function, name->file), name->line), name->column);
}

static int by_id(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

const struct profile_site *profile_stale_site(const struct unit *unit)
{
    LIST(uint64_t) known = {0}; /* Sites, and the functions that have them. */
    const struct profile_site *stale = NULL;
    EACH (function, unit->functions) {
        site_list sites = remark_sites(*function);
        EACH (site, sites) {
            PUSH(known, (*site)->name.id);
            PUSH(known, function_id((*site)->name.function, (*site)->name.file));
        }
        CLEAR(sites);
    }
    if (known.count)
        qsort(known.at, known.count, sizeof(uint64_t), by_id);
    for (size_t i = 0; known.count && !stale && i < profile_count(unit->profile); i++) {
        const struct profile_site *site = profile_at(unit->profile, i);
        uint64_t function = function_id(site->function, site->file);
        if (bsearch(&function, known.at, known.count, sizeof(uint64_t), by_id) &&
            !bsearch(&site->id, known.at, known.count, sizeof(uint64_t), by_id))
            stale = site;
    }
    CLEAR(known);
    return stale;
}
