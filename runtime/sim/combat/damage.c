#include "sim/combat/damage.h"
#include "sim/world/dispatch.h"
#include <assert.h>

static void fill_in(Damage *damage, const Actor *target, const Actor *source) {
    if (!damage->has_point)
        damage->point = vec3_kept_in_world(actor_center(target));
    if (damage->has_direction)
        return;
    Vec3 away = source ? vec3_flat(vec3_sub(target->entity.position, source->entity.position))
                       : (Vec3){0, 0, 0};
    damage->direction =
        vec3_is_zero(away) ? vec3_from_angles(target->entity.yaw + 180, 0) : vec3_normalized(away);
}

static const char *consult(World *world, Owner *owner, Damage *damage) {
    if (!owner || !owner->running)
        return NULL;
    Owner *outer = world_hold(world, owner);
    const char *reason = world->host->scripts->consult_on_damage(world, owner, damage);
    world_release(world, outer);
    return reason;
}

static const char *objection(World *world, Actor *target, const Actor *source, Damage *damage) {
    const Entity *entity = &target->entity;
    if (entity->health <= 0)
        return "dead";
    if (source && source != target && entity->team && source->entity.team == entity->team)
        return "friend";
    const char *reason = consult(world, target->controller.state, damage);
    if (!reason && actor_weapon(target))
        reason = consult(world, actor_weapon(target)->equipment, damage);
    if (!reason)
        reason = consult(world, target->controller.brain, damage);
    if (!reason && entity->removed)
        return "removed";
    return !reason && entity->invulnerable ? "invulnerable" : reason;
}

static void log_damage(World *world, const Entity *target, const Damage *damage) {
    bool is_whole = damage->amount < LARGEST_NUMBER && damage->amount == floor(damage->amount);
    Value amount = is_whole ? value_integer((int64_t)damage->amount) : value_number(damage->amount);
    world_emit(world, "damage", target->id,
               VALUE_FIELDS({"amount", amount}, {"source", value_actor(damage->source)},
                            {"damage_kind", value_text(damage->kind)},
                            {"point", value_vector(damage->point)},
                            {"direction", value_vector(damage->direction)}));
}

const char *damage_deal(World *world, Actor *target, Damage *damage) {
    assert(world->hold_depth > 0 && !target->entity.removed && damage->amount >= 0);
    const Actor *source = actor_find(world, damage->source);
    fill_in(damage, target, source);
    world->host->scripts->show_damage(world, damage);
    const char *reason = objection(world, target, source, damage);
    if (reason)
        return world_refuse(world, target->entity.id, "damage", reason);

    target->entity.health = greater(0, target->entity.health - damage->amount);
    entity_hit_stop(&target->entity, damage->hit_stop);
    log_damage(world, &target->entity, damage);
    world_call(world, target->controller.state, HOOK_ON_HURT,
               &(Value){VALUE_SCRIPT, .script = damage->table}, 1);
    return NULL;
}

void damage_release(World *world, Damage *damage) {
    world->host->scripts->release(world, damage->table);
    world->host->scripts->release(world, damage->refusal);
    damage->table = damage->refusal = 0;
}
