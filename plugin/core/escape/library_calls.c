/* Turns calls of libraries into ops, by their rows. */
#include "library_calls.h"

struct call {
    struct ir_body *body;
    const struct ir_op *op;
    const struct library_row *row;
    struct extent length;
    bool splittable;
    ir_value pointers[MOST_ROW_PARAMETERS]; /* The named arguments. */
    ir_value cursors[MOST_ROW_PARAMETERS];  /* What those that are cursors point to. */
};

bool library_fits_row(const struct ir_body *body, const struct ir_op *call, const struct library_row *row)
{
    bool is_exact = row->allocator && !(row->flags & ROW_VARIADIC);
    if (call->argument_count < row->parameters.count ||
        (is_exact && call->argument_count > row->parameters.count))
        return false;
    for (uint32_t i = 0; i < row->parameters.count; i++) {
        uint32_t roles = row->parameters.at[i].roles;
        enum passing passing = ir_arguments(body, call)[i].passing;
        if (roles & ROLES_OF_NUMBERS ? passing == PASS_POINTER : passing < PASS_POINTER)
            return false;
        /* The writer needs the types, which the reader has checked only for a direct call. */
        if (row->allocator &&
            (passing == PASS_AGGREGATE || (passing == PASS_NUMBER && op_is(call, OP_GUESSED))))
            return false;
    }
    if (!row->allocator)
        return true;
    return !op_is(call, OP_ENDS_BB | OP_NO_POOL | OP_MUST_TAIL) &&
           (row->allocator == ALLOCATOR_FREE ? call->returns == PASS_NOTHING
                                             : (call->returns == PASS_POINTER) != row_has(row, ROLE_NEW)) &&
           !(row->allocator == ALLOCATOR_FORMAT && op_is(call, OP_GUESSED));
}

static struct ir_argument argument_at(const struct call *call, uint32_t index)
{
    return ir_arguments(call->body, call->op)[index];
}

static ir_value argument_as(const struct call *call, enum role role)
{
    return row_has(call->row, role) ? call->pointers[row_find(call->row, role)] : IR_NONE;
}

static struct extent onwards(void)
{
    return extent_between(0, EXTENT_FAR, 1);
}

/* Where a pointer into an argument may be. Only the C library's are known never to lie before it. */
static struct extent inside(const struct call *call)
{
    return libc_has(call->row->symbol) ? onwards() : extent_any();
}

static ir_value shifted(const struct call *call, ir_value pointer, struct extent offset)
{
    struct ir_op *copy = ir_add(call->body, call->op, IR_COPY);
    copy->a = pointer;
    copy->offset = offset;
    return copy->result = ir_new_value(call->body);
}

static struct ir_op *touch(const struct call *call, enum ir_code code, ir_value address, ir_value stored)
{
    struct ir_op *op = ir_add(call->body, call->op, code);
    op->a = address;
    op->b = stored;
    op->size = call->length.high;
    op->flags = flag_if(code == IR_COPY_BYTES || stored == IR_UNKNOWN, OP_UNTYPED) |
                flag_if(call->splittable, OP_SPLITTABLE | OP_BY_CALL);
    return op;
}

static ir_value load(const struct call *call, ir_value address, int64_t size)
{
    struct ir_op *op = touch(call, IR_LOAD, address, IR_NONE);
    op->size = size;
    return op->result = ir_new_value(call->body);
}

static void store_pointer(const struct call *call, ir_value address, ir_value stored)
{
    touch(call, IR_STORE, address, stored)->size = sizeof(void *);
}

static void escape(const struct call *call, uint32_t index, enum cause cause)
{
    struct ir_op *op = ir_add(call->body, call->op, IR_ESCAPE);
    op->a = argument_at(call, index).value;
    op->flags = flag_if(argument_at(call, index).passing < PASS_POINTER, OP_NUMBER);
    op->cause = cause;
    op->name = call->op->name;
    op->number = index + 1;
}

