#include "support/triangle_oracle.h"
#include <stdlib.h>

typedef struct {
    Vec3 on_segment, on_triangle;
    double square; /* of the distance between them */
} Pair;

Vec3 oracle_normal(const Corners *triangle) {
    const Vec3 *c = triangle->corners;
    return vec3_normalized(vec3_cross(vec3_sub(c[1], c[0]), vec3_sub(c[2], c[0])));
}

/* By areas: a point in the plane is within if the three that it makes add up to the whole. */
static bool is_within(const Corners *triangle, Vec3 point) {
    const Vec3 *c = triangle->corners;
    double parts = 0, whole = vec3_length(vec3_cross(vec3_sub(c[1], c[0]), vec3_sub(c[2], c[0])));
    for (int i = 0; i < 3; i++)
        parts += vec3_length(vec3_cross(vec3_sub(c[i], point), vec3_sub(c[(i + 1) % 3], point)));
    return whole > 0 && parts <= whole * (1 + 1e-12);
}

static Vec3 nearest_on(Vec3 a, Vec3 b, Vec3 point) {
    Vec3 path = vec3_sub(b, a);
    double square = vec3_dot(path, path);
    return square > 0 ? vec3_lerp(a, b, clamp(vec3_dot(vec3_sub(point, a), path) / square, 0, 1))
                      : a;
}

static void consider(Pair *best, Vec3 on_segment, Vec3 on_triangle) {
    Vec3 apart = vec3_sub(on_segment, on_triangle);
    if (vec3_dot(apart, apart) < best->square)
        *best = (Pair){on_segment, on_triangle, vec3_dot(apart, apart)};
}

static void consider_edge(Pair *best, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    consider(best, a, nearest_on(c, d, a));
    consider(best, b, nearest_on(c, d, b));
    consider(best, nearest_on(a, b, c), c);
    Vec3 edge = vec3_sub(d, c), across = vec3_cross(vec3_sub(b, a), edge);
    if (vec3_is_zero(across))
        return;
    double share = vec3_dot(vec3_cross(vec3_sub(c, a), edge), across) / vec3_dot(across, across);
    Vec3 point = vec3_lerp(a, b, clamp(share, 0, 1));
    consider(best, point, nearest_on(c, d, point));
}

static Pair nearest_pair(const Corners *triangle, Vec3 a, Vec3 b) {
    const Vec3 *c = triangle->corners, normal = oracle_normal(triangle), ends[] = {a, b};
    Pair best = {.square = INFINITY};
    double heights[2];
    for (int i = 0; i < 2; i++) {
        heights[i] = vec3_dot(vec3_sub(ends[i], c[0]), normal);
        Vec3 below = vec3_add_scaled(ends[i], normal, -heights[i]);
        if (is_within(triangle, below))
            consider(&best, ends[i], below);
    }
    if (heights[0] * heights[1] < 0) {
        Vec3 crossing = vec3_lerp(a, b, heights[0] / (heights[0] - heights[1]));
        if (is_within(triangle, crossing))
            consider(&best, crossing, crossing);
    }
    for (int i = 0; i < 3; i++)
        consider_edge(&best, a, b, c[i], c[(i + 1) % 3]);
    return best;
}

double oracle_triangle_distance(const Corners *triangle, Vec3 a, Vec3 b) {
    return sqrt(nearest_pair(triangle, a, b).square);
}

Nearness oracle_nearness(const Corners *triangle, Shape shape, Vec3 center) {
    double half = greater(shape.half_height - shape.radius, 0);
    Pair pair = nearest_pair(triangle, vec3_raised(center, -half), vec3_raised(center, half));
    return (Nearness){sqrt(pair.square) - shape.radius, pair.on_triangle,
                      vec3_normalized(vec3_sub(pair.on_segment, pair.on_triangle))};
}

typedef struct {
    int column, row;
} Square;

static Square square_of(const TriangleMap *map, Vec3 point) {
    Vec3 offset = vec3_scale(vec3_sub(point, map->box.low), ORACLE_SQUARES);
    Vec3 size = box_size(map->box);
    return (Square){(int)clamp(offset.x / size.x, 0, ORACLE_SQUARES - 1),
                    (int)clamp(offset.y / size.y, 0, ORACLE_SQUARES - 1)};
}

TriangleMap *oracle_map_create(const MeshTriangle *triangles, int count, SolidForm form) {
    TriangleMap *map = memory_alloc(sizeof *map);
    map->triangles = memory_alloc((size_t)count * sizeof *map->triangles);
    map->boxes = memory_alloc((size_t)count * sizeof *map->boxes);
    map->count = count;
    map->box = BOX_EMPTY;
    for (int i = 0; i < count; i++) {
        map->boxes[i] = BOX_EMPTY;
        for (int j = 0; j < 3; j++) {
            Vec3 scaled = vec3_scale(vec3_from_floats(triangles[i].corners[j]), form.scale);
            map->triangles[i].corners[j] = vec3_add(form.center, vec3_turned(scaled, form.yaw));
            map->boxes[i] = box_with(map->boxes[i], map->triangles[i].corners[j]);
        }
        map->box = box_union(map->box, map->boxes[i]);
    }
    for (int i = 0; i < count; i++) {
        Square low = square_of(map, map->boxes[i].low), high = square_of(map, map->boxes[i].high);
        for (int row = low.row; row <= high.row; row++)
            for (int column = low.column; column <= high.column; column++)
                list_push(&map->squares[row][column], i);
    }
    return map;
}

void oracle_map_destroy(TriangleMap *map) {
    for (int row = 0; row < ORACLE_SQUARES; row++)
        for (int column = 0; column < ORACLE_SQUARES; column++)
            free(map->squares[row][column].items);
    free(map->triangles);
    free(map->boxes);
    free(map);
}

void oracle_map_find(const TriangleMap *map, Vec3 center, Vec3 half, CornersList *found) {
    Box wanted = {vec3_sub(center, half), vec3_add(center, half)};
    Square low = square_of(map, wanted.low), high = square_of(map, wanted.high);
    found->count = 0;
    for (int row = low.row; row <= high.row; row++)
        for (int column = low.column; column <= high.column; column++)
            for (int i = 0; i < map->squares[row][column].count; i++) {
                int index = map->squares[row][column].items[i];
                Box box = map->boxes[index];
                if (!box_holds((Box){vec3_sub(box.low, half), vec3_add(box.high, half)}, center))
                    continue;
                /* Only the first square that it shares with the search reports it. */
                Square first = square_of(map, box.low);
                if ((row == low.row || row == first.row) &&
                    (column == low.column || column == first.column))
                    list_push(found, &map->triangles[index]);
            }
}
