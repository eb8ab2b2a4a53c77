/* game_deep_hash, spread over time while the game plays on. Each part of the work is done in a
   snapshot of the tick at which it began, so the result is that tick's however it is divided, and
   the game is left exactly as it was. Where going there and back would copy the whole heap, all the
   work is done in the first part; the hash still counts as under way for as many parts as it would
   have been, so that peers keep one pace. */
#pragma once
#include "timeline/game/game.h"

/* All zero is none. */
typedef struct {
    int64_t tick;
    Hash hash;          /* once it is no longer being taken */
    VmHasher *hasher;   /* while it is */
    ArenaImage image;   /* where the work has got to */
    int64_t work_ahead; /* that was done before it was asked for */
} DeepHash;

/* Drops what `deep` held, and does the first `work`, as vm_hash.h counts it. */
void deep_hash_begin(DeepHash *deep, Game *game, int64_t work);

/* Does nothing if it has been taken. */
void deep_hash_advance(DeepHash *deep, Game *game, int64_t work);

static inline bool deep_hash_is_under_way(const DeepHash *deep) {
    return deep->hasher || deep->work_ahead > 0;
}

void deep_hash_free(DeepHash *deep);
