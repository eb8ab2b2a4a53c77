/* Solids that can move, in a spatial index. It lives in an arena, and no result depends on the
   order in which volumes were added or moved, or on a cache. */
#pragma once
#include "collision/trace/bodies.h"
#include "collision/trace/geometry.h"

/* A solid; or, if `radius` is above 0, a ball about its centre. */
typedef struct {
    SolidForm solid;
    double radius;
} VolumeForm;

typedef struct Volumes Volumes;
typedef struct Volume Volume;

Volumes *volumes_create(Arena *arena);
int volumes_count(const Volumes *volumes);

/* Adds one if `volume` is NULL, or else moves it; and returns it. It is also found by searches that
   come within `margin` of it. `thing` is the caller's, for those searches. */
Volume *volumes_put(Volumes *volumes, Volume *volume, BodyTag tag, void *thing, VolumeForm form,
                    double margin);
void volumes_remove(Volumes *volumes, Volume *volume);

Box volume_box(const Volume *volume);
Box volume_form_box(VolumeForm form);

enum { MOST_CACHED_VOLUMES = 8 };

/* The volumes over a square of the ground plan, which spares the index the many searches that one
   walker makes around itself. All zero knows nothing. It is small, as every walker reads its own in
   every tick, and nearly always finds it empty. */
typedef struct {
    uint64_t version;
    double reach; /* from its centre to its sides, plus the volumes' drift when it was filled */
    float x, y;
    int count; /* more than MOST_CACHED_VOLUMES if they did not fit */
    const Volume *items[MOST_CACHED_VOLUMES];
} VolumeCache;

/* Makes the cache good for searches within `reach` of `point` on the ground plan, and says whether
   they may find anything. It stays good while volumes move only a little. */
bool volumes_prepare(Volumes *volumes, VolumeCache *cache, Vec3 point, double reach);

/* Whether the cache, which may be NULL, knows that they would find nothing. */
bool volumes_none_near(const Volumes *volumes, const VolumeCache *cache, Vec3 point, double reach);

typedef void VolumeVisit(void *context, const Volume *volume, void *thing);

/* Visits each volume that may meet the box, in no fixed order. `cache` may be NULL. */
void volumes_each(const Volumes *volumes, const VolumeCache *cache, Box box, VolumeVisit *visit,
                  void *context);

/* The box that `shape` passes through on its way. */
static inline Box shape_box(Shape shape, Vec3 from, Vec3 to) {
    Vec3 half = {shape.radius, shape.radius, greater(shape.half_height, shape.radius)};
    Box box = box_with((Box){from, from}, to);
    return (Box){vec3_sub(box.low, half), vec3_add(box.high, half)};
}