/* The starts of an array's elements. Their size is the argument just before the comparison. */
static struct extent element_offsets(const struct call *call)
{
    struct extent size = argument_at(call, (uint32_t)row_find(call->row, ROLE_COMPARISON) - 1).number;
    return extent_between(0, EXTENT_FAR, extent_is_exact(size) ? size.low : 1);
}

static struct ir_op comparison_of(const struct call *call)
{
    struct ir_body *body = call->body;
    ir_value seen = ir_new_value(body);
    for (uint32_t i = 0; i < call->row->parameters.count; i++)
        if (call->row->parameters.at[i].roles & (ROLE_SORTED | ROLE_COMPARED)) {
            shifted(call, call->pointers[i], element_offsets(call));
            LAST(body->ops).result = seen;
        }
    struct ir_argument passed[] = {{.passing = PASS_POINTER, .value = seen},
                                   {.passing = PASS_POINTER, .value = seen},
                                   {.passing = PASS_POINTER, .value = argument_as(call, ROLE_CONTEXT)}};
    struct ir_op op = {.code = IR_CALL,
                       .flags = OP_NO_POOL,
                       .statement = call->op->statement,
                       .bb = call->op->bb,
                       .a = (ir_value)larger(IR_UNKNOWN, argument_as(call, ROLE_COMPARISON)),
                       .first_argument = body->arguments.count,
                       .argument_count = row_has(call->row, ROLE_CONTEXT) ? 3 : 2,
                       .returns = PASS_NUMBER,
                       .holder = call->op->holder,
                       .signature = ir_signature_add(0, PASS_NUMBER)};
    for (uint32_t i = 0; i < op.argument_count; i++) {
        op.signature = ir_signature_add(op.signature, PASS_POINTER);
        PUSH(body->arguments, passed[i]);
    }
    return op;
}

static void add_printed(const struct call *call)
{
    uint32_t named = call->row->parameters.count;
    unsigned long long text = 0;
    bool plain = call->op->format && libc_printf_is_plain(call->op->format, &text);
    ir_value list = argument_as(call, ROLE_LIST);
    if (list != IR_NONE && !plain) {
        struct ir_op *read = touch(call, IR_READ, list, IR_NONE);
        read->offset = extent_any();
        read->cause = CAUSE_FORMAT;
        read->name = call->op->name;
        read->format_doubt = call->op->format_doubt;
    }
    for (uint32_t i = named; i < call->op->argument_count; i++)
        if (!plain || i - named >= 64 || !(text >> (i - named) & 1))
            escape(call, i, CAUSE_FORMAT);
}

static void add_scanned(const struct call *call)
{
    ir_value list = argument_as(call, ROLE_LIST);
    if (list != IR_NONE) {
        touch(call, IR_READ, list, IR_NONE)->offset = extent_any();
        /* The targets have thereby escaped, and one may be a hook. */
        touch(call, IR_STORE, IR_UNKNOWN, IR_UNKNOWN)->size = EXTENT_FAR;
    }
    for (uint32_t i = call->row->parameters.count; i < call->op->argument_count; i++)
        touch(call, IR_STORE, argument_at(call, i).value, IR_UNKNOWN)->size = EXTENT_FAR;
}

static void add_unnamed(const struct call *call)
{
    if (row_has(call->row, ROLE_PRINTF))
        add_printed(call);
    else if (row_has(call->row, ROLE_SCANF))
        add_scanned(call);
    else
        for (uint32_t i = call->row->parameters.count; i < call->op->argument_count; i++)
            if (!(call->row->flags & ROW_UNNAMED_TEXT) || argument_at(call, i).passing != PASS_POINTER)
                escape(call, i, CAUSE_LIBRARY);
}

/* No address is one byte repeated, but short runs can make up a pointer between them. */
static bool may_spell_pointer(const struct call *call)
{
    int byte = row_find(call->row, ROLE_BYTE);
    bool clears = byte == NO_PARAMETER || extent_is_zero(argument_at(call, (uint32_t)byte).number);
    return !clears && call->length.low < (int64_t)sizeof(void *);
}

