#include "view/canvas/wire.h"

#define THICKNESS 1.4

/* Keeps the part of a segment where a function, linear along it, is positive. */
static bool clip(Vec3 *from, Vec3 *to, double at_from, double at_to) {
    if (at_from < 0 && at_to < 0)
        return false;
    if (at_from < 0 || at_to < 0)
        *(at_from < 0 ? from : to) = vec3_lerp(*from, *to, at_from / (at_from - at_to));
    return true;
}

static bool clip_to_side(const Camera *camera, Vec3 *from, Vec3 *to, Vec3 inward, double margin) {
    return clip(from, to, vec3_dot(vec3_sub(*from, camera->position), inward) - margin,
                vec3_dot(vec3_sub(*to, camera->position), inward) - margin);
}

void wire_line(Wire wire, Vec3 from, Vec3 to) {
    const Camera *camera = wire.camera;
    if (!clip_to_side(camera, &from, &to, camera->forward, CAMERA_NEAR + 1))
        return;
    for (int i = 0; i < 4; i++) {
        double slope = (i < 2 ? camera->slope_x : camera->slope_y) * (i % 2 ? 1 : -1);
        Vec3 inward =
            vec3_add_scaled(camera->forward, i < 2 ? camera->right : camera->up, 1 / slope);
        if (!clip_to_side(camera, &from, &to, inward, 0))
            return;
    }
    Point a, b;
    if (camera_project(camera, from, &a) && camera_project(camera, to, &b))
        canvas_line(wire.canvas, a, b, THICKNESS, wire.color);
}

/* Half a turn, from `center + start` by way of `center + middle`. */
static void half_circle(Wire wire, Vec3 center, Vec3 start, Vec3 middle, int steps) {
    Vec3 last = vec3_add(center, start);
    for (int i = 1; i <= steps; i++) {
        double degrees = 180.0 * i / steps;
        Vec3 next = vec3_add_scaled(vec3_add_scaled(center, start, cos_degrees(degrees)), middle,
                                    sin_degrees(degrees));
        wire_line(wire, last, next);
        last = next;
    }
}

/* The rim of an end, and the outline of its dome, which rises by `out`. */
static void draw_end(Wire wire, Vec3 center, Vec3 out, Vec3 side, Vec3 depth, int steps) {
    half_circle(wire, center, side, out, steps);
    half_circle(wire, center, side, depth, steps);
    half_circle(wire, center, side, vec3_scale(depth, -1), steps);
}

void wire_capsule(Wire wire, Vec3 from, Vec3 to, double radius) {
    const Camera *camera = wire.camera;
    Vec3 middle = vec3_lerp(from, to, 0.5);
    double length = vec3_distance(from, to);
    if (!camera_sees(camera, middle, length / 2 + radius))
        return;
    double distance =
        lesser(vec3_distance(from, camera->position), vec3_distance(to, camera->position));
    double size = radius * camera_focal_length(camera) / greater(distance, 1);
    /* From the camera itself, as a shot's trace starts, the outline would fill the picture. */
    if (size < 2 || distance < 2 * radius) {
        wire_line(wire, from, to);
        return;
    }
    Vec3 axis = length > 0 ? vec3_normalized(vec3_sub(to, from)) : camera->up;
    Vec3 side = vec3_normalized(vec3_cross(axis, vec3_sub(middle, camera->position)));
    side = vec3_scale(vec3_is_zero(side) ? camera->right : side, radius);
    Vec3 depth = vec3_cross(axis, side);
    int steps = (int)clamp(size / 4, 4, 12);
    draw_end(wire, from, vec3_scale(axis, -radius), side, depth, steps);
    draw_end(wire, to, vec3_scale(axis, radius), side, depth, steps);
    wire_line(wire, vec3_add(from, side), vec3_add(to, side));
    wire_line(wire, vec3_sub(from, side), vec3_sub(to, side));
}

void wire_ball(Wire wire, Vec3 center, double radius) {
    const Vec3 axes[3] = {{radius, 0, 0}, {0, radius, 0}, {0, 0, radius}};
    for (int i = 0; i < 6 && camera_sees(wire.camera, center, radius); i++)
        half_circle(wire, center, axes[i % 3], vec3_scale(axes[(i + 1) % 3], i < 3 ? 1 : -1), 12);
}

/* Each bit of `corner` is an axis. A ramp is a box whose back top edge has dropped to the floor. */
static Vec3 corner_of(SolidForm solid, int corner) {
    bool is_high = corner & 4 && (solid.shape != SOLID_RAMP || corner & 1);
    Vec3 offset = {solid.size.x * (corner & 1 ? 0.5 : -0.5),
                   solid.size.y * (corner & 2 ? 0.5 : -0.5), solid.size.z * (is_high ? 0.5 : -0.5)};
    return vec3_add(solid.center, vec3_turned(offset, solid.yaw));
}

void wire_solid(Wire wire, SolidForm solid) {
    if (!camera_sees(wire.camera, solid.center, vec3_length(solid.size) / 2))
        return;
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                wire_line(wire, corner_of(solid, corner), corner_of(solid, corner | axis));
}
