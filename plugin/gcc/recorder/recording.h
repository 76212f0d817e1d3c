// The code that unheap puts into users' objects, in a form that GCC can still compile with the user's flags.
//
// It is written in C, in runtime/embedded.c. When unheap is built, recorder.cc writes its GIMPLE down as the
// tables below. When a user's program is compiled, replay.cc turns them into GIMPLE again. Both run in the
// same GCC, so the tables hold its codes as plain numbers.
#ifndef UNHEAP_RECORDING_H
#define UNHEAP_RECORDING_H

#include <cstdint>
#include <initializer_list>

namespace recording
{

template <typename element> using list = std::initializer_list<element>;

// A CHECKED is the result of __builtin_mul_overflow and the like. NONE is void, or a variable's plain bytes.
enum type_form : uint8_t { NONE, BOOLEAN, INTEGER, POINTER, CHECKED };

struct type {
    type_form form;
    uint8_t bits;
    bool is_unsigned;
};

enum operand_form : uint8_t { ABSENT, LOCAL, CONSTANT, ADDRESS };

struct operand {
    operand_form form;
    recording::type type;
    int64_t number; // A local's index, the parameters first; a constant's value; an index into `symbols`.
};

enum statement_form : uint8_t {
    // Kind         Code               Operands
    COMPUTE,       // a tree_code        result, one to three values
    LOAD,          // access_flags       result, pointer, constant offset
    STORE,         // access_flags       value, pointer, constant offset
    OPAQUE,        //                    result, value
    CALL,          // a symbol           result, arguments
    CALL_BUILTIN,  // built_in_function  result, arguments
    CALL_INTERNAL, // internal_fn        result, arguments
    CALL_ARM,      // a parameter        arguments
    LEAVE,         //                    value
};

enum access_flags { VOLATILE_ACCESS = 1, ALIASES_ANYTHING = 2 };

struct statement {
    statement_form form;
    int code;
    list<operand> operands;
};

// The unit of frequencies and chances.
const int always = 10000;

// There are no PHIs: a local may be set more than once. The first block is the entry.
struct block {
    int64_t frequency; // For each call.
    list<statement> statements;
    // No successor after a return, or a call that does not. With two, the first is taken if TEST holds.
    list<int> successors;
    int chance;
    int test; // A tree_code.
    list<operand> compared;
};

enum symbol_flags {
    FUNCTION = 1 << 0,
    DEFINED = 1 << 1, // Local to the user's object, unless it is weak: then the linker keeps one, hidden.
    WEAK = 1 << 2,
    READ_ONLY = 1 << 3,
    VOLATILE = 1 << 4,
    THREAD_LOCAL = 1 << 5,
    NO_RETURN = 1 << 6,
    RUNS_AT_START = 1 << 7,
    RUNS_AT_END = 1 << 8,
    COLD = 1 << 9,
    NO_PLT = 1 << 10,
};

struct symbol {
    const char *name;
    int flags;
    recording::type type; // A function's is that of its result.
    // Of a function.
    list<recording::type> parameters;
    list<block> blocks;
    // Of a variable.
    int64_t size;
    unsigned alignment;
    list<uint8_t> bytes; // Empty if all are zero.
};

extern const list<symbol> symbols;

} // namespace recording

#endif
