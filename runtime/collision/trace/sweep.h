/* One trace in progress, as the parts of this layer pass it around. */
#pragma once
#include "collision/trace/trace.h"

#define INLINE static inline __attribute__((always_inline))

typedef struct {
    Vec3 from;
    Vec3 direction; /* of unit length, or zero when `length` is */
    double length;
    double radius;
    double half_axis; /* half of the straight part of the capsule */
    Hit *hit;         /* the nearest so far; its `distance` is `length` until it is blocked */
    bool escaping;    /* it is a trace_escaping */
} Sweep;

/* Where a sweep meets one thing. */
typedef struct {
    bool inside;
    double distance;
    Vec3 point, normal;
    int material, part;
    BodyTag volume;
} Contact;

static inline double shape_half_axis(Shape shape) {
    return greater(shape.half_height - shape.radius, 0);
}

/* The share of `path`, from `start`, at which it is nearest the upright axis about the origin. */
static inline double share_nearest_axis(Vec3 start, Vec3 path, double half_axis) {
    double level = vec3_dot(vec3_flat(path), path), whole = vec3_dot(path, path);
    if (whole == 0)
        return 0;
    double share = level > 0 ? clamp(-vec3_dot(vec3_flat(start), path) / level, 0, 1) : 0.5;
    double height = clamp(start.z + share * path.z, -half_axis, half_axis);
    return clamp(-vec3_dot(vec3_raised(start, -height), path) / whole, 0, 1);
}

/* Keeps the contact if it comes before the nearest so far. The order is total, so the result does
   not depend on how an index is laid out or walked. */
static inline void sweep_offer(const Sweep *sweep, const Contact *contact, int solid,
                               BodyTag body) {
    Hit *hit = sweep->hit;
    if (hit->blocked) {
        bool first = contact->inside != hit->started_inside ? contact->inside
                     : contact->distance != hit->distance   ? contact->distance < hit->distance
                     : body != hit->body                    ? body < hit->body
                     : contact->volume != hit->volume       ? contact->volume < hit->volume
                                                            : solid < hit->solid;
        if (!first)
            return;
    }
    hit->blocked = true;
    hit->started_inside = contact->inside;
    hit->distance = contact->distance;
    hit->impact_point = contact->point;
    hit->impact_normal = contact->normal;
    hit->solid = solid;
    hit->material = contact->material;
    hit->body = body;
    hit->part = contact->part;
    hit->volume = contact->volume;
}

static inline bool filter_ignores(const TraceFilter *filter, BodyTag tag) {
    for (int i = 0; i < filter->ignored_count; i++)
        if (filter->ignored[i] == tag)
            return true;
    return tag == filter->self;
}

/* For a line or a sphere. False on a miss, and may be for a contact beyond the nearest so far. */
bool capsule_sweep(Capsule capsule, const Sweep *sweep, Contact *contact);

void volume_sweep(const Volume *volume, const Sweep *sweep);
void volume_form_sweep(VolumeForm form, const Sweep *sweep);
void volumes_sweep(const Scene *scene, const Sweep *sweep, const TraceFilter *filter);

/* Visits the thing of each body that the sweep may come near on the ground plan. */
void bodies_along(const Bodies *bodies, const Sweep *sweep, ThingVisit *visit, void *context);

void geometry_sweep(const Geometry *geometry, const Sweep *sweep);

void bodies_sweep(const Bodies *bodies, const Sweep *sweep, const TraceFilter *filter);
