/* Walking: seams, steps, ramps, walls and edges. */
#include "support/course_fixture.h"
#include "support/near.h"

static const double SPEEDS[] = {6, 60, 400, 600, 900, 5000};
static const double YAWS[] = {0, 90, 33.3, -141};

static int ticks_for(double distance, double speed) {
    return (int)ceil(distance / speed / COURSE_TICK);
}

/* Every tick must stay on the ground and lose no level speed. */
static void run_freely(Mover *mover, Scene scene, Vec3 wish, double distance) {
    for (int tick = ticks_for(distance, vec3_length(wish)); tick > 0; tick--) {
        Vec3 expected = vec3_add_scaled(mover->feet, wish, COURSE_TICK);
        course_tick(mover, scene, wish);
        assert_true(mover->on_ground);
        assert_at(vec3_flat(mover->feet), expected.x, expected.y, 0, 1e-3);
        assert_at(mover->velocity, wish.x, wish.y, 0, 1e-9);
    }
}

/* Every tick must stay on the ground, at the height at which it began. */
static void run_level(Mover *mover, Scene scene, Vec3 wish, int ticks) {
    double height = mover->feet.z;
    while (ticks-- > 0) {
        course_tick(mover, scene, wish);
        assert_true(mover->on_ground);
        assert_near(mover->feet.z, height, 1e-3);
    }
}

static void rests_exactly_on_the_ground(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR, course_ramp(100, 400, 44), block(-300, -100, 30));
    const Vec3 drops[] = {{0.1, 0.7, 500}, {300.3, 0, 500}, {-70, 0, 500}};
    for (int i = 0; i < COUNT_OF(drops); i++) {
        Mover mover = course_hero(scene, drops[i]);
        for (int tick = 0; tick < 120; tick++)
            course_tick(&mover, scene, (Vec3){0});
        Vec3 rest = mover.feet;
        assert_at(vec3_flat(rest), drops[i].x, drops[i].y, 0, 1e-9);
        assert_true(i > 0 || rest.z == 0);
        run_level(&mover, scene, (Vec3){0}, 600);
        assert_true(vec3_equal(mover.feet, rest));
    }
}

static void crosses_seams(void **state) {
    (void)state;
    for (int y = 0; y < COUNT_OF(YAWS); y++) {
        SolidForm forms[300];
        for (int i = 0; i < 100; i++) {
            double x = i * 100.1 - 50;
            forms[i] = course_box((Vec3){x, -200, -10 - i}, (Vec3){x + 100.1, 0, 0});
            forms[100 + i] = course_box((Vec3){x, 0, -7.7}, (Vec3){x + 100.1, 200, 0});
            forms[200 + i] = course_box((Vec3){x, 34, 0}, (Vec3){x + 100.1, 90, 300});
        }
        Scene scene = build(forms, COUNT_OF(forms), YAWS[y]);
        for (int s = 2; s < COUNT_OF(SPEEDS); s++) {
            Mover mover = course_hero(scene, (Vec3){0});
            run_freely(&mover, scene, toward(YAWS[y], SPEEDS[s]), 9800);
            assert_near(mover.feet.z, 0, 1e-9);
        }
        Mover mover = course_hero(scene, (Vec3){0});
        run_level(&mover, scene, vec3_turned((Vec3){600, 500, 0}, YAWS[y]), 900);
        assert_at(vec3_turned(mover.feet, -YAWS[y]), 9000, 0, 0, 1e-3);
        assert_at(vec3_turned(mover.velocity, -YAWS[y]), 600, 0, 0, 1e-6);
    }
}

