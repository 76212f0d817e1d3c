// What rewritten code does to a pool without a call. POOL is a pool's address, without a handle's bits.
#ifndef UNHEAP_POOL_ACCESS_H
#define UNHEAP_POOL_ACCESS_H

#include "builder.h"

void start_pool(builder &code, tree pool, tree bytes);
void grant_credit(builder &code, tree pool);

tree is_whole(builder &code, tree pool);

tree next_block(builder &code, tree pool); // Where it will be, if the current run has room.
tree is_in_pool(builder &code, tree pool, tree block);
void if_in_pool(builder &code, tree pool, tree block, const builder::arm &inside);

// SERVED gets a block of SIZE bytes if PERMITTED is non-zero and the pool has one at hand.
void take_inline(builder &code, tree pool, tree size, tree permitted,
                 const std::function<void(builder &, tree)> &served, const builder::arm &refused);
// What malloc would return, for a request that take_inline has refused.
tree take_elsewhere(builder &code, tree pool, tree size, tree permitted);

void release_inline(builder &code, tree pool, tree block, const builder::arm &outside);

#endif
