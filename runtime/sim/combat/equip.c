#include "sim/combat/equip.h"
#include "sim/combat/state.h"
#include "sim/world/dispatch.h"

Weapon *weapon_create(World *world, Actor *actor, const WeaponType *type) {
    Weapon *weapon = arena_alloc(world->host->arena, sizeof *weapon);
    *weapon = (Weapon){.type = type, .socket = type->attachment.holster_socket};
    weapon->equipment = owner_create(world, CLASS_EQUIPMENT, type->equipment, &actor->entity);
    if (type->action.class_name)
        weapon->action = owner_create(world, CLASS_ACTION, type->action, &actor->entity);
    if (type->fire) {
        weapon->ammo = type->fire->magazine;
        weapon->reserve = type->fire->reserve;
    }
    return weapon;
}

void weapon_destroy(World *world, Weapon *weapon) {
    owner_destroy(world, weapon->equipment);
    owner_destroy(world, weapon->action);
    arena_free(world->host->arena, weapon, sizeof *weapon);
}

int weapon_find(const Actor *actor, const char *name) {
    for (int i = 0; i < actor->loadout.weapons.count; i++)
        if (strcmp(actor->loadout.weapons.items[i]->type->name, name) == 0)
            return i;
    return -1;
}

static Name held_name(const Actor *actor) {
    return actor_weapon(actor) ? actor_weapon(actor)->type->name : NULL;
}

static void put_away(World *world, Actor *actor) {
    Weapon *weapon = actor_weapon(actor);
    if (!weapon)
        return;
    weapon->equipment->ending = true;
    action_finish(world, actor);
    owner_stop(world, weapon->equipment, HOOK_UNEQUIP, NULL, 0);
    actor->loadout.held = -1;
    actor->loadout.draw = DRAW_NONE;
    actor->loadout.draw_state = NULL;
}

static void take_out(World *world, Actor *actor, int index) {
    action_finish(world, actor);
    if (actor->entity.removing)
        return;
    actor->loadout.held = index;
    actor->loadout.draw = DRAW_STARTED;
    actor->controller.last_requested = NULL;
    Owner *equipment = actor_weapon(actor)->equipment;
    owner_start(world, equipment);
    world_call(world, equipment, HOOK_EQUIP, NULL, 0);
    if (actor->loadout.draw == DRAW_STARTED || actor->loadout.draw == DRAW_IN_HAND) {
        actor->loadout.draw_state = actor->controller.last_requested;
        actor->loadout.draw_state_entered = false;
    }
}

/* `index` is -1 for no weapon. */
static void swap(World *world, Actor *actor, int index) {
    Owner *outer = world_hold(world, world->caller);
    Name from = held_name(actor);
    bool was_swapping = actor->loadout.swapping;
    actor->loadout.swapping = true;
    put_away(world, actor);
    if (index >= 0)
        take_out(world, actor, index);
    actor->loadout.swapping = was_swapping;
    if (!actor->entity.removed && from != held_name(actor))
        world_emit(world, "weapon_changed", actor->entity.id,
                   VALUE_FIELDS({"from", value_text(from)}, {"to", value_text(held_name(actor))}));
    world_release(world, outer);
}

static const char *refusal(World *world, const Actor *actor, bool needs_state) {
    if (actor->loadout.swapping || actor->entity.removing)
        return "busy";
    if (needs_state && (actor->controller.leaving || !state_allows(world, actor, "can_equip")))
        return "state";
    return NULL;
}

const char *equip_weapon(World *world, Actor *actor, const char *name) {
    int index = weapon_find(actor, name);
    const char *reason = index < 0 ? "not_carried" : refusal(world, actor, true);
    if (reason)
        return world_refuse(world, &actor->entity, "equip", reason);
    swap(world, actor, index == actor->loadout.held ? -1 : index);
    return NULL;
}

const char *equip_nothing(World *world, Actor *actor) {
    const char *reason = actor->loadout.held < 0
                             ? "unarmed"
                             : refusal(world, actor, actor->loadout.draw == DRAW_COMPLETE);
    if (reason)
        return world_refuse(world, &actor->entity, "equip", reason);
    swap(world, actor, -1);
    return NULL;
}

const char *equip_give(World *world, Actor *actor, const WeaponType *type) {
    const char *reason = weapon_find(actor, type->name) >= 0            ? "carried"
                         : actor->loadout.weapons.count == MOST_WEAPONS ? "limit"
                                                                        : NULL;
    if (reason)
        return world_refuse(world, &actor->entity, "give", reason);
    Weapon *weapon = weapon_create(world, actor, type);
    arena_push(world->host->arena, &actor->loadout.weapons, weapon);
    return NULL;
}

const char *equip_take(World *world, Actor *actor, const char *name) {
    Loadout *loadout = &actor->loadout;
    int index = weapon_find(actor, name);
    const char *reason = index < 0 ? "not_carried" : refusal(world, actor, false);
    if (!reason && index == loadout->held && actor->controller.action &&
        actor->controller.action->ending)
        reason = "busy";
    if (reason)
        return world_refuse(world, &actor->entity, "take", reason);
    Owner *outer = world_hold(world, world->caller);
    if (index == loadout->held)
        swap(world, actor, -1);
    arena_push(world->host->arena, &world->taken_weapons, loadout->weapons.items[index]);
    list_remove(&loadout->weapons, index);
    loadout->held -= loadout->held > index;
    world_release(world, outer);
    return NULL;
}

void equip_drop(World *world, Actor *actor) {
    swap(world, actor, -1);
}

void equip_advance(World *world, Actor *actor, DrawPhase phase) {
    Owner *outer = world_hold(world, world->caller);
    Owner *equipment = actor_weapon(actor) ? actor_weapon(actor)->equipment : NULL;
    while (equipment && equipment->running && !equipment->ending && actor->loadout.draw < phase) {
        actor->loadout.draw++;
        world_call(world, equipment,
                   actor->loadout.draw == DRAW_IN_HAND ? HOOK_BEGIN_EQUIP : HOOK_END_EQUIP, NULL,
                   0);
    }
    if (actor->loadout.draw == DRAW_COMPLETE)
        actor->loadout.draw_state = NULL;
    world_release(world, outer);
}

void equip_state_changes(World *world, Actor *actor, Name next) {
    if (!actor->loadout.draw_state)
        return;
    if (next == actor->loadout.draw_state && !actor->loadout.draw_state_entered)
        actor->loadout.draw_state_entered = true;
    else
        equip_drop(world, actor);
}
