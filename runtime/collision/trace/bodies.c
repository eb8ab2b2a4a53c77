/* A hashed grid over the ground plan. A body is listed only in the cell that holds its centre, so
   moving it is cheap, and a search looks as much further as a body can be wide. To keep that bound
   tight there are several tiers, each with cells four times as wide as the last.

   Most cells that a search looks at are empty, and reading the bodies of other cells that share
   their buckets would be most of its cost. So a few more bits of a cell's hash choose a mark, and
   each bucket has the marks of its bodies' cells. */
#include "collision/trace/bodies.h"
#include "collision/trace/pool.h"
#include "collision/trace/prism.h"
#include <assert.h>

#define TIERS 12
#define FINEST_CELL 256.0
#define RADII_PER_CELL 4 /* a body goes in the first tier whose cells are this many radii wide */
#define BUCKETS_PER_BODY 4

typedef struct {
    int32_t x, y, tier;
} Cell;

/* Where a cell's bodies are listed. */
typedef struct {
    uint32_t bucket;
    uint16_t mark;
} Listing;

struct Body {
    Body *next; /* in its bucket */
    Cell cell;
    BodyTag tag;
    Vec3 center;
    double radius;
    void *thing;
    double half_axis;
    Body **link; /* what points to it */
};

struct Bodies {
    Arena *arena;
    Body **buckets;
    uint16_t *marks;  /* of each bucket, a bit for each */
    int bucket_count; /* a power of two */
    int count;
    int tier_counts[TIERS];
    Pool pool;
};

typedef struct BodySearch BodySearch;
struct BodySearch {
    const Bodies *bodies;
    const Sweep *sweep;
    void (*visit)(BodySearch *search, const Body *body);
    /* For a sweep */
    const TraceFilter *filter;
    const Sweep *narrow; /* the real one, where `sweep` is widened to find parts */
    /* For a visit */
    ThingVisit *visit_thing;
    void *context;
    /* For an overlap */
    BodyTag *tags;
    int capacity, count;
};

static double cell_width(int tier) {
    return FINEST_CELL * (1 << 2 * tier);
}

/* The offset makes truncation round down. */
static int32_t cell_index(double cells) {
    return (int32_t)(clamp(cells, -0x1p24, 0x1p24) + 0x1p24) - (1 << 24);
}

static Cell cell_of(Shape shape, Vec3 center) {
    int tier = 0;
    while (tier < TIERS - 1 && shape.radius * RADII_PER_CELL > cell_width(tier))
        tier++;
    double scale = 1 / cell_width(tier);
    return (Cell){cell_index(center.x * scale), cell_index(center.y * scale), tier};
}

static bool same_cell(Cell a, Cell b) {
    return a.x == b.x && a.y == b.y && a.tier == b.tier;
}

static Listing listing_of(const Bodies *bodies, Cell cell) {
    uint32_t mixed = (uint32_t)cell.x * 0xc13fa9a9U + (uint32_t)cell.y * 0x91e10da5U +
                     (uint32_t)cell.tier * 0x9e3779b9U;
    uint64_t scaled = (uint64_t)mixed * (uint32_t)bodies->bucket_count;
    return (Listing){(uint32_t)(scaled >> 32), (uint16_t)(1 << ((uint32_t)scaled >> 28))};
}

/* The start of a list that has all of the cell's bodies, and may have others. */
static inline const Body *first_for(const Bodies *bodies, Cell cell) {
    Listing listing = listing_of(bodies, cell);
    return bodies->marks[listing.bucket] & listing.mark ? bodies->buckets[listing.bucket] : NULL;
}

static void link_body(Bodies *bodies, Body *body) {
    Listing listing = listing_of(bodies, body->cell);
    bodies->marks[listing.bucket] |= listing.mark;
    body->link = &bodies->buckets[listing.bucket];
    body->next = *body->link;
    if (body->next)
        body->next->link = &body->next;
    *body->link = body;
    bodies->tier_counts[body->cell.tier]++;
}

