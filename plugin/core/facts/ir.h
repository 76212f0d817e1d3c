/* The pointer IR: what one function does with addresses, and nothing else.

   A value is an SSA name or a temporary that may hold a pointer, or numbers that may be parts of one. Every
   use of a pointer is an op, so a value with no other ops has no other uses. Ops stand in execution order
   within a basic block, and a basic block stands after those that dominate it. */
#ifndef UNHEAP_IR_H
#define UNHEAP_IR_H

#include "reason.h"

typedef uint32_t ir_value, function_id, table_id, holder_id, scope_id;

enum {
    IR_NONE,    /* NULL, or no pointer. */
    IR_UNKNOWN, /* May point at anything that has escaped. */
    IR_PIECE,   /* The same, but only as a number that is too narrow for an address. */
    IR_FIRST_VALUE
};

enum ir_code {
    IR_ADDRESS,    /* result = the address of `callee`, of `table`, or else of a local variable */
    IR_COPY,       /* result = a + offset */
    IR_INSPECT,    /* result = a number made from a's bits, which other code cannot get. It may be IR_NONE. */
    IR_MERGE,      /* result = a, when control comes from `neighbour` */
    IR_LOAD,       /* result = the pointers in `size` bytes at a + offset */
    IR_STORE,      /* `size` bytes at a + offset = b */
    IR_READ,       /* `size` bytes at a + offset are used as data */
    IR_COPY_BYTES, /* `length` bytes at a = those at b */
    IR_COMPARE,    /* a is compared with b; with SHAPE_INTEGER, for their order or distance */
    IR_BRANCH,     /* Control goes to `neighbour` if a is NULL. This is not a use of a. */
    IR_ESCAPE,     /* a escapes, for `cause` */
    IR_RETURN,     /* a is returned */
    IR_CALL,       /* result = a call of `callee`, or through a, or else of unknown code */
    IR_USE,        /* The arguments' addresses are needed; other ops say what is done with them. */
    IR_EFFECT,     /* Something happens that no other op shows, such as a volatile access. */
    /* Only once calls are resolved. */
    IR_ALLOCATE, /* result = `length` new bytes; a is the block that they replace */
    IR_FREE,     /* a is freed */
    IR_CODE_COUNT
};

enum allocator {
    ALLOCATOR_NONE,
    ALLOCATOR_MALLOC,
    ALLOCATOR_CALLOC,
    ALLOCATOR_REALLOC,
    ALLOCATOR_REALLOCARRAY,
    ALLOCATOR_ALIGNED,
    ALLOCATOR_POSIX_MEMALIGN,
    ALLOCATOR_STRDUP,
    ALLOCATOR_STRNDUP,
    ALLOCATOR_COPY,   /* Of bytes. */
    ALLOCATOR_FORMAT, /* As asprintf. */
    ALLOCATOR_MOVE,   /* Partial escape: the block leaves the stack, if it is there. */
    ALLOCATOR_FREE,
    ALLOCATOR_COUNT
};

/* How the program treats the bytes of an access. */
enum shape { SHAPE_BYTES, SHAPE_INTEGER, SHAPE_POINTER, SHAPE_FLOAT, SHAPE_COUNT };

/* Which other accesses can see the same bytes, by C's rules of types. */
enum view {
    VIEW_BYTES,   /* Any. */
    VIEW_POINTER, /* All but those of VIEW_NUMBER. */
    VIEW_NUMBER,  /* All but those of VIEW_POINTER. */
    VIEW_MEMBER,  /* Any. It reads a union's number, which goes to no union of that type. */
    VIEW_NONE,    /* It reads a number that cannot give an address away. */
    VIEW_COUNT
};

/* What a load reads. It tells which objects are alike. */
enum {
    TYPE_VAGUE, /* Bytes that are copied. */
    TYPE_NUMBER,
    TYPE_PIECE,        /* A number too narrow for an address, to compute with. */
    FIRST_POINTER_TYPE /* From here on, a hash of a pointer's type. */
};

/* For ir_op.pointee. A pointer to void may stand for any other, but not for one to a function. */
enum { POINTEE_VOID = 0, POINTEE_IS_FUNCTION = 1 << 15 };

