/* Spawning into things, and living among other bodies. */
#include "platform/address_space.h"
#include "support/course_fixture.h"
#include "support/near.h"

#define CROWD 40

typedef struct {
    Arena *arena;
    Bodies *bodies;
    Scene scene;
    int count;
    Mover movers[CROWD];
    BodyTag tags[CROWD];
    Body *handles[CROWD];
} Crowd;

static void crowd_begin(Crowd *crowd, Scene scene) {
    *crowd = (Crowd){.arena = arena_create(&ADDRESS_SPACE, 1 << 20)};
    crowd->bodies = bodies_create(crowd->arena);
    crowd->scene = (Scene){scene.geometry, .bodies = crowd->bodies};
}

/* With `apart`, it is placed clear of the others. */
static Mover *crowd_add(Crowd *crowd, Vec3 feet, bool apart) {
    int i = crowd->count++;
    Mover *mover = &crowd->movers[i];
    *mover = course_hero(apart ? crowd->scene : (Scene){.geometry = crowd->scene.geometry}, feet);
    crowd->tags[i] = (BodyTag)i + 1;
    mover->filter = (TraceFilter){.ignored = &crowd->tags[i], .ignored_count = 1};
    crowd->handles[i] =
        bodies_add(crowd->bodies, crowd->tags[i], mover->shape, course_center(mover));
    return mover;
}

static void crowd_tick(Crowd *crowd, int i, Vec3 wish, int ticks) {
    while (ticks-- > 0) {
        course_tick(&crowd->movers[i], crowd->scene, wish);
        bodies_move(crowd->bodies, crowd->handles[i], COURSE_HERO,
                    course_center(&crowd->movers[i]));
    }
}

static void leaves_alone_what_fits(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR, block(34.1, 100, 300));
    Mover standing = course_hero(scene, (Vec3){0.1, 0.2, 0});
    assert_at(standing.feet, 0.1, 0.2, 0, 0);
    assert_true(standing.on_ground);
    Mover above = course_hero(scene, (Vec3){0.1, 0.2, 0.3});
    assert_at(above.feet, 0.1, 0.2, 0.3, 0);
    assert_false(above.on_ground);
}

static void rises_out_of_the_floor(void **state) {
    (void)state;
    const double thicknesses[] = {1, 10, 100, 1000};
    for (int i = 0; i < COUNT_OF(thicknesses); i++) {
        Scene scene =
            LEVEL(0, course_box((Vec3){-5e4, -5e4, -thicknesses[i]}, (Vec3){5e4, 5e4, 0}));
        for (int depth = 1; depth < 176 + thicknesses[i]; depth += 7) {
            Mover mover = course_hero(scene, (Vec3){3, 4, -depth});
            assert_at(mover.feet, 3, 4, 0, 1e-6);
            assert_true(mover.on_ground);
        }
    }
}

static void takes_the_short_way_out(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR, block(100, 1100, 2000), block(-900, -100, 50));
    assert_at(course_hero(scene, (Vec3){90, 0, 0}).feet, 66, 0, 0, 1e-6);
    assert_at(course_hero(scene, (Vec3){90, 0, -20}).feet, 66, 0, 0, 1e-6);
    assert_at(course_hero(scene, (Vec3){900, 0, 0}).feet, 1134, 0, 0, 1e-6);
    assert_at(course_hero(scene, (Vec3){900, 0, -20}).feet, 1134, 0, 0, 1e-6);
    assert_at(course_hero(scene, (Vec3){-500, 0, 0}).feet, -500, 0, 50, 1e-6);

    scene = LEVEL(0, COURSE_FLOOR, course_box((Vec3){-900, -900, 300}, (Vec3){900, 900, 310}));
    assert_at(course_hero(scene, (Vec3){0, 0, 140}).feet, 0, 0, 124, 1e-6);

    scene = LEVEL(0, COURSE_FLOOR, course_ramp(0, 900, 30));
    Mover mover = course_hero(scene, (Vec3){300, 0, 100 * sqrt(3)});
    assert_at(mover.feet, 300, 0, 100 * sqrt(3) + 34 / cos_degrees(30) - 34, 1e-6);
    assert_true(mover.on_ground);
}

static void leaves_a_gap_that_is_too_small(void **state) {
    (void)state;
    Scene scene = LEVEL(0, COURSE_FLOOR, block(-200, -30, 900), block(30, 100, 900));
    assert_at(course_hero(scene, (Vec3){0}).feet, 134, 0, 0, 1e-6);
    scene = LEVEL(0, COURSE_FLOOR, course_box((Vec3){-900, -900, 150}, (Vec3){20, 900, 900}));
    Mover mover = course_hero(scene, (Vec3){0});
    assert_between(mover.feet.x, 53, 54);
    assert_true(mover.on_ground);
}

static void walks_out_of_a_solid_that_appeared(void **state) {
    (void)state;
    Mover mover = course_hero(LEVEL(0, COURSE_FLOOR), (Vec3){0});
    course_tick(&mover, LEVEL(0, COURSE_FLOOR, block(10, 500, 900)), (Vec3){0, 600, 0});
    assert_at(mover.feet, -24, 10, 0, 1e-6);
}

