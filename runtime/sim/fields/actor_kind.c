#include "sim/animation/playback.h"
#include "sim/fields/fields.h"
#include "sim/movement/movement.h"

static Value read_character(FieldRead at) {
    return value_text(actor_of(at.entity)->character->name);
}

static Value read_max_health(FieldRead at) {
    return value_number(actor_of(at.entity)->character->health);
}

static const PartField character_fields[] = {
    {"character", HOLDS_NAME, FOR_SHOWING | FOR_HASH | FOR_OUTCOME, .read = read_character,
     .lua_type = "string", .doc = "The name of its file in content/characters/."},
    {"max_health", HOLDS_NUMBER, FOR_SCRIPTS | FOR_HUD, .read = read_max_health,
     .doc = "Its health when it is whole."},
    {0}};

static const EntityPart actor_parts[] = {{character_fields, 0},
                                         {entity_fields, offsetof(Actor, entity)},
                                         {controller_fields, offsetof(Actor, controller)},
                                         {walker_fields, offsetof(Actor, walker)},
                                         {collider_fields, offsetof(Actor, collider)},
                                         {loadout_fields, offsetof(Actor, loadout)},
                                         {animator_fields, offsetof(Actor, animator)},
                                         {0}};

static void teleport(World *world, Entity *entity, Vec3 position) {
    movement_teleport(world, actor_of(entity), position);
}

static void refit(World *world, Entity *entity) {
    movement_settle(world, actor_of(entity));
}

const EntityKind actor_kind = {.noun = "actor",
                               .parts = actor_parts,
                               .teleport = teleport,
                               .refit = refit,
                               .owner_ending = playbacks_close_owned,
                               .owner_ended = playbacks_stop_owned};
