/* Turns calls of the C library into ops, by their rows. */
#include "library_calls.h"

#include <string.h>

/* The largest is a page. Padding a frame for more would cost more than the block. */
enum { MALLOC_ALIGNMENT = 16, LARGEST_ALIGNMENT = 4096 };

struct call {
    struct ir_body *body;
    const struct ir_op *op;
    const struct libc_row *row;
    uint32_t named;
    struct extent length;
    bool splittable;
};

/* A negative number, seen as a size, is a huge one. */
static struct extent as_size(struct extent number)
{
    if (number.high < 0)
        return extent_exactly(EXTENT_FAR);
    if (number.low < 0)
        return extent_between(number.phase, EXTENT_FAR, number.stride);
    return number;
}

static uint32_t as_alignment(struct extent number)
{
    bool valid = extent_is_exact(number) && number.low > 0 && number.low <= LARGEST_ALIGNMENT &&
                 (number.low & (number.low - 1)) == 0;
    return valid ? (uint32_t)larger(number.low, MALLOC_ALIGNMENT) : 0;
}

/* For a function that only has an allocator's name. Its calls are still sites, to be counted and explained.
 */
static void lose_blocks(struct ir_body *body, const struct ir_op *call)
{
    for (uint32_t i = 0; i <= call->argument_count; i++) {
        struct ir_op *op = ir_add(body, call, IR_ESCAPE);
        op->a = i < call->argument_count ? ir_arguments(body, call)[i].value : call->result;
        op->cause = call->cause;
        op->name = call->name;
        op->flags = OP_MAY_SET_HOOK | OP_MAY_JUMP;
    }
}

bool library_fits_allocator(const struct ir_body *body, const struct ir_op *call, enum allocator allocator)
{
    const char *type = libc_type_of(allocator_symbol(allocator));
    const char *parameters = strchr(type, '(') + 1;
    if (call->argument_count != strcspn(parameters, ")") || op_is(call, OP_ENDS_BB))
        return false;
    for (uint32_t i = 0; i < call->argument_count; i++)
        if (ir_arguments(body, call)[i].passing != (parameters[i] == LIBC_SIZE ? PASS_SIZE : PASS_POINTER))
            return false;
    return call->returns == PASS_NOTHING ||
           (allocator != ALLOCATOR_FREE && (call->returns == PASS_POINTER) == (*type == LIBC_POINTER));
}

void library_add_allocation(struct ir_body *body, const struct ir_op *call)
{
    const struct ir_argument *arguments = ir_arguments(body, call);
    struct ir_op op = *call;
    op.code = IR_ALLOCATE;
    op.offset = (struct extent){0};
    op.number = MALLOC_ALIGNMENT;
    op.length = extent_between(1, EXTENT_FAR, 1);
    if (op.result == IR_NONE || op.allocator == ALLOCATOR_POSIX_MEMALIGN)
        op.result = ir_new_value(body);
    switch (op.allocator) {
    case ALLOCATOR_FREE:
        op.code = IR_FREE;
        op.a = arguments[0].value;
        break;
    case ALLOCATOR_MALLOC:
        op.length = as_size(arguments[0].number);
        break;
    case ALLOCATOR_CALLOC:
        op.length = extent_product(as_size(arguments[0].number), as_size(arguments[1].number));
        break;
    case ALLOCATOR_REALLOC:
    case ALLOCATOR_MOVE:
        op.a = arguments[0].value;
        op.length = as_size(arguments[1].number);
        break;
    case ALLOCATOR_REALLOCARRAY:
        op.a = arguments[0].value;
        op.length = extent_product(as_size(arguments[1].number), as_size(arguments[2].number));
        break;
    case ALLOCATOR_ALIGNED:
        op.number = as_alignment(arguments[0].number);
        op.length = as_size(arguments[1].number);
        break;
    case ALLOCATOR_POSIX_MEMALIGN:
        op.length = as_size(arguments[2].number);
        break;
    default:
        break;
    }
    PUSH(body->ops, op);
    if (op.allocator == ALLOCATOR_POSIX_MEMALIGN) {
        struct ir_op *store = ir_add(body, call, IR_STORE);
        store->a = arguments[0].value;
        store->b = op.result;
        store->size = sizeof(void *);
    }
    if (op.cause)
        lose_blocks(body, &op);
}

static struct ir_argument argument_at(const struct call *call, uint32_t index)
{
    return ir_arguments(call->body, call->op)[index];
}

