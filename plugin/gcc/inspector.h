// Looks at each stage's result: prints it for `dump=`, and verifies it under -fchecking.
#ifndef UNHEAP_INSPECTOR_H
#define UNHEAP_INSPECTOR_H

#include "unit/unit.h"

extern "C" {
#include "../core/plan/plan.h"
}

class inspector
{
  public:
    // DUMP may be null.
    inspector(const struct facts *facts, FILE *dump);

    FILE *graph_dump() const;
    void read(const ir_body &source, const ir_body &resolved);
    void summarized(function_id function, const summary &summary) const;
    void planned(const plan &plan) const;

  private:
    const struct facts *facts;
    FILE *dump;
    function_id unlisted; // Reading a body may add functions to the facts.

    bool dumps(unsigned stage) const;
    void require(const char *problem, function_id function) const;
};

#endif
