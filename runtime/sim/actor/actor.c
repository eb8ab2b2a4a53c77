#include "sim/actor/actor.h"

/* A lowered capsule keeps the eye inside it. */
#define HIGHEST_EYE_SHARE 0.95

Actor *actor_find(const World *world, ActorId id) {
    return actor_of(entity_search((Entity *const *)world->actors.items, world->actors.count, id));
}

Actor *actor_carrier(const Actor *actor) {
    const Owned *grip = (const Owned *)actor->walker.grip;
    return grip ? actor_of(grip->owner->entity) : NULL;
}

int actor_player(const World *world, const Actor *actor) {
    for (int i = 0; i < MOST_PLAYERS; i++)
        if (world->players[i].actor == actor->entity.id)
            return i;
    return -1;
}

MovementMode actor_movement_mode(const Actor *actor) {
    if (actor->walker.chosen_mode == MODE_FLYING)
        return MODE_FLYING;
    return actor->walker.on_ground ? MODE_WALKING : MODE_FALLING;
}

Shape actor_shape(const Actor *actor) {
    double half_height = actor_number(actor, MOVEMENT_CAPSULE_HEIGHT) / 2;
    return (Shape){lesser(actor_number(actor, MOVEMENT_CAPSULE_RADIUS), half_height), half_height};
}

Vec3 actor_center(const Actor *actor) {
    return vec3_raised(actor->entity.position, actor_number(actor, MOVEMENT_CAPSULE_HEIGHT) / 2);
}

Vec3 actor_eye(const Actor *actor) {
    double highest = actor_number(actor, MOVEMENT_CAPSULE_HEIGHT) * HIGHEST_EYE_SHARE;
    return vec3_raised(actor->entity.position,
                       lesser(actor_number(actor, MOVEMENT_EYE_HEIGHT), highest));
}

Vec3 actor_aim(const Actor *actor) {
    return vec3_from_angles(actor->controller.aim_yaw, actor->controller.aim_pitch);
}

Transform actor_frame(const Actor *actor) {
    return actor->walker.grip ? (Transform){actor->entity.position, actor->walker.grip_rotation}
                              : transform_upright(actor->entity.position, actor->entity.yaw);
}
