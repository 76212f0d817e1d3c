#include "notation.h"

const char *const code_names[] = {"address", "copy",       "inspect", "merge",    "load",   "store",
                                  "read",    "copy-bytes", "compare", "branch",   "escape", "return",
                                  "call",    "use",        "effect",  "allocate", "free",   NULL};
const char *const passing_names[] = {"nothing", "number", "size", "pointer", "aggregate", "unnamed", NULL};
const char *const fixed_value_names[] = {"null", "unknown", "piece", NULL};

static const char *const allocator_names[] = {
    "none",   "malloc",  "calloc", "realloc", "reallocarray", "aligned_alloc", "posix_memalign",
    "strdup", "strndup", "copy",   "format",  "move",         "free",          NULL};
const char *const view_names[] = {"bytes", "pointer", "number", "member", "none", NULL};
static const char *const shape_names[] = {"bytes", "integer", "pointer", "float", NULL};
static const char *const function_flags[] = {"defined", "takes-pointers", "calls-pointer", "noreturn",
                                             "no-heap", "must-remove",    "library",       "builtin",
                                             "leaf",    "pure",           "floating",      "for-size",
                                             "lent",    "borrowed",       "stack-first",   NULL};
static const char *const trait_flags[] = {"clonable", "inlinable",      "only-frees", "fixed-edges",
                                          "getter",   "lends-variable", NULL};
static const char *const op_flags[] = {
    "splittable",    "by-call",   "may-set-hook", "untyped",  "required",  "same-address",
    "only-branches", "may-jump",  "pure",         "noreturn", "may-throw", "returns-twice",
    "ends-bb",       "irregular", "variadic",     "last-act", "must-tail", "same-type",
    "inlinable",     "narrow",    "number-value", "joins",    "text",      "harmless",
    "may-allocate",  "may-loop",  "writes-first", "formats",  "guessed",   "no-pool",
    "retags",        NULL};

#define NAMES(array) (sizeof(array) / sizeof *(array)-1)
_Static_assert(NAMES(code_names) == IR_CODE_COUNT && NAMES(passing_names) == PASS_COUNT &&
                   NAMES(allocator_names) == ALLOCATOR_COUNT && NAMES(shape_names) == SHAPE_COUNT &&
                   NAMES(view_names) == VIEW_COUNT,
               "an enumerator has no name");
_Static_assert(1 << NAMES(function_flags) == 2 * FUNCTION_STACK_FIRST &&
                   1 << NAMES(trait_flags) == 2 * TRAIT_LENDS_VARIABLE &&
                   1U << NAMES(op_flags) == 2U * OP_RETAGS,
               "a flag has no name");

#define MEMBER(key, type, member, names)                                                                     \
    {                                                                                                        \
        key, ATTRIBUTE_##type, offsetof(OWNER, member), names                                                \
    }
#define POSITION_MEMBERS                                                                                     \
    MEMBER("file", TEXT, position.file, NULL), MEMBER("line", INDEX, position.line, NULL),                   \
        MEMBER("column", INDEX, position.column, NULL)

#define OWNER struct ir_function
const struct attribute function_attributes[] = {
    MEMBER("", FLAGS, flags, function_flags),
    MEMBER("name", TEXT, name, NULL),
    MEMBER("allocator", ENUM, allocator, allocator_names),
    MEMBER("obstacle", ENUM, obstacle, cause_names),
    MEMBER("unseen-callers", ENUM, unseen_callers, cause_names),
    MEMBER("call-count", INDEX, call_count, NULL),
    MEMBER("calls", FUNCTIONS, calls, NULL),
    MEMBER("call-rates", INDEXES, call_rates, NULL),
    MEMBER("pointer-calls", INDEXES, pointer_calls, NULL),
    MEMBER("signature", BITS, signature, NULL),
    {0},
};
#undef OWNER

#define OWNER struct ir_holder
const struct attribute holder_attributes[] = {
    MEMBER("functions", FUNCTIONS, functions, NULL),
    MEMBER("sources", INDEXES, sources, NULL),
    MEMBER("signature", BITS, signature, NULL),
    {0},
};
#undef OWNER

