#include "support/distance_oracle.h"

/* Corner bits are +X, +Y and +Z. Each face winds about its outward normal. */
static const int FACES[6][4] = {{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3},
                                {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}};

Polytope oracle_polytope(SolidForm form) {
    Polytope solid;
    Vec3 offsets[8];
    for (int i = 0; i < 8; i++) {
        bool high = (i & 4) && (form.shape == SOLID_BOX || (i & 1));
        Vec3 corner = {i & 1 ? form.size.x : -form.size.x, i & 2 ? form.size.y : -form.size.y,
                       high ? form.size.z : -form.size.z};
        offsets[i] = vec3_turned(vec3_scale(corner, 0.5), form.yaw);
        solid.corners[i] = vec3_add(form.center, offsets[i]);
    }
    for (int i = 0; i < 6; i++) {
        const int *face = FACES[i];
        solid.normals[i] =
            vec3_normalized(vec3_cross(vec3_sub(offsets[face[2]], offsets[face[0]]),
                                       vec3_sub(offsets[face[3]], offsets[face[1]])));
    }
    return solid;
}

static double point_distance(Vec3 point, Vec3 a, Vec3 b) {
    Vec3 path = vec3_sub(b, a);
    double square = vec3_dot(path, path);
    double share = square > 0 ? clamp(vec3_dot(vec3_sub(point, a), path) / square, 0, 1) : 0;
    return vec3_distance(point, vec3_lerp(a, b, share));
}

double oracle_segment_distance(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    double least = lesser(lesser(point_distance(a, c, d), point_distance(b, c, d)),
                          lesser(point_distance(c, a, b), point_distance(d, a, b)));
    Vec3 other = vec3_sub(d, c), across = vec3_cross(vec3_sub(b, a), other);
    if (vec3_is_zero(across))
        return least;
    double share = vec3_dot(vec3_cross(vec3_sub(c, a), other), across) / vec3_dot(across, across);
    return lesser(least, point_distance(vec3_lerp(a, b, clamp(share, 0, 1)), c, d));
}

static double height_over(const Polytope *solid, int face, Vec3 point) {
    if (vec3_is_zero(solid->normals[face]))
        return -INFINITY;
    return vec3_dot(vec3_sub(point, solid->corners[FACES[face][0]]), solid->normals[face]);
}

static double greatest_height(const Polytope *solid, Vec3 point) {
    double greatest = -INFINITY;
    for (int face = 0; face < 6; face++)
        greatest = greater(greatest, height_over(solid, face, point));
    return greatest;
}

/* Not positive if the segment enters the solid. It is least at an end or where two faces tie. */
static double least_greatest_height(const Polytope *solid, Vec3 a, Vec3 b) {
    double least = lesser(greatest_height(solid, a), greatest_height(solid, b));
    for (int i = 0; i < 6 && !vec3_equal(a, b); i++) {
        for (int j = 0; j < i; j++) {
            double at_a = height_over(solid, i, a) - height_over(solid, j, a);
            double at_b = height_over(solid, i, b) - height_over(solid, j, b);
            if (at_a * at_b < 0)
                least =
                    lesser(least, greatest_height(solid, vec3_lerp(a, b, at_a / (at_a - at_b))));
        }
    }
    return least;
}

/* Infinite unless the point is straight out from the face. */
static double face_distance(const Polytope *solid, int face, Vec3 point) {
    for (int i = 0; i < 4; i++) {
        Vec3 from = solid->corners[FACES[face][i]], to = solid->corners[FACES[face][(i + 1) % 4]];
        Vec3 turn = vec3_cross(vec3_sub(to, from), vec3_sub(point, from));
        if (vec3_dot(turn, solid->normals[face]) < 0)
            return INFINITY;
    }
    return fabs(height_over(solid, face, point));
}

static Vec3 axis_end(Shape shape, Vec3 center, double sign) {
    return vec3_raised(center, sign * greater(shape.half_height - shape.radius, 0));
}

double oracle_solid_gap(const Polytope *solid, Shape shape, Vec3 center) {
    Vec3 a = axis_end(shape, center, -1), b = axis_end(shape, center, 1);
    double least = least_greatest_height(solid, a, b);
    if (least <= 0)
        return least - shape.radius;
    least = INFINITY;
    for (int face = 0; face < 6; face++)
        least = lesser(least, lesser(face_distance(solid, face, a), face_distance(solid, face, b)));
    for (int i = 0; i < 8; i++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(i & bit))
                least = lesser(least, oracle_segment_distance(a, b, solid->corners[i],
                                                              solid->corners[i | bit]));
    return least - shape.radius;
}

double oracle_capsule_gap(Shape a, Vec3 a_center, Shape b, Vec3 b_center) {
    return oracle_segment_distance(axis_end(a, a_center, -1), axis_end(a, a_center, 1),
                                   axis_end(b, b_center, -1), axis_end(b, b_center, 1)) -
           a.radius - b.radius;
}

double oracle_level_gap(const Polytope *solids, int count, Shape shape, Vec3 center, double most) {
    Vec3 a = axis_end(shape, center, -1), b = axis_end(shape, center, 1);
    for (int i = 0; i < count; i++) {
        bool apart = false;
        for (int face = 0; face < 6 && !apart; face++)
            apart = lesser(height_over(&solids[i], face, a), height_over(&solids[i], face, b)) >=
                    most + shape.radius;
        if (!apart)
            most = lesser(most, oracle_solid_gap(&solids[i], shape, center));
    }
    return most;
}

double oracle_minimum(double (*function)(const void *context, double share), const void *context) {
    const double golden = 0.6180339887498949;
    double low = 0, high = 1;
    double at_lower = function(context, 1 - golden), at_upper = function(context, golden);
    for (int step = 0; step < 56; step++) {
        if (at_lower < at_upper) {
            high = lerp(low, high, golden);
            at_upper = at_lower;
            at_lower = function(context, lerp(high, low, golden));
        } else {
            low = lerp(high, low, golden);
            at_lower = at_upper;
            at_upper = function(context, lerp(low, high, golden));
        }
    }
    return lesser(lesser(at_lower, at_upper), lesser(function(context, 0), function(context, 1)));
}
