#include "collision/trace/trace.h"
#include "collision/trace/sweep.h"

/* A sweep that reaches further than this, or is not a number, meets nothing. */
#define FURTHEST 1e12

/* Starts `hit` as a miss. False if it is to stay one. */
INLINE bool begin(Sweep *sweep, Hit *hit, Shape shape, Vec3 from, Vec3 to, bool escaping) {
    Vec3 path = vec3_sub(to, from);
    double length = vec3_length(path);
    *sweep = (Sweep){
        from, vec3_normalized(path), length, shape.radius, shape_half_axis(shape), hit, escaping};
    *hit = (Hit){.distance = length,
                 .location = to,
                 .impact_point = to,
                 .impact_normal = vec3_sub((Vec3){0}, sweep->direction),
                 .solid = -1};
    double size = fabs(shape.radius) + sweep->half_axis;
    return fabs(from.x) + fabs(from.y) + fabs(from.z) + length + size < FURTHEST;
}

INLINE void finish(const Sweep *sweep) {
    if (sweep->hit->blocked)
        sweep->hit->location = vec3_add_scaled(sweep->from, sweep->direction, sweep->hit->distance);
}

INLINE void run(Hit *hit, const Scene *scene, Shape shape, Vec3 from, Vec3 to,
                const TraceFilter *filter, bool escaping) {
    Sweep sweep;
    if (!begin(&sweep, hit, shape, from, to, escaping))
        return;
    if (scene->geometry)
        geometry_sweep(scene->geometry, &sweep);
    if (scene->volumes)
        volumes_sweep(scene, &sweep, filter);
    /* No body comes before a solid that stops the sweep at once, unless it starts inside one. */
    bool settled = escaping ? hit->blocked && hit->distance == 0 : hit->started_inside;
    if (scene->bodies && !settled)
        bodies_sweep(scene->bodies, &sweep, filter);
    finish(&sweep);
}

Hit trace_sweep(Scene scene, Shape shape, Vec3 from, Vec3 to, TraceFilter filter) {
    Hit hit;
    run(&hit, &scene, shape, from, to, &filter, false);
    return hit;
}

Hit trace_escaping(Scene scene, Shape shape, Vec3 from, Vec3 to, TraceFilter filter) {
    Hit hit;
    run(&hit, &scene, shape, from, to, &filter, true);
    return hit;
}

Hit trace_volume(const Volume *volume, Shape shape, Vec3 from, Vec3 to) {
    Hit hit;
    Sweep sweep;
    if (begin(&sweep, &hit, shape, from, to, false))
        volume_sweep(volume, &sweep);
    finish(&sweep);
    return hit;
}

Hit trace_volume_form(VolumeForm form, Shape shape, Vec3 from, Vec3 to) {
    Hit hit;
    Sweep sweep;
    if (begin(&sweep, &hit, shape, from, to, true))
        volume_form_sweep(form, &sweep);
    finish(&sweep);
    return hit;
}

Hit trace_capsule(Capsule capsule, double radius, Vec3 from, Vec3 to) {
    Hit hit;
    Sweep sweep;
    Contact contact = {0};
    if (begin(&sweep, &hit, (Shape){radius, 0}, from, to, false) &&
        capsule_sweep(capsule, &sweep, &contact))
        sweep_offer(&sweep, &contact, -1, 0);
    finish(&sweep);
    return hit;
}

bool trace_segment_touches(Vec3 a, Vec3 b, double radius, Shape shape, Vec3 center, double *gap,
                           Vec3 *point, Vec3 *normal) {
    double half_axis = shape_half_axis(shape);
    Vec3 start = vec3_sub(a, center), path = vec3_sub(b, a);
    Vec3 nearest = vec3_add_scaled(start, path, share_nearest_axis(start, path, half_axis));
    double height = clamp(nearest.z, -half_axis, half_axis);
    Vec3 away = vec3_raised(nearest, -height);
    *gap = vec3_length(away) - radius - shape.radius;
    /* A segment through the axis is taken to strike the side that it starts on. */
    if (vec3_length(away) < TRACE_TOUCH)
        away = vec3_length(vec3_flat(start)) < TRACE_TOUCH ? (Vec3){1, 0, 0} : vec3_flat(start);
    *normal = vec3_normalized(away);
    *point = vec3_add_scaled(vec3_raised(center, height), *normal, shape.radius);
    return *gap < -TRACE_TOUCH;
}
