/* Ear clipping. Traces depend in their last bits on which triangles a face has, on their order and
   on the order of their corners, so a change to any of these makes recordings differ. */
#include "content/formats/polygon.h"
#include "base/memory.h"
#include <stdlib.h>

/* The share of a face's area that may lie outside it. */
#define MOST_STRAY_AREA 1e-6

typedef struct {
    double x, y;
    int next; /* among those that have not been clipped */
} FlatCorner;

/* Twice the area; positive if they turn anticlockwise. */
static double area_of(FlatCorner a, FlatCorner b, FlatCorner c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool is_at(FlatCorner a, FlatCorner b) {
    return a.x == b.x && a.y == b.y;
}

/* Looks along the axis that is nearest to its normal, from the side where it is anticlockwise. */
static void flatten(const Vec3 *corners, int count, FlatCorner *flat) {
    Vec3 normal = {0};
    for (int i = 2; i < count; i++)
        normal = vec3_add(normal, vec3_cross(vec3_sub(corners[i - 1], corners[0]),
                                             vec3_sub(corners[i], corners[0])));
    const double along[] = {normal.x, normal.y, normal.z};
    int axis = fabs(normal.x) > fabs(normal.y) ? 0 : 1;
    axis = fabs(along[axis]) > fabs(normal.z) ? axis : 2;
    for (int i = 0; i < count; i++) {
        const double at[] = {corners[i].x, corners[i].y, corners[i].z};
        flat[i].x = at[(axis + 1) % 3];
        flat[i].y = along[axis] < 0 ? -at[(axis + 2) % 3] : at[(axis + 2) % 3];
    }
}

/* Whether the corner after `before` can be cut off. With `careful`, a corner that only touches the
   triangle is in its way too, and a triangle with no area can always go. */
static bool is_ear(const FlatCorner *flat, int before, bool careful) {
    FlatCorner a = flat[before], b = flat[a.next], c = flat[b.next];
    double area = area_of(a, b, c);
    if (area <= 0)
        return area == 0;
    for (int i = c.next; i != before; i = flat[i].next) {
        FlatCorner p = flat[i];
        double least = lesser(area_of(a, b, p), lesser(area_of(b, c, p), area_of(c, a, p)));
        if (least > 0 || (careful && least == 0 && !is_at(p, a) && !is_at(p, b) && !is_at(p, c)))
            return false;
    }
    return true;
}

/* Where no corner is an ear it takes the next anyway, so it always ends. */
static void clip_ears(FlatCorner *flat, int count, bool careful, PolygonTriangle *triangles) {
    for (int i = 0; i < count; i++)
        flat[i].next = (i + 1) % count;
    int before = count - 1;
    for (int left = count; left > 3; left--) {
        for (int tried = 0; tried < left && !is_ear(flat, before, careful); tried++)
            before = flat[before].next;
        int ear = flat[before].next;
        *triangles++ = (PolygonTriangle){{before, ear, flat[ear].next}};
        flat[before].next = flat[ear].next;
    }
    while (flat[before].next > before)
        before = flat[before].next;
    int first = flat[before].next;
    *triangles = (PolygonTriangle){{first, flat[first].next, before}};
}

/* Triangles whose outlines add up to the face's cover it exactly if none is turned over. */
static bool covers(const FlatCorner *flat, const PolygonTriangle *triangles, int count) {
    double whole = 0, stray = 0;
    for (int i = 0; i < count; i++) {
        const int *at = triangles[i].corners;
        double area = area_of(flat[at[0]], flat[at[1]], flat[at[2]]);
        whole += fabs(area);
        stray += greater(-area, 0);
    }
    return stray <= whole * MOST_STRAY_AREA;
}

/* From the corner that points inward, if one does. Four corners are often far from a plane. */
static void split_quad(const Vec3 *corners, PolygonTriangle *triangles) {
    int from = 0;
    for (int i = 3; i >= 0; i--) {
        Vec3 ways[3];
        for (int j = 0; j < 3; j++)
            ways[j] = vec3_normalized(vec3_sub(corners[(i + j + 1) % 4], corners[i]));
        if (vec3_dot(vec3_add(ways[0], ways[2]), ways[1]) < -1e-7)
            from = i;
    }
    triangles[0] = (PolygonTriangle){{from, (from + 1) % 4, (from + 2) % 4}};
    triangles[1] = (PolygonTriangle){{from, (from + 2) % 4, (from + 3) % 4}};
}

/* No triangle starts at the same corner as the one before it. */
static void stagger(PolygonTriangle *triangles, int count) {
    for (int i = 1; i < count; i++) {
        const int *at = triangles[i].corners;
        if (at[0] == triangles[i - 1].corners[0])
            triangles[i] = (PolygonTriangle){{at[2], at[0], at[1]}};
    }
}

bool polygon_split(const Vec3 *corners, int count, PolygonTriangle *triangles) {
    if (count == 3)
        *triangles = (PolygonTriangle){{0, 1, 2}};
    else if (count == 4)
        split_quad(corners, triangles);
    if (count <= 4)
        return true;
    FlatCorner *flat = memory_alloc((size_t)count * sizeof *flat);
    flatten(corners, count, flat);
    bool is_exact = false;
    for (int careful = 0; careful < 2 && !is_exact; careful++) {
        clip_ears(flat, count, careful, triangles);
        is_exact = covers(flat, triangles, count - 2);
    }
    free(flat);
    stagger(triangles, count - 2);
    return is_exact;
}
