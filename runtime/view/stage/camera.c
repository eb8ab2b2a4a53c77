#include "view/stage/camera.h"

/* The far plane is at infinity. Rows are written out because OpenGL's helpers are right-handed. */
static void fill_matrix(Camera *camera) {
    const Vec3 rows[4] = {vec3_scale(camera->right, 1 / camera->slope_x),
                          vec3_scale(camera->up, 1 / camera->slope_y),
                          vec3_scale(camera->forward, 1 - 1e-6), camera->forward};
    for (int row = 0; row < 4; row++) {
        camera->view_projection[row] = (float)rows[row].x;
        camera->view_projection[4 + row] = (float)rows[row].y;
        camera->view_projection[8 + row] = (float)rows[row].z;
    }
    camera->view_projection[14] = (float)(-2 * CAMERA_NEAR);
}

Camera camera_make(Transform place, double field_of_view, double aspect) {
    double slope_y = sin_degrees(field_of_view / 2) / cos_degrees(field_of_view / 2) * 9 / 16;
    Camera camera = {.position = place.position,
                     .forward = quat_rotate(place.rotation, (Vec3){1, 0, 0}),
                     .right = quat_rotate(place.rotation, (Vec3){0, 1, 0}),
                     .up = quat_rotate(place.rotation, (Vec3){0, 0, 1}),
                     .slope_x = slope_y * aspect,
                     .slope_y = slope_y};
    fill_matrix(&camera);
    return camera;
}

bool camera_project(const Camera *camera, Vec3 point, Point *on_canvas) {
    Vec3 offset = vec3_sub(point, camera->position);
    double depth = vec3_dot(offset, camera->forward);
    if (depth < CAMERA_NEAR)
        return false;
    double units = camera_focal_length(camera);
    on_canvas->x = (camera->slope_x + vec3_dot(offset, camera->right) / depth) * units;
    on_canvas->y = (camera->slope_y - vec3_dot(offset, camera->up) / depth) * units;
    return true;
}

static bool is_within_sides(double across, double depth, double slope, double radius) {
    return fabs(across) - depth * slope <= radius * sqrt(1 + slope * slope);
}

bool camera_sees(const Camera *camera, Vec3 center, double radius) {
    Vec3 offset = vec3_sub(center, camera->position);
    double depth = vec3_dot(offset, camera->forward);
    return depth > -radius &&
           is_within_sides(vec3_dot(offset, camera->right), depth, camera->slope_x, radius) &&
           is_within_sides(vec3_dot(offset, camera->up), depth, camera->slope_y, radius);
}
