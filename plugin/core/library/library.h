/* What the functions of libraries do with pointers. A function that no description has a row for keeps them
   all. No other part of the plugin spells the name of a library function. docs/libraries.md explains each
   word. */
#ifndef UNHEAP_LIBRARY_H
#define UNHEAP_LIBRARY_H

#include "../facts/facts.h"

/* What a function does with a parameter. Unless a role says otherwise, a pointer is neither kept nor freed.
 */
enum role {
    ROLE_NUMBER = 1 << 0,
    ROLE_BYTE = 1 << 1,
    ROLE_LENGTH = 1 << 2,
    ROLE_SIZE = 1 << 3,
    ROLE_FLAG = 1 << 4,
    ROLE_TEXT = 1 << 5,
    ROLE_READS = 1 << 6,
    ROLE_WRITES = 1 << 7,
    ROLE_READS_THROUGH = 1 << 8,
    ROLE_WRITES_THROUGH = 1 << 9,
    ROLE_FILLED = 1 << 10,
    ROLE_DESTINATION = 1 << 11,
    ROLE_SOURCE = 1 << 12,
    ROLE_END = 1 << 13,
    ROLE_CURSOR = 1 << 14,
    ROLE_OWNED = 1 << 15,
    ROLE_ATTRIBUTES = 1 << 16,
    ROLE_SORTED = 1 << 17,
    ROLE_COMPARED = 1 << 18,
    ROLE_CONTEXT = 1 << 19,
    ROLE_COMPARISON = 1 << 20,
    ROLE_PRINTF = 1 << 21,
    ROLE_SCANF = 1 << 22,
    ROLE_TRANSLATED = 1 << 23,
    ROLE_LIST = 1 << 24,
    ROLE_KEPT = 1 << 25,
    ROLE_FREED = 1 << 26,
    ROLE_COPIED = 1 << 27,
    ROLE_NEW = 1 << 28,
    ROLES_OF_NUMBERS = ROLE_NUMBER | ROLE_BYTE | ROLE_LENGTH | ROLE_SIZE | ROLE_FLAG,
};

enum row_flag {
    /* Effects. */
    ROW_ALLOCATES = 1 << 0,
    ROW_SYNCHRONIZES = 1 << 1,
    ROW_CALLS_BACK = 1 << 2,
    ROW_ONLY_WRITES_FIRST = 1 << 3,
    ROW_ALLOCATES_BY_FORMAT = 1 << 4,
    ROW_ALLOCATES_BY_CEILING = 1 << 5,
    ROW_YIELDS = 1 << 6,
    /* Of a new block. */
    ROW_ZEROED = 1 << 7,
    ROW_PADDED = 1 << 8,
    ROW_NEVER_FAILS = 1 << 9,
    ROW_RETURNS_NEW = 1 << 10,
    ROW_RETURNS_OTHER = 1 << 11,
    ROW_VARIADIC = 1 << 12,
    ROW_UNNAMED_TEXT = 1 << 13,
    ROW_EFFECTS = ROW_ZEROED - 1,
    ROW_RUNS_PROGRAM = ROW_CALLS_BACK | ROW_YIELDS,
};

enum { MOST_ROW_PARAMETERS = 32, NO_PARAMETER = -1 };

struct row_parameter {
    uint32_t roles;
    uint32_t bound; /* Of the bytes that are read or written; or 0. */
};

struct library_row {
    char *symbol;
    uint32_t line;
    uint32_t flags;
    LIST(struct row_parameter) parameters;
    /* A bit for each parameter that the result may be, and for each that it may point into. */
    uint32_t returned, returned_inside;
    enum allocator allocator; /* The C library's function that it is most like. */
};

struct library {
    LIST(char *) headers;
    LIST(struct library_row) rows; /* By symbol. */
};

/* The first parameter that has any of ROLES, or NO_PARAMETER. */
static inline int row_find(const struct library_row *row, uint32_t roles)
{
    for (uint32_t i = 0; i < row->parameters.count; i++)
        if (row->parameters.at[i].roles & roles)
            return (int)i;
    return NO_PARAMETER;
}

static inline bool row_has(const struct library_row *row, uint32_t roles)
{
    return row_find(row, roles) != NO_PARAMETER;
}

