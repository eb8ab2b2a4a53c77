#include "support/course.h"

#define GRAVITY 980
#define JUMP_SPEED 420

SolidForm course_box(Vec3 low, Vec3 high) {
    return (SolidForm){SOLID_BOX, vec3_lerp(low, high, 0.5), vec3_sub(high, low), .yaw = 0};
}

SolidForm course_ramp(double x, double length, double degrees) {
    double height = length * sin_degrees(degrees) / cos_degrees(degrees);
    return (SolidForm){
        SOLID_RAMP, {x + length / 2, 0, height / 2}, {length, 2000, height}, .yaw = 0};
}

SolidForm course_turned(SolidForm form, double yaw) {
    return (SolidForm){form.shape, vec3_turned(form.center, yaw), form.size, .yaw = form.yaw + yaw};
}

Vec3 course_random_vector(Random *random, double reach) {
    double x = random_range(random, -reach, reach);
    double y = random_range(random, -reach, reach);
    return (Vec3){x, y, random_range(random, -reach, reach)};
}

static Vec3 to_grid(Vec3 a, double step) {
    return (Vec3){ceil(a.x / step) * step, ceil(a.y / step) * step, ceil(a.z / step) * step};
}

SolidForm course_random_solid(Random *random, double reach) {
    SolidForm form = {.shape = random_below(random, 3) == 0 ? SOLID_RAMP : SOLID_BOX};
    Vec3 roots = course_random_vector(random, 20);
    form.size = (Vec3){1 + roots.x * roots.x, 1 + roots.y * roots.y, 1 + roots.z * roots.z / 2};
    form.center = vec3_flat(course_random_vector(random, reach));
    form.yaw = random_range(random, -180, 180);
    if (random_below(random, 2)) {
        form.size = to_grid(form.size, 50);
        form.center = to_grid(form.center, 25);
        form.yaw = 90 * floor(form.yaw / 90);
    }
    form.center.z = form.size.z / 2;
    if (random_below(random, 4) == 0)
        form.center.z += 25 * (double)random_below(random, 12);
    return form;
}

Mover course_hero(Scene scene, Vec3 feet) {
    Mover mover = {.shape = COURSE_HERO, .step_height = 45, .max_slope = 45, .feet = feet};
    mover_place(&mover, scene);
    return mover;
}

Vec3 course_center(const Mover *mover) {
    return vec3_raised(mover->feet, mover->shape.half_height);
}

void course_tick(Mover *mover, Scene scene, Vec3 wish) {
    double before = mover->velocity.z;
    double after = mover->on_ground ? 0 : before - GRAVITY * COURSE_TICK;
    mover->velocity = vec3_raised(wish, after);
    mover_walk(mover, scene, vec3_scale(vec3_raised(wish, (before + after) / 2), COURSE_TICK));
}

void course_jump(Mover *mover) {
    mover->on_ground = false;
    mover->velocity.z = JUMP_SPEED;
}
