/* Blocks of one size that lie side by side in an arena. A search of an index reads one item after
   another, and is slowed most by each being on a page of its own. A pool never shrinks. */
#pragma once
#include "base/arena.h"

/* All zero is empty. A free block starts with the address of the next. */
typedef struct {
    void *free;
} Pool;

static inline void pool_give(Pool *pool, void *block) {
    memcpy(block, &pool->free, sizeof pool->free);
    pool->free = block;
}

/* A zeroed block. `size` is always the same for one pool. */
static inline void *pool_take(Pool *pool, Arena *arena, size_t size) {
    enum { BATCH = 64 };
    if (!pool->free) {
        char *batch = arena_alloc(arena, BATCH * size);
        for (size_t i = BATCH; i-- > 0;)
            pool_give(pool, batch + i * size);
    }
    void *block = pool->free;
    memcpy(&pool->free, block, sizeof pool->free);
    return memset(block, 0, size);
}
