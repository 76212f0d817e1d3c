// Puts the functions and variables of runtime/embedded.c into the user's object, each when it is first used.
#ifndef UNHEAP_EMBEDDED_H
#define UNHEAP_EMBEDDED_H

#include "replay.h"

// A function or variable that has no source, no debug information, and no linkage yet.
tree new_symbol(tree_code code, const std::string &name, tree type);

// The declaration of a symbol. A function is compiled with the options of the current function, if there is
// one. So an object has a copy for each set of options that needs one, and no caller meets an instruction
// that its own target lacks.
tree embedded(const char *name);
tree embedded(const recording::symbol &symbol);

// False if a static name of the user's would take the place of something that the function needs.
bool can_embed(const char *name);

// Gives an integer variable its initial value. That must come before its first use.
void set_embedded(const char *name, int64_t number);

// Writes a function's body at CODE in place of a call. Its parameters are first VALUES, then ARMS.
tree inline_embedded(builder &code, const char *name, const std::vector<tree> &values,
                     const std::vector<inline_arm> &arms = {});

// Gives bodies to the functions that have been declared.
void define_embedded();

#endif
