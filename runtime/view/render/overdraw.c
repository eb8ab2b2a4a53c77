#include "view/render/overdraw.h"
#include "base/memory.h"

/* Five cuts leave a triangle 8 corners, or up to 19 if rounding has dented it. */
enum { MOST_CORNERS = 19 };

typedef struct {
    double x, y, z, w;
} ClipPoint;

typedef struct {
    int count;
    ClipPoint corners[MOST_CORNERS];
} Polygon;

/* The picture's four sides and the near plane. What shows has a positive dot product with each. */
static const ClipPoint BOUNDS[] = {
    {1, 0, 0, 1}, {-1, 0, 0, 1}, {0, 1, 0, 1}, {0, -1, 0, 1}, {0, 0, 1, 1}};

static double dot(ClipPoint a, ClipPoint b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static ClipPoint project(const float m[16], Vec3 point) {
    double rows[4];
    for (int i = 0; i < 4; i++)
        rows[i] = m[i] * point.x + m[4 + i] * point.y + m[8 + i] * point.z + m[12 + i];
    return (ClipPoint){rows[0], rows[1], rows[2], rows[3]};
}

static void cut(const Polygon *whole, ClipPoint bound, Polygon *kept) {
    kept->count = 0;
    for (int i = 0, before = whole->count - 1; i < whole->count; before = i++) {
        ClipPoint a = whole->corners[before], b = whole->corners[i];
        double from = dot(a, bound), to = dot(b, bound);
        if ((from >= 0) != (to >= 0)) {
            double t = from / (from - to);
            kept->corners[kept->count++] = (ClipPoint){lerp(a.x, b.x, t), lerp(a.y, b.y, t),
                                                       lerp(a.z, b.z, t), lerp(a.w, b.w, t)};
        }
        if (to >= 0)
            kept->corners[kept->count++] = b;
    }
}

static double share_of_picture(ClipPoint a, ClipPoint b, ClipPoint c) {
    Polygon polygons[2];
    polygons[0].count = 3;
    polygons[0].corners[0] = a;
    polygons[0].corners[1] = b;
    polygons[0].corners[2] = c;
    for (int i = 0; i < COUNT_OF(BOUNDS); i++)
        cut(&polygons[i % 2], BOUNDS[i], &polygons[(i + 1) % 2]);
    const Polygon *shown = &polygons[COUNT_OF(BOUNDS) % 2];
    double twice_area = 0;
    for (int i = 0, before = shown->count - 1; i < shown->count; before = i++) {
        ClipPoint from = shown->corners[before], to = shown->corners[i];
        twice_area += (from.x * to.y - to.x * from.y) / (from.w * to.w);
    }
    return fabs(twice_area) / 8; /* the picture is 2 by 2 */
}

bool overdraw_spend(double *spent, const float to_clip[16], const Vec3 corners[4]) {
    if (!(*spent < MOST_OVERDRAW))
        return false;
    ClipPoint points[4];
    for (int i = 0; i < 4; i++)
        points[i] = project(to_clip, corners[i]);
    *spent += share_of_picture(points[0], points[1], points[2]) +
              share_of_picture(points[0], points[2], points[3]);
    return true;
}

bool overdraw_spend_box(double *spent, const Camera *camera, Vec3 center, Vec3 size) {
    if (!camera_sees(camera, center, vec3_length(size) / 2))
        return true;
    if (!(*spent < MOST_OVERDRAW))
        return false;
    double face = greater(size.x * greater(size.y, size.z), size.y * size.z);
    double distance = greater(vec3_distance(center, camera->position), CAMERA_NEAR);
    *spent += lesser(face / (4 * camera->slope_x * camera->slope_y * distance * distance), 1);
    return true;
}
