/* Exact line, sphere and capsule sweeps. */
#pragma once
#include "collision/trace/capsule.h"
#include "collision/trace/volumes.h"

/* Surfaces that overlap by no more than this, in cm, only touch. */
#define TRACE_TOUCH 1e-6

/* What there is to hit. Each may be NULL. */
typedef struct {
    const Geometry *geometry;
    const Bodies *bodies;
    const Volumes *volumes;
    const VolumeCache *near; /* of those */
    BodyTag passed;          /* a volume that is left out, or 0 */
} Scene;

static inline Scene scene_solids(Scene scene) {
    scene.bodies = NULL;
    return scene;
}

enum { MOST_BODY_PARTS = 32 };

/* Writes the capsules that stand in for a body, or none if `path` cannot touch them, and returns
   how many; or -1 for a body that is only its own capsule. `thing` is from bodies_add_thing. */
typedef int BodyParts(const void *thing, Capsule path, Capsule parts[MOST_BODY_PARTS]);

/* Bodies and volumes to pass through, and how bodies are met. All zero meets each as it is. */
typedef struct {
    const BodyTag *ignored;
    int ignored_count;
    BodyTag self; /* one more, or 0 */
    /* Optional, and only for a line or a sphere. No part is further than `parts_reach` from its
       body's axis. */
    BodyParts *parts_of;
    double parts_reach;
    bool (*passes_volume)(const void *thing);             /* optional */
    bool (*passes_body)(const void *thing, BodyTag self); /* optional */
} TraceFilter;

typedef struct {
    bool blocked;
    bool started_inside; /* it began overlapping, so `distance` is 0; touching is not overlapping */
    double distance;     /* how far the shape went */
    Vec3 location;       /* its centre at contact, or the end on a miss */
    Vec3 impact_point;   /* on the surface that was struck, or the end on a miss */
    Vec3 impact_normal;  /* out of that surface, or back along the trace on a miss */
    int solid;           /* the index of the solid struck, 0 for a volume, or else -1 */
    int material;        /* of the triangle struck, in a mesh; else 0 */
    BodyTag body;        /* the body struck, or 0 */
    int part;            /* of that body, from 1; or 0 */
    BodyTag volume;      /* the volume struck, or 0 */
} Hit;

/* Sweeps the centre of `shape` from `from` to `to` (cm) and returns the nearest hit. A shape that
   starts touching a surface is stopped by it only when it moves into it. With `from` equal to
   `to`, this asks whether the shape fits there. Of hits equally near, an overlap comes first, then
   a solid, a volume and a body, and then the lower index or tag. */
Hit trace_sweep(Scene scene, Shape shape, Vec3 from, Vec3 to, TraceFilter filter);

/* As trace_sweep, for a shape that is making its own way. A body that it starts in counts as one
   that it touches, and stops it only from going deeper. A mesh is only its triangles: the shape
   cannot have come through them, so wherever it has got to is not within. */
Hit trace_escaping(Scene scene, Shape shape, Vec3 from, Vec3 to, TraceFilter filter);

/* As trace_sweep, against one volume alone. */
Hit trace_volume(const Volume *volume, Shape shape, Vec3 from, Vec3 to);

/* As trace_escaping, against one form alone. */
Hit trace_volume_form(VolumeForm form, Shape shape, Vec3 from, Vec3 to);

/* As trace_sweep, for a line or a sphere against one capsule alone. */
Hit trace_capsule(Capsule capsule, double radius, Vec3 from, Vec3 to);

/* Whether a capsule of `radius` about the segment from `a` to `b`, at any angle, overlaps the
   upright `shape` at `center`. If so, gives the point on the shape's surface nearest the segment
   and the normal there. `*gap` is the distance between the two surfaces, negative on overlap. */
bool trace_segment_touches(Vec3 a, Vec3 b, double radius, Shape shape, Vec3 center, double *gap,
                           Vec3 *point, Vec3 *normal);
