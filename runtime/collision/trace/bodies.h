/* Moving upright capsules in a spatial index. It lives in an arena, so a snapshot holds it, and
   no result depends on the order in which bodies were added or moved. */
#pragma once
#include "base/arena.h"
#include "base/maths/box.h"
#include <stdint.h>

/* An upright capsule about its centre. `half_height` includes the caps, and one below `radius`
   counts as `radius`: a sphere. Both 0 is a point, whose sweep is a line. */
typedef struct {
    double radius, half_height;
} Shape;

/* The caller's number for a body, which hits report. Never 0, and never used twice at once. */
typedef uint32_t BodyTag;

typedef struct Bodies Bodies;
typedef struct Body Body;

Bodies *bodies_create(Arena *arena);

Body *bodies_add(Bodies *bodies, BodyTag tag, Shape shape, Vec3 center);
/* The same, for one whose `thing` the searches are to give. */
Body *bodies_add_thing(Bodies *bodies, BodyTag tag, void *thing, Shape shape, Vec3 center);
void bodies_move(Bodies *bodies, Body *body, Shape shape, Vec3 center);
void bodies_remove(Bodies *bodies, Body *body);

/* Finds the bodies that overlap `shape` at `center`, in rising order of tag. Returns how many
   there are, and writes the first `capacity` of them. */
int bodies_overlap(const Bodies *bodies, Shape shape, Vec3 center, BodyTag *tags, int capacity);

typedef void ThingVisit(void *context, void *thing);

/* Visits the thing of each body that may meet the box on the ground plan, in no fixed order. */
void bodies_each(const Bodies *bodies, Box box, ThingVisit *visit, void *context);
