/* Turns calls of allocators into ops. */
#include "library_calls.h"

#include <string.h>

/* The largest is a page. Padding a frame for more would cost more than the block. */
enum { MALLOC_ALIGNMENT = 16, LARGEST_ALIGNMENT = 4096 };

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
    const char *type = allocator_type(allocator);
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

/* A library decides what a request for no bytes gives, and one to copy from NULL. So those never fit. */
static struct extent described_length(const struct ir_argument *arguments, const struct library_row *row)
{
    struct extent length = extent_exactly(1);
    for (uint32_t i = 0; i < row->parameters.count; i++)
        if (row->parameters.at[i].roles & ROLE_SIZE)
            length = extent_product(length, as_size(arguments[i].number));
    if (!row_has(row, ROLE_SIZE))
        return extent_between(1, EXTENT_FAR, 1);
    bool may_ask_library = !length.low || row_has(row, ROLE_SOURCE);
    return may_ask_library ? extent_between(length.low, EXTENT_FAR, length.stride ? length.stride : 1)
                           : length;
}

/* The writer formats into the pool first, and calls the library if that does not fit. So a format may run
 * twice. */
static bool may_format_twice(const struct ir_body *body, const struct ir_op *call)
{
    unsigned long long text = 0;
    for (uint32_t i = 0; i < call->argument_count; i++)
        if (ir_arguments(body, call)[i].passing == PASS_AGGREGATE)
            return false;
    return call->format && libc_printf_is_plain(call->format, &text);
}

/* Whether its first parameter can take the product of all. */
static bool takes_only_a_size(const struct ir_argument *arguments, const struct library_row *row)
{
    return !row_has(row, ~(uint32_t)ROLE_SIZE) &&
           (row->parameters.count == 1 || arguments[0].passing == PASS_SIZE);
}

ir_value library_add_described_allocation(struct ir_body *body, const struct ir_op *call,
                                          const struct library_row *row)
{
    const struct ir_argument *arguments = ir_arguments(body, call);
    struct ir_op op = *call;
    op.code = row->allocator == ALLOCATOR_FREE ? IR_FREE : IR_ALLOCATE;
    op.allocator = row->allocator;
    op.is_described = true;
    op.never_fails = (row->flags & ROW_NEVER_FAILS) != 0;
    op.argument_count = 0;
    op.flags =
        (op.flags & ~(uint32_t)OP_SPLITTABLE) | flag_if(takes_only_a_size(arguments, row), OP_SPLITTABLE);
    op.a = row_has(row, ROLE_FREED) ? arguments[row_find(row, ROLE_FREED)].value : IR_NONE;
    op.number = MALLOC_ALIGNMENT;
    op.length = described_length(arguments, row);
    if (op.result == IR_NONE || !(row->flags & ROW_RETURNS_NEW))
        op.result = ir_new_value(body);
    PUSH(body->ops, op);
    if (op.allocator == ALLOCATOR_FORMAT && !may_format_twice(body, call)) {
        struct ir_op *escape = ir_add(body, call, IR_ESCAPE);
        escape->a = op.result;
        escape->cause = CAUSE_UNKNOWN_FORMAT;
        escape->name = call->name;
    }
    return op.result;
}
