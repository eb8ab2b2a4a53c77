/* What a mover's capsule can stand on, and the sweeps that all of the mover's parts make.

   The capsule rests on surfaces with no gap. Heights of steps and drops are measured between the
   points that it touches, never by its feet, which hang lower as its round end rolls over an edge.
 */
#pragma once
#include "collision/mover/mover.h"
#include "collision/mover/slide.h"

/* Lengths that differ by less than this, in cm, are the same to the mover. */
#define MOVER_SLACK 1e-4

/* What stays the same throughout one call of the mover. */
typedef struct {
    Scene scene;
    TraceFilter filter;
    Shape shape; /* `half_height` is at least `radius` */
    double step_height;
    double flattest_wall; /* a normal with less height than this is too steep to stand on */
} Traversal;

typedef enum {
    FOOTING_NONE,   /* nothing, or nothing that holds it up */
    FOOTING_GROUND, /* walkable ground, the edge of a step, or a wedge */
    FOOTING_BURIED, /* the capsule is inside a solid */
} FootingKind;

typedef struct {
    FootingKind kind;
    Vec3 feet; /* where it would rest */
    Hit hit;   /* what it would rest on; with no footing, the first thing met, if any */
} Footing;

Traversal traversal_of(const Mover *mover, Scene scene);

/* Moves `*feet` by `motion`, or as far as it can go. */
Hit traversal_advance(const Traversal *traversal, Vec3 *feet, Vec3 motion);

/* Keeps a run of sweeps along surfaces from snagging on them. A surface that is curved or slightly
   out of plane is not quite where its normal says, and so can bar a motion along it. */
typedef struct {
    int sweeps_left;
    int rescues_left; /* sweeps more, each after backing a hair away from what snagged the last */
    bool snagged;     /* on a solid, at any time */
    Vec3 nudge;       /* to add to the next motion */
} Slider;

#define SLIDER_START ((Slider){.sweeps_left = 8, .rescues_left = 8})

/* After each sweep that is blocked. `is_new` is false if the motion was already along the hit. */
void slider_meet(Slider *slider, const Traversal *traversal, Vec3 *feet, const Hit *hit,
                 bool is_new);

bool footing_is_walkable(const Traversal *traversal, const Hit *hit);

/* Whether the hit is on walkable ground, or on the edge or steep face of a step. The edge of
   walkable ground at any height will do when `heading` goes toward it. */
bool footing_is_ground(const Traversal *traversal, const Hit *hit, Vec3 heading);

/* Whether a capsule that touches all of the planes has no way down steep enough to slide along. */
bool footing_is_wedged(const Traversal *traversal, const Planes *planes);

/* The normal of the top of the solid at the hit, which at an edge is not the hit's own. Zero if it
   is too steep to stand on. */
Vec3 footing_top_normal(const Traversal *traversal, const Hit *hit);

/* Lowers the capsule by up to `reach`. Steep surfaces may turn it aside, by little more than the
   length of `heading`, the level motion that brought it here. */
Footing footing_find(const Traversal *traversal, Vec3 feet, double reach, Vec3 heading);
