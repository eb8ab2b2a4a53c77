#include "collision/slide.h"

#define ROUNDING 1e-12

bool planes_add(Planes *planes, Vec3 normal) {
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
