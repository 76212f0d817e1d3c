/* Internal errors. */
#ifndef UNHEAP_CHECK_H
#define UNHEAP_CHECK_H

/* Ends the compilation, in any build: going on could miscompile the user's program. */
#define CHECK(condition) ((condition) ? (void)0 : check_failed(#condition, __FILE__, __LINE__))

void check_failed(const char *condition, const char *file, int line) __attribute__((noreturn));

/* For a verifier, which returns NULL or the first invariant that does not hold. */
#define VERIFY(condition, invariant)                                                                         \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            return (invariant);                                                                              \
    } while (0)

#endif
