#include "sim/animation/grip.h"
#include "sim/animation/hurtbox.h"
#include "sim/animation/playback.h"
#include "sim/fields/fields.h"
#include "sim/movement/movement.h"

static Value read_character(FieldRead at) {
    return value_text(actor_of(at.entity)->character->name);
}

static Value read_in_hit_stop(FieldRead at) {
    return value_flag(at.entity->frozen || at.entity->hit_stop_ticks > 0);
}

static Hash hash_timers(const Entity *entity) {
    return timers_hash(&entity->time);
}

/* What every actor has, but an object does not. */
static const PartField character_fields[] = {
    {"character", HOLDS_NAME, FOR_SHOWING | FOR_HASH | FOR_OUTCOME, .read = read_character,
     .lua_type = "string", .doc = "The name of its file in content/characters/."},
    {"team", HOLDS_NAME, FOR_SHOWING | FOR_WRITING | FOR_HASH, STORED_IN(Entity, team),
     .doc = "Friends do not hurt each other."},
    {"time_scale", HOLDS_NUMBER, FOR_PROPERTY | FOR_HUD, STORED_IN(Entity, time_scale),
     .initial = 1, .most = 100, .doc = "How fast its montages, movement, timers and `dt` run."},
    {"in_hit_stop", HOLDS_FLAG, FOR_SCRIPTS, .read = read_in_hit_stop,
     .doc = "Whether it is frozen."},
    {"hit_stop_ticks", HOLDS_INTEGER, FOR_HASH, STORED_IN(Entity, hit_stop_ticks)},
    {"clock", HOLDS_INTEGER, FOR_HASH, STORED_IN(Entity, clock)},
    {"timers", HOLDS_OTHER, FOR_HASH, .hash = hash_timers},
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
    grips_take_along(world, actor_of(entity));
}

static void turn(World *world, Entity *entity, double yaw) {
    (void)world;
    entity->yaw = yaw;
}

static void refit(World *world, Entity *entity) {
    movement_settle(world, actor_of(entity));
}

const EntityKind actor_kind = {.is_actor = true,
                               .noun = "actor",
                               .parts = actor_parts,
                               .teleport = teleport,
                               .turn = turn,
                               .refit = refit,
                               .hurtboxes = hurtboxes_near,
                               .owner_ending = playbacks_close_owned,
                               .owner_ended = playbacks_stop_owned};
