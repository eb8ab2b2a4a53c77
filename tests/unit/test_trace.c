/* Traces whose answers come from arithmetic. */
#include "support/course_fixture.h"
#include "support/near.h"
#include <stdlib.h>

static const Shape LINE = {0, 0}, SPHERE = {5, 0};
static const Shape SHAPES[] = {{0, 0}, {5, 0}, {34, 88}};

static Hit sweep(Scene scene, Shape shape, Vec3 from, Vec3 to) {
    return trace_sweep(scene, shape, from, to, (TraceFilter){0});
}

static void a_miss_ends_at_the_end(void **state) {
    (void)state;
    const Scene scenes[] = {{0}, build(NULL, 0, 0)};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        Hit hit = sweep(scenes[i], SPHERE, (Vec3){1, 2, 3}, (Vec3){31, 42, 3});
        assert_true(!hit.blocked && !hit.started_inside && hit.solid == -1 && hit.body == 0);
        assert_near(hit.distance, 50, 0);
        assert_at(hit.location, 31, 42, 3, 0);
        assert_at(hit.impact_point, 31, 42, 3, 0);
        assert_at(hit.impact_normal, -0.6, -0.8, 0, 1e-15);
    }
}

static void faces_give_the_natural_point(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR, block(100, 200, 300), block(-200, -100, 60));
    for (int i = 0; i < COUNT_OF(SHAPES); i++) {
        Hit hit = sweep(scene, SHAPES[i], (Vec3){0, 0, 100}, (Vec3){500, 0, 100});
        assert_int_equal(hit.solid, 1);
        assert_near(hit.distance, 100 - SHAPES[i].radius, 0);
        assert_at(hit.location, 100 - SHAPES[i].radius, 0, 100, 0);
        assert_at(hit.impact_point, 100, 0, 100, 0);
        assert_at(hit.impact_normal, -1, 0, 0, 0);
        assert_false(signbit(hit.impact_normal.y));
        assert_at(sweep(scene, SHAPES[i], (Vec3){7, 8, 100}, (Vec3){7, 8, -9}).impact_point, 7, 8,
                  0, 1e-9);
    }
    Hit low = sweep(scene, COURSE_HERO, (Vec3){0, 0, 88}, (Vec3){-500, 0, 88});
    assert_at(low.impact_point, -100, 0, 60, 0);
}

static void edges_corners_and_slopes(void **state) {
    (void)state;
    Scene scene = LEVEL(0, course_box((Vec3){100, 0, -50}, (Vec3){200, 50, 0}));
    Hit edge = sweep(scene, SPHERE, (Vec3){0, 25, 3}, (Vec3){500, 25, 3});
    assert_near(edge.distance, 96, 1e-8);
    assert_at(edge.impact_normal, -0.8, 0, 0.6, 1e-8);
    Hit corner = sweep(scene, (Shape){7, 17}, (Vec3){0, -2, 13}, (Vec3){500, -2, 13});
    assert_near(corner.distance, 94, 1e-8);
    assert_at(corner.impact_point, 100, 0, 0, 1e-8);

    scene = LEVEL(90, (SolidForm){SOLID_RAMP, {200, 0, 150}, {400, 100, 300}, .yaw = 0});
    Hit slope = sweep(scene, COURSE_HERO, (Vec3){0, 200, 900}, (Vec3){0, 200, 0});
    assert_near(slope.location.z, 150 + 34 / 0.8 + 54, 1e-9);
    assert_at(slope.impact_normal, 0, -0.6, 0.8, 1e-12);
    assert_at(slope.impact_point, 0, 200 + 34 * 0.6, 150 + 34 * 0.45, 1e-9);
}

static void touching_stops_only_what_moves_in(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR);
    for (int i = 0; i < COUNT_OF(SHAPES); i++) {
        Vec3 from = {0, 0, greater(SHAPES[i].radius, SHAPES[i].half_height)};
        assert_false(sweep(scene, SHAPES[i], from, from).blocked);
        assert_false(sweep(scene, SHAPES[i], from, vec3_raised(from, 1)).blocked);
        assert_false(sweep(scene, SHAPES[i], from, (Vec3){9e4, 7, from.z}).blocked);
        Hit into = sweep(scene, SHAPES[i], from, (Vec3){100, 0, from.z - 0.001});
        assert_true(into.blocked && !into.started_inside && into.distance == 0);
        Hit arriving = sweep(scene, SHAPES[i], vec3_raised(from, 10.1), from);
        assert_true(arriving.blocked);
        assert_near(arriving.distance, 10.1, 1e-9);
    }
}

