#include "sim/play/placements.h"
#include "sim/movement/movement.h"
#include "sim/play/spawn.h"
#include "sim/world/dispatch.h"
#include <cjson/cJSON.h>

static void spawn(World *world, int index) {
    const Placement *placement = &world->level->actors[index];
    const Character *character = content_find(world->content->characters, placement->character);
    const Actor *actor = actor_spawn(world, character, placement);
    if (!actor)
        world->host->scripts->fault(
            world, NULL, "the level would bring the world past its limit of 16384 actors");
    else if (index < world->placed.count)
        world->placed.items[index] = actor->entity.id;
}

static void clear_placed(World *world) {
    world->placed.count = 0;
    for (int i = 0; i < world->level->actor_count; i++)
        arena_push(world->host->arena, &world->placed, 0);
}

void placements_spawn(World *world) {
    clear_placed(world);
    for (int i = 0; i < world->level->actor_count; i++)
        spawn(world, i);
}

static bool same_nature(const Placement *a, const Placement *b) {
    return a->character == b->character && a->brain == b->brain && a->brainless == b->brainless &&
           (a->data == b->data || cJSON_Compare(a->data, b->data, true));
}

static double gap_between(const Placement *a, const Placement *b) {
    return vec3_length(vec3_sub(a->position, b->position));
}

/* Each of `olds` and `news` holds the other side's index, or -1. It is in the arena, since a script
   that runs while it is held may never return. */
typedef struct {
    int *olds, *news;
    size_t size;
} Pairing;

static void pair(Pairing *pairing, int old, int index) {
    pairing->olds[old] = index;
    pairing->news[index] = old;
}

/* Searching on from the last match makes this linear for the edits that people make. */
static void pair_unmoved(Pairing *pairing, const Level *old_level, const Level *level) {
    for (int i = 0, next = 0; i < level->actor_count; i++) {
        for (int turn = 0; turn < old_level->actor_count; turn++) {
            int old = (next + turn) % old_level->actor_count;
            const Placement *a = &old_level->actors[old], *b = &level->actors[i];
            if (pairing->olds[old] < 0 && gap_between(a, b) == 0 && same_nature(a, b)) {
                pair(pairing, old, i);
                next = old + 1;
                break;
            }
        }
    }
}

/* The nearest of `level`'s placements that is like `placement` and has no partner yet; or -1. */
static int nearest_free(const Level *level, const int *partners, const Placement *placement) {
    int nearest = -1;
    double least = INFINITY;
    for (int i = 0; i < level->actor_count; i++) {
        double gap = partners[i] < 0 ? gap_between(&level->actors[i], placement) : INFINITY;
        if (gap < least && same_nature(&level->actors[i], placement)) {
            least = gap;
            nearest = i;
        }
    }
    return nearest;
}

/* Those that are each other's nearest go first, so that an added one does not take the actor of one
   that was only nudged. */
static void pair_moved(Pairing *pairing, const Level *old_level, const Level *level, bool mutual) {
    for (int i = 0; i < level->actor_count; i++) {
        int old =
            pairing->news[i] < 0 ? nearest_free(old_level, pairing->olds, &level->actors[i]) : -1;
        if (old >= 0 &&
            (!mutual || nearest_free(level, pairing->news, &old_level->actors[old]) == i))
            pair(pairing, old, i);
    }
}

static Pairing pair_placements(World *world, const Level *old_level, const Level *level) {
    Pairing pairing = {.size =
                           (size_t)(old_level->actor_count + level->actor_count + 1) * sizeof(int)};
    pairing.olds = memset(arena_alloc(world->host->arena, pairing.size), -1, pairing.size);
    pairing.news = pairing.olds + old_level->actor_count;
    pair_unmoved(&pairing, old_level, level);
    pair_moved(&pairing, old_level, level, true);
    pair_moved(&pairing, old_level, level, false);
    return pairing;
}

void placements_remove_lost(World *world, const Level *level) {
    Pairing pairing = pair_placements(world, world->level, level);
    for (int i = 0; i < world->placed.count; i++) {
        Actor *actor = actor_find(world, world->placed.items[i]);
        if (actor && pairing.olds[i] < 0)
            actor_remove(world, actor);
    }
    arena_free(world->host->arena, pairing.olds, pairing.size);
}

static void take_edits(World *world, Actor *actor, const Placement *old,
                       const Placement *placement) {
    if (gap_between(old, placement) != 0)
        movement_teleport(world, actor, placement->position);
    if (old->yaw != placement->yaw)
        actor->entity.yaw = actor->controller.aim_yaw = actor->entity.previous_yaw =
            wrap_degrees(placement->yaw);
    if (old->team != placement->team)
        actor->entity.team = placement->team ? placement->team : actor->character->team;
}

void placements_follow(World *world, const Level *old_level) {
    const Level *level = world->level;
    Pairing pairing = pair_placements(world, old_level, level);
    __typeof__(world->placed) old_placed = world->placed;
    memset(&world->placed, 0, sizeof world->placed);
    clear_placed(world);
    Owner *outer = world_hold(world, NULL);
    for (int i = 0; i < level->actor_count; i++) {
        int old = pairing.news[i];
        Actor *actor = old < 0 ? NULL : actor_find(world, old_placed.items[old]);
        if (actor) {
            world->placed.items[i] = actor->entity.id;
            take_edits(world, actor, &old_level->actors[old], &level->actors[i]);
        } else if (old < 0) {
            spawn(world, i);
        }
    }
    world_release(world, outer);
    arena_free_list(world->host->arena, &old_placed);
    arena_free(world->host->arena, pairing.olds, pairing.size);
}
