// Where a frame sets up its storage. A call that allocates nothing should pay nothing for it, and a loop that
// allocates on every turn should pay once.
#include "storage.h"

namespace
{

// Each repeats the set-up's dozen instructions. Measured: with four, a function that chooses among several
// algorithms sets up for the cheapest too.
const size_t most_openings = 8;

bool restores_stack(gimple *statement)
{
    return gimple_call_builtin_p(statement, BUILT_IN_STACK_RESTORE);
}

// Not GCC's loops, which miss a cycle with two entries.
std::vector<bool> blocks_in_cycles()
{
    std::vector<index_list> successors(last_basic_block_for_fn(cfun));
    basic_block bb = nullptr;
    FOR_EACH_BB_FN (bb, cfun)
        for (unsigned i = 0; i < EDGE_COUNT(bb->succs); i++)
            PUSH(successors[bb->index], EDGE_SUCC(bb, i)->dest->index);
    components found =
        components_find(successors.data(), successors.size(), [](const void *lists, uint32_t index) {
            return static_cast<const index_list *>(lists) + index;
        });
    std::vector<bool> in_cycle(found.in_cycle, found.in_cycle + successors.size());
    components_clear(&found);
    for (index_list &list : successors)
        CLEAR(list);
    return in_cycle;
}

bool runs_on_every_turn(basic_block bb)
{
    class loop *around = bb->loop_father;
    return loop_outer(around) && around->header && around->latch &&
           dominated_by_p(CDI_DOMINATORS, around->latch, bb);
}

// A bb that runs only if the loop does, where it has one way in.
basic_block bb_before(class loop *around)
{
    basic_block before = get_immediate_dominator(CDI_DOMINATORS, around->header);
    edge way = find_edge(before, around->header);
    bool is_only_way = way && !(way->flags & EDGE_COMPLEX) && EDGE_COUNT(around->header->preds) == 2;
    return is_only_way && !single_succ_p(before) ? split_edge(way) : before;
}

basic_block before_its_loops(basic_block bb)
{
    while (runs_on_every_turn(bb))
        bb = bb_before(bb->loop_father);
    return bb;
}

// Adds BB, unless another of BBS always runs before it. Drops those that it always runs before.
void add_opening(std::vector<basic_block> &bbs, basic_block bb)
{
    auto comes_first = [&](basic_block other) { return dominated_by_p(CDI_DOMINATORS, bb, other); };
    auto comes_later = [&](basic_block other) { return dominated_by_p(CDI_DOMINATORS, other, bb); };
    if (std::any_of(bbs.begin(), bbs.end(), comes_first))
        return;
    bbs.erase(std::remove_if(bbs.begin(), bbs.end(), comes_later), bbs.end());
    bbs.push_back(bb);
}

} // namespace

openings find_openings(const planned &function, basic_block prologue)
{
    basic_block first = split_edge(single_succ_edge(prologue));
    // The end of a variable-length array's scope would take later bytes with it.
    if (!statements_where(restores_stack).empty())
        return {{first}, true};
    std::vector<basic_block> bbs;
    basic_block common = nullptr;
    calculate_dominance_info(CDI_DOMINATORS);
    EACH (site, function.summary.sites)
        if (function.place_of(site).storage == STORAGE_POOL ||
            (function.plan.checked && function.has_own_bytes(site))) {
            basic_block bb = before_its_loops(gimple_bb(statement_of(function.step_of(site).statement)));
            common = common ? nearest_common_dominator(CDI_DOMINATORS, common, bb) : bb;
            if (bbs.size() <= most_openings)
                add_opening(bbs, bb);
        }
    std::vector<bool> in_cycle = blocks_in_cycles();
    // -Wstack-usage adds up each place that may take the bytes.
    if (common &&
        bbs.size() >
            (function.plan.checked && function.summary.traits.frame_room.cause ? 1 : most_openings)) {
        while (in_cycle[common->index])
            common = get_immediate_dominator(CDI_DOMINATORS, common);
        bbs = {common};
    }
    free_dominance_info(CDI_DOMINATORS);
    return {bbs, bbs.size() == 1 && !in_cycle[bbs[0]->index]};
}