static void walks_up_and_down_steps(void **state) {
    (void)state;
    const double heights[] = {0.001, 5, 20, 34, 44, 45}, angles[] = {0, 30, 80};
    for (int y = 0; y < COUNT_OF(YAWS); y++) {
        for (int h = 0; h < COUNT_OF(heights); h++) {
            Scene scene = LEVEL(YAWS[y], COURSE_FLOOR, block(34, 1000, heights[h]));
            for (int i = 0; i < COUNT_OF(SPEEDS) * COUNT_OF(angles); i++) {
                double angle = angles[i % COUNT_OF(angles)], distance = 40 / cos_degrees(angle);
                Vec3 wish = toward(YAWS[y] + angle, SPEEDS[i / COUNT_OF(angles)]);
                Mover mover = course_hero(scene, (Vec3){0});
                run_freely(&mover, scene, wish, distance);
                assert_near(mover.feet.z, heights[h], 1e-9);
                run_freely(&mover, scene, vec3_scale(wish, -1), distance + 1);
                assert_near(mover.feet.z, 0, 1e-9);
            }
        }
    }
}

static void is_blocked_by_a_step_of_46(void **state) {
    (void)state;
    for (int y = 0; y < COUNT_OF(YAWS); y++) {
        Scene scene = LEVEL(YAWS[y], COURSE_FLOOR, block(40, 1000, 46));
        for (int s = 0; s < COUNT_OF(SPEEDS); s++) {
            Mover mover = course_hero(scene, (Vec3){0});
            for (int angle = -80; angle <= 80; angle += 20)
                run_level(&mover, scene, toward(YAWS[y] + angle, SPEEDS[s]), 20);
            assert_near(vec3_turned(mover.feet, -YAWS[y]).x, 6, 1e-3);
        }
    }
}

static void keeps_to_its_own_step_height(void **state) {
    (void)state;
    const struct {
        Shape shape;
        double step;
    } kinds[] = {{{34, 88}, 5}, {{200, 300}, 45}, {{10, 10}, 45}, {{34, 88}, 100}};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        double step = kinds[i].step;
        Scene scene =
            LEVEL(0, COURSE_FLOOR, block(300, 2000, step - 1), block(-2000, -300, step + 1));
        Mover mover = {kinds[i].shape, step, 45, .on_ground = true};
        run_level(&mover, scene, (Vec3){-600, 0, 0}, 100);
        run_freely(&mover, scene, (Vec3){600, 0, 0}, 800);
        assert_near(mover.feet.z, step - 1, 1e-9);
    }
}

static void steps_up_while_pressed_against_a_taller_one(void **state) {
    (void)state;
    const double sides[] = {66, 78, 300};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        SolidForm side = course_box((Vec3){-500, 34, 0}, (Vec3){2000, 200, sides[i]});
        Scene scene = LEVEL(0, COURSE_FLOOR, side, block(100, 2000, 20));
        Mover mover = course_hero(scene, (Vec3){0});
        for (int tick = 0; tick < 60; tick++)
            course_tick(&mover, scene, (Vec3){300, 300, 0});
        assert_at(mover.feet, 300, 0, 20, 0.01);
    }
}

static void needs_headroom_to_step(void **state) {
    (void)state;
    for (int spare = -1; spare <= 1; spare += 2) {
        SolidForm roof = course_box((Vec3){-500, -500, 196 + spare}, (Vec3){500, 500, 300});
        Scene scene = LEVEL(0, COURSE_FLOOR, block(100, 1000, 20), roof);
        Mover mover = course_hero(scene, (Vec3){0});
        for (int tick = 0; tick < 30; tick++)
            course_tick(&mover, scene, (Vec3){600, 0, 0});
        assert_true(mover.on_ground);
        assert_between(mover.feet.x, spare > 0 ? 299.99 : 60, spare > 0 ? 300.01 : 100);
    }
}

static void takes_stairs(void **state) {
    (void)state;
    const double flights[][2] = {{18, 28}, {20, 20}, {30, 30}, {44, 50}, {40, 35}};
    for (int f = 0; f < COUNT_OF(flights); f++) {
        double rise = flights[f][0], tread = flights[f][1];
        SolidForm forms[11] = {COURSE_FLOOR};
        for (int i = 1; i <= 10; i++)
            forms[i] = block(50 + i * tread, 2000, i * rise);
        Scene scene = build(forms, COUNT_OF(forms), 20);
        for (int s = 1; s < COUNT_OF(SPEEDS); s++) {
            Mover mover = course_hero(scene, (Vec3){0});
            run_freely(&mover, scene, toward(20, SPEEDS[s]), 600);
            assert_near(mover.feet.z, 10 * rise, 1e-9);
            run_freely(&mover, scene, toward(200, SPEEDS[s]), 600);
            assert_near(mover.feet.z, 0, 1e-9);
        }
    }
}

