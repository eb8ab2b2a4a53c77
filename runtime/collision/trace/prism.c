/* An upright capsule against a prism is a sphere against that prism made taller by the capsule's
   axis. A line is clipped against the prism's planes instead. */
#include "collision/trace/prism.h"
#include "collision/trace/approach.h"

typedef struct {
    Vec3 from, direction;
    Vec3 half; /* of the taller prism */
    bool sloped;
    Vec3 top;          /* the normal of the top face */
    double top_offset; /* that face's distance from the centre */
} PrismSweep;

INLINE PrismSweep localize(const Prism *prism, bool sloped, const Sweep *sweep) {
    PrismSweep local = {
        .from = turn(vec3_sub(sweep->from, prism->center), prism->cosine, -prism->sine),
        .direction = turn(sweep->direction, prism->cosine, -prism->sine),
        .half = vec3_raised(prism->half, sweep->half_axis),
        .sloped = sloped,
        .top = {0, 0, 1},
        .top_offset = prism->half.z + sweep->half_axis,
    };
    if (sloped) {
        local.top = vec3_normalized((Vec3){-prism->half.z, 0, prism->half.x});
        local.top_offset = local.top.z * sweep->half_axis;
    }
    return local;
}

INLINE Vec3 clamp_to_box(Vec3 point, Vec3 half) {
    return (Vec3){clamp(point.x, -half.x, half.x), clamp(point.y, -half.y, half.y),
                  clamp(point.z, -half.z, half.z)};
}

/* The top comes first, so that it wins a tie. */
INLINE Vec3 face_normal(const PrismSweep *local, int face) {
    static const Vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}};
    return face == 0 ? local->top : sides[face - 1];
}

INLINE void face_distances(const PrismSweep *local, Vec3 point, double distances[6]) {
    distances[0] = (local->sloped ? vec3_dot(point, local->top) : point.z) - local->top_offset;
    distances[1] = point.x - local->half.x;
    distances[2] = -point.x - local->half.x;
    distances[3] = point.y - local->half.y;
    distances[4] = -point.y - local->half.y;
    distances[5] = -point.z - local->half.z;
}

INLINE Separation nearest_face(const PrismSweep *local, Vec3 point) {
    double distances[6];
    face_distances(local, point, distances);
    int nearest = 0;
    for (int face = 1; face < 6; face++)
        if (distances[face] > distances[nearest])
            nearest = face;
    return (Separation){distances[nearest], face_normal(local, nearest)};
}

INLINE Separation separation_at(const void *sweep, double distance) {
    const PrismSweep *local = sweep;
    Vec3 point = vec3_add_scaled(local->from, local->direction, distance);
    Vec3 nearest = clamp_to_box(point, local->half);
    if (local->sloped && vec3_dot(nearest, local->top) > local->top_offset) {
        double above = vec3_dot(point, local->top) - local->top_offset;
        double x = point.x - above * local->top.x;
        if (above > 0 && fabs(x) <= local->half.x && nearest.y == point.y)
            return (Separation){above, local->top};
        nearest.x = clamp(x, -local->half.x, local->half.x);
        nearest.z = (local->top_offset - nearest.x * local->top.x) / local->top.z;
    }
    Vec3 away = vec3_sub(point, nearest);
    double length = vec3_length(away);
    if (length < THINNEST / 2)
        return nearest_face(local, point);
    return (Separation){length, {away.x / length, away.y / length, away.z / length}};
}

/* A line in the plane of a face counts as within it, so none slips between abutting solids. The
   top is the exception, so that a line along a floor passes its seams. */
INLINE bool sweep_line(const PrismSweep *local, const Sweep *sweep, Contact *contact,
                       Separation *separation) {
    Vec3 way = local->direction;
    double rates[6] = {
        local->sloped ? vec3_dot(way, local->top) : way.z, way.x, -way.x, way.y, -way.y, -way.z};
    double starts[6], enter = -1, leave = INFINITY;
    face_distances(local, local->from, starts);
    int entered = -1;
    bool inside = true;
#pragma GCC unroll 6
    for (int face = 0; face < 6; face++) {
        double start = starts[face], rate = rates[face], end = start + rate * sweep->length;
        if (start < -TRACE_TOUCH) {
            leave = end > TRACE_TOUCH ? lesser(leave, -start / rate) : leave;
            continue;
        }
        if (end > (face == 0 && start <= TRACE_TOUCH ? -TRACE_TOUCH : TRACE_TOUCH))
            return false;
        inside = false;
        if (start <= TRACE_TOUCH && end >= -TRACE_TOUCH)
            continue;
        double crossing = greater(-start / rate, 0);
        if (crossing > enter + CONVERGED) {
            enter = crossing;
            entered = face;
        }
    }
    contact->inside = inside;
    if (inside) {
        contact->distance = 0;
        *separation = nearest_face(local, local->from);
        return true;
    }
    if (entered < 0 || enter > leave + CONVERGED)
        return false;
    contact->distance = lesser(enter, sweep->length);
    *separation = (Separation){0, face_normal(local, entered)};
    return true;
}

/* Brings the contact from the taller prism back to the real one, and into the world. */
INLINE void locate(const Prism *prism, const PrismSweep *local, Separation separation,
                   Contact *contact) {
    Vec3 center = vec3_add_scaled(local->from, local->direction, contact->distance);
    Vec3 point = vec3_add_scaled(center, separation.normal, -separation.distance);
    point = clamp_to_box(point, prism->half);
    if (local->sloped)
        point.z = lesser(point.z, point.x / prism->half.x * prism->half.z);
    else if (separation.normal.z == 1)
        point.z = prism->half.z;
    contact->point = vec3_add(prism->center, turn(point, prism->cosine, prism->sine));
    /* Adding zero turns -0, which a script would print, into 0. */
    contact->normal = vec3_add(turn(separation.normal, prism->cosine, prism->sine), (Vec3){0});
}

INLINE bool sweep_prism(const Prism *prism, bool sloped, double radius, const Sweep *sweep,
                        Contact *contact) {
    PrismSweep local = localize(prism, sloped, sweep);
    Separation separation;
    if (radius < THINNEST
            ? !sweep_line(&local, sweep, contact, &separation)
            : !sweep_sphere(&local, local.direction, radius, sweep, contact, &separation))
        return false;
    locate(prism, &local, separation, contact);
    contact->material = 0;
    return true;
}

bool prism_sweep_solid(const Prism *prism, SolidShape shape, const Sweep *sweep, Contact *contact) {
    return shape == SOLID_RAMP ? sweep_prism(prism, true, sweep->radius, sweep, contact)
                               : sweep_prism(prism, false, sweep->radius, sweep, contact);
}

bool prism_sweep_capsule(const Prism *axis, double radius, const Sweep *sweep, Contact *contact) {
    if (!sweep_prism(axis, false, radius + sweep->radius, sweep, contact))
        return false;
    contact->point = vec3_add_scaled(contact->point, contact->normal, radius);
    return true;
}
