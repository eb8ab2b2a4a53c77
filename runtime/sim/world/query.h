/* Asking the world what is where. Every trace and every move goes through here, with a mask of what
   it is to meet; nothing else reads the level's geometry or the index of bodies. */
#pragma once
#include "collision/trace/trace.h"
#include "sim/world/entity.h"

typedef enum {
    MEETS_SOLIDS = 1 << 0, /* the level's, and those of objects */
    MEETS_ACTORS = 1 << 1, /* those that are solid */
    MEETS_ALL = MEETS_SOLIDS | MEETS_ACTORS,
} QueryMask;

/* What there is to meet under a mask, for collision/mover/. It is good until something moves. */
Scene query_scene(const World *world, QueryMask mask);

typedef struct {
    QueryMask mask;
    Vec3 from, to; /* of the shape's centre; if they are equal, it asks whether the shape fits */
    Shape shape;   /* all zero is a line */
    const EntityId *ignored;
    int ignored_count;
    const char *channel; /* of the debug view, to be drawn on; or NULL */
    bool passes_stirred; /* the objects that have lately moved, which sim/sight/ meets itself */
} Trace;

/* The nearest hit, as trace_sweep gives it: its `body` is an actor and its `volume` an object. A
   line or a sphere meets the hurtboxes of an actor that has them. */
Hit query_trace(const World *world, Trace trace);

/* Shows a trace on its channel, as query_trace does. */
void query_draw(const World *world, Trace trace, const Hit *hit);

/* The solid actors that overlap `shape` at `center`, by id. Returns how many there are, and writes
   the first `capacity` of them. */
int query_actors(const World *world, Shape shape, Vec3 center, EntityId *ids, int capacity);

/* Every actor whose capsule may meet the box, solid or not, by id. The list is in the arena, for
   the caller to free. */
Entities query_actors_in(const World *world, Box box);

/* The same, for the objects whose solids may. */
Entities query_objects_in(const World *world, Box box);

/* The corners of the box around the level's solids. */
void query_level_bounds(const World *world, Vec3 *low, Vec3 *high);

/* The surface of a hit, and the name of its solid or NULL. No hook may have run since. */
Name query_hit_surface(const World *world, const Hit *hit);
Name query_hit_solid(const World *world, const Hit *hit);