enum op_flag {
    /* Can be done on scalars. For a call: it is GCC's own builtin. For a described allocator: it takes only
       sizes. */
    OP_SPLITTABLE = 1 << 0,
    OP_BY_CALL = 1 << 1,      /* The bytes of memset or memcpy, not of an assignment. */
    OP_MAY_SET_HOOK = 1 << 2, /* Whatever its arguments. */
    OP_UNTYPED = 1 << 3, /* A store that could change a pointer in a table, by its type or for want of one. */
    OP_REQUIRED = 1 << 4, /* A copy of the result of an allocation that must be removed. */
    OP_SAME_ADDRESS =
        1 << 5, /* A call that surely returns its first argument, and the copy that stands for that. */
    OP_ONLY_BRANCHES = 1 << 6, /* A comparison whose outcome goes to one branch, and nowhere else. */
    OP_MAY_JUMP = 1 << 7,      /* Assembly, or a resolved call, that may leave as longjmp does. */
    /* For calls. */
    OP_PURE = 1 << 8, /* Writes no memory. */
    OP_NORETURN = 1 << 9,
    OP_MAY_THROW = 1 << 10,
    OP_RETURNS_TWICE = 1 << 11,
    OP_ENDS_BB = 1 << 12,
    OP_IRREGULAR = 1 << 13, /* Has a static chain, or leaves its result in memory. */
    OP_VARIADIC = 1 << 14,
    OP_LAST_ACT = 1 << 15,  /* Only a return follows it, so GCC may give it the frame. */
    OP_MUST_TAIL = 1 << 16, /* GCC has to. */
    OP_SAME_TYPE = 1 << 17, /* The callee has the caller's type. */
    OP_INLINABLE = 1 << 18, /* As far as the caller is concerned. */
    OP_NARROW = 1 << 19,    /* Its result is a number too narrow for an address. */
    OP_NUMBER = 1 << 20,    /* What a store, an escape or a return gives away is a number. Not for calls. */
    OP_JOINS =
        1 << 21, /* A copy or a store that may put narrow numbers side by side, or a cast to a pointer. */
    OP_TEXT = 1 << 22, /* A store of a char * in a union. */
    /* For calls, once they are resolved. */
    OP_HARMLESS = 1 << 23,     /* Cannot call the program, or never comes back. */
    OP_MAY_ALLOCATE = 1 << 24, /* May use the heap unseen. */
    OP_MAY_LOOP = 1 << 25,     /* A tail call that may lead back here. */
    OP_WRITES_FIRST = 1 << 26, /* Writes only through its first argument. */
    OP_FORMATS = 1 << 27,      /* Of the printf family. */
    OP_GUESSED = 1 << 28,      /* It stands for a call through a pointer, in case that holds `callee`. */
    OP_NO_POOL = 1 << 29,      /* Such a call that cannot be made direct, and so cannot be given a pool. */
    /* For stores. */
    OP_RETAGS = 1 << 30, /* It may change the low bits of a pointer that is there. */
};

enum passing {
    PASS_NOTHING,
    PASS_NUMBER,
    PASS_SIZE, /* A number of type size_t. */
    PASS_POINTER,
    PASS_AGGREGATE, /* By the address of a copy. */
    PASS_UNNAMED,   /* Only in a signature: all the unnamed arguments. */
    PASS_COUNT
};

struct ir_argument {
    enum passing passing;
    ir_value value;
    struct extent number; /* For an integer; for an aggregate, its size. */
    bool is_nonnull;      /* By the callee's declaration. */
};

struct ir_op {
    enum ir_code code;
    uint32_t flags;
    statement_id statement;
    uint32_t bb, neighbour;
    ir_value result, a, b;
    struct extent offset, length;
    int64_t
        size; /* For an allocation or a call: of the type that its result points to, if that is above 0. */
    enum shape shape;
    enum view view;
    uint32_t type;
    /* For a typed pointer in a struct's field, hashes of what it points to and of the field's name; or else
       0. Accesses that differ in both are to different objects. */
    uint32_t pointee, field;
    enum cause cause; /* For an escape, or a call of unknown code or of a doubtful allocator. */
    uint32_t number;  /* The argument that escapes, or the alignment asked for (0 if unknown). */
    const char *name; /* Of the variable or the function. */
    function_id callee;
    table_id table;

    /* For calls. After the arguments comes the place for an aggregate that is returned. */
    uint32_t first_argument, argument_count;
    uint32_t named_count;
    enum passing returns;
    holder_id holder;   /* Of the pointer that it calls through, or that it gives the library to call. */
    uint64_t borrowed;  /* A bit per argument that is declared as borrowed. */
    const char *format; /* Its printf format, or one that treats pointers alike, if that is known. */
    const struct reason *format_doubt; /* If it is not: which other call is at fault; or NULL. */
    bool avoids_heap; /* Its row allocates only for some formats or mutexes, and not for these. */
    float weight;     /* How often it runs, per run of the function. */

    /* For calls, once they are resolved. */
    enum allocator allocator;
    bool is_described; /* The allocator has a row, and may have a heap of its own. */
    bool never_fails;
    bool tries_stack; /* The callee is unknown code that is declared with UNHEAP_STACK_FIRST. */
    uint64_t signature;
};

