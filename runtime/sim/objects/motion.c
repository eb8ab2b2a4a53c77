#include "sim/objects/motion.h"
#include "sim/objects/shove.h"
#include "sim/world/dispatch.h"

static void put(Volumes *volumes, Volume **volume, Object *object, bool is_there, VolumeForm form,
                double margin) {
    if (is_there) {
        *volume = volumes_put(volumes, *volume, object->entity.id, object, form, margin);
    } else if (*volume) {
        volumes_remove(volumes, *volume);
        *volume = NULL;
    }
}

/* The most that any point of its trigger has moved in this tick. */
static double trigger_travel(const Object *object) {
    Stand is = object_stand(object), was = object_stand_before(object);
    double travel = vec3_distance(is.position, was.position);
    if (object->turned == 0)
        return travel;
    return travel +
           stand_arc(is, was, volume_form_box(object_trigger_at(object, is.position, is.yaw)));
}

/* A trigger is also found wherever it has just come from, for the actors that it passed over. */
static void place_volumes(World *world, Object *object) {
    const Entity *entity = &object->entity;
    const ObjectEntry *form = &object->form;
    world->obstacles.is_known = false;
    if (form->has_solid || object->collider.volume)
        put(world->solids, &object->collider.volume, object,
            form->has_solid && object->collider.solid && !entity->removing,
            object_solid_at(object, entity->position, entity->yaw), 0);
    if (form->has_trigger || object->sensor.volume)
        put(world->triggers, &object->sensor.volume, object, form->has_trigger && !entity->removing,
            object_trigger_at(object, entity->position, entity->yaw), trigger_travel(object));
}

static void jump(World *world, Object *object, Vec3 position, double yaw) {
    Entity *entity = &object->entity;
    Stand was = object_stand(object);
    Box before = object->collider.volume ? volume_box(object->collider.volume) : BOX_EMPTY;
    entity->position = vec3_kept_in_world(position);
    entity->yaw = wrap_degrees(yaw);
    if (!vec3_equal(was.position, entity->position)) {
        entity->previous_position = entity->position;
        object->turned = 0;
    }
    if (entity->yaw != was.yaw)
        object_wake(world, object); /* for previous_yaw to catch up */
    if ((!vec3_equal(was.position, entity->position) || entity->yaw != was.yaw) &&
        object->settles_at != world->tick + 2) {
        object->is_restless = world->tick < object->settles_at;
        object->settles_at = world->tick + 2;
    }
    place_volumes(world, object);
    if (object->collider.volume || !box_is_empty(before))
        shove_after_jump(world, object, before, was);
}

void motion_stop(World *world, Object *object) {
    object->glide = (Glide){0};
    world->obstacles.is_known = false;
}

void motion_jump(World *world, Object *object, Vec3 position) {
    motion_stop(world, object);
    jump(world, object, position, object->entity.yaw);
}

void motion_face(World *world, Object *object, double yaw) {
    object->glide.from_yaw = yaw;
    object->glide.turn = object->turned = 0;
    jump(world, object, object->entity.position, yaw);
}

void motion_shift(World *world, Object *object, Vec3 offset, double turn) {
    Glide *glide = &object->glide;
    glide->from = vec3_add(glide->from, offset);
    glide->to = vec3_add(glide->to, offset);
    glide->from_yaw += turn;
    jump(world, object, vec3_add(object->entity.position, offset), object->entity.yaw + turn);
}

void motion_refit(World *world, Object *object) {
    jump(world, object, object->entity.position, object->entity.yaw);
}

void motion_glide(World *world, Object *object, Vec3 to, double turn, double seconds, Ease ease) {
    int ticks = (int)greater(1, (double)ticks_covering(seconds));
    world->obstacles.is_known = false;
    object->glide =
        (Glide){ticks, 0, object->entity.position, to, object->entity.yaw, turn, ease, false};
    object_wake(world, object);
}

void motion_prepare(World *world, Object *object) {
    (void)world;
    object->glide.is_due = object_is_moving(object);
}

static double share_after(const Glide *glide, int ticks) {
    return ease_share(glide->ease, (double)ticks / glide->ticks);
}

/* The yaw is worked out afresh, so that rounding does not add up. */
static void advance(World *world, Object *object, Stand to) {
    Entity *entity = &object->entity;
    Glide *glide = &object->glide;
    object->turned = to.yaw - entity->yaw;
    entity->position = to.position;
    entity->yaw = wrap_degrees(glide->from_yaw + glide->turn * share_after(glide, ++glide->done));
    place_volumes(world, object);
}

void motion_step(World *world, Object *object) {
    if (!object->glide.is_due)
        return;
    Glide *glide = &object->glide;
    double was = share_after(glide, glide->done), share = share_after(glide, glide->done + 1);
    Vec3 position =
        vec3_kept_in_world(share == 1 ? glide->to : vec3_lerp(glide->from, glide->to, share));
    Stand to = {position, object->entity.yaw + glide->turn * (share - was)};
    const Actor *blocker = shove_actors(world, object, to, advance);
    if (blocker) {
        world_call(world, object->owner, HOOK_ON_BLOCKED,
                   (Value[]){value_actor(blocker->entity.id)}, 1);
        return;
    }
    if (glide->done < glide->ticks)
        return;
    motion_stop(world, object);
    world_call(world, object->owner, HOOK_ON_ARRIVE, NULL, 0);
}
