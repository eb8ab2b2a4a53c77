/* Where a frame is seen from. Floats are too coarse far from the world's origin, so all that goes
   to OpenGL is relative to the camera: a shader is given `point - camera->position`. */
#pragma once
#include "base/maths/transform.h"
#include "view/stage/canvas_units.h"

#define CAMERA_NEAR 5.0 /* nothing nearer is drawn */

typedef struct {
    Vec3 position;
    Vec3 forward, right, up;
    double slope_x, slope_y;   /* the tangents of half the field of view, across and up */
    float view_projection[16]; /* by columns; from relative points to clip space */
} Camera;

/* Looks along the +X of `place`. `field_of_view` is the horizontal one at 16:9; a picture of any
   other `aspect` (width over height) keeps the same vertical one. */
Camera camera_make(Transform place, double field_of_view, double aspect);

/* How far ahead a point is, along the line of sight. */
static inline double camera_depth(const Camera *camera, Vec3 point) {
    return vec3_dot(vec3_sub(point, camera->position), camera->forward);
}

/* A length, times this and over its depth, is its size on the canvas. */
static inline double camera_focal_length(const Camera *camera) {
    return CANVAS_HEIGHT / 2.0 / camera->slope_y;
}

/* Where a point of the world is on the canvas, perhaps off its edge. False if it is behind. */
bool camera_project(const Camera *camera, Vec3 point, Point *on_canvas);

/* Whether any of a sphere may be in the picture. */
bool camera_sees(const Camera *camera, Vec3 center, double radius);
