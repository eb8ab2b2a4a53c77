#include "collision/mover/slide.h"
#include <assert.h>

#define ROUNDING 1e-12

bool planes_add(Planes *planes, Vec3 normal) {
    assert(planes->count >= 0 && planes->count <= MOST_PLANES);
    for (int i = 0; i < planes->count; i++) {
        Vec3 difference = vec3_sub(planes->normals[i], normal);
        if (vec3_dot(difference, difference) < 1e-18)
            return false;
    }
    if (planes->count == MOST_PLANES)
        return false;
    planes->normals[planes->count++] = normal;
    return true;
}

static bool allows(const Planes *planes, Vec3 motion, double slack) {
    for (int i = 0; i < planes->count; i++)
        if (vec3_dot(planes->normals[i], motion) < -slack)
            return false;
    return true;
}

Vec3 planes_clip(const Planes *planes, Vec3 wish) {
    if (planes->count == 0)
        return wish;
    double slack = vec3_length(wish) * ROUNDING;
    if (allows(planes, wish, slack))
        return wish;
    for (int i = 0; i < planes->count; i++) {
        double into = vec3_dot(wish, planes->normals[i]);
        Vec3 along = vec3_add_scaled(wish, planes->normals[i], -into);
        if (into < 0 && allows(planes, along, slack))
            return vec3_length(along) > slack ? along : (Vec3){0};
    }
    Vec3 best = {0};
    double longest = slack;
    for (int i = 0; i < planes->count; i++) {
        for (int j = 0; j < i; j++) {
            Vec3 crease = vec3_cross(planes->normals[i], planes->normals[j]);
            if (vec3_length(crease) < 1e-9)
                continue;
            crease = vec3_normalized(crease);
            double length = vec3_dot(wish, crease);
            if (fabs(length) > longest && allows(planes, vec3_scale(crease, length), slack)) {
                best = vec3_scale(crease, length);
                longest = fabs(length);
            }
        }
    }
    return best;
}

/* The least rate at which the way leaves any of the planes. */
static double clearance(const Planes *planes, Vec3 way) {
    double least = 1;
    for (int i = 0; i < planes->count; i++)
        least = lesser(least, vec3_dot(planes->normals[i], way));
    return least;
}

/* The best way leaves one, two or three of the planes equally fast, and the rest faster. */
Vec3 planes_way_off(const Planes *planes) {
    const Vec3 *normals = planes->normals;
    Vec3 best = {0};
    for (int i = 0; i < planes->count; i++)
        for (int j = 0; j <= i; j++)
            for (int k = 0; k <= j; k++) {
                Vec3 way = k == j ? vec3_add(normals[i], normals[j])
                                  : vec3_cross(vec3_sub(normals[j], normals[i]),
                                               vec3_sub(normals[k], normals[i]));
                way = vec3_normalized(vec3_dot(way, normals[i]) < 0 ? vec3_scale(way, -1) : way);
                best = clearance(planes, way) > clearance(planes, best) ? way : best;
            }
    return best;
}

Vec3 planes_clip_as_walls(const Planes *planes, Vec3 wish) {
    Planes walls = {0};
    for (int i = 0; i < planes->count; i++)
        planes_add(&walls, vec3_normalized(vec3_flat(planes->normals[i])));
    return vec3_raised(planes_clip(&walls, vec3_flat(wish)), wish.z);
}

Vec3 planes_clip_without_lift(const Planes *planes, Vec3 wish) {
    Vec3 lifted = planes_clip(planes, wish);
    if (lifted.z <= wish.z)
        return lifted;
    Vec3 unlifted = planes_clip(planes, planes_clip_as_walls(planes, wish));
    /* A rising motion may go as far in over a slope as its own rise carries it. */
    double room = 1;
    for (int i = 0; i < planes->count; i++) {
        double into = vec3_dot(vec3_sub(unlifted, wish), planes->normals[i]);
        if (into > 0)
            room = lesser(room, greater(vec3_dot(unlifted, planes->normals[i]), 0) / into);
    }
    return vec3_lerp(unlifted, wish, room);
}
