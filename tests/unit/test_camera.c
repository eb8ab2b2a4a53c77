#include "sim/world/query.h"
#include "support/stage_fixture.h"
#include "view/stage/camera.h"

static const Glance THIRD = {.blend = 1}, FIRST = {.blend = 1, .first_person = true};

static Vec3 facing(Transform camera) {
    return quat_rotate(camera.rotation, (Vec3){1, 0, 0});
}

static void right_is_on_the_right_and_up_is_up(void **state) {
    (void)state;
    Camera camera = camera_make(transform_upright((Vec3){5, 5, 0}, 0), 90, 16.0 / 9);
    Point at;
    assert_true(camera_project(&camera, (Vec3){105, 55, 25}, &at));
    assert_near(at.x, 640 + 640 * 0.5, 1e-9);
    assert_near(at.y, 360 - 640 * 0.25, 1e-9);
    assert_false(camera_project(&camera, (Vec3){-100, 0, 0}, &at));
}

static void the_matrix_agrees_with_the_canvas(void **state) {
    (void)state;
    Camera camera = camera_make((Transform){{9e5, -9e5, 50}, quat_from_angles(-20, 130, 5)}, 75, 2);
    Vec3 offset = {-300, 200, -90};
    double clip[4];
    for (int i = 0; i < 4; i++) {
        const float *row = &camera.view_projection[i];
        clip[i] = row[0] * offset.x + row[4] * offset.y + row[8] * offset.z + row[12];
    }
    Point at;
    assert_true(camera_project(&camera, vec3_add(camera.position, offset), &at));
    assert_near(at.x, 720 * (1 + clip[0] / clip[3]), 1e-3);
    assert_near(at.y, 360 * (1 - clip[1] / clip[3]), 1e-3);
    assert_between(clip[2] / clip[3], -1, 1);
}

static void a_sphere_is_seen_until_it_clears_the_edge(void **state) {
    (void)state;
    Camera camera = camera_make(TRANSFORM_IDENTITY, 90, 16.0 / 9);
    /* 100 past a 45-degree edge is 70.7 from it. */
    assert_true(camera_sees(&camera, (Vec3){500, 600, 0}, 71));
    assert_false(camera_sees(&camera, (Vec3){500, 600, 0}, 70));
    assert_false(camera_sees(&camera, (Vec3){-500, 0, 0}, 100));
}

static void the_arm_hangs_behind_the_right_shoulder(void **state) {
    StageFixture *fixture = *state;
    fixture->hero.controller.aim_yaw = 90;
    stage_ticks(fixture, 1);
    assert_at(stage_glance(fixture, THIRD).position, -50, -200, 140, 1e-9);
    assert_at(stage_glance(fixture, FIRST).position, 0, 0, 160, 1e-9);
}

static void the_arm_closes_nine_tenths_of_a_gap_in_its_lag(void **state) {
    StageFixture *fixture = *state;
    stage_ticks(fixture, 1);
    fixture->hero.walker.velocity.x = 50 * TICK_RATE;
    stage_ticks(fixture, 1);
    fixture->hero.walker.velocity.x = 0;
    stage_ticks(fixture, 5);
    assert_at(stage_glance(fixture, THIRD).position, 45 - 200, 50, 140, 1e-6);
}

static void a_teleport_or_a_rewind_cuts(void **state) {
    StageFixture *fixture = *state;
    stage_ticks(fixture, 10);
    fixture->hero.entity.position.x = 1000;
    stage_ticks(fixture, 1);
    assert_at(stage_glance(fixture, (Glance){0}).position, 800, 50, 140, 1e-9);
    fixture->world.tick = 3;
    fixture->hero.entity.position.x = fixture->hero.entity.previous_position.x = 990;
    assert_at(stage_glance(fixture, THIRD).position, 790, 50, 140, 1e-9);
}

