// Writes a recorded function's body as GIMPLE.
#ifndef UNHEAP_REPLAY_H
#define UNHEAP_REPLAY_H

#include "builder.h"
#include "../recorder/recording.h"

// Stands for a parameter that points to a function: writes the code that replaces each call of it.
using inline_arm = std::function<void(builder &, const std::vector<tree> &arguments)>;

tree type_of(recording::type type);

// FUNCTION's parameters are first VALUES, then ARMS. Returns its result, or null.
tree replay(builder &code, const recording::symbol &function, const std::vector<tree> &values,
            const std::vector<inline_arm> &arms);

#endif
