/* What the C library's functions do with pointers. A function with no row in libc-rows.def keeps them all.
   No other part of the plugin spells the name of a library function. */
#ifndef UNHEAP_LIBRARY_H
#define UNHEAP_LIBRARY_H

#include "../facts/facts.h"

/* One letter of libc_row.arguments per named parameter. Unless its letter says otherwise, a pointer is
   neither kept nor freed. */
enum libc_role {
    LIBC_NUMBER = '-',      /* Not a pointer. */
    LIBC_BYTE = 'y',        /* A number that is kept as it is, and may be a byte of an address. */
    LIBC_TEXT = 't',        /* Read or written as a string, narrow or wide. Text holds no pointers. */
    LIBC_READS = 'r',       /* Raw bytes are read, so any pointer among them is given away. */
    LIBC_WRITES = 'w',      /* Raw bytes are written, and may spell a pointer. */
    LIBC_UPDATES = 'u',     /* Both. */
    LIBC_FILLS = 'z',       /* Every byte is set to argument 1, or to zero if that is the length. */
    LIBC_DESTINATION = 'd', /* Receives the bytes of the LIBC_SOURCE argument. */
    LIBC_SOURCE = 's',
    LIBC_END = 'e',        /* Receives a pointer into argument 0. */
    LIBC_SORTED = 'a',     /* An array whose elements change places; the comparison sees them. */
    LIBC_COMPARED = 'b',   /* A key or an array that the comparison sees, unchanged. */
    LIBC_CONTEXT = 'x',    /* The comparison's third argument. */
    LIBC_COMPARISON = 'c', /* Called during the call only. */
    LIBC_PRINTF = 'p',     /* A printf format; the unnamed arguments follow it. */
    LIBC_SCANF = 'n',      /* A scanf format; the unnamed arguments follow it. */
    LIBC_LIST = 'v',       /* A va_list, for the format among the arguments. */
    LIBC_KEEPS = 'k',      /* Kept, freed, or not understood. Streams are passed so. */
};

enum libc_result {
    LIBC_RETURNS_OTHER,  /* A number, nothing, or a pointer into no argument that is not kept. */
    LIBC_RETURNS_FIRST,  /* Argument 0 itself, or NULL. */
    LIBC_RETURNS_INSIDE, /* A pointer into argument 0, or NULL. */
    LIBC_RETURNS_INSIDE_SECOND,
};

enum { LIBC_NO_LENGTH = -1 };

/* One letter of a function's type, which is written as in "l(icz)" for write. */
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

struct libc_row {
    const char *name; /* The symbol, as the linker sees it. */
    const char *type;
    const char *arguments;
    enum libc_result result;
    int length;        /* The argument that bounds, in bytes, every raw access; or LIBC_NO_LENGTH. */
    bool may_allocate; /* The library may call malloc for its own needs, as stdio does. */
};

/* The row for SYMBOL, or NULL. No function with a row calls the program and then returns, but for its
   comparison. */
const struct libc_row *libc_find(const char *symbol);

/* ROW may be NULL. */
bool libc_keeps_byte(const struct libc_row *row, unsigned argument);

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

/* The type of a function that has a row or is an allocator; otherwise NULL. */
const char *libc_type_of(const char *symbol);

/* If PATH is a header that only the C library has: the length of its include folder, with the slash. Else 0.
 */
size_t libc_folder_length(const char *path);

/* Whether PATH, within such a folder, is one of the headers that declare those functions, or a part of one.
 */
bool libc_is_header(const char *path);

/* Whether every pointer that this printf FORMAT takes is only used as text, by %s or %ls. False for %p,
   %n, positional arguments, and anything not understood. Otherwise sets bit I of TEXT_ARGUMENTS if
   unnamed argument I is such text; a format of more than 64 arguments is not understood. */
bool libc_printf_is_plain(const char *format, unsigned long long *text_arguments);

/* known.c: of a function that is not defined. */
const struct libc_row *library_row(const struct ir_function *function);
bool library_is_atomic(const struct ir_function *function);
bool library_cannot_call_program(const struct ir_function *function);

#endif