static void a_wall_shortens_the_arm_at_once_and_it_returns_gently(void **state) {
    StageFixture *fixture = *state;
    fixture->hero.entity.position.x = 4950;
    stage_ticks(fixture, 1);
    assert_between(stage_glance(fixture, THIRD).position.x, 4850 + CAMERA_NEAR, 4870);
    fixture->hero.controller.aim_yaw = 180;
    stage_ticks(fixture, 1);
    assert_between(stage_glance(fixture, THIRD).position.x, 5030, 5060);
    stage_ticks(fixture, 60);
    assert_between(stage_glance(fixture, THIRD).position.x, 5130, 5150 - CAMERA_NEAR);
}

static void the_camera_is_never_in_a_solid_or_beyond_one(void **state) {
    StageFixture *fixture = *state;
    Actor *hero = &fixture->hero;
    hero->entity.position.x = 5000;
    Scene scene = query_scene(&fixture->world, MEETS_ALL);
    Random random = {7};
    for (int i = 0; i < 3000; i++) {
        Vec3 goal = {.x = random_range(&random, 4884, 5116)};
        goal.y = random_range(&random, -90, 116);
        hero->walker.velocity = vec3_scale(vec3_sub(goal, hero->entity.position), TICK_RATE / 4.0);
        hero->controller.aim_yaw = random_range(&random, -180, 180);
        hero->controller.aim_pitch = random_range(&random, -89, 89);
        stage_ticks(fixture, 1);
        Glance glance = {.blend = random_unit(&random), .first_person = i % 5 == 0};
        glance.yaw = random_range(&random, -90, 90);
        Vec3 at = stage_glance(fixture, glance).position;
        Shape lens = {2 * CAMERA_NEAR, 0};
        assert_false(trace_sweep(scene, lens, at, at, (TraceFilter){0}).blocked);
        assert_between(at.x, 4850, 5150);
        assert_between(at.y, -400, 150);
        assert_between(at.z, 0, 180);
    }
}

/* Whether the hero's body, at this height, is in the picture and far enough away to be drawn. */
static void assert_hero_shows(StageFixture *fixture, double height) {
    Camera camera = camera_make(stage_glance(fixture, THIRD),
                                stage_content(fixture)->game.camera.field_of_view, 16.0 / 9);
    Vec3 body = vec3_raised(fixture->hero.entity.position, height);
    Point at;
    assert_true(camera_project(&camera, body, &at));
    assert_between(at.x, 0, 1280);
    assert_between(at.y, 0, 720);
    assert_between(vec3_distance(body, camera.position), actor_shape(&fixture->hero).radius + 20,
                   300);
}

static void the_hero_stays_in_view_at_a_wall_or_in_a_corner_and_aims_as_before(void **state) {
    StageFixture *fixture = *state;
    fixture_put(fixture->files, "levels/arena.json",
                "{'solids': [{'center': [0, 0, -50], 'size': [9000, 9000, 100]},"
                "{'center': [-84, 0, 200], 'size': [100, 9000, 400]},"
                "{'center': [0, 84, 200], 'size': [9000, 100, 400]}]}");
    stage_load(fixture);
    const Vec3 places[] = {{0, -900, 0}, {900, 0, 0}, {0, 0, 0}, {30, -30, 0}};
    for (int i = 0; i < COUNT_OF(places); i++)
        for (int yaw = 0; yaw < 360; yaw += 15)
            for (int pitch = -40; pitch <= 40; pitch += 40) {
                fixture->hero.entity.position = places[i];
                fixture->hero.controller.aim_yaw = yaw;
                fixture->hero.controller.aim_pitch = pitch;
                stage_ticks(fixture, 30);
                assert_hero_shows(fixture, 140);
                assert_near(vec3_distance(fixture->stage.aim, vec3_from_angles(yaw, pitch)), 0,
                            1e-9);
            }
}

