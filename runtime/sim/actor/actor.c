#include "sim/actor/actor.h"
#include "sim/animation/stance.h"
#include "sim/combat/equip.h"
#include "sim/combat/state.h"
#include "sim/movement/movement.h"
#include "sim/play/player.h"
#include "sim/world/dispatch.h"

/* A lowered capsule keeps the eye inside it. */
#define HIGHEST_EYE_SHARE 0.95

static void start_scripts(World *world, Actor *actor, const Placement *placement) {
    const Character *character = actor->character;
    Name brain = placement->brain ? placement->brain : character->brain;
    if (character->initial_state) {
        state_request(world, actor, character->initial_state, 0);
        state_change(world, actor);
    }
    if (brain && !placement->brainless && !actor->removed) {
        actor->brain = owner_create(world, CLASS_BRAIN, (Behaviour){brain, NULL}, actor);
        owner_start(world, actor->brain);
        world_call(world, actor->brain, HOOK_START, NULL, 0);
    }
}

Actor *actor_spawn(World *world, const Character *character, const Placement *placement) {
    if (world->actors.count - world->removed_count >= MOST_ACTORS)
        return NULL;
    Arena *arena = world->host->arena;
    Actor *actor = arena_alloc(arena, sizeof *actor);
    actor->id = ++world->last_actor;
    actor->character = character;
    actor->yaw = actor->aim_yaw = actor->previous_yaw = wrap_degrees(placement->yaw);
    actor->health = character->health;
    actor->team = placement->team ? placement->team : character->team;
    actor->held = -1;
    properties_init(&actor->properties, character);
    stance_find_locomotion(actor);
    for (int i = 0; i < character->weapon_count; i++)
        arena_push(arena, &actor->weapons, weapon_create(world, actor, character->weapons[i]));
    if (character->unarmed_action.class_name)
        actor->unarmed_action = owner_create(world, CLASS_ACTION, character->unarmed_action, actor);
    arena_push(arena, &world->actors, actor);
    movement_teleport(world, actor, placement->position);

    Owner *outer = world_hold(world, NULL);
    world->host->scripts->actor_spawned(world, actor, placement->data);
    world_emit(world, "spawned", actor->id,
               VALUE_FIELDS({"character", value_text(character->name)}));
    start_scripts(world, actor, placement);
    world_release(world, outer);
    return actor;
}

void actor_remove(World *world, Actor *actor) {
    if (actor->removing)
        return;
    actor->removing = true;
    Owner *outer = world_hold(world, world->caller);
    state_leave(world, actor, NULL);
    equip_drop(world, actor);
    if (actor->brain)
        owner_stop(world, actor->brain, -1, NULL, 0);
    state_cancel_request(world, actor);
    if (actor->body)
        bodies_remove(world->bodies, actor->body);
    actor->body = NULL;
    int player = player_of(world, actor);
    if (player >= 0)
        player_possess(world, player, NULL);
    actor->removed = true;
    world->removed_count++;
    world_emit(world, "removed", actor->id,
               VALUE_FIELDS({"character", value_text(actor->character->name)}));
    world->host->scripts->actor_removed(world, actor);
    world_release(world, outer);
}

static void actor_free(World *world, Actor *actor) {
    Arena *arena = world->host->arena;
    for (int i = 0; i < actor->states.count; i++)
        owner_destroy(world, actor->states.items[i]);
    for (int i = 0; i < actor->weapons.count; i++)
        weapon_destroy(world, &actor->weapons.items[i]);
    owner_destroy(world, actor->brain);
    owner_destroy(world, actor->unarmed_action);
    world->host->scripts->release(world, actor->script);
    arena_free_list(arena, &actor->states);
    arena_free_list(arena, &actor->weapons);
    arena_free_list(arena, &actor->timers);
    arena_free_list(arena, &actor->properties.overrides);
    arena_free(arena, actor, sizeof *actor);
}

void actors_collect(World *world) {
    if (world->removed_count == 0)
        return;
    int kept = 0;
    for (int i = 0; i < world->actors.count; i++) {
        Actor *actor = world->actors.items[i];
        if (actor->removed)
            actor_free(world, actor);
        else
            world->actors.items[kept++] = actor;
    }
    world->actors.count = kept;
    world->removed_count = 0;
}

Actor *actor_find(const World *world, ActorId id) {
    int low = 0, high = world->actors.count;
    while (low < high) {
        int middle = (low + high) / 2;
        Actor *actor = world->actors.items[middle];
        if (actor->id == id)
            return actor->removed ? NULL : actor;
        if (actor->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

void actor_hit_stop(Actor *actor, double seconds) {
    actor->hit_stop_ticks = (int)greater(actor->hit_stop_ticks, (double)ticks_covering(seconds));
}

MovementMode actor_movement_mode(const Actor *actor) {
    if (actor_number(actor, PROPERTY_MOVEMENT_MODE) == MODE_FLYING)
        return MODE_FLYING;
    return actor->on_ground ? MODE_WALKING : MODE_FALLING;
}

Shape actor_shape(const Actor *actor) {
    double half_height = actor_number(actor, MOVEMENT_CAPSULE_HEIGHT) / 2;
    return (Shape){lesser(actor_number(actor, MOVEMENT_CAPSULE_RADIUS), half_height), half_height};
}

Vec3 actor_center(const Actor *actor) {
    return vec3_raised(actor->position, actor_number(actor, MOVEMENT_CAPSULE_HEIGHT) / 2);
}

Vec3 actor_eye(const Actor *actor) {
    double highest = actor_number(actor, MOVEMENT_CAPSULE_HEIGHT) * HIGHEST_EYE_SHARE;
    return vec3_raised(actor->position, lesser(actor_number(actor, MOVEMENT_EYE_HEIGHT), highest));
}

Vec3 actor_aim(const Actor *actor) {
    return vec3_from_angles(actor->aim_yaw, actor->aim_pitch);
}
