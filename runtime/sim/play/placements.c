#include "sim/play/placements.h"
#include "sim/movement/movement.h"
#include "sim/objects/motion.h"
#include "sim/play/objects.h"
#include "sim/play/pairing.h"
#include "sim/play/spawn.h"
#include "sim/world/dispatch.h"
#include <stdlib.h>

/* In the list of placed objects: one that an edit has added, and that is yet to be made. */
#define NOT_YET UINT32_MAX

static void spawn_actor(World *world, int index) {
    const Placement *placement = &world->level->actors[index];
    const Character *character = content_find(world->content->characters, placement->character);
    const Actor *actor = actor_spawn(world, character, placement);
    if (!actor)
        world->host->scripts->fault(
            world, NULL, "the level would bring the world past its limit of 16384 actors");
    else if (index < world->placed_actors.count)
        world->placed_actors.items[index] = actor->entity.id;
}

static EntityId create_object(World *world, const ObjectEntry *entry) {
    char *refusal = object_refusal(world, entry);
    if (!refusal) {
        Object *object = object_create(world, entry);
        object->follows_level = world_level_is_content(world);
        return object->entity.id;
    }
    char message[400];
    snprintf(message, sizeof message, "the level cannot place an object: %s", refusal);
    free(refusal);
    world->host->scripts->fault(world, NULL, message);
    return 0;
}

/* Returns the id of the last entity before them. */
static EntityId create_awaited_objects(World *world) {
    EntityId before = world->last_entity;
    for (int i = 0; i < world->placed_objects.count; i++)
        if (world->placed_objects.items[i] == NOT_YET)
            world->placed_objects.items[i] = create_object(world, &world->level->objects[i]);
    return before;
}

static void start_objects_after(World *world, EntityId before) {
    for (int i = 0; i < world->placed_objects.count; i++) {
        Object *object = object_find(world, world->placed_objects.items[i]);
        if (object && object->entity.id > before)
            object_start(world, object);
    }
}

static EntityIds filled(World *world, int count, EntityId id) {
    EntityIds list = {0};
    for (int i = 0; i < count; i++)
        arena_push(world->host->arena, &list, id);
    return list;
}

static void replace(World *world, EntityIds *list, EntityIds other) {
    arena_free_list(world->host->arena, list);
    *list = other;
}

void placements_spawn(World *world) {
    for (int i = 0; i < world->placed_objects.count; i++)
        if (object_find(world, world->placed_objects.items[i]))
            object_remove(world, object_find(world, world->placed_objects.items[i]));
    replace(world, &world->placed_objects, filled(world, world->level->object_count, NOT_YET));
    replace(world, &world->placed_actors, filled(world, world->level->actor_count, 0));
    EntityId before = create_awaited_objects(world);
    for (int i = 0; i < world->level->actor_count; i++)
        spawn_actor(world, i);
    start_objects_after(world, before);
}

void placements_remove_lost(World *world, const Level *level) {
    Arena *arena = world->host->arena;
    Pairing pairing = pairing_of_actors(arena, world->level, level, world->host->pairs_by_distance);
    for (int i = 0; i < world->placed_actors.count; i++) {
        Actor *actor = actor_find(world, world->placed_actors.items[i]);
        if (actor && pairing.olds[i] < 0)
            actor_remove(world, actor);
    }
    pairing_free(arena, pairing);
    pairing = pairing_of_objects(arena, world->level, level);
    for (int i = 0; i < world->placed_objects.count; i++) {
        Object *object = object_find(world, world->placed_objects.items[i]);
        if (object && pairing.olds[i] < 0)
            object_remove(world, object);
    }
    pairing_free(arena, pairing);
}

/* An object, with the entry that it is to have and what that changes of its place. */
typedef struct {
    const ObjectEntry *entry;
    Vec3 offset;
    double turn;
} ObjectEdit;

static int index_of(const World *world, EntityId id) {
    return entity_index((Entity *const *)world->objects.items, world->objects.count, id);
}

