/* Each volume is listed in an index of bodies, by the circle around it on the ground plan.

   A cache outlasts small moves. The `drift` of all volumes rises by at least as much as any one
   box has moved since any cache was filled, so a cache is still good that much within its square.
 */
#include "collision/trace/volumes.h"
#include "collision/trace/mesh_sweep.h"
#include "collision/trace/pool.h"

#define CACHE_SLACK 150.0  /* cm around a search, so that a walker fills its cache now and then */
#define CACHE_LEAD 0.6     /* the share of that by which its square may lie ahead of it */
#define DRIFT_ROUNDING 0.5 /* cm; more than its sums lose in years of play */

typedef struct {
    VolumeForm form;
    Prism prism;
} PlacedVolume;

struct Volume {
    Box box;
    BodyTag tag;
    void *thing;
    double drift; /* as far as this one has brought it */
    PlacedVolume placed;
    Body *body;
};

struct Volumes {
    Arena *arena;
    Bodies *index;
    int count;
    uint64_t version; /* rises with each change that is no small move, from 1 */
    double drift, drift_at_last_fill;
    Pool pool;
};

Volumes *volumes_create(Arena *arena) {
    Volumes *volumes = arena_alloc(arena, sizeof *volumes);
    *volumes = (Volumes){arena, bodies_create(arena), .version = 1};
    return volumes;
}

int volumes_count(const Volumes *volumes) {
    return volumes->count;
}

static Box placed_box(const PlacedVolume *placed) {
    Vec3 center = placed->form.solid.center;
    return placed->form.radius > 0 ? box_grown((Box){center, center}, placed->form.radius)
                                   : solid_box(&placed->form.solid, &placed->prism);
}

static PlacedVolume place(VolumeForm form) {
    return (PlacedVolume){form, solid_prism(&form.solid)};
}

Box volume_box(const Volume *volume) {
    return volume->box;
}

Box volume_form_box(VolumeForm form) {
    PlacedVolume placed = place(form);
    return placed_box(&placed);
}

/* About the centre of its box. No turn changes it, so none moves it to another tier of the index.
 */
static double radius_on_plan(const VolumeForm *form) {
    const SolidForm *solid = &form->solid;
    if (form->radius > 0)
        return form->radius;
    Vec3 size = solid->shape == SOLID_MESH
                    ? vec3_scale(box_size(mesh_box(solid->mesh)), solid->scale)
                    : solid->size;
    return vec3_length(vec3_flat(size)) / 2;
}

static double largest_on_plan(Vec3 a) {
    return greater(fabs(a.x), fabs(a.y));
}

/* Moves that come between the same two fills count side by side, and not one after another. */
static void note_move(Volumes *volumes, Volume *volume, Box was) {
    double move = greater(largest_on_plan(vec3_sub(volume->box.low, was.low)),
                          largest_on_plan(vec3_sub(volume->box.high, was.high)));
    if (move < CACHE_SLACK) {
        volume->drift = greater(volume->drift, volumes->drift_at_last_fill) + move;
        volumes->drift = greater(volumes->drift, volume->drift);
    } else {
        volumes->version++;
    }
}

Volume *volumes_put(Volumes *volumes, Volume *volume, BodyTag tag, void *thing, VolumeForm form,
                    double margin) {
    if (!volume) {
        volume = pool_take(&volumes->pool, volumes->arena, sizeof *volume);
        volumes->count++;
        volumes->version++;
    }
    Box was = volume->box;
    volume->tag = tag;
    volume->thing = thing;
    volume->placed = place(form);
    volume->box = box_grown(placed_box(&volume->placed), margin + 2 * TRACE_TOUCH);
    Shape around = {radius_on_plan(&form) + margin + 2 * TRACE_TOUCH, 0};
    if (volume->body) {
        bodies_move(volumes->index, volume->body, around, box_center(volume->box));
        note_move(volumes, volume, was);
    } else {
        volume->body =
            bodies_add_thing(volumes->index, tag, volume, around, box_center(volume->box));
    }
    return volume;
}

void volumes_remove(Volumes *volumes, Volume *volume) {
    bodies_remove(volumes->index, volume->body);
    pool_give(&volumes->pool, volume);
    volumes->count--;
    volumes->version++;
}

typedef struct {
    Box box;
    VolumeVisit *visit;
    void *context;
} VolumeSearch;

static inline void visit_if_near(void *context, void *thing) {
    const VolumeSearch *search = context;
    const Volume *volume = thing;
    if (box_meets(volume->box, search->box))
        search->visit(search->context, volume, volume->thing);
}

INLINE bool covers(const Volumes *volumes, const VolumeCache *cache, Vec3 point, double reach) {
    return cache && cache->version == volumes->version &&
           largest_on_plan((Vec3){point.x - cache->x, point.y - cache->y, 0}) + reach +
                   volumes->drift + DRIFT_ROUNDING <=
               cache->reach;
}

