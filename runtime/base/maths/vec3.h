/* Points and directions: centimetres; X forward, Y right, Z up; yaw turns +X toward +Y. */
#pragma once
#include "base/maths/maths.h"
#include <stdbool.h>

/* No coordinate of the world is further than this from the origin: 10 km. */
#define WORLD_EXTENT 1e6

typedef struct {
    double x, y, z;
} Vec3;

static inline Vec3 vec3_from_floats(const float parts[3]) {
    return (Vec3){parts[0], parts[1], parts[2]};
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 a, double factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor */
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, double factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(Vec3 a) {
    return sqrt(vec3_dot(a, a));
}

static inline double vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

/* The zero vector stays zero. */
static inline Vec3 vec3_normalized(Vec3 a) {
    double length = vec3_length(a);
    return length > 0 ? (Vec3){a.x / length, a.y / length, a.z / length} : (Vec3){0, 0, 0};
}

static inline Vec3 vec3_lerp(Vec3 from, Vec3 to, double share) {
    return vec3_add_scaled(from, vec3_sub(to, from), share);
}

/* Without its height. */
static inline Vec3 vec3_flat(Vec3 a) {
    return (Vec3){a.x, a.y, 0};
}

/* Raised by `height`. */
static inline Vec3 vec3_raised(Vec3 a, double height) {
    return (Vec3){a.x, a.y, a.z + height};
}

static inline bool vec3_equal(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool vec3_is_zero(Vec3 a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}

/* False for NaN too. */
static inline bool vec3_in_world(Vec3 a) {
    return fabs(a.x) <= WORLD_EXTENT && fabs(a.y) <= WORLD_EXTENT && fabs(a.z) <= WORLD_EXTENT;
}

/* The nearest point that is. */
static inline Vec3 vec3_kept_in_world(Vec3 a) {
    return (Vec3){clamp(a.x, -WORLD_EXTENT, WORLD_EXTENT), clamp(a.y, -WORLD_EXTENT, WORLD_EXTENT),
                  clamp(a.z, -WORLD_EXTENT, WORLD_EXTENT)};
}

static inline double vec3_yaw(Vec3 a) {
    return atan2_degrees(a.y, a.x);
}

/* Turned about Z by `yaw` degrees. */
static inline Vec3 vec3_turned(Vec3 a, double yaw) {
    double sine = sin_degrees(yaw), cosine = cos_degrees(yaw);
    return (Vec3){a.x * cosine - a.y * sine, a.x * sine + a.y * cosine, a.z};
}

/* The unit vector of an aim. Pitch is positive upward. */
static inline Vec3 vec3_from_angles(double yaw, double pitch) {
    double level = cos_degrees(pitch);
    return (Vec3){level * cos_degrees(yaw), level * sin_degrees(yaw), sin_degrees(pitch)};
}