/* A mark that is left behind costs only time, and goes when its bucket is empty. */
static void unlink_body(Bodies *bodies, Body *body) {
    *body->link = body->next;
    if (body->next)
        body->next->link = body->link;
    uint32_t bucket = listing_of(bodies, body->cell).bucket;
    if (!bodies->buckets[bucket])
        bodies->marks[bucket] = 0;
    bodies->tier_counts[body->cell.tier]--;
}

static void resize_buckets(Bodies *bodies, int bucket_count) {
    Body **old = bodies->buckets;
    int old_count = bodies->bucket_count;
    bodies->buckets = arena_alloc(bodies->arena, (size_t)bucket_count * sizeof *old);
    arena_free(bodies->arena, bodies->marks, (size_t)old_count * sizeof *bodies->marks);
    bodies->marks = arena_alloc(bodies->arena, (size_t)bucket_count * sizeof *bodies->marks);
    bodies->bucket_count = bucket_count;
    for (int i = 0; i < old_count; i++) {
        while (old[i]) {
            Body *body = old[i];
            unlink_body(bodies, body);
            link_body(bodies, body);
        }
    }
    arena_free(bodies->arena, old, (size_t)old_count * sizeof *old);
}

Bodies *bodies_create(Arena *arena) {
    Bodies *bodies = arena_alloc(arena, sizeof *bodies);
    bodies->arena = arena;
    resize_buckets(bodies, 4 * BUCKETS_PER_BODY);
    return bodies;
}

static void set_form(Body *body, Shape shape, Vec3 center) {
    body->radius = shape.radius;
    body->center = center;
    body->half_axis = shape_half_axis(shape);
}

Body *bodies_add(Bodies *bodies, BodyTag tag, Shape shape, Vec3 center) {
    return bodies_add_thing(bodies, tag, NULL, shape, center);
}

Body *bodies_add_thing(Bodies *bodies, BodyTag tag, void *thing, Shape shape, Vec3 center) {
    if (bodies->count * BUCKETS_PER_BODY >= bodies->bucket_count)
        resize_buckets(bodies, bodies->bucket_count * 2);
    Body *body = pool_take(&bodies->pool, bodies->arena, sizeof *body);
    body->tag = tag;
    body->thing = thing;
    body->cell = cell_of(shape, center);
    set_form(body, shape, center);
    link_body(bodies, body);
    bodies->count++;
    return body;
}

void bodies_move(Bodies *bodies, Body *body, Shape shape, Vec3 center) {
    set_form(body, shape, center);
    Cell cell = cell_of(shape, center);
    if (same_cell(cell, body->cell))
        return;
    unlink_body(bodies, body);
    body->cell = cell;
    link_body(bodies, body);
}

void bodies_remove(Bodies *bodies, Body *body) {
    unlink_body(bodies, body);
    bodies->count--;
    pool_give(&bodies->pool, body);
}

/* Passes over a body that the path does not come near on the ground plan. */
static inline void consider(BodySearch *search, const Body *body) {
    const Sweep *sweep = search->sweep;
    Vec3 offset = vec3_sub(body->center, sweep->from), way = sweep->direction;
    double reach = body->radius + sweep->radius + 2 * TRACE_TOUCH;
    double along = offset.x * way.x + offset.y * way.y, most = reach + sweep->hit->distance;
    if ((fabs(offset.x * way.y - offset.y * way.x) <= reach) & (along >= -reach) &
        (offset.x * offset.x + offset.y * offset.y <= most * most))
        search->visit(search, body);
}

static void search_buckets(BodySearch *search, int tier) {
    for (int i = 0; i < search->bodies->bucket_count; i++)
        for (const Body *body = search->bodies->buckets[i]; body; body = body->next)
            if (body->cell.tier == tier)
                consider(search, body);
}

static inline void search_cell(BodySearch *search, Cell cell) {
    for (const Body *body = first_for(search->bodies, cell); body; body = body->next)
        if (same_cell(body->cell, cell))
            consider(search, body);
}

/* Takes the rows of cells that lie across the path's main axis in turn, until one is beyond the
   nearest hit. All lengths are in cells; `u` is that axis, mirrored to rise along the path. */
