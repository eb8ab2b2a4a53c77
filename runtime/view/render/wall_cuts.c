#include "view/render/wall_cuts.h"
#include "content/rig/skin.h"
#include "script/presentation/presentation.h"
#include "sim/world/query.h"

#define CUT_DEPTH 0.5       /* into a solid, so that no gap shows */
#define FLESH 25.0          /* how far past its bone a body is taken to reach */
#define SAME_WALL 5.0       /* how far from a wall's face its upper part may be */
#define STEEPEST_NORMAL 0.5 /* the most that a wall's normal rises or falls */

static bool cuts(Cut cut) {
    return !vec3_is_zero(cut.normal);
}

static Cut cut_at(Hit hit) {
    if (!hit.blocked || hit.started_inside)
        return (Cut){0};
    return (Cut){vec3_add_scaled(hit.impact_point, hit.impact_normal, -CUT_DEPTH),
                 hit.impact_normal};
}

/* The middle of one of the six faces of a model's box. */
static Vec3 end_of(const Skin *skin, int face) {
    Vec3 half = vec3_scale(box_size(skin->box), face % 2 ? -0.5 : 0.5);
    Vec3 out = {face / 2 == 0 ? half.x : 0, face / 2 == 1 ? half.y : 0, face / 2 == 2 ? half.z : 0};
    return vec3_scale(vec3_add(box_center(skin->box), out), skin->scale);
}

/* A model need have no sockets, and may be longer than those that it keeps from a prop. */
static Cut weapon_cut(const Puppet *puppet, const World *world, const Actor *actor) {
    const Weapon *weapon = actor_weapon(actor);
    Transform place;
    Cut cut = {0};
    if (!weapon || !puppet_prop(puppet, weapon, weapon->socket, &place))
        return cut;
    const Prop *prop = weapon->type->attachment.prop;
    for (int i = 0; i < prop->socket_count + (prop->skin ? 6 : 0) && !cuts(cut); i++) {
        Vec3 point = i < prop->socket_count ? prop->sockets[i].place.position
                                            : end_of(prop->skin, i - prop->socket_count);
        point = transform_point(place, vec3_scale(point, puppet->scale));
        cut = cut_at(viewer_reach(NULL, world, actor, point));
    }
    return cut;
}

/* A wall has the whole body before it, but the top of a crate does not. */
static bool spares_body(Cut cut, const Actor *actor) {
    Shape shape = actor_shape(actor);
    double middle = vec3_dot(vec3_sub(actor_center(actor), cut.point), cut.normal);
    return middle >= shape.radius + (shape.half_height - shape.radius) * fabs(cut.normal.z);
}

/* In the world, with the puppet's scale. */
static Vec3 bone_place(const Puppet *puppet, int bone) {
    return transform_point(puppet->place,
                           vec3_scale(puppet->pose.bones[bone].position, puppet->scale));
}

/* The flesh that is furthest out in a direction. */
static Vec3 outermost(const Puppet *puppet, Vec3 way) {
    Vec3 local = quat_rotate(quat_inverse(puppet->place.rotation), way);
    int best = 0;
    for (int i = 1; i < puppet->rig->bone_count; i++)
        if (vec3_dot(puppet->pose.bones[i].position, local) >
            vec3_dot(puppet->pose.bones[best].position, local))
            best = i;
    return vec3_add_scaled(bone_place(puppet, best), way, FLESH * puppet->scale);
}

/* If it does not, it may be a ledge that the actor has its hands on. */
static bool rises_above(Cut cut, const Puppet *puppet, const World *world, const Actor *actor) {
    Vec3 from = actor_center(actor);
    from.z = outermost(puppet, (Vec3){0, 0, 1}).z;
    double distance = vec3_dot(vec3_sub(from, cut.point), cut.normal) + SAME_WALL;
    Trace trace = {MEETS_SOLIDS, from, .to = vec3_add_scaled(from, cut.normal, -distance)};
    return query_trace(world, trace).blocked;
}

static Cut body_cut(const Puppet *puppet, const World *world, const Actor *actor) {
    for (int side = 0; side < 4 && puppet->rig; side++) {
        Vec3 way = vec3_turned((Vec3){1, 0, 0}, actor->entity.yaw + 90 * side);
        Cut cut = cut_at(viewer_reach(NULL, world, actor, outermost(puppet, way)));
        if (cuts(cut) && fabs(cut.normal.z) < STEEPEST_NORMAL && spares_body(cut, actor) &&
            rises_above(cut, puppet, world, actor))
            return cut;
    }
    return (Cut){0};
}

WallCuts wall_cuts_find(const Puppet *puppet, const World *world, const Actor *actor) {
    Cut weapon = weapon_cut(puppet, world, actor);
    bool is_wall = cuts(weapon) && spares_body(weapon, actor);
    return (WallCuts){is_wall ? weapon : body_cut(puppet, world, actor), weapon};
}
