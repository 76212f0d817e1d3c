/* The recorded form of remarks: a run of texts, each ended by a zero byte. */
#include "explain.h"

#include <inttypes.h>

/* NULL is an empty field. */
static void add_field(byte_list *record, const char *text)
{
    for (; text && *text; text++)
        PUSH(*record, *text);
    PUSH(*record, '\0');
}

static void add_position(byte_list *record, const struct position *position)
{
    add_field(record, position->file);
    add_field(record, arena_format("%u", position->line));
    add_field(record, arena_format("%u", position->column));
}

static void add_option(byte_list *record, const char *name, const char *value)
{
    add_field(record, "option");
    add_field(record, name);
    add_field(record, value);
}

void record_begin(byte_list *record, const char *directory, const struct unheap_options *options)
{
    add_field(record, "unheap-remarks");
    add_field(record, "2");
    add_field(record, directory);
    add_option(record, "max-slot", arena_format("%" PRId64, options->max_slot));
    add_option(record, "stack-budget", arena_format("%" PRId64, options->stack_budget));
    /* Not its path, which would keep builds from being reproduced elsewhere. */
    if (options->profile)
        add_option(record, "profile", NULL);
}

void record_remark(byte_list *record, const struct remark *remark)
{
    add_field(record, "site");
    add_field(record, arena_format("%016" PRIx64, remark->name.id));
    add_field(record, remark->name.function);
    add_position(record, &remark->name.position);
    add_field(record, remark->name.type);
    add_field(record, remark->size < 0 ? NULL : arena_format("%" PRId64, remark->size));
    add_field(record, state_name(remark->state));
    add_field(record, unheap_home_name(remark->home));
    add_field(record, remark->outcome);
    add_field(record, remark->advice);
}

void record_note(byte_list *record, const struct position *position, const char *text)
{
    add_field(record, "note");
    add_position(record, position);
    add_field(record, text);
}

void record_cause(byte_list *record, const struct position *position, const char *text, const char *advice,
                  bool is_everywhere, bool is_merged)
{
    add_field(record, "cause");
    add_position(record, position);
    add_field(record, text);
    add_field(record, advice);
    add_field(record, is_everywhere ? "all" : "some");
    add_field(record, is_merged ? "merged" : "exact");
}

void record_source(byte_list *record, const char *file, const char *digest)
{
    add_field(record, "source");
    add_field(record, file);
    add_field(record, digest);
}

void record_end(byte_list *record)
{
    add_field(record, "end");
}