/* A basic block. Everywhere else, a block is what an allocation makes. */
struct ir_bb {
    uint32_t first_op, end_op;
    index_list successors, predecessors;
    LIST(float) chances; /* Per successor. */
};

/* The chance of the way that __builtin_expect calls unlikely is a tenth. This allows for GCC's rounding. */
#define HINTED_CHANCE 0.105F

enum { IR_ENTRY_BB, IR_EXIT_BB };

struct position {
    uint64_t location; /* GCC's number for it. */
    const char *file;
    uint32_t line, column;
};

/* What the user calls a site. */
struct site_name {
    uint64_t id;
    const char *type, *function;
    struct position position;
    scope_id scope; /* The inlined call, if any, in which the user wrote it. */
};

/* A call that GCC has inlined. */
struct ir_scope {
    scope_id parent;
    const char *function;
    struct position position;
};

struct ir_statement {
    scope_id scope;
    bool has_location;
    /* The rest is for calls. */
    bool points_to_aggregate;
    const char *pointee; /* The type that the result points to, or that type's elements. */
    int64_t pointee_size;
    struct position position;
    const struct site_name *name; /* That it had before partial escape changed its uses. */
};

enum trait_flag {
    TRAIT_CLONABLE = 1 << 0,
    TRAIT_INLINABLE = 1 << 1,
    TRAIT_ONLY_FREES = 1 << 2,  /* Has no other effect, but through the program's functions that it calls. */
    TRAIT_FIXED_EDGES = 1 << 3, /* Has a computed goto, on whose edges no code can be put. */
    TRAIT_GETTER = 1 << 4,      /* Returns a number of one register, with no store, call or loop. */
    TRAIT_LENDS_VARIABLE = 1 << 5, /* Takes the address of one of its variables. */
};

/* The most bytes that something may take, and what refuses it more. There is no limit unless there is a
 * cause. */
struct limit {
    int64_t bytes;
    enum cause cause;
};

/* What is true of a body as a whole. */
struct ir_traits {
    uint32_t flags;
    enum cause obstacle; /* To any rewrite. */
    uint64_t signature;
    int64_t size;            /* In statements. */
    int64_t variable_bytes;  /* Of the user's variables in the frame. */
    struct limit frame_room; /* What the user's options let the frame grow by. */
    struct limit largest_alloca;
};

struct ir_body {
    function_id function;
    struct ir_traits traits;
    uint32_t value_count;
    /* Named parameters, then the address for a returned aggregate, then all unnamed arguments as one. An
       aggregate is passed as its address. */
    LIST(ir_value) parameters;
    LIST(struct ir_bb) bbs;
    LIST(struct ir_op) ops;
    LIST(struct ir_argument) arguments;
    /* Ids from these on are the body's own. The lists are empty unless sites are named. */
    statement_id first_statement;
    scope_id first_scope;
    LIST(struct ir_statement) statements;
    LIST(struct ir_scope) scopes;
};

ir_value ir_new_value(struct ir_body *body);
void ir_add_edge(struct ir_body *body, uint32_t from, uint32_t to, float chance);
void ir_body_clear(struct ir_body *body);

/* Whether OP only reads or writes through VALUE, or compares it. */
bool op_only_accesses(const struct ir_op *op, ir_value value);

/* Whether OP asks for the order or the distance of two values that may be in two objects: they differ in
 * LABELS, or a label IS_MIXED of several. */
bool op_orders_strangers(const struct ir_op *op, const uint32_t *labels, bool is_mixed);

/* Appends an op for the same statement as PLACE. Valid until the next is added. */
struct ir_op *ir_add(struct ir_body *body, const struct ir_op *place, enum ir_code code);

static inline const struct ir_argument *ir_arguments(const struct ir_body *body, const struct ir_op *op)
{
    return body->arguments.at + op->first_argument;
}

/* Whether OP has any of FLAGS. */
static inline bool op_is(const struct ir_op *op, uint32_t flags)
{
    return (op->flags & flags) != 0;
}

static inline uint32_t flag_if(bool condition, uint32_t flag)
{
    return condition ? flag : 0;
}

/* Whether OP, in a resolved body, writes no memory and does nothing else that could be seen. */
bool op_changes_nothing(const struct ir_op *op);

/* Whether OP makes a block from an old one, as realloc does. */
static inline bool ir_resizes(const struct ir_op *op)
{
    return op->allocator == ALLOCATOR_REALLOC ||
           (op->allocator == ALLOCATOR_REALLOCARRAY && op->a != IR_NONE);
}

/* What must agree between a call and its callee: start from 0, and add the result, then each parameter. */
static inline uint64_t ir_signature_add(uint64_t signature, enum passing passing)
{
    return hash_mix(signature, passing < PASS_POINTER ? PASS_NUMBER : passing);
}

#endif
