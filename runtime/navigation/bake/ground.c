/* The polygons of one tile. */
#include "collision/mover/mover.h"
#include "navigation/bake/baking.h"
#include <assert.h>
#include <stdlib.h>

enum { FIELD_CELLS = TILE_CELLS + 2 * BORDER_CELLS, LEVELS_IN_HEIGHT = 100 };

/* A convex polygon. Each of the four cuts that make a cell may add a corner, or by rounding two. */
typedef struct {
    int count;
    Vec3 corners[16];
} Cutting;

static double *part_of(Vec3 *point, int axis) {
    return axis == 0 ? &point->x : &point->y;
}

/* Takes from `whole` what is below `limit` on an axis, and puts it in `below`. */
static void cut(Cutting *whole, int axis, double limit, Cutting *below) {
    Vec3 above[COUNT_OF(whole->corners)];
    int count = 0, room = COUNT_OF(above) - 1;
    below->count = 0;
    for (int i = 0, j = whole->count - 1; i < whole->count && count < room && below->count < room;
         j = i++) {
        Vec3 from = whole->corners[j], to = whole->corners[i];
        double was = *part_of(&from, axis) - limit, is = *part_of(&to, axis) - limit;
        if (was * is < 0) {
            Vec3 point = vec3_lerp(from, to, was / (was - is));
            *part_of(&point, axis) = limit;
            above[count++] = below->corners[below->count++] = point;
        }
        if (is >= 0)
            above[count++] = to;
        if (is <= 0)
            below->corners[below->count++] = to;
    }
    whole->count = count;
    memcpy(whole->corners, above, (size_t)count * sizeof *above);
}

static Box box_of(const Cutting *cutting) {
    Box box = BOX_EMPTY;
    for (int i = 0; i < cutting->count; i++)
        box = box_with(box, cutting->corners[i]);
    return box;
}

static void add_polygon(NavPolygons *ground, NavPolygon polygon) {
    double area = 0;
    for (int i = 2; i < polygon.count; i++)
        area += nav_side(polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]);
    if (area < 1e-3)
        polygon.count = 0;
    list_push(ground, polygon);
}

void ground_from_box(const Baking *baking, const NavTile *tile, const SolidForm *box,
                     NavPolygons *ground) {
    double inset = (RADIUS_CELLS + 0.5) * baking->cell;
    Vec3 half = {box->size.x / 2 - inset, box->size.y / 2 - inset, box->size.z / 2};
    if (half.x <= 0 || half.y <= 0)
        return;
    Cutting top = {4, {{-half.x, -half.y, 0}, {half.x, -half.y, 0}, half, {-half.x, half.y, 0}}};
    for (int i = 0; i < 4; i++)
        top.corners[i] = vec3_add(vec3_raised(box->center, half.z),
                                  vec3_turned(vec3_flat(top.corners[i]), box->yaw));
    Box square = tile_box(tile, baking->cell, 0);
    for (int axis = 0; axis < 2; axis++) {
        Cutting below;
        cut(&top, axis, greater(*part_of(&square.low, axis), -WORLD_EXTENT), &below);
        cut(&top, axis, lesser(*part_of(&square.high, axis), WORLD_EXTENT), &below);
        top = below;
    }
    NavPolygon polygon = {0};
    for (int i = 0; i < top.count && polygon.count < MOST_NAV_CORNERS; i++) {
        if (nav_level_distance(top.corners[i], top.corners[(i + 1) % top.count]) < 1e-6)
            continue;
        polygon.neighbours[polygon.count] = -1;
        polygon.corners[polygon.count++] = top.corners[i];
    }
    add_polygon(ground, polygon);
}

/* The columns of a tile and its border. */
typedef struct {
    Vec3 origin;
    double cell, level; /* the width and the height of a cell */
    RecastField *field;
} Columns;

static int level_above(double height) {
    return (int)ceil(clamp(height - 1e-6, 0, RECAST_HIGHEST));
}

static void fill(const Columns *columns, int x, int y, double low, double high, GroundKind kind) {
    int top = level_above(high), bottom = (int)clamp(low, 0, RECAST_HIGHEST - 1);
    recast_fill(columns->field, x, y, bottom, top > bottom ? top : bottom + 1,
                high > RECAST_HIGHEST ? GROUND_STEEP : kind);
}

static int cell_at(double place) {
    return (int)clamp(place, 0, FIELD_CELLS - 1);
}

static void fill_row(const Columns *columns, Cutting *row, int y, double bottom, GroundKind kind) {
    Box box = box_of(row);
    if (row->count < 3 || box.high.x < 0 || box.low.x >= FIELD_CELLS)
        return;
    int first = cell_at(box.low.x), last = cell_at(box.high.x);
    bool is_even = box.low.z == box.high.z;
    Cutting piece;
    if (!is_even && box.low.x < 0)
        cut(row, 0, 0, &piece);
    for (int x = first; x <= last; x++) {
        if (!is_even) {
            cut(row, 0, x + 1, &piece);
            box = box_of(&piece);
        }
        if (!box_is_empty(box))
            fill(columns, x, y, lesser(box.low.z, bottom), box.high.z, kind);
    }
}

