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

void record_begin(byte_list *record, const char *directory)
{
    add_field(record, "unheap-remarks");
    add_field(record, "1");
    add_field(record, directory);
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

void record_end(byte_list *record)
{
    add_field(record, "end");
}
