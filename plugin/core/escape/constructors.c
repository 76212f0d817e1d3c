/* Which functions only stand in front of an allocator. Their sites are named after the calls of them, and
   partial escape may look through them. */
#include "graph.h"

enum {
    /* A guess: an object, and a few parts that it owns. */
    MOST_CONSTRUCTED_BLOCKS = 4,
    /* In statements. Inlining a wrapper adds its code to the caller: a guess, for a dozen fields. */
    LARGEST_WRAPPER = 40,
    /* In statements: a wrapper that GCC has inlined, together with the wrappers within it. */
    LARGEST_INLINED_CONSTRUCTOR = 2 * LARGEST_WRAPPER,
};

/* A constructor hands out a few blocks, each once. One that only grows its caller's block is none. */
uint32_t constructed_blocks(const struct graph *graph, const struct summary *summary)
{
    bool plain = !graph_node(graph, graph->body->function)->recursive;
    uint32_t blocks = 0;
    EACH (object, graph->objects) {
        if (object->origin != OBJECT_FRESH || object_is_lost(object) || !(object->marks & MARKS_OUTGOING))
            continue;
        const struct site *site = &summary->sites.at[object->site];
        const struct step *step = site_step(summary, site);
        bool returned = (object->marks & MARK_RETURNED) != 0;
        plain &= !site->demand.many && (returned || !step->repeats);
        if (step->code == IR_ALLOCATE)
            blocks += returned || !step->resizes;
        else if (!site->callee_kind)
            blocks += graph->analysis->summaries[step->callee].constructed_blocks;
    }
    return plain && blocks <= MOST_CONSTRUCTED_BLOCKS ? blocks : 0;
}

bool was_constructor(uint32_t allocations, uint32_t statements)
{
    return allocations <= MOST_CONSTRUCTED_BLOCKS && statements <= LARGEST_INLINED_CONSTRUCTOR;
}

/* The callee's body must be as GCC left it, since nothing that unheap planned there is copied along. */
bool is_wrapper_call(const struct analysis *analysis, const struct ir_body *body, const struct ir_op *call)
{
    if (call->code != IR_CALL || op_is(call, OP_GUESSED) || !op_is(call, OP_INLINABLE) ||
        body->traits.frame_room.cause || !effects_for(analysis, call, call->callee))
        return false;
    const struct summary *callee = &analysis->summaries[call->callee];
    const struct call_node *node = &analysis->calls->nodes[call->callee];
    if (node->recursive || node->has_requirements || node->has_assertion ||
        callee->traits.size > LARGEST_WRAPPER || !(callee->traits.flags & TRAIT_CLONABLE) ||
        !(callee->traits.flags & TRAIT_INLINABLE))
        return false;
    EACH (step, callee->steps)
        if (step->allocator == ALLOCATOR_MOVE)
            return false;
    return true;
}
