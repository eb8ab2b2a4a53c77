#include "sim/combat/damage.h"
#include "sim/world/dispatch.h"
#include "sim/world/object.h"
#include <assert.h>

/* The middle of an actor's capsule, or of an object's solid. */
static Vec3 middle_of(const Entity *target) {
    if (target->kind->is_actor)
        return actor_center(actor_of(target));
    const Volume *solid = object_of(target)->collider.volume;
    return solid ? box_center(volume_box(solid)) : target->position;
}

static void fill_in(Damage *damage, const Entity *target, const Actor *source) {
    if (!damage->has_point)
        damage->point = vec3_kept_in_world(middle_of(target));
    if (damage->has_direction)
        return;
    Vec3 away =
        source ? vec3_flat(vec3_sub(target->position, source->entity.position)) : (Vec3){0, 0, 0};
    damage->direction =
        vec3_is_zero(away) ? vec3_from_angles(target->yaw + 180, 0) : vec3_normalized(away);
}

static const char *consult(World *world, Owner *owner, Damage *damage) {
    if (!owner || !owner->running)
        return NULL;
    Owner *outer = world_hold(world, owner);
    const char *reason = world->host->scripts->consult_on_damage(world, owner, damage);
    world_release(world, outer);
    return reason;
}

/* Those that run now. One that a hook adds is not told of the blow that it came from. */
static int list_traits(const Actor *actor, Owner *traits[MOST_TRAITS]) {
    int count = 0;
    for (int i = 0; i < actor->controller.traits.count; i++)
        if (actor->controller.traits.items[i]->running)
            traits[count++] = actor->controller.traits.items[i];
    return count;
}

static const char *consult_actor(World *world, const Actor *target, Damage *damage) {
    Owner *traits[MOST_TRAITS];
    int count = list_traits(target, traits);
    const char *reason = consult(world, target->controller.state, damage);
    if (!reason && actor_weapon(target))
        reason = consult(world, actor_weapon(target)->equipment, damage);
    if (!reason)
        reason = consult(world, target->controller.brain, damage);
    for (int i = 0; !reason && i < count; i++)
        reason = consult(world, traits[i], damage);
    return reason;
}

static const char *objection(World *world, const Entity *target, const Actor *source,
                             Damage *damage) {
    if (target->health <= 0)
        return target->max_health > 0 ? "dead" : "no_health";
    if (!world->content->game.friendly_fire && source && &source->entity != target &&
        target->team && source->entity.team == target->team)
        return "friend";
    const char *reason = target->kind->is_actor ? consult_actor(world, actor_of(target), damage)
                                                : consult(world, object_of(target)->owner, damage);
    if (!reason && target->removed)
        return "removed";
    return !reason && target->invulnerable ? "invulnerable" : reason;
}

static void tell_of_hurt(World *world, const Entity *target, const Damage *damage) {
    Value table = {VALUE_SCRIPT, .script = damage->table};
    if (!target->kind->is_actor) {
        world_call(world, object_of(target)->owner, HOOK_ON_HURT, &table, 1);
        return;
    }
    Owner *traits[MOST_TRAITS];
    int count = list_traits(actor_of(target), traits);
    world_call(world, actor_of(target)->controller.state, HOOK_ON_HURT, &table, 1);
    for (int i = 0; i < count; i++)
        world_call(world, traits[i], HOOK_ON_HURT, &table, 1);
}

static void log_damage(World *world, const Entity *target, const Damage *damage) {
    bool is_whole = damage->amount < LARGEST_NUMBER && damage->amount == floor(damage->amount);
    Value amount = is_whole ? value_integer((int64_t)damage->amount) : value_number(damage->amount);
    world_emit(world, "damage", entity_actor_id(target),
               VALUE_FIELDS({"amount", amount}, {"source", value_actor(damage->source)},
                            {"damage_kind", value_text(damage->kind)},
                            {"point", value_vector(damage->point)},
                            {"direction", value_vector(damage->direction)},
                            {"part", value_text(damage->part)},
                            {"object", entity_object_value(target)}));
}

const char *damage_deal(World *world, Entity *target, Damage *damage) {
    assert(world->hold_depth > 0 && !target->removed && damage->amount >= 0);
    const Actor *source = actor_find(world, damage->source);
    fill_in(damage, target, source);
    world->host->scripts->show_damage(world, damage);
    const char *reason = objection(world, target, source, damage);
    if (reason)
        return world_refuse(world, target, "damage", reason);

    target->health = greater(0, target->health - damage->amount);
    if (target->kind->is_actor)
        entity_hit_stop(target, damage->hit_stop);
    log_damage(world, target, damage);
    tell_of_hurt(world, target, damage);
    return NULL;
}

void damage_release(World *world, Damage *damage) {
    world->host->scripts->release(world, damage->table);
    world->host->scripts->release(world, damage->refusal);
    damage->table = damage->refusal = 0;
}
