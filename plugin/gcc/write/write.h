// The writer: carries plans out on GIMPLE. It chooses among equivalent instructions, and decides nothing
// else.
#ifndef UNHEAP_WRITE_H
#define UNHEAP_WRITE_H

#include "../unit/unit.h"

extern "C" {
#include "../../core/plan/plan.h"
}

// BODY is the resolved one that the plans were made from. It is out of date afterwards.
void write_scalars(const ir_body &body, const scalar_plan_list &plans, const function_scalars &scalars);
void write_splits(const ir_body &body, const partial_plans &plans);
void call_directly(const ir_body &body, const index_list &guessed_ops);
void inline_calls(const ir_body &body, const index_list &ops);

// True if it made clones.
bool write_plan(const plan &plan);

void write_section(const char *name, const char *bytes, size_t count);

// selects.cc: for a function that has scalars, in a later pass. True if it changed the current one.
bool make_selects();

// routines.cc: removes what call_sized and end_contents have left in the current function, once GCC has used
// it.
void drop_hints();

// stack_bytes.cc, carried_handle.cc, sharing.cc: for the current function. The first runs before GCC chooses
// its tail calls. The others run after, in this order, and if one returns true, finish_late_edits has to
// follow.
void drop_unread_bytes();
bool write_stack_bytes();
bool write_carried_handles();
bool keep_variables_apart();

// outside_calls.cc: with `count`, tells the runtime of the current function's calls that may leave counted
// code. It comes after GCC's last pass on GIMPLE.
void count_outside_calls();

// builder.cc: brings the current function back to a valid state, after GCC's last pass on GIMPLE.
void finish_late_edits();

// cache.cc: for the current function, after GCC's last pass on GIMPLE.
bool uses_cache(tree function);
void write_cache();

// thread_local.cc: to be called while the link step still knows whether it makes an executable.
void note_executable();

// embedded.cc, warnings.cc: warnings are about what the user wrote, so these keep them from what unheap adds.
void register_embedded(const char *plugin);
void register_frame_warnings(const char *plugin);
bool has_frame_bytes(tree decl);
void stop_suggesting_attributes();

// While it lives, -Wlarger-than overlooks new variables.
class own_declarations
{
  public:
    own_declarations();
    ~own_declarations();

  private:
    int64_t saved_limit;
};

#endif
