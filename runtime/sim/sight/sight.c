#include "sim/sight/sight.h"
#include "sim/animation/hurtbox.h"
#include <stdlib.h>

/* From the player's middle to an object's box, in cm. */
#define PRESENT_WITHIN 200.0
#define PAST_BEYOND 600.0

static Sight sight_by(const World *world, const Player *player, int steps) {
    double most = world->content->game.network.rewind * TICK_RATE;
    return (Sight){world, actor_find(world, player->actor),
                   player->delay ? lesser((double)steps / LAG_STEPS_PER_TICK, most) : 0};
}

Sight sight_of_player(const World *world, int player) {
    return sight_by(world, &world->players[player], world->players[player].delay);
}

Sight sight_of_picture(const World *shown) {
    return shown->original ? sight_of_player(shown->original, shown->shown_to)
                           : (Sight){.world = shown};
}

Sight sight_of_attacker(const World *world, const Entity *entity) {
    int number = world->history && entity && entity->kind->is_actor
                     ? actor_player(world, actor_of(entity))
                     : -1;
    if (number < 0)
        return (Sight){.world = world};
    const Player *player = &world->players[number];
    return sight_by(world, player, player->delay + player->age);
}

static double moment_of(Sight sight) {
    return (double)sight.world->tick - sight.lag;
}

static double moment_of_object(Sight sight, const Object *object) {
    if (sight.own) {
        Vec3 middle = actor_center(sight.own), at = object->entity.position;
        Box box = object->collider.volume ? volume_box(object->collider.volume) : (Box){at, at};
        Vec3 nearest = {clamp(middle.x, box.low.x, box.high.x),
                        clamp(middle.y, box.low.y, box.high.y),
                        clamp(middle.z, box.low.z, box.high.z)};
        double beyond = vec3_distance(middle, nearest) - PRESENT_WITHIN;
        sight.lag *= clamp(beyond / (PAST_BEYOND - PRESENT_WITHIN), 0, 1);
    }
    return moment_of(sight);
}

static bool carries(const Actor *carrier, const Actor *other) {
    return actor_carrier(other) && actor_carrier(other)->entity.id == carrier->entity.id;
}

/* So many ticks `back` from the moment that is seen. NULL if it is seen in the present. */
static const PastActor *place_actor(Sight sight, const Actor *actor, int back, Stand *stand) {
    const Actor *own = sight.own;
    *stand = (Stand){actor->entity.position, actor->entity.yaw};
    if (sight.lag == 0 ||
        (own && (own->entity.id == actor->entity.id || carries(own, actor) || carries(actor, own))))
        return NULL;
    double moment = moment_of(sight) - back;
    const PastActor *past = history_actor(sight.world, actor->entity.id, moment, stand);
    const Object *floor = past && past->floor ? object_find(sight.world, past->floor) : NULL;
    if (floor && floor->stirred_ticks > 0) {
        Stand then = history_object(sight.world, floor, moment);
        Stand seen = history_object(sight.world, floor, moment_of_object(sight, floor) - back);
        *stand =
            (Stand){stand_carry(then, seen, stand->position), stand->yaw + seen.yaw - then.yaw};
    }
    return past;
}

Stand sight_stand(Sight sight, const Entity *entity) {
    Stand stand = {entity->position, entity->yaw};
    if (entity->kind->is_actor)
        place_actor(sight, actor_of(entity), 0, &stand);
    else if (sight.lag > 0)
        stand = history_object(sight.world, object_of(entity),
                               moment_of_object(sight, object_of(entity)));
    return stand;
}

static void put(Entity *copy, Stand before, Stand stand) {
    copy->previous_position = before.position;
    copy->previous_yaw = wrap_degrees(before.yaw);
    copy->position = stand.position;
    copy->yaw = wrap_degrees(stand.yaw);
}

static const Actor *recall(Sight sight, const Actor *actor, const PastActor *past, Stand stand,
                           RecalledActor *room) {
    Stand before;
    const PastActor *earlier = place_actor(sight, actor, 1, &before);
    if (earlier != past && !vec3_equal(earlier->to.position, past->from.position))
        before = stand; /* it was teleported */
    history_recall(actor, past, room);
    put(&room->actor.entity, before, stand);
    return &room->actor;
}