static void add_bytes(const struct call *call, ir_value pointer, struct row_parameter parameter)
{
    int64_t size = parameter.bound ? parameter.bound : call->length.high;
    if (parameter.roles & (ROLE_READS_THROUGH | ROLE_WRITES_THROUGH)) {
        ir_value held = load(call, pointer, parameter.bound ? size : EXTENT_FAR);
        if (parameter.roles & ROLE_READS_THROUGH)
            touch(call, IR_READ, held, IR_NONE)->size = EXTENT_FAR;
        if (parameter.roles & ROLE_WRITES_THROUGH)
            touch(call, IR_STORE, held, IR_UNKNOWN)->size = EXTENT_FAR;
    }
    if (parameter.roles & ROLE_READS)
        touch(call, IR_READ, pointer, IR_NONE)->size = size;
    if (parameter.roles & ROLE_WRITES)
        touch(call, IR_STORE, pointer, IR_UNKNOWN)->size = size;
    if (parameter.roles & ROLE_FILLED)
        touch(call, IR_STORE, pointer, may_spell_pointer(call) ? IR_UNKNOWN : IR_NONE);
    if (parameter.roles & ROLE_DESTINATION)
        touch(call, IR_COPY_BYTES, pointer, argument_as(call, ROLE_SOURCE))->length = call->length;
    if (parameter.roles & ROLE_SORTED)
        touch(call, IR_COPY_BYTES, pointer, pointer)->length = element_offsets(call);
}

static void add_argument(struct call *call, uint32_t index)
{
    uint32_t roles = call->row->parameters.at[index].roles;
    ir_value pointer = call->pointers[index];
    add_bytes(call, pointer, call->row->parameters.at[index]);
    if (roles & ROLE_CURSOR) {
        call->cursors[index] = load(call, pointer, sizeof(void *));
        store_pointer(call, pointer, shifted(call, call->cursors[index], onwards()));
    }
    if (roles & ROLE_END)
        store_pointer(call, pointer, shifted(call, call->pointers[0], inside(call)));
    if (roles & ROLE_OWNED) {
        ir_value block = load(call, pointer, sizeof(void *));
        escape(call, index, CAUSE_OWNED);
        LAST(call->body->ops).a = block;
        store_pointer(call, pointer, IR_UNKNOWN);
    }
    if ((roles & ROLE_ATTRIBUTES) && pointer != IR_NONE) {
        touch(call, IR_READ, pointer, IR_NONE);
        escape(call, 0, CAUSE_LIBRARY);
    }
    /* A struct that is passed whole gives away what it holds. */
    if (roles & (ROLES_OF_NUMBERS | ROLE_KEPT))
        escape(call, index, CAUSE_KEPT);
}

static void copy_to_result(const struct call *call, ir_value from, struct extent offset, uint32_t flags)
{
    struct ir_op *copy = ir_add(call->body, call->op, IR_COPY);
    copy->a = from;
    copy->offset = offset;
    copy->result = call->op->result;
    copy->cause = CAUSE_LIBRARY;
    copy->name = call->op->name;
    copy->flags = flags;
}

static bool returns_only_first(const struct library_row *row)
{
    return row->returned == 1 && !row->returned_inside && !(row->flags & ROW_RETURNS_OTHER);
}

static void add_result(const struct call *call)
{
    const struct library_row *row = call->row;
    bool finds_element = row_has(row, ROLE_COMPARISON) && libc_has(row->symbol);
    uint32_t flags = flag_if(call->splittable, OP_SPLITTABLE) |
                     flag_if(returns_only_first(row), call->op->flags & OP_SAME_ADDRESS);
    for (uint32_t i = 0; i < row->parameters.count; i++) {
        if (row->returned >> i & 1)
            copy_to_result(call, call->pointers[i], extent_exactly(0), flags);
        if (row->returned_inside >> i & 1)
            copy_to_result(call, call->cursors[i] ? call->cursors[i] : call->pointers[i],
                           finds_element ? element_offsets(call) : inside(call), 0);
    }
    /* A wide number is a count, or is read from text. A narrow one may be a byte of anything, as from getc.
     */
    if (row->flags & ROW_RETURNS_OTHER)
        copy_to_result(call,
                       call->op->returns == PASS_POINTER ? IR_UNKNOWN
                       : op_is(call->op, OP_NARROW)      ? IR_PIECE
                                                         : IR_NONE,
                       extent_exactly(0), 0);
}

