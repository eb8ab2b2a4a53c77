#include "collision/trace/capsule.h"
#include "collision/trace/approach.h"

Vec3 capsule_nearest(Capsule capsule, Vec3 point) {
    Vec3 axis = vec3_sub(capsule.to, capsule.from);
    double square = vec3_dot(axis, axis);
    double share = square > 0 ? vec3_dot(vec3_sub(point, capsule.from), axis) / square : 0;
    return vec3_add_scaled(capsule.from, axis, clamp(share, 0, 1));
}

/* From a point on the very axis, the way out is taken to be `fallback`. */
static Separation separation_of(Capsule capsule, Vec3 point, Vec3 fallback) {
    Vec3 away = vec3_sub(point, capsule_nearest(capsule, point));
    double distance = vec3_length(away);
    if (distance < TRACE_TOUCH)
        away = vec3_is_zero(fallback) ? (Vec3){1, 0, 0} : fallback;
    return (Separation){distance, vec3_normalized(away)};
}

double capsule_gap(Capsule other, Capsule target, Vec3 *point, Vec3 *normal) {
    /* The nearest point of the two lines, kept within one axis and then within the other. */
    Vec3 way = vec3_sub(other.to, other.from), axis = vec3_sub(target.to, target.from);
    Vec3 across = vec3_cross(way, axis);
    double square = vec3_dot(across, across);
    double share =
        square > 1e-12
            ? vec3_dot(vec3_cross(vec3_sub(target.from, other.from), axis), across) / square
            : 0;
    Vec3 near = vec3_add_scaled(other.from, way, clamp(share, 0, 1));
    near = capsule_nearest(other, capsule_nearest(target, near));
    Separation separation =
        separation_of(target, near, vec3_sub(other.from, capsule_nearest(target, other.from)));
    *normal = separation.normal;
    *point = vec3_add_scaled(capsule_nearest(target, near), *normal, target.radius);
    return separation.distance - other.radius - target.radius;
}

typedef struct {
    Capsule capsule;
    const Sweep *sweep;
} CapsuleSweep;

INLINE Separation separation_at(const void *local, double distance) {
    const CapsuleSweep *at = local;
    return separation_of(at->capsule,
                         vec3_add_scaled(at->sweep->from, at->sweep->direction, distance),
                         vec3_scale(at->sweep->direction, -1));
}

bool capsule_sweep(Capsule capsule, const Sweep *sweep, Contact *contact) {
    Separation separation;
    if (!sweep_sphere(&(CapsuleSweep){capsule, sweep}, sweep->direction,
                      capsule.radius + sweep->radius, sweep, contact, &separation))
        return false;
    Vec3 center = vec3_add_scaled(sweep->from, sweep->direction, contact->distance);
    contact->normal = separation.normal;
    contact->point =
        vec3_add_scaled(capsule_nearest(capsule, center), separation.normal, capsule.radius);
    return true;
}
