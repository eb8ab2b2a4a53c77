/* Where things are on the mesh that the viewer sees, which gameplay never asks. */
#include "script/object.h"
#include "script/presentation_private.h"
#include "sim/stance.h"

/* A socket of the first-person arms, holding the weapon still. */
static bool arms_socket(const Actor *actor, Name name, Transform *place) {
    const Rig *arms = actor->character->model.first_person;
    const Socket *socket = arms ? rig_socket(arms, name) : NULL;
    if (!socket)
        return false;
    const Weapon *weapon = actor_weapon(actor);
    Pose pose;
    pose_sample(&pose, arms,
                rig_clip(arms, weapon ? weapon->type->attachment.first_person_hold : 0), 0);
    pose_resolve(&pose, arms, 0);
    Transform eye = {actor_eye(actor), quat_from_angles(actor->aim_pitch, actor->aim_yaw, 0)};
    *place = transform_mul(eye, pose_socket(&pose, socket));
    return true;
}

bool viewer_socket(const Viewer *viewer, const World *world, const Actor *actor, const char *socket,
                   Transform *place) {
    if (viewer->shown_socket && viewer->shown_socket(viewer->context, actor, socket, place))
        return true;
    Name name = names_find(world->content->names, socket);
    const Weapon *weapon = actor_weapon(actor);
    const Attachment *attachment = weapon && weapon->socket ? &weapon->type->attachment : NULL;
    const Socket *on_prop =
        attachment && attachment->prop ? prop_socket(attachment->prop, name) : NULL;
    Name on_body = on_prop ? weapon->socket : name;
    bool on_arms = viewer_looks_through(viewer, actor->id) && arms_socket(actor, on_body, place);
    if (!on_arms && !(on_body && stance_socket_in_world(actor, on_body, place)))
        return false;
    if (on_prop) {
        Transform held = transform_mul(attachment->place, on_prop->place);
        held.position = vec3_scale(held.position, on_arms ? 1 : actor->character->model.scale);
        *place = transform_mul(*place, held);
    }
    return true;
}

/* The shooter's socket; or `fallback`, if it has gone or has no such socket. */
static Vec3 socket_or(const Occasion *occasion, const char *socket, Vec3 fallback) {
    const Actor *actor = actor_find(occasion->world, occasion->shooter);
    Transform place;
    bool found = actor && viewer_socket(occasion->viewer, occasion->world, actor, socket, &place);
    return found ? place.position : fallback;
}

void presentation_complete_shot(lua_State *L, Occasion *occasion, const Event *event) {
    Value origin = value_get(event->fields, "origin");
    occasion->shooter = event->actor;
    occasion->muzzle = socket_or(occasion, "muzzle",
                                 origin.type == VALUE_VECTOR ? origin.vector : (Vec3){0, 0, 0});
    lua_pushinteger(L, event->actor);
    lua_setfield(L, -2, "shooter");
    lua_pushboolean(L, viewer_looks_through(occasion->viewer, event->actor));
    lua_setfield(L, -2, "first_person");
    push_vec3(L, occasion->muzzle);
    lua_setfield(L, -2, "muzzle");
    push_vec3(L, socket_or(occasion, "eject", occasion->muzzle));
    lua_setfield(L, -2, "eject");
}