inline bool volumes_none_near(const Volumes *volumes, const VolumeCache *cache, Vec3 point,
                              double reach) {
    return covers(volumes, cache, point, reach) && cache->count == 0;
}

/* False if the cache cannot answer. */
INLINE bool search_cache(const Volumes *volumes, const VolumeCache *cache, VolumeSearch *search) {
    double reach = largest_on_plan(box_size(search->box)) / 2;
    if (!covers(volumes, cache, box_center(search->box), reach) ||
        cache->count > MOST_CACHED_VOLUMES)
        return false;
    for (int i = 0; i < cache->count; i++)
        visit_if_near(search, (Volume *)cache->items[i]);
    return true;
}

void volumes_each(const Volumes *volumes, const VolumeCache *cache, Box box, VolumeVisit *visit,
                  void *context) {
    VolumeSearch search = {box, visit, context};
    if (!search_cache(volumes, cache, &search))
        bodies_each(volumes->index, box, visit_if_near, &search);
}

static void keep_in_cache(void *context, void *volume) {
    VolumeCache *cache = context;
    if (cache->count++ < MOST_CACHED_VOLUMES)
        cache->items[cache->count - 1] = volume;
}

/* A walker is likely to go on the way that it left the last square, so the next lies ahead of it.
 */
static float lead(double place, float last_center, double slack) {
    return (float)(place + CACHE_LEAD * clamp(place - last_center, -slack, slack));
}

static void fill(Volumes *volumes, VolumeCache *cache, Vec3 point, double reach) {
    /* While volumes keep coming, going or jumping, it lasts no longer than one walker's turn. */
    double slack = cache->version == volumes->version ? CACHE_SLACK : 4 * DRIFT_ROUNDING;
    volumes->drift_at_last_fill = volumes->drift;
    cache->version = volumes->version;
    cache->reach = reach + slack + volumes->drift;
    cache->x = lead(point.x, cache->x, slack);
    cache->y = lead(point.y, cache->y, slack);
    cache->count = 0;
    Vec3 middle = {cache->x, cache->y, 0};
    bodies_each(volumes->index, box_grown((Box){middle, middle}, reach + slack), keep_in_cache,
                cache);
}

bool volumes_prepare(Volumes *volumes, VolumeCache *cache, Vec3 point, double reach) {
    if (!covers(volumes, cache, point, reach))
        fill(volumes, cache, point, reach);
    return cache->count > 0;
}

static void sweep_placed(const PlacedVolume *placed, BodyTag tag, const Sweep *sweep) {
    const SolidForm *solid = &placed->form.solid;
    Contact contact = {0};
    bool meets;
    if (placed->form.radius > 0)
        meets = prism_sweep_capsule(&(Prism){solid->center, .cosine = 1}, placed->form.radius,
                                    sweep, &contact);
    else if (solid->shape == SOLID_MESH)
        meets =
            mesh_sweep((PlacedMesh){solid->mesh, solid->scale, &placed->prism}, sweep, &contact);
    else
        meets = prism_sweep_solid(&placed->prism, solid->shape, sweep, &contact);
    contact.volume = tag;
    if (meets)
        sweep_offer(sweep, &contact, 0, 0);
}

void volume_sweep(const Volume *volume, const Sweep *sweep) {
    sweep_placed(&volume->placed, volume->tag, sweep);
}

void volume_form_sweep(VolumeForm form, const Sweep *sweep) {
    PlacedVolume placed = place(form);
    sweep_placed(&placed, 0, sweep);
}

typedef struct {
    const Sweep *sweep;
    const TraceFilter *filter;
    BodyTag passed;
} VolumeSweep;

static void sweep_unless_passed(void *context, const Volume *volume, void *thing) {
    const VolumeSweep *at = context;
    if (volume->tag != at->passed && !filter_ignores(at->filter, volume->tag) &&
        !(at->filter->passes_volume && at->filter->passes_volume(thing)))
        volume_sweep(volume, at->sweep);
}

void volumes_sweep(const Scene *scene, const Sweep *sweep, const TraceFilter *filter) {
    double length =
        sweep->hit->distance + 1; /* a little past its end, where it may come to touch */
    if (volumes_none_near(scene->volumes, scene->near, sweep->from, sweep->radius + length))
        return;
    Vec3 end = vec3_add_scaled(sweep->from, sweep->direction, length);
    VolumeSearch search = {
        shape_box((Shape){sweep->radius, sweep->radius + sweep->half_axis}, sweep->from, end),
        sweep_unless_passed, &(VolumeSweep){sweep, filter, scene->passed}};
    if (!search_cache(scene->volumes, scene->near, &search))
        bodies_along(scene->volumes->index, sweep, visit_if_near, &search);
}