static void walks_up_and_down_ramps(void **state) {
    (void)state;
    const double slopes[] = {5, 30, 44, 45};
    for (int y = 0; y < COUNT_OF(YAWS); y++) {
        for (int r = 0; r < COUNT_OF(slopes); r++) {
            SolidForm ramp = course_ramp(50, 200, slopes[r]);
            Scene scene = LEVEL(YAWS[y], COURSE_FLOOR, ramp, block(250, 1000, ramp.size.z));
            for (int i = 2; i < COUNT_OF(SPEEDS) * 2; i++) {
                Vec3 wish = toward(YAWS[y] + i % 2 * 50, SPEEDS[i / 2]);
                Mover mover = course_hero(scene, (Vec3){0});
                run_freely(&mover, scene, wish, 450);
                assert_near(mover.feet.z, ramp.size.z, 1e-6);
                run_freely(&mover, scene, vec3_scale(wish, -1), 450);
                assert_near(mover.feet.z, 0, 1e-6);
            }
        }
    }
}

static void is_blocked_by_a_ramp_of_46(void **state) {
    (void)state;
    for (int y = 0; y < COUNT_OF(YAWS); y++) {
        Scene scene = LEVEL(YAWS[y], course_ramp(20, 400, 46), COURSE_FLOOR);
        for (int s = 0; s < COUNT_OF(SPEEDS); s++) {
            Mover mover = course_hero(scene, (Vec3){0});
            for (int angle = -60; angle <= 60; angle += 30)
                run_level(&mover, scene, toward(YAWS[y] + angle, SPEEDS[s]),
                          SPEEDS[s] > 900 ? 5 : 30);
            double touching = 20 - 34 * sin_degrees(23) / cos_degrees(23);
            assert_near(vec3_turned(mover.feet, -YAWS[y]).x, touching, 1e-3);
        }
    }
}

static void takes_a_step_at_the_end_of_a_ramp(void **state) {
    (void)state;
    SolidForm ramp = course_ramp(50, 200, 30);
    Scene scene = LEVEL(0, COURSE_FLOOR, ramp, block(250, 1000, ramp.size.z + 40));
    for (int s = 1; s < COUNT_OF(SPEEDS); s++) {
        Mover mover = course_hero(scene, (Vec3){0});
        run_freely(&mover, scene, toward(0, SPEEDS[s]), 400);
        run_freely(&mover, scene, toward(180, SPEEDS[s]), 400);
    }
}

static void takes_a_steep_ramp_that_is_no_taller_than_a_step(void **state) {
    (void)state;
    for (int slope = 50; slope < 90; slope += 15) {
        for (int height = 44; height <= 46; height += 2) {
            SolidForm ramp =
                course_ramp(40, height * cos_degrees(slope) / sin_degrees(slope), slope);
            Scene scene = LEVEL(0, COURSE_FLOOR, ramp, block(40 + ramp.size.x, 1000, height));
            for (int s = 0; s < COUNT_OF(SPEEDS); s++) {
                Mover mover = course_hero(scene, (Vec3){0});
                if (height > 45) {
                    run_level(&mover, scene, toward(0, SPEEDS[s]), 400);
                    continue;
                }
                run_freely(&mover, scene, toward(0, SPEEDS[s]), 100);
                run_freely(&mover, scene, toward(180, SPEEDS[s]), 100);
            }
        }
    }
}

