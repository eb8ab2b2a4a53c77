#include "sim/play/spawn.h"
#include "sim/animation/grip.h"
#include "sim/animation/stance.h"
#include "sim/combat/equip.h"
#include "sim/combat/state.h"
#include "sim/combat/trait.h"
#include "sim/fields/fields.h"
#include "sim/movement/movement.h"
#include "sim/objects/trigger.h"
#include "sim/play/player.h"
#include "sim/world/dispatch.h"
#include <assert.h>

static void start_scripts(World *world, Actor *actor, const Placement *placement) {
    const Character *character = actor->character;
    Name brain = placement->brain ? placement->brain : character->brain;
    if (character->initial_state) {
        state_request(world, actor, character->initial_state, 0);
        state_change(world, actor);
    }
    for (int i = 0; i < character->trait_count && !actor->entity.removed; i++)
        trait_add(world, actor, character->traits[i], 0);
    if (brain && !placement->brainless && !actor->entity.removed) {
        actor->controller.brain =
            owner_create(world, CLASS_BRAIN, (Behaviour){brain, NULL}, &actor->entity);
        owner_start(world, actor->controller.brain);
        world_call(world, actor->controller.brain, HOOK_START, NULL, 0);
    }
}

Actor *actor_spawn(World *world, const Character *character, const Placement *placement) {
    if (world->actors.count - world->removed_count >= MOST_ACTORS)
        return NULL;
    Arena *arena = world->host->arena;
    Actor *actor = arena_alloc(arena, sizeof *actor);
    entity_begin(world, &actor->entity, &actor_kind);
    actor->character = character;
    actor->entity.yaw = actor->controller.aim_yaw = actor->entity.previous_yaw =
        wrap_degrees(placement->yaw);
    actor->entity.health = actor->entity.max_health = character->health;
    actor->entity.team = placement->team ? placement->team : character->team;
    actor->loadout.held = -1;
    memcpy(actor->walker.numbers, character->movement, sizeof actor->walker.numbers);
    actor->animator.locomotion = character->locomotion;
    stance_find_locomotion(actor);
    for (int i = 0; i < character->weapon_count; i++)
        arena_push(arena, &actor->loadout.weapons,
                   weapon_create(world, actor, character->weapons[i]));
    if (character->unarmed_action.class_name)
        actor->loadout.unarmed_action =
            owner_create(world, CLASS_ACTION, character->unarmed_action, &actor->entity);
    arena_push(arena, &world->actors, actor);
    movement_teleport(world, actor, placement->position);

    Owner *outer = world_hold(world, NULL);
    world->host->scripts->entity_spawned(world, &actor->entity, character->data, placement->data);
    world_emit(world, "spawned", actor->entity.id,
               VALUE_FIELDS({"character", value_text(character->name)}));
    start_scripts(world, actor, placement);
    world_release(world, outer);
    return actor;
}

void actor_remove(World *world, Actor *actor) {
    if (actor->entity.removing)
        return;
    actor->entity.removing = true;
    Owner *outer = world_hold(world, world->caller);
    triggers_leave_all(world, actor);
    state_leave(world, actor, NULL);
    equip_drop(world, actor);
    traits_end(world, actor);
    if (actor->controller.brain)
        owner_stop(world, actor->controller.brain, -1, NULL, 0);
    state_cancel_request(world, actor);
    if (actor->walker.grip)
        owned_end(world, &actor->walker.grip->owned);
    movement_drop_body(world, actor);
    int player = actor_player(world, actor);
    if (player >= 0)
        player_possess(world, player, NULL);
    actor->entity.removed = true;
    world->removed_count++;
    world_emit(world, "removed", actor->entity.id,
               VALUE_FIELDS({"character", value_text(actor->character->name)}));
    world->host->scripts->entity_removed(world, &actor->entity);
    world_release(world, outer);
}

static void actor_free(World *world, Actor *actor) {
    assert(!actor->animator.playing && !actor->collider.body);
    Arena *arena = world->host->arena;
    for (int i = 0; i < actor->controller.states.count; i++)
        owner_destroy(world, actor->controller.states.items[i]);
    for (int i = 0; i < actor->loadout.weapons.count; i++)
        weapon_destroy(world, actor->loadout.weapons.items[i]);
    for (int i = 0; i < actor->controller.traits.count; i++)
        owner_destroy(world, actor->controller.traits.items[i]);
    owner_destroy(world, actor->controller.brain);
    owner_destroy(world, actor->loadout.unarmed_action);
    entity_release(world, &actor->entity);
    arena_free_list(arena, &actor->controller.states);
    arena_free_list(arena, &actor->controller.traits);
    arena_free_list(arena, &actor->walker.triggers);
    arena_free_list(arena, &actor->loadout.weapons);
    arena_free(arena, actor, sizeof *actor);
}

void actors_collect(World *world) {
    assert(world->hold_depth == 0);
    while (world->taken_weapons.count > 0)
        weapon_destroy(world, world->taken_weapons.items[--world->taken_weapons.count]);
    if (world->removed_count == 0)
        return;
    int kept = 0;
    for (int i = 0; i < world->actors.count; i++) {
        Actor *actor = world->actors.items[i];
        if (actor->entity.removed)
            actor_free(world, actor);
        else
            world->actors.items[kept++] = actor;
    }
    assert(kept == world->actors.count - world->removed_count);
    world->actors.count = kept;
    world->removed_count = 0;
}