static void starting_inside_shows_the_way_out(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR, block(100, 900, 900));
    for (int i = 0; i < COUNT_OF(SHAPES); i++) {
        Hit hit = sweep(scene, SHAPES[i], (Vec3){110, 0, 88}, (Vec3){110, 0, -500});
        assert_true(hit.blocked && hit.started_inside && hit.distance == 0 && hit.solid == 1);
        assert_at(hit.impact_normal, -1, 0, 0, 0);
        assert_at(hit.impact_point, 100, 0, 88, 0);
    }
}

static void no_line_slips_through_a_seam(void **state) {
    (void)state;
    for (int yaw = 0; yaw < 360; yaw += 7) {
        Scene scene = LEVEL(yaw, course_box((Vec3){100, -90, 0}, (Vec3){150, 0, 60}),
                            course_box((Vec3){100, 0, 0}, (Vec3){150, 70, 60}),
                            course_box((Vec3){100, -90, 60}, (Vec3){150, 70, 200}));
        for (int height = 30; height <= 60; height += 30) {
            Hit hit =
                sweep(scene, LINE, (Vec3){0, 0, height}, vec3_raised(toward(yaw, 200), height));
            assert_near(hit.distance, 100, 1e-9);
            assert_at(vec3_turned(hit.impact_normal, -yaw), -1, 0, 0, 1e-12);
        }
    }
}

static void nothing_catches_on_a_seam_in_the_floor(void **state) {
    (void)state;
    Scene scene = LEVEL(30, block(-100, 100, 10), block(100, 300, 10));
    for (int i = 0; i < COUNT_OF(SHAPES); i++) {
        Vec3 from = {0, 0, 10 + greater(SHAPES[i].radius, SHAPES[i].half_height)};
        assert_false(sweep(scene, SHAPES[i], from, vec3_add(from, toward(30, 250))).blocked);
    }
}

static void tells_a_graze_from_a_miss_across_the_world(void **state) {
    (void)state;
    Scene scene =
        LEVEL(0, course_box((Vec3){999000, 999000, 999000}, (Vec3){999001, 999001, 999001}));
    for (int i = 0; i < COUNT_OF(SHAPES); i++) {
        for (int side = -1; side <= 1; side += 2) {
            double y = 999001 + SHAPES[i].radius + side * 1e-5;
            Hit hit = sweep(scene, SHAPES[i], (Vec3){-1e6, y, 999000.5}, (Vec3){1e6, y, 999000.5});
            assert_int_equal(hit.blocked, side < 0);
        }
    }
}

static void numbers_that_are_not_meet_nothing(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR);
    assert_false(sweep(scene, LINE, (Vec3){0, NAN, 9}, (Vec3){0}).blocked);
    assert_false(sweep(scene, LINE, (Vec3){0, 0, 9}, (Vec3){0, 0, -INFINITY}).blocked);
    assert_false(sweep(scene, (Shape){NAN, 0}, (Vec3){0, 0, 9}, (Vec3){0}).blocked);
}

static void serves_the_most_solids_however_they_lie(void **state) {
    (void)state;
    enum { COUNT = 200000 };
    SolidForm *forms = memory_alloc(COUNT * sizeof *forms);
    for (int i = 0; i < COUNT; i++)
        forms[i] = (SolidForm){SOLID_BOX, {i * 10 - 1e6, 0, 0}, {8, 8, 8}, .yaw = 0};
    Scene scene = build(forms, COUNT, 0);
    for (int i = 0; i < COUNT; i += 997)
        assert_int_equal(
            sweep(scene, LINE, vec3_raised(forms[i].center, 50), forms[i].center).solid, i);
    /* Coincident, and then each a little larger than the last. */
    for (int nested = 0; nested <= 1; nested++) {
        for (int i = 0; i < COUNT; i++) {
            double size = nested ? 1e6 / (COUNT - i) : 8;
            forms[i] = (SolidForm){SOLID_BOX, {size / 2, 0, 0}, {size, size, size}, .yaw = 0};
        }
        Hit hit = sweep(build(forms, COUNT, 0), SPHERE, (Vec3){1, 0, 9e5}, (Vec3){1, 0, 0});
        assert_int_equal(hit.solid, nested ? COUNT - 1 : 0);
    }
    free(forms);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_miss_ends_at_the_end),
        cmocka_unit_test(faces_give_the_natural_point),
        cmocka_unit_test(edges_corners_and_slopes),
        cmocka_unit_test(touching_stops_only_what_moves_in),
        cmocka_unit_test(starting_inside_shows_the_way_out),
        cmocka_unit_test(no_line_slips_through_a_seam),
        cmocka_unit_test(nothing_catches_on_a_seam_in_the_floor),
        cmocka_unit_test(tells_a_graze_from_a_miss_across_the_world),
        cmocka_unit_test(numbers_that_are_not_meet_nothing),
        cmocka_unit_test(serves_the_most_solids_however_they_lie),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
