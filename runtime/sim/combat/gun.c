/* The fire timer belongs to the actor and keeps its fraction of a tick, so the rate is exact and no
   clicking, swapping or reloading can beat it. */
#include "sim/combat/gun.h"
#include "sim/animation/hurtbox.h"
#include "sim/animation/playback.h"
#include "sim/combat/damage.h"
#include "sim/combat/state.h"
#include "sim/sight/sight.h"
#include "sim/world/dispatch.h"
#include "sim/world/object.h"
#include <assert.h>

/* NULL unless a gun is in hand and its draw is over. */
static Weapon *ready_gun(const Actor *actor) {
    Weapon *weapon = actor_weapon(actor);
    return weapon && weapon->type->fire && actor->loadout.draw == DRAW_COMPLETE ? weapon : NULL;
}

static void take_rounds(World *world, Actor *actor, Name notify) {
    Weapon *weapon = ready_gun(actor);
    if (!weapon || strcmp(notify, "reload") != 0)
        return;
    int rounds = (int)clamp(weapon->type->fire->magazine - weapon->ammo, 0, weapon->reserve);
    weapon->ammo += rounds;
    weapon->reserve -= rounds;
    world_emit(world, "reload", actor->entity.id,
               VALUE_FIELDS({"weapon", value_text(weapon->type->name)},
                            {"rounds", value_integer(rounds)}));
}

Playback *gun_reload_playback(Actor *actor) {
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (actor->animator.slots[slot].on_notify == take_rounds)
            return &actor->animator.slots[slot];
    return NULL;
}

static const char *hindrance(World *world, Actor *actor) {
    if (!state_allows(world, actor, "can_fire"))
        return "state";
    if (!ready_gun(actor))
        return "drawing";
    return gun_reload_playback(actor) ? "reloading" : NULL;
}

const char *gun_reload(World *world, Actor *actor) {
    Weapon *weapon = actor_weapon(actor);
    const char *reason = weapon && weapon->type->fire ? hindrance(world, actor) : "no_gun";
    if (!reason && weapon->ammo >= weapon->type->fire->magazine)
        reason = "full";
    else if (!reason && weapon->reserve == 0)
        reason = "no_reserve";
    if (reason)
        return world_refuse(world, &actor->entity, "reload", reason);
    playback_start(
        world, weapon->equipment,
        &(PlayRequest){weapon->type->third_person.reload, .rate = 1, .on_notify = take_rounds});
    return NULL;
}

void gun_check_reload(World *world, Actor *actor) {
    Playback *reload = gun_reload_playback(actor);
    if (reload && !state_allows(world, actor, "can_fire"))
        playback_stop(world, reload);
}

/* Evenly over the cap of the cone. */
static Vec3 scattered(Random *random, Vec3 direction, double spread) {
    if (spread == 0)
        return direction;
    double ahead = lerp(1, cos_degrees(spread), random_unit(random));
    double around = random_range(random, 0, 360);
    Vec3 right = vec3_from_angles(vec3_yaw(direction) + 90, 0), up = vec3_cross(direction, right);
    Vec3 side = vec3_add_scaled(vec3_scale(right, cos_degrees(around)), up, sin_degrees(around));
    return vec3_add_scaled(vec3_scale(direction, ahead), side, sqrt(1 - ahead * ahead));
}

enum { IMPACT_FIELDS = 7 };

static void describe_impact(const World *world, const Hit *hit, ValueField fields[IMPACT_FIELDS]) {
    fields[0] = (ValueField){"blocked", value_flag(hit->blocked)};
    fields[1] = (ValueField){"impact_point", value_vector(hit->impact_point)};
    fields[2] = (ValueField){"impact_normal", value_vector(hit->impact_normal)};
    fields[3] = (ValueField){"surface", value_text(query_hit_surface(world, hit))};
    fields[4] = (ValueField){"target", value_actor(hit->body)};
    fields[5] = (ValueField){"part", hurtbox_part(world, hit)};
    fields[6] = (ValueField){"object", value_object(hit->volume)};
}

static void log_shot(World *world, const Actor *actor, Name weapon, const Shot *shot,
                     const Hit *hits) {
    ValueField impact_fields[MOST_PELLETS][IMPACT_FIELDS], impacts[MOST_PELLETS];
    for (int i = 0; i < shot->pellets; i++) {
        describe_impact(world, &hits[i], impact_fields[i]);
        impacts[i] = (ValueField){NULL, value_table(impact_fields[i], IMPACT_FIELDS)};
    }
    ValueField fields[IMPACT_FIELDS + 4] = {[IMPACT_FIELDS] = {"weapon", value_text(weapon)},
                                            {"origin", value_vector(shot->origin)},
                                            {"direction", value_vector(shot->direction)},
                                            {"impacts", value_table(impacts, shot->pellets)}};
    describe_impact(world, &hits[0], fields);
    world_emit(world, "shot", actor->entity.id, value_table(fields, COUNT_OF(fields)));
}

/* What one pellet struck. It is read before any hook can change the world. */
typedef struct {
    EntityId target; /* 0 for nothing that can be hurt */
    const Hurtbox *hurtbox;
} Pellet;

