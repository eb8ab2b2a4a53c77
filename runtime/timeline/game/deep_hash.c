#include "timeline/game/deep_hash.h"

typedef struct {
    DeepHash *deep;
    Script *script;
    int64_t work;
    bool goes_to_end, is_last;
} HashingPart;

static void do_part(void *context) {
    HashingPart *part = context;
    DeepHash *deep = part->deep;
    if (!deep->image.size)
        script_begin_hash(part->script, deep->hasher);
    while (!(part->is_last = vm_hasher_advance(deep->hasher, part->work, &deep->hash)) &&
           part->goes_to_end)
        deep->work_ahead += part->work;
}

static void end_work(DeepHash *deep) {
    if (deep->hasher)
        vm_hasher_destroy(deep->hasher);
    deep->hasher = NULL;
    arena_image_free(&deep->image);
}

void deep_hash_begin(DeepHash *deep, Game *game, int64_t work) {
    end_work(deep);
    *deep = (DeepHash){game->world->tick, world_hash(game->world), .hasher = vm_hasher_create()};
    deep_hash_advance(deep, game, work);
}

/* Only the first part reads the world, so the image need keep no content alive. */
void deep_hash_advance(DeepHash *deep, Game *game, int64_t work) {
    if (!deep->hasher) {
        deep->work_ahead -= work < deep->work_ahead ? work : deep->work_ahead;
        return;
    }
    Arena *arena = game->host.arena;
    ArenaImage present = {0};
    arena_save(arena, &present);
    if (deep->image.size)
        arena_restore(arena, &deep->image);
    /* Hashing needs memory and time; should either run out, the world's own hash must do. */
    HashingPart part = {deep, game->script, work, .goes_to_end = !arena_is_watched(arena)};
    ScriptError error;
    if (script_run(game->script, do_part, &part, &error) == SCRIPT_FATAL || part.is_last)
        end_work(deep);
    else
        arena_save(arena, &deep->image);
    arena_restore(arena, &present);
    arena_image_free(&present);
}

void deep_hash_free(DeepHash *deep) {
    end_work(deep);
    *deep = (DeepHash){0};
}

Hash game_deep_hash(Game *game) {
    DeepHash deep = {0};
    deep_hash_begin(&deep, game, INT64_MAX);
    return deep.hash;
}