static void spawns_beside_others_and_never_through_a_wall(void **state) {
    (void)state;
    Crowd crowd;
    crowd_begin(&crowd, LEVEL(0, COURSE_FLOOR, block(35, 36, 900)));
    for (int i = 0; i < 12; i++) {
        const Mover *mover = crowd_add(&crowd, (Vec3){0}, true);
        assert_true(mover->on_ground);
        assert_between(mover->feet.x, -300, 1);
        for (int j = 0; j < i; j++)
            assert_between(vec3_distance(mover->feet, crowd.movers[j].feet), 68 - 1e-5, 600);
    }
    arena_destroy(crowd.arena);
}

static void is_blocked_by_a_body_and_slides_round_it(void **state) {
    (void)state;
    Crowd crowd;
    crowd_begin(&crowd, LEVEL(0, COURSE_FLOOR));
    Mover *mover = crowd_add(&crowd, (Vec3){0}, true);
    crowd_add(&crowd, (Vec3){200, 0, 0}, true);
    crowd_tick(&crowd, 0, (Vec3){900, 0, 0}, 60);
    assert_at(mover->feet, 132, 0, 0, 1e-6);
    crowd_tick(&crowd, 0, (Vec3){600, 100, 0}, 60);
    assert_between(mover->feet.x, 300, 732);
    arena_destroy(crowd.arena);
}

static void overlapping_bodies_can_only_part(void **state) {
    (void)state;
    for (int apart = 0; apart <= 30; apart += 30) {
        Crowd crowd;
        crowd_begin(&crowd, LEVEL(0, COURSE_FLOOR));
        Mover *mover = crowd_add(&crowd, (Vec3){0}, false);
        crowd_add(&crowd, (Vec3){apart, 0, 0}, false);
        if (apart > 0)
            crowd_tick(&crowd, 0, (Vec3){600, 0, 0}, 10);
        course_jump(mover);
        crowd_tick(&crowd, 0, (Vec3){0}, 52);
        assert_true(mover->on_ground);
        crowd_tick(&crowd, 0, (Vec3){-600, 0, 0}, 10);
        assert_at(mover->feet, -100, 0, 0, 1e-6);
        arena_destroy(crowd.arena);
    }
}

static void slips_off_a_head(void **state) {
    (void)state;
    for (int push = 0; push <= 600; push += 600) {
        Crowd crowd;
        crowd_begin(&crowd, LEVEL(0, COURSE_FLOOR, block(34, 100, 900)));
        Mover *mover = crowd_add(&crowd, (Vec3){0, 0, 200}, true);
        crowd_add(&crowd, (Vec3){0}, true);
        crowd_tick(&crowd, 0, (Vec3){push, 0, 0}, 120);
        assert_true(mover->on_ground && mover->feet.z == 0);
        arena_destroy(crowd.arena);
    }
}

static void a_crowd_presses_into_a_corner_and_disperses(void **state) {
    (void)state;
    Crowd crowd;
    SolidForm wall = block(0, 1, 900);
    crowd_begin(&crowd, LEVEL(0, COURSE_FLOOR, wall, course_turned(wall, 90)));
    for (int i = 0; i < CROWD; i++)
        crowd_add(&crowd, toward(185 + i * 2, 300 + i % 8 * 80), true);
    for (int turn = 0; turn < 300 * CROWD; turn++) {
        const Mover *mover = &crowd.movers[turn % CROWD];
        crowd_tick(&crowd, turn % CROWD, vec3_scale(vec3_normalized(mover->feet), -900), 1);
        assert_true(mover->on_ground && mover->feet.z == 0);
        assert_between(greater(mover->feet.x, mover->feet.y), -1000, -34 + 1e-5);
        for (const Mover *other = crowd.movers; other < mover; other++)
            assert_between(vec3_distance(mover->feet, other->feet), 68 - 1e-3, 2000);
    }
    for (int turn = 0; turn < 120 * CROWD; turn++)
        crowd_tick(&crowd, turn % CROWD, toward(225, 600), 1);
    for (int i = 0; i < CROWD; i++)
        assert_between(vec3_length(crowd.movers[i].feet), 1000, 2000);
    arena_destroy(crowd.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaves_alone_what_fits),
        cmocka_unit_test(rises_out_of_the_floor),
        cmocka_unit_test(takes_the_short_way_out),
        cmocka_unit_test(leaves_a_gap_that_is_too_small),
        cmocka_unit_test(walks_out_of_a_solid_that_appeared),
        cmocka_unit_test(spawns_beside_others_and_never_through_a_wall),
        cmocka_unit_test(is_blocked_by_a_body_and_slides_round_it),
        cmocka_unit_test(overlapping_bodies_can_only_part),
        cmocka_unit_test(slips_off_a_head),
        cmocka_unit_test(a_crowd_presses_into_a_corner_and_disperses),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