static void stops_still_in_corners(void **state) {
    (void)state;
    const double halves[] = {2, 10, 30, 45, 70};
    for (int i = 0; i < COUNT_OF(halves); i++) {
        SolidForm left = course_box((Vec3){-3000, -50, 0}, (Vec3){100, 0, 300});
        SolidForm right = course_box((Vec3){-3000, 0, 0}, (Vec3){100, 50, 300});
        Scene scene = LEVEL(0, COURSE_FLOOR, course_turned(left, halves[i]),
                            course_turned(right, -halves[i]));
        double deepest = -34 / sin_degrees(halves[i]);
        Mover mover = course_hero(scene, (Vec3){deepest - 200, 1, 0});
        run_level(&mover, scene, toward(15, 900), 90);
        assert_at(mover.feet, deepest, 0, 0, 1e-3);
        Vec3 rest = mover.feet;
        for (int tick = -15; tick < 15; tick++) {
            course_tick(&mover, scene, toward(tick, 900));
            assert_at(mover.feet, rest.x, rest.y, rest.z, 1e-6);
            assert_at(mover.velocity, 0, 0, 0, 1e-6);
        }
        run_freely(&mover, scene, toward(180, 600), 100);
    }
}

static void stands_at_a_ledge_and_falls_past_it(void **state) {
    (void)state;
    const double heights[] = {46, 55, 300};
    for (int h = 0; h < COUNT_OF(heights); h++) {
        Scene scene = LEVEL(0, COURSE_FLOOR, block(-500, 0, heights[h]));
        for (int s = 0; s < 5; s++) {
            Mover mover = course_hero(scene, (Vec3){-5, 0, heights[h]});
            run_freely(&mover, scene, toward(0, 60), 20);
            run_level(&mover, scene, (Vec3){0}, 30);
            run_freely(&mover, scene, toward(90, 600), 100);
            int falls = 0;
            for (int tick = 0; tick < 300; tick++) {
                bool was_on_ground = mover.on_ground;
                course_tick(&mover, scene, toward(0, SPEEDS[s]));
                falls += was_on_ground && !mover.on_ground;
            }
            assert_int_equal(falls, 1);
            assert_true(mover.on_ground && mover.feet.z == 0);
        }
    }
}

static void crosses_gaps_narrower_than_itself(void **state) {
    (void)state;
    for (int gap = 5; gap <= 45; gap += 20) {
        Scene scene = LEVEL(0, block(-500, 50, 300), block(50 + gap, 900, 300));
        for (int s = 1; s < COUNT_OF(SPEEDS); s++) {
            Mover mover = course_hero(scene, (Vec3){0, 0, 300});
            run_freely(&mover, scene, toward(0, SPEEDS[s]), 200);
        }
    }
}

static void never_tunnels(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR, block(20000, 20000.1, 46));
    Mover mover = course_hero(scene, (Vec3){0});
    mover_walk(&mover, scene, (Vec3){1e6, 0, 0});
    assert_at(mover.feet, 20000 - 34, 0, 0, 1e-3);
    mover.feet = (Vec3){0};
    mover_fly(&mover, scene, (Vec3){1e6, 0, 0});
    assert_at(mover.feet, 20000 - 34, 0, 0, 1e-3);
    mover.feet = (Vec3){0, 0, 9e5};
    mover_walk(&mover, scene, (Vec3){0, 0, -2e6});
    assert_true(mover.on_ground && mover.feet.z == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rests_exactly_on_the_ground),
        cmocka_unit_test(crosses_seams),
        cmocka_unit_test(walks_up_and_down_steps),
        cmocka_unit_test(is_blocked_by_a_step_of_46),
        cmocka_unit_test(keeps_to_its_own_step_height),
        cmocka_unit_test(steps_up_while_pressed_against_a_taller_one),
        cmocka_unit_test(needs_headroom_to_step),
        cmocka_unit_test(takes_stairs),
        cmocka_unit_test(walks_up_and_down_ramps),
        cmocka_unit_test(is_blocked_by_a_ramp_of_46),
        cmocka_unit_test(takes_a_step_at_the_end_of_a_ramp),
        cmocka_unit_test(takes_a_steep_ramp_that_is_no_taller_than_a_step),
        cmocka_unit_test(stops_still_in_corners),
        cmocka_unit_test(stands_at_a_ledge_and_falls_past_it),
        cmocka_unit_test(crosses_gaps_narrower_than_itself),
        cmocka_unit_test(never_tunnels),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