/* Fills every cell that the face passes through. */
static void fill_face(const Columns *columns, const NavFace *face, GroundKind kind) {
    Cutting rest, row;
    rest.count = face->count;
    for (int i = 0; i < face->count; i++) {
        Vec3 offset = vec3_sub(face->corners[i], columns->origin);
        rest.corners[i] =
            (Vec3){offset.x / columns->cell, offset.y / columns->cell, offset.z / columns->level};
    }
    Box box = box_of(&rest);
    if (box.high.y < 0 || box.low.y >= FIELD_CELLS)
        return;
    if (box.low.y < 0)
        cut(&rest, 1, 0, &row);
    for (int y = cell_at(box.low.y); y <= cell_at(box.high.y); y++) {
        cut(&rest, 1, y + 1, &row);
        fill_row(columns, &row, y, (face->bottom - columns->origin.z) / columns->level, kind);
    }
}

/* A mesh's triangles bear weight on either side. */
static GroundKind kind_of(const NavFace *face, double flattest_wall) {
    const Vec3 *corners = face->corners;
    Vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    double upright = fabs(vec3_normalized(normal).z);
    return upright < flattest_wall ? GROUND_STEEP
           : upright < 0.94        ? GROUND_SLOPED
           : upright < 0.9999      ? GROUND_GENTLE
                                   : GROUND_LEVEL;
}

/* Cells are made taller where that is the only way to span all that can be stood on. */
static Columns lay_out(const Baking *baking, const NavTile *tile, const NavFaces *faces,
                       double flattest_wall) {
    const NavBody *body = &baking->source->body;
    double low = WORLD_EXTENT, high = -WORLD_EXTENT;
    for (int i = 0; i < faces->count; i++) {
        const NavFace *face = &faces->items[i];
        for (int j = kind_of(face, flattest_wall) == GROUND_STEEP ? 0 : face->count; j-- > 0;) {
            low = lesser(low, face->corners[j].z);
            high = greater(high, face->corners[j].z);
        }
    }
    double level = greater(body->height / LEVELS_IN_HEIGHT,
                           (high - low) / (RECAST_HIGHEST - 4 * LEVELS_IN_HEIGHT));
    Vec3 origin = tile_box(tile, baking->cell, BORDER_CELLS * baking->cell).low;
    origin.z = (floor(low / level) - LEVELS_IN_HEIGHT) * level;
    /* Two heights that round to n levels apart are less than n + 1 apart. */
    RecastSetup setup = {FIELD_CELLS,
                         BORDER_CELLS,
                         RADIUS_CELLS,
                         .height = (int)ceil(body->height / level - 1e-6),
                         .step = (int)clamp(body->step_height / level - 1, 0, LEVELS_IN_HEIGHT),
                         .band = LEVELS_IN_HEIGHT / 2};
    setup.bump = (int)(lesser(body->radius * (1 - flattest_wall), body->step_height) / level);
    double tangent = sqrt(1 - flattest_wall * flattest_wall) / flattest_wall;
    setup.slope_rise = (int)lesser(baking->cell * tangent / level + 1, LEVELS_IN_HEIGHT);
    /* So that tiles agree, and no band ends at 0, where uneven floors tend to be. */
    setup.band_start = (int)fmod(floor(low / level), setup.band) + setup.band * 3 / 2;
    return (Columns){origin, baking->cell, level, recast_create(setup)};
}

static Vec3 corner_on_ground(const Baking *baking, const NavTile *tile, const Columns *columns,
                             const int corner[3]) {
    Vec3 point = {(tile->x + corner[0]) * baking->cell, (tile->y + corner[1]) * baking->cell,
                  columns->origin.z + corner[2] * columns->level};
    double depth = baking->source->body.step_height + baking->source->body.radius;
    Hit hit = trace_escaping(baking->scene, (Shape){0}, vec3_raised(point, columns->level),
                             vec3_raised(point, -depth), (TraceFilter){0});
    if (hit.blocked)
        point.z = hit.impact_point.z;
    return point;
}

/* Cells know only a mesh's skin, so there seems to be ground within a closed one. */
static bool is_buried(const Baking *baking, const NavPolygon *polygon) {
    Vec3 point = vec3_raised(nav_polygon_center(polygon), baking->source->body.height * 0.75);
    return trace_sweep(baking->scene, (Shape){0}, point, point, (TraceFilter){0}).started_inside;
}

bool ground_from_faces(const Baking *baking, const NavTile *tile, const NavFaces *faces,
                       NavPolygons *ground) {
    assert(tile->width == TILE_CELLS);
    double flattest_wall = mover_flattest_wall(baking->source->body.max_slope);
    Columns columns = lay_out(baking, tile, faces, flattest_wall);
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < faces->count; i++) {
            GroundKind kind = kind_of(&faces->items[i], flattest_wall);
            if ((kind == GROUND_STEEP) == pass)
                fill_face(&columns, &faces->items[i], kind);
        }
    int count;
    RecastPolygon *found = recast_finish(columns.field, outline_simplify, &count);
    for (int i = 0; i < count; i++) {
        NavPolygon polygon = {.count = found[i].count};
        for (int j = 0; j < polygon.count; j++) {
            polygon.corners[j] = corner_on_ground(baking, tile, &columns, found[i].corners[j]);
            polygon.neighbours[j] = (int16_t)found[i].neighbours[j];
        }
        add_polygon(ground, is_buried(baking, &polygon) ? (NavPolygon){0} : polygon);
    }
    free(found);
    return count >= 0;
}