static ir_value argument_as(const struct call *call, enum libc_role role)
{
    const char *letter = strchr(call->row->arguments, (int)role);
    return letter ? argument_at(call, (uint32_t)(letter - call->row->arguments)).value : IR_NONE;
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

static void escape(const struct call *call, uint32_t index, enum cause cause)
{
    struct ir_op *op = ir_add(call->body, call->op, IR_ESCAPE);
    op->a = argument_at(call, index).value;
    op->cause = cause;
    op->name = call->op->name;
    op->number = index + 1;
}

/* The starts of an array's elements. Their size is the argument just before the comparison. */
static struct extent element_offsets(const struct call *call)
{
    const char *comparison = strchr(call->row->arguments, LIBC_COMPARISON);
    struct extent size = argument_at(call, (uint32_t)(comparison - call->row->arguments) - 1).number;
    return extent_between(0, EXTENT_FAR, extent_is_exact(size) ? size.low : 1);
}

static struct ir_op comparison_of(const struct call *call)
{
    struct ir_body *body = call->body;
    ir_value seen = ir_new_value(body);
    for (uint32_t i = 0; i < call->named; i++)
        if (call->row->arguments[i] == LIBC_SORTED || call->row->arguments[i] == LIBC_COMPARED) {
            shifted(call, argument_at(call, i).value, element_offsets(call));
            LAST(body->ops).result = seen;
        }
    struct ir_argument passed[] = {{.passing = PASS_POINTER, .value = seen},
                                   {.passing = PASS_POINTER, .value = seen},
                                   {.passing = PASS_POINTER, .value = argument_as(call, LIBC_CONTEXT)}};
    struct ir_op op = {.code = IR_CALL,
                       .flags = OP_NO_POOL,
                       .statement = call->op->statement,
                       .bb = call->op->bb,
                       .a = (ir_value)larger(IR_UNKNOWN, argument_as(call, LIBC_COMPARISON)),
                       .first_argument = body->arguments.count,
                       .argument_count = strchr(call->row->arguments, LIBC_CONTEXT) ? 3 : 2,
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
    unsigned long long text = 0;
    bool plain = call->op->format && libc_printf_is_plain(call->op->format, &text);
    ir_value list = argument_as(call, LIBC_LIST);
    if (list != IR_NONE && !plain)
        touch(call, IR_READ, list, IR_NONE)->offset = extent_any();
    for (uint32_t i = call->named; i < call->op->argument_count; i++)
        if (!plain || i - call->named >= 64 || !(text >> (i - call->named) & 1))
            escape(call, i, CAUSE_FORMAT);
}

static void add_scanned(const struct call *call)
{
    ir_value list = argument_as(call, LIBC_LIST);
    if (list != IR_NONE) {
        touch(call, IR_READ, list, IR_NONE)->offset = extent_any();
        /* The targets have thereby escaped, and one may be a hook. */
        touch(call, IR_STORE, IR_UNKNOWN, IR_UNKNOWN)->size = EXTENT_FAR;
    }
    for (uint32_t i = call->named; i < call->op->argument_count; i++)
        touch(call, IR_STORE, argument_at(call, i).value, IR_UNKNOWN)->size = EXTENT_FAR;
}

/* No address is one byte repeated, but short runs can make up a pointer between them. */
static bool may_spell_pointer(const struct call *call)
{
    bool clears = call->row->length == 1 || extent_is_zero(argument_at(call, 1).number);
    return !clears && call->length.low < (int64_t)sizeof(void *);
}

static void add_argument(const struct call *call, uint32_t index)
{
    ir_value pointer = argument_at(call, index).value;
    switch ((enum libc_role)call->row->arguments[index]) {
    case LIBC_UPDATES:
        touch(call, IR_READ, pointer, IR_NONE);
        touch(call, IR_STORE, pointer, IR_UNKNOWN);
        break;
    case LIBC_READS:
        touch(call, IR_READ, pointer, IR_NONE);
        break;
    case LIBC_WRITES:
        touch(call, IR_STORE, pointer, IR_UNKNOWN);
        break;
    case LIBC_FILLS:
        touch(call, IR_STORE, pointer, may_spell_pointer(call) ? IR_UNKNOWN : IR_NONE);
        break;
    case LIBC_DESTINATION:
        touch(call, IR_COPY_BYTES, pointer, argument_as(call, LIBC_SOURCE))->length = call->length;
        break;
    case LIBC_SORTED:
        touch(call, IR_COPY_BYTES, pointer, pointer)->length = element_offsets(call);
        break;
    case LIBC_END: {
        ir_value inside = shifted(call, argument_at(call, 0).value, extent_between(0, EXTENT_FAR, 1));
        touch(call, IR_STORE, pointer, inside)->size = sizeof(void *);
        break;
    }
    case LIBC_PRINTF:
        add_printed(call);
        break;
    case LIBC_SCANF:
        add_scanned(call);
        break;
    case LIBC_BYTE:
        escape(call, index, CAUSE_KEPT);
        LAST(call->body->ops).flags = OP_NUMBER;
        break;
    case LIBC_NUMBER:
    case LIBC_KEEPS:
        escape(call, index, CAUSE_KEPT);
        break;
    case LIBC_TEXT:
    case LIBC_SOURCE:
    case LIBC_COMPARED:
    case LIBC_COMPARISON:
    case LIBC_CONTEXT:
    case LIBC_LIST:
        break;
    }
}

static void add_result(const struct call *call)
{
    enum libc_result result = call->row->result;
    /* A wide number is a count, or is read from text. A narrow one may be a byte of anything, as from getc.
     */
    ir_value from = call->op->returns == PASS_POINTER ? IR_UNKNOWN
                    : op_is(call->op, OP_NARROW)      ? IR_PIECE
                                                      : IR_NONE;
    struct extent offset = {0};
    if (result != LIBC_RETURNS_OTHER)
        from = argument_at(call, result == LIBC_RETURNS_INSIDE_SECOND ? 1 : 0).value;
    if (result == LIBC_RETURNS_INSIDE || result == LIBC_RETURNS_INSIDE_SECOND)
        offset = strchr(call->row->arguments, LIBC_COMPARISON) ? element_offsets(call)
                                                               : extent_between(0, EXTENT_FAR, 1);
    shifted(call, from, offset);
    LAST(call->body->ops).result = call->op->result;
    LAST(call->body->ops).cause = CAUSE_LIBRARY;
    LAST(call->body->ops).name = call->op->name;
    LAST(call->body->ops).flags = flag_if(call->splittable, OP_SPLITTABLE) |
                                  flag_if(result == LIBC_RETURNS_FIRST, call->op->flags & OP_SAME_ADDRESS);
}

/* Whether a call changes nothing but what argument 0 points to, as strcpy and snprintf do. One that returns a
   number counts only with a plain printf format, since the others of that shape open or remove files. */
static bool only_writes_first(const struct libc_row *row, const char *format)
{
    unsigned long long text = 0;
    if (!row->arguments[0] ||
        !strchr((const char[]){LIBC_TEXT, LIBC_DESTINATION, LIBC_FILLS, 0}, row->arguments[0]) ||
        strpbrk(row->arguments, (const char[]){LIBC_KEEPS, LIBC_LIST, 0}))
        return false;
    return row->result != LIBC_RETURNS_OTHER || (format && libc_printf_is_plain(format, &text));
}

struct ir_op library_add_call(struct ir_body *body, const struct ir_op *op, const struct libc_row *row)
{
    struct call call = {body, op, row, (uint32_t)strlen(row->arguments), extent_between(0, EXTENT_FAR, 1),
                        false};
    if (row->length != LIBC_NO_LENGTH)
        call.length = as_size(argument_at(&call, (uint32_t)row->length).number);
    bool copies_or_fills = strcmp(row->arguments, "ds-") == 0 || strcmp(row->arguments, "zy-") == 0;
    call.splittable = op_is(op, OP_SPLITTABLE) && !op_is(op, OP_ENDS_BB) && copies_or_fills &&
                      row->result == LIBC_RETURNS_FIRST && extent_is_exact(call.length);
    if (!call.splittable) {
        struct ir_op use = *op;
        use.code = IR_USE;
        use.result = use.callee = use.holder = 0;
        use.flags |= flag_if(row->may_allocate, OP_MAY_ALLOCATE) |
                     flag_if(strchr(row->arguments, LIBC_PRINTF), OP_FORMATS) |
                     flag_if(only_writes_first(row, op->format), OP_WRITES_FIRST);
        PUSH(body->ops, use);
    }
    for (uint32_t i = 0; i < call.named; i++)
        add_argument(&call, i);
    if (!strpbrk(row->arguments, (const char[]){LIBC_PRINTF, LIBC_SCANF, 0}))
        for (uint32_t i = call.named; i < op->argument_count; i++)
            escape(&call, i, CAUSE_LIBRARY);
    if (op->result != IR_NONE)
        add_result(&call);
    return strchr(row->arguments, LIBC_COMPARISON) ? comparison_of(&call) : (struct ir_op){0};
}
