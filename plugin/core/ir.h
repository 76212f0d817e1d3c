/* The pointer IR: what one function does with addresses, and nothing else.

   A value is an SSA name or a temporary that may hold a pointer. Every use of a pointer is an op, so a
   value with no other ops has no other uses. Ops stand in execution order within a block, merges first. */
#ifndef UNHEAP_IR_H
#define UNHEAP_IR_H

#include "extent.h"
#include "libc.h"
#include "list.h"
#include "reason.h"

typedef uint32_t ir_value;

enum {
    IR_NONE,    /* NULL, or no pointer. */
    IR_UNKNOWN, /* May point at anything that has escaped. */
    IR_HOOKED,  /* What a replaced allocator hook might supply. */
    IR_FIRST_VALUE
};

enum ir_kind {
    IR_ADDRESS,    /* result = the address of `callee`, of `table`, or else of a local variable */
    IR_COPY,       /* result = a + offset */
    IR_MERGE,      /* result = a, when control comes from block `from` */
    IR_LOAD,       /* result = the pointers in `size` bytes at a + offset */
    IR_STORE,      /* `size` bytes at a + offset = b */
    IR_READ,       /* `size` bytes at a + offset are used as data */
    IR_COPY_BYTES, /* `length` bytes at a = those at b */
    IR_COMPARE,    /* a is compared with b, or subtracted from it */
    IR_ESCAPE,     /* a escapes, for `reason` */
    IR_RETURN,     /* a is returned */
    IR_ALLOCATE,   /* result = `length` new bytes; a is the block that they replace */
    IR_FREE,       /* a is freed */
    IR_CALL,       /* result = a call of `callee`, or through a, or else of unknown code */
    IR_USE,        /* The library needs the arguments' addresses; other ops say what it does with them. */
    IR_EFFECT,     /* Something happens that no other op shows, such as a volatile access. */
};

/* What the program does when an allocation fails. One that never returns may still leave by longjmp. */
enum ir_failure { FAILURE_HANDLED, FAILURE_NEVER_RETURNS, FAILURE_ENDS_PROCESS };

enum ir_shape { SHAPE_BYTES, SHAPE_INTEGER, SHAPE_POINTER, SHAPE_FLOAT };

struct ir_function;

struct ir_entry {
    int64_t offset;
    struct ir_function *function;
};

/* A global variable whose initializer holds function pointers. */
struct ir_table {
    void *handle;
    bool is_hooks; /* Writable, so its entries hold only while a check says so. */
    LIST(struct ir_entry) entries;
};

struct ir_argument {
    ir_value value;
    struct extent number; /* For an integer. */
};

struct ir_op {
    enum ir_kind kind : 8;
    enum allocator allocator : 8;
    enum reason_kind reason : 8; /* For an escape, or a call of unknown code or of a doubtful allocator. */
    enum ir_shape shape : 3;
    enum ir_failure failure : 3;
    bool splittable : 1;       /* Can be done on scalars. */
    bool through_pointers : 1; /* The bytes of memset or memcpy, not of an assignment. */
    bool pure : 1;             /* A call that writes no memory. */
    bool writes_first : 1;     /* A call that writes only through its first argument. */
    bool in_frame : 1;         /* A store to a local variable, by name. */
    bool harmless : 1;         /* A call that cannot call the program, or never comes back. */
    bool may_allocate : 1;     /* A call of code that may use the heap unseen. */
    bool may_set_hook : 1;     /* Writes a function pointer outside the frame. */
    bool untyped : 1;      /* A store of copied bytes or of a void *, which could be a function pointer. */
    bool tail_call : 1;    /* GCC may reuse the frame for it, and it may lead back here. */
    bool required : 1;     /* A copy of the result of an allocation that must be removed. */
    bool same_address : 1; /* A call that surely returns its first argument, and the copy that stands for
                              that. */
    bool formats : 1;      /* A call of the printf family. */
    ir_value result, a, b;
    ir_value hook; /* Not IR_NONE: the call goes through this pointer, and `callee` is a guess. */
    uint32_t block, from;
    uint32_t first_argument, argument_count;
    float weight;    /* For a call: how often it runs, per run of the function. */
    uint32_t number; /* The argument that escapes, or the alignment asked for (0 if unknown). */
    union {
        struct extent offset;
        struct extent length;
    };
    union {
        int64_t size;
        int64_t element_size; /* Of an allocation, by its type; not above 0 if unknown. */
        uint64_t signature;   /* Of a call. */
    };
    uint64_t borrowed; /* For a direct call: a bit per argument declared as borrowed. */
    struct ir_function *callee;
    struct ir_table *table;
    const char *name;
    void *statement;
};

struct ir_block {
    uint32_t first_op, end_op;
    index_list successors, predecessors;
    LIST(float) chances; /* Per successor. */
};

enum { IR_ENTRY_BLOCK, IR_EXIT_BLOCK };

struct ir_body {
    LIST(struct ir_op) ops;
    LIST(struct ir_argument) arguments;
    LIST(struct ir_block) blocks;
    /* Named parameters, then the address for a returned aggregate, then all unnamed arguments as one.
       An aggregate is passed as its address. */
    LIST(ir_value) parameters;
    uint32_t value_count;
};

ir_value ir_new_value(struct ir_body *body);
void ir_body_clear(struct ir_body *body);

/* Appends an op of KIND for the same statement and block as PLACE. Valid until the next is added. */
struct ir_op *ir_add(struct ir_body *body, const struct ir_op *place, enum ir_kind kind);

static inline const struct ir_argument *ir_arguments(const struct ir_body *body, const struct ir_op *op)
{
    return body->arguments.at + op->first_argument;
}

/* Whether OP makes a block from an old one, as realloc does. */
static inline bool ir_resizes(const struct ir_op *op)
{
    return op->allocator == ALLOCATOR_REALLOC ||
           (op->allocator == ALLOCATOR_REALLOCARRAY && op->a != IR_NONE);
}

/* Each appends the ops for one call. CALL gives the place, the result, the name and the arguments. */
void ir_add_allocator_call(struct ir_body *body, const struct ir_op *call);
void ir_add_library_call(struct ir_body *body, const struct ir_op *call, const struct libc_row *row,
                         const char *format);

/* What must agree between a call and its callee: start from 0, and add the result, then each parameter. */
enum ir_passing { PASS_NUMBER = 1, PASS_POINTER, PASS_AGGREGATE, PASS_UNNAMED };
static inline uint64_t ir_signature_add(uint64_t signature, enum ir_passing passing)
{
    return hash_mix(signature, passing);
}

#endif