static void note_edits(World *world, const Level *old_level, ObjectEdit *edits) {
    const Level *level = world->level;
    Pairing pairing = pairing_of_objects(world->host->arena, old_level, level);
    EntityIds placed = filled(world, level->object_count, NOT_YET);
    for (int i = 0; i < level->object_count; i++) {
        if (pairing.news[i] < 0)
            continue;
        const ObjectEntry *was = &old_level->objects[pairing.news[i]], *is = &level->objects[i];
        placed.items[i] = world->placed_objects.items[pairing.news[i]];
        if (object_find(world, placed.items[i]))
            edits[index_of(world, placed.items[i])] =
                (ObjectEdit){is, vec3_sub(is->position, was->position), is->yaw - was->yaw};
    }
    replace(world, &world->placed_objects, placed);
    pairing_free(world->host->arena, pairing);
}

/* An edit may have given a placed object the name of one that a script spawned. */
static void check_names(World *world) {
    for (int i = 1; i < world->named_objects.count; i++) {
        Name name = world->named_objects.items[i]->entry.name;
        if (name != world->named_objects.items[i - 1]->entry.name)
            continue;
        char message[400];
        snprintf(message, sizeof message,
                 "the level cannot rename an object: there is already an object called \"%s\"",
                 name);
        world->host->scripts->fault(world, NULL, message);
    }
}

void placements_rebind_objects(World *world, const Content *old, const Level *old_level) {
    size_t size = ((size_t)world->objects.count + 1) * sizeof(ObjectEdit);
    ObjectEdit *edits = arena_alloc(world->host->arena, size);
    if (old_level)
        note_edits(world, old_level, edits);
    for (int i = 0; i < world->objects.count; i++) {
        Object *object = world->objects.items[i];
        object_rebind(world, object, old, edits[i].entry ? edits[i].entry : &object->entry);
    }
    for (int i = 0; i < world->objects.count; i++)
        motion_shift(world, world->objects.items[i], edits[i].offset, edits[i].turn);
    arena_free(world->host->arena, edits, size);
    check_names(world);
}

static void take_edits(World *world, Actor *actor, const Placement *old,
                       const Placement *placement) {
    if (!vec3_equal(old->position, placement->position))
        actor->entity.kind->teleport(world, &actor->entity, placement->position);
    if (old->yaw != placement->yaw)
        actor->entity.yaw = actor->controller.aim_yaw = actor->entity.previous_yaw =
            wrap_degrees(placement->yaw);
    if (old->team != placement->team)
        actor->entity.team = placement->team ? placement->team : actor->character->team;
}

/* So that nobody is pushed aside by an actor that the same edit takes away. */
static void vacate_old_places(World *world, const Level *old_level, Pairing pairing) {
    for (int i = 0; i < world->placed_actors.count; i++) {
        Actor *actor = actor_find(world, world->placed_actors.items[i]);
        if (!actor || pairing.olds[i] < 0)
            continue;
        Vec3 position = world->level->actors[pairing.olds[i]].position;
        if (!vec3_equal(old_level->actors[i].position, position))
            movement_hold_at(world, actor, position);
    }
}

void placements_follow(World *world, const Level *old_level) {
    const Level *level = world->level;
    Pairing pairing =
        pairing_of_actors(world->host->arena, old_level, level, world->host->pairs_by_distance);
    if (!world->host->pairs_by_distance)
        vacate_old_places(world, old_level, pairing);
    EntityIds old_placed = world->placed_actors;
    world->placed_actors = filled(world, level->actor_count, 0);
    Owner *outer = world_hold(world, NULL);
    EntityId before = create_awaited_objects(world);
    for (int i = 0; i < level->actor_count; i++) {
        int old = pairing.news[i];
        Actor *actor = old < 0 ? NULL : actor_find(world, old_placed.items[old]);
        if (actor) {
            world->placed_actors.items[i] = actor->entity.id;
            take_edits(world, actor, &old_level->actors[old], &level->actors[i]);
        } else if (old < 0) {
            spawn_actor(world, i);
        }
    }
    start_objects_after(world, before);
    world_release(world, outer);
    arena_free_list(world->host->arena, &old_placed);
    pairing_free(world->host->arena, pairing);
}
