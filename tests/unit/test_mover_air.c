/* Jumping, falling and flying. */
#include "support/course_fixture.h"
#include "support/near.h"

/* Returns the ticks that it took. */
static int fall(Mover *mover, Scene scene, Vec3 wish) {
    int ticks = 0;
    for (; !mover->on_ground; ticks++) {
        assert_in_range(ticks, 0, 300);
        course_tick(mover, scene, wish);
    }
    return ticks;
}

static void jumps_and_lands_without_losing_speed(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR, course_box((Vec3){-900, 34, 0}, (Vec3){900, 90, 900}));
    Mover mover = course_hero(scene, (Vec3){0});
    course_jump(&mover);
    assert_int_equal(fall(&mover, scene, (Vec3){600, 300, 0}), 52); /* 2 * 420 / 980 s */
    assert_at(mover.feet, 520, 0, 0, 1e-6);
    assert_at(mover.velocity, 600, 0, 0, 1e-9);
}

static void a_ceiling_ends_the_rise_only(void **state) {
    (void)state;
    Scene scene =
        LEVEL(0, COURSE_FLOOR, course_box((Vec3){-900, -900, 206}, (Vec3){900, 900, 207}));
    Mover mover = course_hero(scene, (Vec3){0});
    course_jump(&mover);
    for (int tick = 0; tick < 5; tick++)
        course_tick(&mover, scene, (Vec3){600, 0, 0});
    assert_at(mover.feet, 50, 0, 30, 1e-6);
    assert_at(mover.velocity, 600, 0, 0, 1e-9);
    assert_int_equal(fall(&mover, scene, (Vec3){600, 0, 0}), 15); /* sqrt(2 * 30 / 980) s */
}

static void a_jump_skims_up_a_ramp(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR, course_ramp(20, 2000, 40));
    Mover mover = course_hero(scene, (Vec3){0});
    course_jump(&mover);
    int ticks = fall(&mover, scene, (Vec3){900, 0, 0});
    assert_int_equal(ticks, 27); /* the first whole tick after the apex, at 420 / 980 s */
    assert_near(mover.feet.x, 15 * ticks, 1e-3);
}

static void a_jump_reaches_what_is_below_its_apex(void **state) {
    (void)state;
    for (int height = 85; height <= 105; height += 20) {
        Scene scene = LEVEL(0, COURSE_FLOOR, block(34, 2000, height));
        Mover mover = course_hero(scene, (Vec3){0});
        course_jump(&mover);
        fall(&mover, scene, (Vec3){400, 0, 0});
        assert_between(mover.feet.z, height == 85 ? 75 : 0, height == 85 ? 85 : 0);
    }
}

static void slides_down_a_steep_slope_however_it_pushes(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR, course_ramp(0, 1000, 46));
    for (int push = 0; push <= 900; push += 450) {
        Mover mover = course_hero(scene, (Vec3){300, 0, 330});
        assert_false(mover.on_ground);
        fall(&mover, scene, (Vec3){push, 0, 0});
        assert_near(mover.feet.z, 0, 1e-6);
        for (int jump = 0; jump < 5; jump++) {
            course_jump(&mover);
            fall(&mover, scene, (Vec3){push, 0, 0});
            assert_near(mover.feet.z, 0, 1e-6);
        }
    }
}

static void stands_and_walks_in_a_v(void **state) {
    (void)state;
    for (int slope = 46; slope < 90; slope += 17) {
        SolidForm ramp = course_ramp(0, 200, slope);
        Scene scene = LEVEL(25, ramp, course_turned(ramp, 180));
        Mover mover = course_hero(scene, (Vec3){10, 0, 500});
        fall(&mover, scene, (Vec3){0});
        double height = 34 / cos_degrees(slope) - 34;
        Vec3 start = mover.feet;
        assert_near(start.z, height, 1e-3);
        for (int tick = 0; tick < 60; tick++) {
            course_tick(&mover, scene,
                        vec3_turned((Vec3){tick % 2 * 200, tick < 30 ? 0 : 600, 0}, 25));
            assert_true(mover.on_ground);
        }
        assert_at(vec3_turned(vec3_sub(mover.feet, start), -25), 0, 300, 0, 0.01);
        course_jump(&mover);
        assert_int_equal(fall(&mover, scene, (Vec3){0}), 52);
    }
}

static void stands_in_a_funnel(void **state) {
    (void)state;
    SolidForm ramp = course_ramp(0, 300, 70);
    Scene scene = LEVEL(0, ramp, course_turned(ramp, 120), course_turned(ramp, 240));
    Mover mover = course_hero(scene, (Vec3){20, 30, 900});
    fall(&mover, scene, (Vec3){0});
    for (int tick = 0; tick < 60; tick++) {
        course_tick(&mover, scene, (Vec3){0});
        assert_true(mover.on_ground);
    }
    assert_between(vec3_length(vec3_flat(mover.feet)), 0, 60);
}

static void flying_slides_but_never_steps_or_lands(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR, block(100, 200, 40));
    Mover mover = course_hero(scene, (Vec3){0});
    mover.velocity = (Vec3){5, 6, -7};
    mover_fly(&mover, scene, (Vec3){300, 50, -20});
    assert_at(mover.feet, 66, 50, 0, 1e-9);
    assert_at(mover.velocity, 0, 6, 0, 1e-9);
    assert_false(mover.on_ground);
}

static void notices_that_the_ground_has_gone(void **state) {
    (void)state;
    Mover mover = course_hero(LEVEL(0, COURSE_FLOOR), (Vec3){0});
    assert_true(mover.on_ground);
    mover_walk(&mover, (Scene){0}, (Vec3){0});
    assert_false(mover.on_ground);
    assert_at(mover.feet, 0, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_and_lands_without_losing_speed),
        cmocka_unit_test(a_ceiling_ends_the_rise_only),
        cmocka_unit_test(a_jump_skims_up_a_ramp),
        cmocka_unit_test(a_jump_reaches_what_is_below_its_apex),
        cmocka_unit_test(slides_down_a_steep_slope_however_it_pushes),
        cmocka_unit_test(stands_and_walks_in_a_v),
        cmocka_unit_test(stands_in_a_funnel),
        cmocka_unit_test(flying_slides_but_never_steps_or_lands),
        cmocka_unit_test(notices_that_the_ground_has_gone),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