static void search_tier(BodySearch *search, int tier) {
    const Sweep *sweep = search->sweep;
    double scale = 1 / cell_width(tier), length = sweep->hit->distance * scale;
    double reach = (sweep->radius + 2 * TRACE_TOUCH) * scale + 1.0 / RADII_PER_CELL;
    bool along_x = fabs(sweep->direction.x) >= fabs(sweep->direction.y);
    double du = along_x ? sweep->direction.x : sweep->direction.y;
    double dv = along_x ? sweep->direction.y : sweep->direction.x;
    bool mirrored = du < 0;
    double u = (along_x ? sweep->from.x : sweep->from.y) * (mirrored ? -scale : scale);
    double v = (along_x ? sweep->from.y : sweep->from.x) * scale;
    du = fabs(du);
    double span = du * length, slope = du > 0 ? dv / du : 0;
    if ((span + 2 * reach + 1) * (2 * reach + 1) > search->bodies->bucket_count) {
        search_buckets(search, tier);
        return;
    }
    int32_t last_row = cell_index(u + span + reach);
    for (int32_t row = cell_index(u - reach); row <= last_row; row++) {
        double start = greater(row - reach - u, 0), end = lesser(row + 1 + reach - u, span);
        if (start > du * sweep->hit->distance * scale)
            return;
        double a = v + start * slope, b = v + end * slope;
        int32_t major = mirrored ? -1 - row : row, last = cell_index(greater(a, b) + reach);
        for (int32_t minor = cell_index(lesser(a, b) - reach); minor <= last; minor++)
            search_cell(search, along_x ? (Cell){major, minor, tier} : (Cell){minor, major, tier});
    }
}

static void search_tiers(BodySearch *search) {
    for (int tier = 0, left = search->bodies->count; left > 0; tier++) {
        if (search->bodies->tier_counts[tier] > 0)
            search_tier(search, tier);
        left -= search->bodies->tier_counts[tier];
    }
}

/* From a body's very axis, every way is out. */
static bool goes_deeper(const Sweep *sweep, const Body *body, const Contact *contact) {
    Vec3 offset = vec3_sub(sweep->from, body->center);
    if (vec3_length(vec3_flat(offset)) < 0.01 &&
        fabs(offset.z) <= body->half_axis + sweep->half_axis + 0.01)
        return false;
    return vec3_dot(contact->normal, sweep->direction) * sweep->length < -TRACE_TOUCH;
}

static void sweep_body(const Sweep *sweep, const Body *body) {
    Contact contact = {0};
    Prism axis = {body->center, {0, 0, body->half_axis}, 1, 0};
    if (!prism_sweep_capsule(&axis, body->radius, sweep, &contact))
        return;
    if (contact.inside && sweep->escaping) {
        if (!goes_deeper(sweep, body, &contact))
            return;
        contact.inside = false;
    }
    sweep_offer(sweep, &contact, -1, body->tag);
}

static bool is_passed(const TraceFilter *filter, const Body *body) {
    return filter_ignores(filter, body->tag) ||
           (filter->passes_body && filter->passes_body(body->thing, filter->self));
}

static void visit_for_sweep(BodySearch *search, const Body *body) {
    if (!is_passed(search->filter, body))
        sweep_body(search->sweep, body);
}

static void visit_for_parts(BodySearch *search, const Body *body) {
    const Sweep *sweep = search->narrow;
    if (is_passed(search->filter, body))
        return;
    Capsule path = {sweep->from,
                    vec3_add_scaled(sweep->from, sweep->direction, sweep->hit->distance),
                    sweep->radius};
    Capsule parts[MOST_BODY_PARTS];
    int count = search->filter->parts_of(body->thing, path, parts);
    if (count < 0)
        sweep_body(sweep, body);
    for (int i = 0; i < count; i++) {
        Contact contact = {.part = i + 1};
        if (capsule_sweep(parts[i], sweep, &contact))
            sweep_offer(sweep, &contact, -1, body->tag);
    }
}

void bodies_sweep(const Bodies *bodies, const Sweep *sweep, const TraceFilter *filter) {
    if (!filter->parts_of) {
        search_tiers(&(BodySearch){bodies, sweep, visit_for_sweep, .filter = filter});
        return;
    }
    assert(sweep->half_axis == 0);
    Sweep wide = *sweep;
    wide.radius += filter->parts_reach;
    search_tiers(&(BodySearch){bodies, &wide, visit_for_parts, .filter = filter, .narrow = sweep});
}

