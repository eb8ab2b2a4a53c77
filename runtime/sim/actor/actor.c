#include "sim/actor/actor.h"

/* A lowered capsule keeps the eye inside it. */
#define HIGHEST_EYE_SHARE 0.95

Actor *actor_find(const World *world, ActorId id) {
    int low = 0, high = world->actors.count;
    while (low < high) {
        int middle = (low + high) / 2;
        Actor *actor = world->actors.items[middle];
        if (actor->entity.id == id)
            return actor->entity.removed ? NULL : actor;
        if (actor->entity.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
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
