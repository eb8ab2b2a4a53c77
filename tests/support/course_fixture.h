/* One level at a time for a test program: building another frees the last, and `release` is the
   group's teardown. */
#pragma once
#include "base/memory.h"
#include "support/course.h"

static Geometry *geometry;

static inline int release(void **state) {
    (void)state;
    geometry_destroy(geometry);
    geometry = NULL;
    return 0;
}

static inline Scene build(SolidForm *forms, int count, double yaw) {
    release(NULL);
    for (int i = 0; i < count; i++)
        forms[i] = course_turned(forms[i], yaw);
    geometry = geometry_create(forms, count);
    return (Scene){.geometry = geometry};
}

#define LEVEL(yaw, ...)                                                                            \
    build((SolidForm[]){__VA_ARGS__}, COUNT_OF(((SolidForm[]){__VA_ARGS__})), yaw)

static inline SolidForm block(double from_x, double to_x, double height) {
    return course_box((Vec3){from_x, -5000, 0}, (Vec3){to_x, 5000, height});
}

static inline Vec3 toward(double yaw, double length) {
    return vec3_turned((Vec3){length, 0, 0}, yaw);
}