static Pellet pellet_of(const World *world, const Hit *hit) {
    const Object *object = object_find(world, hit->volume);
    return (Pellet){object && object->entity.max_health > 0 ? hit->volume : hit->body,
                    hurtbox_of_hit(world, hit)};
}

/* One damage for each target, however many pellets struck it. Its part is the most telling. */
static void deal_damage(World *world, const Actor *actor, const Shot *shot, const Hit *hits,
                        Pellet *pellets) {
    const Scripts *scripts = world->host->scripts;
    for (int i = 0; i < shot->pellets; i++) {
        EntityId id = pellets[i].target;
        const Hurtbox *worst = NULL;
        Damage damage = {.knockback = shot->knockback,
                         .source = actor->entity.id,
                         .kind = "shot",
                         .point = vec3_kept_in_world(hits[i].impact_point),
                         .direction = shot->direction,
                         .has_point = true,
                         .has_direction = true};
        for (int j = i; id && j < shot->pellets; j++) {
            if (pellets[j].target != id)
                continue;
            const Hurtbox *hurtbox = pellets[j].hurtbox;
            double factor =
                shot->falloff ? scripts->falloff(world, shot->falloff, hits[j].distance) : 1;
            damage.amount += shot->damage * factor * (hurtbox ? hurtbox->factor : 1);
            worst = hurtbox && (!worst || hurtbox->factor > worst->factor) ? hurtbox : worst;
            pellets[j].target = 0;
        }
        damage.part = worst ? worst->name : NULL;
        Entity *target = entity_find(world, id);
        if (target)
            damage_deal(world, target, &damage);
        damage_release(world, &damage);
    }
}

static void fire_round(World *world, Actor *actor, Weapon *weapon) {
    const Fire *fire = weapon->type->fire;
    Shot shot = {actor_eye(actor),   actor_aim(actor),   fire->pellets,
                 fire->spread,       fire->damage,       fire->knockback,
                 fire->trace_length, fire->trace_radius, 0};
    assert(weapon->ammo > 0);
    weapon->ammo--;
    actor->loadout.next_shot += fire->time * TICK_RATE;
    Owner *outer = world_hold(world, weapon->equipment);
    world->host->scripts->edit_shot(world, weapon->equipment, &shot);
    Sight sight = sight_of_attacker(world, &actor->entity);
    Hit hits[MOST_PELLETS] = {{0}};
    Pellet pellets[MOST_PELLETS] = {{0}};
    for (int i = 0; i < shot.pellets; i++) {
        Vec3 direction = scattered(&world->random, shot.direction, shot.spread);
        Vec3 end = vec3_add_scaled(shot.origin, direction, shot.trace_length);
        hits[i] = sight_trace(sight, (Trace){MEETS_ALL,
                                             shot.origin,
                                             end,
                                             {shot.trace_radius, 0},
                                             &actor->entity.id,
                                             1,
                                             .channel = "traces"});
        pellets[i] = pellet_of(world, &hits[i]);
    }
    log_shot(world, actor, weapon->type->name, &shot, hits);
    if (weapon->equipment->running)
        playback_start(world, weapon->equipment,
                       &(PlayRequest){weapon->type->third_person.fire, .rate = 1});
    deal_damage(world, actor, &shot, hits, pellets);
    world->host->scripts->release(world, shot.falloff);
    world_release(world, outer);
}

static void pull_trigger(World *world, Actor *actor, Weapon *weapon, bool pressed) {
    bool automatic = weapon->type->fire->type == FIRE_AUTO;
    if (actor->loadout.next_shot <= actor->entity.time.now - actor->entity.pace +
                                        ROUNDING_TICKS) /* time at rest is not saved up */
        actor->loadout.next_shot = actor->entity.time.now;
    for (int rounds = 0; ready_gun(actor) == weapon || rounds == 0; rounds++) {
        const char *reason = hindrance(world, actor);
        if (!reason && weapon->ammo == 0)
            reason = "empty";
        else if (!reason && actor->loadout.next_shot > actor->entity.time.now + ROUNDING_TICKS)
            reason = "cooldown";
        if (!reason) {
            fire_round(world, actor, weapon);
            if (automatic)
                continue;
        } else if (pressed && rounds == 0) {
            world_refuse(world, &actor->entity, "shot", reason);
        }
        if (reason && strcmp(reason, "empty") == 0 && weapon->reserve > 0 &&
            weapon->type->fire->auto_reload)
            gun_reload(world, actor);
        return;
    }
}

void gun_step(World *world, Actor *actor) {
    Weapon *weapon = actor_weapon(actor);
    const Fire *fire = weapon ? weapon->type->fire : NULL;
    if (!fire || actor->entity.pace == 0)
        return;
    const InputState *input = &actor->controller.input.now;
    Owner *outer = world_hold(world, NULL);
    gun_check_reload(world, actor);
    if (input->pressed & input_bit(fire->reload))
        gun_reload(world, actor);
    bool pressed = input->pressed & input_bit(fire->trigger);
    bool held = input->held & input_bit(fire->trigger);
    if (actor_weapon(actor) == weapon && (pressed || (held && fire->type == FIRE_AUTO)))
        pull_trigger(world, actor, weapon, pressed);
    world_release(world, outer);
}
