/* Boxes along the axes. */
#pragma once
#include "base/maths/vec3.h"

typedef struct {
    Vec3 low, high;
} Box;

#define BOX_EMPTY ((Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool box_is_empty(Box box) {
    return box.low.x > box.high.x;
}

static inline bool box_holds(Box box, Vec3 point) {
    return point.x > box.low.x && point.y > box.low.y && point.z > box.low.z &&
           point.x < box.high.x && point.y < box.high.y && point.z < box.high.z;
}

static inline Box box_union(Box a, Box b) {
    return (Box){
        {lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y), lesser(a.low.z, b.low.z)},
        {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y), greater(a.high.z, b.high.z)}};
}

static inline Box box_with(Box box, Vec3 point) {
    return box_union(box, (Box){point, point});
}

static inline Vec3 box_center(Box box) {
    return vec3_lerp(box.low, box.high, 0.5);
}

static inline Vec3 box_size(Box box) {
    return vec3_sub(box.high, box.low);
}

/* `index` is from 0 to 7. */
static inline Vec3 box_corner(Box box, int index) {
    return (Vec3){index & 1 ? box.high.x : box.low.x, index & 2 ? box.high.y : box.low.y,
                  index & 4 ? box.high.z : box.low.z};
}

static inline Box box_grown(Box box, double margin) {
    Vec3 by = {margin, margin, margin};
    return (Box){vec3_sub(box.low, by), vec3_add(box.high, by)};
}

static inline bool box_meets(Box a, Box b) {
    return a.low.x <= b.high.x && a.low.y <= b.high.y && a.low.z <= b.high.z &&
           b.low.x <= a.high.x && b.low.y <= a.high.y && b.low.z <= a.high.z;
}
