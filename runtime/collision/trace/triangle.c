/* An upright capsule against a triangle is a sphere against all the places of the capsule's centre
   at which its axis meets the triangle, and that set is convex. */
#include "collision/trace/triangle.h"
#include "collision/trace/approach.h"

typedef struct {
    Vec3 corners[3]; /* from the start of the sweep */
    Vec3 normal, direction;
    double half_axis;
    Vec3 *nearest; /* takes the point on the triangle, from the shape's centre */
} TriangleSweep;

Vec3 triangle_normal(const Triangle *triangle) {
    const Vec3 *corners = triangle->corners;
    return vec3_normalized(
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
}

/* Whether the point is straight out from the triangle, or within `margin` of that. */
INLINE bool is_over(const Vec3 corners[3], Vec3 normal, Vec3 point, double margin) {
    for (int i = 0; i < 3; i++) {
        Vec3 edge = vec3_sub(corners[(i + 1) % 3], corners[i]);
        double within = vec3_dot(vec3_cross(edge, vec3_sub(point, corners[i])), normal);
        if (within < 0 && within * within >= margin * margin * vec3_dot(edge, edge))
            return false;
    }
    return true;
}

/* The axis, which is about the origin, passes through the triangle. The way out is to its front. */
INLINE Separation pierced(const TriangleSweep *local, double height) {
    *local->nearest = vec3_scale(local->normal, -height);
    return (Separation){0, local->normal};
}

static Separation nearest_edge(const TriangleSweep *local, const Vec3 corners[3], double height) {
    Vec3 away = {0};
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        Vec3 start = corners[i], path = vec3_sub(corners[(i + 1) % 3], start);
        double share = path.x == 0 && path.y == 0
                           ? clamp(-start.z / path.z, 0, 1)
                           : share_nearest_axis(start, path, local->half_axis);
        Vec3 point = vec3_add_scaled(start, path, share);
        Vec3 offset =
            vec3_sub((Vec3){0, 0, clamp(point.z, -local->half_axis, local->half_axis)}, point);
        if (vec3_dot(offset, offset) < least) {
            least = vec3_dot(offset, offset);
            away = offset;
            *local->nearest = point;
        }
    }
    double length = sqrt(least);
    if (length < THINNEST / 2)
        return pierced(local, height);
    return (Separation){length, {away.x / length, away.y / length, away.z / length}};
}

INLINE Separation separation_at(const void *sweep, double distance) {
    const TriangleSweep *local = sweep;
    Vec3 corners[3], normal = local->normal;
    for (int i = 0; i < 3; i++)
        corners[i] = vec3_add_scaled(local->corners[i], local->direction, -distance);
    double height = -vec3_dot(corners[0], normal), side = height < 0 ? -1 : 1;
    double gap = fabs(height) - local->half_axis * fabs(normal.z);
    /* The place on the axis that is nearest the plane. */
    Vec3 end = {0};
    if (normal.z != 0)
        end.z = clamp(-height / normal.z, -local->half_axis, local->half_axis);
    if (!is_over(corners, normal, end, 0))
        return nearest_edge(local, corners, height);
    if (gap <= 0)
        return pierced(local, height);
    *local->nearest = vec3_add_scaled(end, normal, -side * gap);
    return (Separation){gap, vec3_scale(normal, side)};
}

/* Each triangle is a touch wider than it is, so that no line slips between two. */
static bool sweep_line(const TriangleSweep *local, const Sweep *sweep, Contact *contact,
                       Separation *separation) {
    const Vec3 *corners = local->corners;
    double start = -vec3_dot(corners[0], local->normal);
    double rate = vec3_dot(local->direction, local->normal);
    double side = start < -TRACE_TOUCH ? -1 : 1, end = side * (start + rate * sweep->length);
    if (end > (fabs(start) <= TRACE_TOUCH ? -TRACE_TOUCH : TRACE_TOUCH))
        return false;
    contact->inside = false;
    contact->distance = clamp(-start / rate, 0, sweep->length);
    Vec3 point = vec3_scale(local->direction, contact->distance);
    double top = greater(greater(corners[0].z, corners[1].z), corners[2].z);
    /* A line along a floor passes over the sides of its tiles. */
    if (top <= TRACE_TOUCH && fabs(local->direction.z) * sweep->length <= TRACE_TOUCH)
        return false;
    *separation = (Separation){0, vec3_scale(local->normal, side)};
    return is_over(corners, local->normal, point, TRACE_TOUCH);
}

INLINE TriangleSweep localize(const Triangle *triangle, const Sweep *sweep, Vec3 *nearest) {
    TriangleSweep local = {.normal = triangle_normal(triangle),
                           .direction = sweep->direction,
                           .half_axis = sweep->half_axis,
                           .nearest = nearest};
    for (int i = 0; i < 3; i++)
        local.corners[i] = vec3_sub(triangle->corners[i], sweep->from);
    return local;
}

static void locate(const Triangle *triangle, const TriangleSweep *local, const Sweep *sweep,
                   Vec3 normal, Contact *contact) {
    /* An edge between triangles of one plane gives that plane's normal, to the last bit. */
    double alignment = vec3_dot(normal, local->normal);
    if (fabs(alignment) > 1 - 1e-10)
        normal = vec3_scale(local->normal, alignment < 0 ? -1 : 1);
    Vec3 center = vec3_add_scaled(sweep->from, sweep->direction, contact->distance);
    contact->point = vec3_add(center, *local->nearest);
    contact->normal = normal;
    if (fabs(local->normal.z) == 1)
        contact->point.z = triangle->corners[0].z;
}

bool triangle_touches(const Triangle *triangle, const Sweep *sweep, Contact *contact) {
    Vec3 nearest = {0};
    TriangleSweep local = localize(triangle, sweep, &nearest);
    Separation separation = separation_at(&local, 0);
    *contact = (Contact){0};
    locate(triangle, &local, sweep, separation.normal, contact);
    return separation.distance <= sweep->radius + TRACE_TOUCH;
}

bool triangle_sweep(const Triangle *triangle, const Sweep *sweep, Contact *contact) {
    Vec3 nearest = {0};
    TriangleSweep local = localize(triangle, sweep, &nearest);
    Separation separation;
    if (sweep->radius < THINNEST && sweep->half_axis == 0) {
        if (!sweep_line(&local, sweep, contact, &separation))
            return false;
    } else {
        double radius = greater(sweep->radius, THINNEST);
        if (!sweep_sphere(&local, sweep->direction, radius, sweep, contact, &separation))
            return false;
        /* The look past the contact has moved `nearest`. */
        separation_at(&local, contact->distance);
    }
    locate(triangle, &local, sweep, separation.normal, contact);
    return true;
}