static void visit_thing(BodySearch *search, const Body *body) {
    search->visit_thing(search->context, body->thing);
}

void bodies_along(const Bodies *bodies, const Sweep *sweep, ThingVisit *visit, void *context) {
    search_tiers(
        &(BodySearch){bodies, sweep, visit_thing, .visit_thing = visit, .context = context});
}

static bool meets_on_plan(const Body *body, Box box) {
    Vec3 center = body->center;
    double reach = body->radius + 2 * TRACE_TOUCH;
    return (center.x + reach >= box.low.x) & (center.x - reach <= box.high.x) &
           (center.y + reach >= box.low.y) & (center.y - reach <= box.high.y);
}

static void each_of_tier(const Bodies *bodies, int tier, Box box, ThingVisit *visit,
                         void *context) {
    double scale = 1 / cell_width(tier), reach = 2 * TRACE_TOUCH * scale + 1.0 / RADII_PER_CELL;
    Cell low = {cell_index(box.low.x * scale - reach), cell_index(box.low.y * scale - reach), tier};
    Cell high = {cell_index(box.high.x * scale + reach), cell_index(box.high.y * scale + reach),
                 tier};
    if ((high.x - low.x + 1.0) * (high.y - low.y + 1.0) > bodies->bucket_count) {
        for (int i = 0; i < bodies->bucket_count; i++)
            for (const Body *body = bodies->buckets[i]; body; body = body->next)
                if (body->cell.tier == tier && meets_on_plan(body, box))
                    visit(context, body->thing);
        return;
    }
    for (Cell cell = low; cell.x <= high.x; cell.x++)
        for (cell.y = low.y; cell.y <= high.y; cell.y++)
            for (const Body *body = first_for(bodies, cell); body; body = body->next)
                if (same_cell(body->cell, cell) && meets_on_plan(body, box))
                    visit(context, body->thing);
}

void bodies_each(const Bodies *bodies, Box box, ThingVisit *visit, void *context) {
    for (int tier = 0, left = box_is_empty(box) ? 0 : bodies->count; left > 0; tier++) {
        if (bodies->tier_counts[tier] > 0)
            each_of_tier(bodies, tier, box, visit, context);
        left -= bodies->tier_counts[tier];
    }
}

/* The tags kept so far are a heap with the highest first. Puts `tag` in the place of that one. */
static void replace_highest(BodyTag *tags, int count, BodyTag tag) {
    int at = 0;
    for (int child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && tags[child + 1] > tags[child];
        if (tags[child] <= tag)
            break;
        tags[at] = tags[child];
        at = child;
    }
    tags[at] = tag;
}

static void visit_for_overlap(BodySearch *search, const Body *body) {
    const Sweep *sweep = search->sweep;
    Vec3 apart = vec3_sub(body->center, sweep->from);
    apart.z = greater(fabs(apart.z) - body->half_axis - sweep->half_axis, 0);
    if (!(vec3_length(apart) < body->radius + sweep->radius - TRACE_TOUCH))
        return;
    BodyTag *tags = search->tags;
    int at = search->count++;
    if (at < search->capacity) {
        for (; at > 0 && tags[(at - 1) / 2] < body->tag; at = (at - 1) / 2)
            tags[at] = tags[(at - 1) / 2];
        tags[at] = body->tag;
    } else if (search->capacity > 0 && body->tag < tags[0]) {
        replace_highest(tags, search->capacity, body->tag);
    }
}

int bodies_overlap(const Bodies *bodies, Shape shape, Vec3 center, BodyTag *tags, int capacity) {
    Hit none = {0};
    Sweep sweep = {center, .radius = shape.radius, .half_axis = shape_half_axis(shape),
                   .hit = &none};
    BodySearch search = {bodies, &sweep, visit_for_overlap, .tags = tags, .capacity = capacity};
    search_tiers(&search);
    for (int last = (search.count < capacity ? search.count : capacity) - 1; last > 0; last--) {
        BodyTag highest = tags[0];
        replace_highest(tags, last, tags[last]);
        tags[last] = highest;
    }
    return search.count;
}