static void a_small_hero_keeps_the_whole_arm_and_stays_in_view(void **state) {
    StageFixture *fixture = *state;
    for (int height = 20; height >= 2; height -= 9) {
        fixture->hero.walker.numbers[MOVEMENT_CAPSULE_HEIGHT] = height;
        stage_ticks(fixture, 60);
        assert_at(stage_glance(fixture, THIRD).position, -200, 50, 140, 0.01);
        assert_hero_shows(fixture, height / 2.0);
        assert_between(stage_glance(fixture, FIRST).position.z, height * 0.6, height);
    }
}

static void a_camera_that_was_asked_not_to_show_the_hero_is_not_turned(void **state) {
    StageFixture *fixture = *state;
    fixture_put(fixture->files, "game.json",
                "{'start_level': 'arena', 'player': 'hero', 'camera': {'arm_height': 1000}}");
    stage_load(fixture);
    stage_ticks(fixture, 30);
    assert_at(facing(stage_glance(fixture, THIRD)), 1, 0, 0, 1e-9);
}

static void mouse_motion_shows_before_any_tick_has_it(void **state) {
    StageFixture *fixture = *state;
    stage_ticks(fixture, 1);
    assert_at(facing(stage_glance(fixture, (Glance){.yaw = 90})), 0, 1, 0, 1e-9);

    /* Once a tick has taken it, it is not shown a second time, even between ticks. */
    follower_note_input(&fixture->stage.follower, &(InputFrame){.yaw = 90 * AIM_STEPS_PER_DEGREE});
    fixture->hero.controller.aim_yaw = 90;
    stage_ticks(fixture, 1);
    assert_at(facing(stage_glance(fixture, (Glance){0})), 0, 1, 0, 1e-9);

    fixture->hero.controller.look_locked = true;
    assert_at(facing(stage_glance(fixture, (Glance){.yaw = 45})), 0, 1, 0, 1e-9);
}

static void a_turn_by_a_script_is_spread_between_ticks_the_short_way(void **state) {
    StageFixture *fixture = *state;
    fixture->hero.controller.aim_yaw = 170;
    stage_ticks(fixture, 1);
    fixture->hero.controller.aim_yaw = -170;
    stage_ticks(fixture, 1);
    assert_at(facing(stage_glance(fixture, (Glance){.blend = 0.5})), -1, 0, 0, 1e-9);
}

static void it_stays_where_its_actor_was_removed(void **state) {
    StageFixture *fixture = *state;
    fixture->hero.entity.position.y = 700;
    stage_ticks(fixture, 1);
    fixture->hero.entity.removed = true;
    stage_ticks(fixture, 5);
    assert_at(stage_glance(fixture, FIRST).position, -200, 750, 140, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_is_on_the_right_and_up_is_up),
        cmocka_unit_test(the_matrix_agrees_with_the_canvas),
        cmocka_unit_test(a_sphere_is_seen_until_it_clears_the_edge),
        STAGE_TEST(the_arm_hangs_behind_the_right_shoulder),
        STAGE_TEST(the_arm_closes_nine_tenths_of_a_gap_in_its_lag),
        STAGE_TEST(a_teleport_or_a_rewind_cuts),
        STAGE_TEST(a_wall_shortens_the_arm_at_once_and_it_returns_gently),
        STAGE_TEST(the_camera_is_never_in_a_solid_or_beyond_one),
        STAGE_TEST(the_hero_stays_in_view_at_a_wall_or_in_a_corner_and_aims_as_before),
        STAGE_TEST(a_small_hero_keeps_the_whole_arm_and_stays_in_view),
        STAGE_TEST(a_camera_that_was_asked_not_to_show_the_hero_is_not_turned),
        STAGE_TEST(mouse_motion_shows_before_any_tick_has_it),
        STAGE_TEST(a_turn_by_a_script_is_spread_between_ticks_the_short_way),
        STAGE_TEST(it_stays_where_its_actor_was_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
