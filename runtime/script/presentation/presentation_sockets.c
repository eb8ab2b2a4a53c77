/* Where things are on the mesh that the viewer sees, which gameplay never asks. */
#include "script/presentation/presentation_private.h"
#include "script/vm/userdata.h"
#include "sim/animation/stance.h"
#include "sim/world/query.h"

#define OFF_THE_WALL 2.0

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
    Transform eye = {actor_eye(actor),
                     quat_from_angles(actor->controller.aim_pitch, actor->controller.aim_yaw, 0)};
    *place = transform_mul(eye, pose_socket(&pose, socket));
    return true;
}

Name viewer_socket_mount(const Actor *actor, Name socket, double scale, Transform *offset) {
    const Weapon *weapon = actor_weapon(actor);
    const Prop *prop = weapon && weapon->socket ? weapon->type->attachment.prop : NULL;
    const Socket *on_prop = prop ? prop_socket(prop, socket) : NULL;
    *offset = TRANSFORM_IDENTITY;
    if (!on_prop)
        return socket;
    *offset = transform_mul(weapon->type->attachment.place, on_prop->place);
    offset->position = vec3_scale(offset->position, scale);
    return weapon->socket;
}

static bool unhindered_socket(const Viewer *viewer, const World *world, const Actor *actor,
                              const char *socket, Transform *place) {
    if (viewer->shown_socket && viewer->shown_socket(viewer->context, actor, socket, place))
        return true;
    Name name = names_find(world->content->names, socket);
    Transform offset;
    bool found = viewer_looks_through(viewer, actor->entity.id) &&
                 arms_socket(actor, viewer_socket_mount(actor, name, 1, &offset), place);
    if (!found) {
        Name mount = viewer_socket_mount(actor, name, actor->character->model.scale, &offset);
        found = stance_socket_in_world(actor, mount, place);
    }
    if (found)
        *place = transform_mul(*place, offset);
    return found;
}

/* From the eye, a point that is brought back along the trace keeps its place in the picture. */
Hit viewer_reach(const Viewer *viewer, const World *world, const Actor *actor, Vec3 point) {
    Vec3 from = actor_eye(actor);
    if (!viewer || !viewer_looks_through(viewer, actor->entity.id))
        from.z = clamp(point.z, lesser(actor_center(actor).z, from.z), from.z);
    Hit hit = query_trace(world, (Trace){MEETS_SOLIDS, from, .to = point});
    hit.blocked &= !hit.started_inside;
    return hit;
}

bool viewer_socket(const Viewer *viewer, const World *world, const Actor *actor, const char *socket,
                   Transform *place) {
    if (!unhindered_socket(viewer, world, actor, socket, place))
        return false;
    Hit hit = viewer_reach(viewer, world, actor, place->position);
    if (hit.blocked)
        place->position = vec3_add_scaled(hit.impact_point, hit.impact_normal, OFF_THE_WALL);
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