const Actor *sight_actor(Sight sight, const Actor *actor, RecalledActor *room) {
    Stand stand;
    const PastActor *past = place_actor(sight, actor, 0, &stand);
    return past ? recall(sight, actor, past, stand, room) : actor;
}

const Actor *sight_target(Sight sight, const Actor *actor, Capsule probe, RecalledActor *room) {
    if (!actor->collider.solid || actor->entity.removed)
        return NULL;
    Stand stand;
    const PastActor *past = place_actor(sight, actor, 0, &stand);
    if (!past)
        return actor;
    double reach = greater(actor->character->hurtbox_reach, past->height) + probe.radius;
    bool is_near = vec3_distance(capsule_nearest(probe, stand.position), stand.position) <= reach;
    return past->solid && is_near ? recall(sight, actor, past, stand, room) : NULL;
}

void sight_object(Sight sight, const Object *object, Object *copy) {
    double moment = moment_of_object(sight, object);
    Stand stand = history_object(sight.world, object, moment);
    /* A jump is not spread over a tick, so just after the last one it is where it has jumped to. */
    Stand before = history_object(sight.world, object, moment - 1 + 1e-6);
    *copy = *object;
    put(&copy->entity, before, stand);
}

static bool ignores(const Trace *trace, EntityId id) {
    for (int i = 0; i < trace->ignored_count; i++)
        if (trace->ignored[i] == id)
            return true;
    return false;
}

static void keep_nearer(Hit *nearest, Hit hit) {
    if (hit.blocked && (!nearest->blocked || hit.distance < nearest->distance))
        *nearest = hit;
}

static void meet_stirred_objects(Sight sight, const Trace *trace, Hit *nearest) {
    const PastTick *newest = history_newest(sight.world);
    for (int i = 0; i < newest->objects.count; i++) {
        const Object *object = object_find(sight.world, newest->objects.items[i].id);
        if (!object || !object->collider.volume || ignores(trace, object->entity.id))
            continue;
        Stand stand = sight_stand(sight, &object->entity);
        Hit hit = trace_volume_form(object_solid_at(object, stand.position, stand.yaw),
                                    trace->shape, trace->from, trace->to);
        hit.volume = object->entity.id;
        keep_nearer(nearest, hit);
    }
}

static void meet_actor(const Actor *actor, Capsule path, Hit *nearest) {
    Capsule parts[MOST_HURTBOXES];
    int count = hurtboxes_near(actor, path, parts);
    if (count < 0) {
        Shape shape = actor_shape(actor);
        double half_axis = shape.half_height - shape.radius;
        parts[0] = (Capsule){vec3_raised(actor_center(actor), -half_axis),
                             vec3_raised(actor_center(actor), half_axis), shape.radius};
    }
    for (int i = 0; i < abs(count); i++) {
        Hit hit = trace_capsule(parts[i], path.radius, path.from, path.to);
        hit.body = actor->entity.id;
        hit.part = count < 0 ? 0 : i + 1;
        keep_nearer(nearest, hit);
    }
}

Hit sight_trace(Sight sight, Trace trace) {
    const World *world = sight.world;
    if (sight.lag == 0 || !world->history || trace.shape.half_height > trace.shape.radius)
        return query_trace(world, trace);
    Trace still = trace;
    still.mask = MEETS_SOLIDS;
    still.passes_stirred = true;
    still.channel = NULL;
    Hit nearest = query_trace(world, still);
    meet_stirred_objects(sight, &trace, &nearest);
    Capsule path = {trace.from, trace.to, trace.shape.radius};
    for (int i = 0; trace.mask & MEETS_ACTORS && i < world->actors.count; i++) {
        RecalledActor room;
        const Actor *actor = world->actors.items[i];
        if (!ignores(&trace, actor->entity.id) && (actor = sight_target(sight, actor, path, &room)))
            meet_actor(actor, path, &nearest);
    }
    query_draw(world, trace, &nearest);
    return nearest;
}