/* parse.c: reads the SIZE bytes of a description, which a zero follows. Returns NULL, or what is wrong on
 * *LINE. */
const char *library_parse(const char *text, size_t size, struct library *library, uint32_t *line);
void library_clear(struct library *library);

/* rows.c: sets the row's allocator. Returns NULL, or why its words do not go together. */
const char *row_complete(struct library_row *row);

/* Whether the function may store or print that argument, a number, as it is. ROW may be NULL. */
bool row_keeps_number(const struct library_row *row, unsigned argument);

/* How the function may use the heap, but for a block that it hands out; or CAUSE_NONE. */
enum cause row_allocation_cause(const struct library_row *row);

/* descriptions.c: the libraries that are known. One that is added hides the rows of those before it. */
extern const char libc_description[], glib_description[];

/* These two are called before the rest. The first returns NULL, or what is wrong and where. */
const char *libraries_add(const char *path);
void libraries_omit_glib(void);

const struct library_row *libraries_find(const char *symbol);

/* Whether SYMBOL is the C library's, with a row or as an allocator. */
bool libc_has(const char *symbol);

/* Whether the description of SYMBOL, which has a row or is the C library's, names the headers that declare
 * it. */
bool libraries_want_header(const char *symbol);

/* Whether PATH is one of those. For the C library it starts within the folder of its headers. */
bool libraries_accept_header(const char *symbol, const char *path);

/* If PATH is a header that only the C library has: the length of its include folder, with the slash. Else 0.
 */
size_t libc_folder_length(const char *path);

/* allocators.c: the C library's allocators, and the functions that unheap itself calls. */

/* One letter of a function's type, which is written as in "p(pz)" for realloc. */
enum libc_type {
    LIBC_VOID = 'v',
    LIBC_INT = 'i',
    LIBC_UNSIGNED = 'u',
    LIBC_LONG = 'l',
    LIBC_SIZE = 'z',
    LIBC_FLOAT = 'f',
    LIBC_DOUBLE = 'd',
    LIBC_LONG_DOUBLE = 'e',
    LIBC_POINTER = 'p',
    LIBC_CONST_POINTER = 'c',
    LIBC_FUNCTION_POINTER = 'F',
    LIBC_UNNAMED = '.',
    LIBC_OTHER_TYPE = '?',
};

/* The allocation function, or free, with this symbol. */
enum allocator allocator_named(const char *symbol);

const char *allocator_symbol(enum allocator allocator);

/* A bit for each argument whose product is the size that SYMBOL's result points to. */
unsigned allocator_size_arguments(const char *symbol);

/* Whether a program that defines SYMBOL has an allocator of its own. */
bool libc_replaces_allocator(const char *symbol);

/* Whether the code that unheap adds may call SYMBOL. */
bool libc_is_needed(const char *symbol);

/* Whether the thread cache must hear of a call of SYMBOL, with this TYPE, which is no allocator. */
bool libc_concerns_cache(const char *symbol, const char *type);

/* The function that returns errno's address. */
extern const char libc_errno_symbol[];

/* The function that gives a mutex its protocol, and the protocol with which locking allocates. */
extern const char libc_protocol_setter[];
enum { LIBC_CEILING_PROTOCOL = 2 };

/* The function that formats into a buffer as ROW does into a new block. */
const char *libc_formatter_for(const struct library_row *row);

/* The type of an allocator. */
const char *allocator_type(enum allocator allocator);

/* formats.c */

/* Whether every pointer that this printf FORMAT takes is only used as text, by %s or %ls. False for %p,
   %n, positional arguments, and anything not understood. Otherwise sets bit I of TEXT_ARGUMENTS if
   unnamed argument I is such text; a format of more than 64 arguments is not understood. */
bool libc_printf_is_plain(const char *format, unsigned long long *text_arguments);

/* Whether glibc prints FORMAT to a string without the heap, whatever the arguments. */
bool libc_printf_avoids_heap(const char *format);

/* known.c: of a function that is not defined. */
const struct library_row *row_for(const struct ir_function *function);
bool library_is_atomic(const struct ir_function *function);
bool library_cannot_call_program(const struct ir_function *function);
/* By its declaration, by its row, or as a builtin that is inline code. */
bool library_calls_no_allocator(const struct ir_function *function);

#endif