static bool only_writes_first(const struct call *call)
{
    unsigned long long text = 0;
    return (call->row->flags & ROW_ONLY_WRITES_FIRST) &&
           (!row_has(call->row, ROLE_PRINTF) ||
            (call->op->format && libc_printf_is_plain(call->op->format, &text)));
}

/* One that takes only sizes and the block that it frees leaves that block free to become scalars. */
static bool is_plain_allocator(const struct library_row *row)
{
    return row->allocator && !row_has(row, ~(uint32_t)(ROLES_OF_NUMBERS | ROLE_FREED));
}

static void add_use(const struct call *call)
{
    const struct library_row *row = call->row;
    struct ir_op use = *call->op;
    use.code = IR_USE;
    use.result = use.callee = use.holder = 0;
    use.cause = call->op->avoids_heap ? CAUSE_NONE : row_allocation_cause(row);
    use.flags |=
        flag_if(use.cause, OP_MAY_ALLOCATE) | flag_if(row->flags & ROW_SYNCHRONIZES, OP_MAY_SET_HOOK) |
        flag_if(row_has(row, ROLE_PRINTF), OP_FORMATS) | flag_if(only_writes_first(call), OP_WRITES_FIRST) |
        flag_if(row->allocator && !row_has(row, ROLE_PRINTF), OP_PURE);
    PUSH(call->body->ops, use);
}

static void add_block(const struct call *call)
{
    ir_value block = library_add_described_allocation(call->body, call->op, call->row);
    struct extent length = LAST(call->body->ops).length;
    if (row_has(call->row, ROLE_NEW))
        store_pointer(call, argument_as(call, ROLE_NEW), block);
    if (row_has(call->row, ROLE_SOURCE))
        touch(call, IR_COPY_BYTES, block, argument_as(call, ROLE_SOURCE))->length = length;
}

struct ir_op library_add_call(struct ir_body *body, const struct ir_op *op, const struct library_row *row)
{
    struct call call = {.body = body, .op = op, .row = row, .length = onwards()};
    if (row_has(row, ROLE_LENGTH))
        call.length = as_size(argument_at(&call, (uint32_t)row_find(row, ROLE_LENGTH)).number);
    /* GCC's own memcpy, memmove and memset. */
    call.splittable = op_is(op, OP_SPLITTABLE) && !op_is(op, OP_ENDS_BB) && row->parameters.count == 3 &&
                      row_find(row, ROLE_DESTINATION | ROLE_FILLED) == 0 && returns_only_first(row) &&
                      extent_is_exact(call.length);
    if (!call.splittable && !is_plain_allocator(row))
        add_use(&call);
    for (uint32_t i = 0; i < row->parameters.count; i++) {
        struct ir_argument argument = argument_at(&call, i);
        /* As for a socket's address, which is a transparent union of pointers. */
        bool wraps_pointer =
            argument.passing == PASS_AGGREGATE && !(row->parameters.at[i].roles & ROLES_OF_NUMBERS);
        call.pointers[i] = wraps_pointer ? load(&call, argument.value, argument.number.high) : argument.value;
    }
    for (uint32_t i = 0; i < row->parameters.count; i++)
        add_argument(&call, i);
    add_unnamed(&call);
    if (row->allocator)
        add_block(&call);
    if (op->result != IR_NONE)
        add_result(&call);
    return row_has(row, ROLE_COMPARISON) ? comparison_of(&call) : (struct ir_op){0};
}