#define OWNER struct ir_table
const struct attribute table_attributes[] = {
    MEMBER("name", TEXT, name, NULL),
    MEMBER("writable", BOOL, is_writable, NULL),
    MEMBER("exposed", BOOL, is_exposed, NULL),
    MEMBER("assigned", BOOL, is_assigned, NULL),
    {0},
};
#undef OWNER

#define OWNER struct ir_entry
const struct attribute entry_attributes[] = {
    MEMBER("function", FUNCTION, function, NULL),
    MEMBER("offset", NUMBER, offset, NULL),
    MEMBER("table", INDEX, table, NULL),
    MEMBER("table-offset", NUMBER, table_offset, NULL),
    {0},
};
#undef OWNER

#define OWNER struct ir_body
const struct attribute body_attributes[] = {
    MEMBER("", FLAGS, traits.flags, trait_flags),
    MEMBER("obstacle", ENUM, traits.obstacle, cause_names),
    MEMBER("signature", BITS, traits.signature, NULL),
    MEMBER("size", NUMBER, traits.size, NULL),
    MEMBER("variable-bytes", NUMBER, traits.variable_bytes, NULL),
    MEMBER("frame-room", NUMBER, traits.frame_room.bytes, NULL),
    MEMBER("frame-limit", ENUM, traits.frame_room.cause, cause_names),
    MEMBER("largest-alloca", NUMBER, traits.largest_alloca.bytes, NULL),
    MEMBER("alloca-limit", ENUM, traits.largest_alloca.cause, cause_names),
    MEMBER("values", INDEX, value_count, NULL),
    MEMBER("first-statement", INDEX, first_statement, NULL),
    MEMBER("first-scope", INDEX, first_scope, NULL),
    {0},
};
#undef OWNER

#define OWNER struct ir_op
const struct attribute op_attributes[] = {
    MEMBER("bb", INDEX, neighbour, NULL),
    MEMBER("offset", EXTENT, offset, NULL),
    MEMBER("length", EXTENT, length, NULL),
    MEMBER("size", NUMBER, size, NULL),
    MEMBER("shape", ENUM, shape, shape_names),
    MEMBER("type", INDEX, type, NULL),
    MEMBER("pointee", INDEX, pointee, NULL),
    MEMBER("field", INDEX, field, NULL),
    MEMBER("view", ENUM, view, view_names),
    MEMBER("allocator", ENUM, allocator, allocator_names),
    MEMBER("described", BOOL, is_described, NULL),
    MEMBER("never-fails", BOOL, never_fails, NULL),
    MEMBER("avoids-heap", BOOL, avoids_heap, NULL),
    MEMBER("tries-stack", BOOL, tries_stack, NULL),
    MEMBER("cause", ENUM, cause, cause_names),
    MEMBER("number", INDEX, number, NULL),
    MEMBER("name", TEXT, name, NULL),
    MEMBER("table", INDEX, table, NULL),
    MEMBER("named", INDEX, named_count, NULL),
    MEMBER("returns", ENUM, returns, passing_names),
    MEMBER("holder", INDEX, holder, NULL),
    MEMBER("borrowed", BITS, borrowed, NULL),
    MEMBER("format", TEXT, format, NULL),
    MEMBER("weight", WEIGHT, weight, NULL),
    MEMBER("signature", BITS, signature, NULL),
    MEMBER("", FLAGS, flags, op_flags),
    {0},
};
#undef OWNER

#define OWNER struct ir_argument
const struct attribute argument_attributes[] = {
    MEMBER("is", EXTENT, number, NULL),
    MEMBER("nonnull", BOOL, is_nonnull, NULL),
    {0},
};
#undef OWNER

#define OWNER struct ir_scope
const struct attribute scope_attributes[] = {
    MEMBER("parent", INDEX, parent, NULL),
    MEMBER("function", TEXT, function, NULL),
    POSITION_MEMBERS,
    {0},
};
#undef OWNER

#define OWNER struct ir_statement
const struct attribute statement_attributes[] = {
    MEMBER("located", BOOL, has_location, NULL),
    MEMBER("scope", INDEX, scope, NULL),
    MEMBER("pointee", TEXT, pointee, NULL),
    MEMBER("pointee-size", NUMBER, pointee_size, NULL),
    MEMBER("aggregate", BOOL, points_to_aggregate, NULL),
    POSITION_MEMBERS,
    {0},
};
#undef OWNER
