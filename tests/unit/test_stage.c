#include "sim/animation/grip.h"
#include "support/stage_fixture.h"
#include "view/stage/camera.h"

static Vec3 bone_at(StageFixture *fixture, double blend) {
    stage_glance(fixture, (Glance){.blend = blend});
    Puppet puppet;
    stage_body(&fixture->stage, &fixture->hero, &puppet);
    return puppet.pose.bones[0].position;
}

static Vec3 muzzle_at(StageFixture *fixture, bool first_person) {
    stage_glance(fixture, (Glance){.blend = 1, .first_person = first_person});
    Transform place;
    assert_true(stage_socket(&fixture->stage, &fixture->hero, "muzzle", &place));
    return place.position;
}

static Playback *play(StageFixture *fixture, const char *name, double frame) {
    Playback *playback = &fixture->hero.animator.slots[SLOT_BODY];
    *playback = (Playback){++fixture->world.last_playback,
                           content_find(stage_content(fixture)->montages, name), .frame = frame};
    return playback;
}

static void set_locomotion(StageFixture *fixture, const char *clip) {
    fixture->hero.animator.locomotion = names_find(stage_content(fixture)->names, clip);
    stance_find_locomotion(&fixture->hero);
}

static void hold_gun(StageFixture *fixture) {
    fixture->hero.loadout.held = 0;
    fixture->hero.loadout.draw = DRAW_COMPLETE;
    stage_ticks(fixture, 1);
}

static void a_montage_fades_in_and_out_over_its_own_times(void **state) {
    StageFixture *fixture = *state;
    stage_ticks(fixture, 1);
    Playback *playback = play(fixture, "lift", 0);
    stage_ticks(fixture, 3);
    assert_at(bone_at(fixture, 1), 0, 0, 50, 1e-6);
    stage_ticks(fixture, 3);
    assert_at(bone_at(fixture, 1), 0, 0, 100, 1e-6);
    playback->serial = 0;
    stage_ticks(fixture, 6);
    assert_at(bone_at(fixture, 1), 0, 0, 50, 1e-6);
    stage_ticks(fixture, 6);
    assert_at(bone_at(fixture, 1), 0, 0, 0, 1e-6);
}

static void an_interrupted_fade_goes_on_from_where_it_was(void **state) {
    StageFixture *fixture = *state;
    stage_ticks(fixture, 1);
    for (int i = 0; i < 6; i++) {
        double before = bone_at(fixture, 1).z;
        play(fixture, "lift", 0)->serial *= i % 2 == 0;
        stage_ticks(fixture, 1);
        assert_near(bone_at(fixture, 0).z, before, 1e-6);
        stage_ticks(fixture, 2);
    }
}

static void a_frame_between_ticks_is_between_their_poses(void **state) {
    StageFixture *fixture = *state;
    Playback *playback = play(fixture, "rise", 4);
    stage_ticks(fixture, 1);
    playback->frame = 6;
    stage_ticks(fixture, 1);
    assert_at(bone_at(fixture, 0.25), 0, 0, 45, 1e-6);

    fixture->hero.entity.frozen = true;
    stage_ticks(fixture, 1);
    assert_at(bone_at(fixture, 0.25), 0, 0, 60, 1e-6);
}

static void hit_stop_holds_a_fade_but_not_the_flash(void **state) {
    StageFixture *fixture = *state;
    stage_ticks(fixture, 1);
    play(fixture, "lift", 0);
    stage_ticks(fixture, 3);
    fixture->hero.entity.frozen = true;
    fixture->hero.entity.health = 90;
    stage_ticks(fixture, 1);
    assert_near(fixture->stage.figures.items[0].flash.now, 1, 0);
    stage_ticks(fixture, 20);
    assert_at(bone_at(fixture, 0.5), 0, 0, 50, 1e-6);
    assert_near(fixture->stage.figures.items[0].flash.now, 0, 0);
}

static void nothing_blends_across_a_rewind(void **state) {
    StageFixture *fixture = *state;
    play(fixture, "lift", 0);
    stage_ticks(fixture, 30);
    fixture->hero.animator.slots[SLOT_BODY].serial = 0;
    fixture->hero.entity.health = 10;
    fixture->world.tick = 5;
    assert_at(bone_at(fixture, 0), 0, 0, 0, 0);
    assert_near(fixture->stage.figures.items[0].flash.now, 0, 0);
}

static void a_gait_turns_with_the_travel_of_an_actor_that_faces_its_aim(void **state) {
    StageFixture *fixture = *state;
    set_locomotion(fixture, "run");
    fixture->hero.walker.velocity = (Vec3){400, -400, 0};
    stage_ticks(fixture, 60);
    assert_at(bone_at(fixture, 1), 10, 0, 0, 1e-3);
    fixture->hero.walker.use_control_rotation = true;
    stage_ticks(fixture, 60);
    assert_at(bone_at(fixture, 1), 5, -5, 0, 1e-3);
    /* There is no run_right. */
    fixture->hero.walker.velocity = (Vec3){0, 400, 0};
    stage_ticks(fixture, 60);
    assert_at(bone_at(fixture, 1), 10, 0, 0, 1e-3);
}

static void the_muzzle_is_on_the_mesh_that_is_shown(void **state) {
    StageFixture *fixture = *state;
    fixture->hero.entity.yaw = fixture->hero.controller.aim_yaw = 90;
    hold_gun(fixture);
    assert_at(muzzle_at(fixture, false), 0, 60, 0, 1e-6);
    assert_at(muzzle_at(fixture, true), -10, 30 + 60, 160 - 20, 1e-6);
    Transform place;
    assert_true(stage_socket(&fixture->stage, &fixture->hero, "hand_r", &place));
    assert_false(stage_socket(&fixture->stage, &fixture->hero, "tail", &place));
}

static void a_first_person_reload_keeps_pace_with_the_real_one(void **state) {
    StageFixture *fixture = *state;
    hold_gun(fixture);
    play(fixture, "load", 15);
    stage_ticks(fixture, 1);
    /* A quarter through the clip, which slides 150 in its first half. */
    assert_at(muzzle_at(fixture, true), 75 + 60, 0, 160, 1e-6);
}

static void a_first_person_shot_plays_out_at_its_own_pace(void **state) {
    StageFixture *fixture = *state;
    hold_gun(fixture);
    Playback *playback = play(fixture, "shoot", 0);
    stage_ticks(fixture, 2);
    playback->serial = 0;
    stage_ticks(fixture, 10);
    assert_at(muzzle_at(fixture, true), 60 + 60, 0, 160, 1e-6);
    stage_ticks(fixture, 60);
    assert_at(muzzle_at(fixture, true), 30 + 60, 10, 160 - 20, 1e-6);
}

static void the_bodys_own_hands_are_brought_into_view_and_the_rest_stays(void **state) {
    StageFixture *fixture = *state;
    fixture_put(
        fixture->files, "skeletons/body.json",
        "{'bones': [{'name': 'root'}, {'name': 'arm', 'parent': 'root', 'at': [0, 20, 140]},"
        "{'name': 'forearm', 'parent': 'arm', 'at': [0, 0, -30]},"
        "{'name': 'hand', 'parent': 'forearm', 'at': [30, 0, 0], 'limb': 'arm'},"
        "{'name': 'grip', 'parent': 'hand', 'at': [5, 0, 0]}],"
        "'sockets': [{'name': 'hand_r', 'bone': 'hand'}, {'name': 'grip', 'bone': 'grip'},"
        "{'name': 'foot', 'bone': 'root'}]}");
    stage_load(fixture);
    Camera camera = camera_make(stage_glance(fixture, (Glance){.blend = 1, .first_person = true}),
                                90, 16.0 / 9);
    assert_false(camera_sees(&camera, (Vec3){30, 20, 110}, 0));
    Transform hand, grip, foot;
    assert_true(stage_socket(&fixture->stage, &fixture->hero, "hand_r", &hand));
    assert_true(camera_sees(&camera, hand.position, 0));
    assert_true(hand.position.y > 0);
    assert_true(stage_socket(&fixture->stage, &fixture->hero, "grip", &grip));
    assert_at(vec3_sub(grip.position, hand.position), 5, 0, 0, 1e-9);
    assert_true(stage_socket(&fixture->stage, &fixture->hero, "foot", &foot));
    assert_at(foot.position, 0, 0, 0, 1e-9);
}

static void a_correction_glides_unless_it_is_far(void **state) {
    StageFixture *fixture = *state;
    stage_ticks(fixture, 1);
    fixture->hero.entity.position.y = 150;
    stage_correct(&fixture->stage, fixture->hero.entity.id, (Vec3){0, -150, 0});
    Puppet puppet;
    for (int tick = 0; tick < 40; tick++) {
        stage_ticks(fixture, 1);
        Transform eye = stage_glance(fixture, (Glance){.blend = 0, .first_person = true});
        stage_body(&fixture->stage, &fixture->hero, &puppet);
        assert_at(puppet.place.position, 0, 150 - 150 * pow(0.82, tick), 0, 1e-6);
        assert_near(eye.position.y, puppet.place.position.y, 1e-3);
    }
    fixture->hero.entity.position.y = 900;
    stage_correct(&fixture->stage, fixture->hero.entity.id, (Vec3){0, -750, 0});
    stage_ticks(fixture, 1);
    stage_body(&fixture->stage, &fixture->hero, &puppet);
    assert_at(puppet.place.position, 0, 900, 0, 1e-6);
}

static void a_slowed_actor_fades_and_holds_by_its_own_time(void **state) {
    StageFixture *fixture = *state;
    fixture->hero.entity.time_scale = 0.25;
    stage_ticks(fixture, 1);
    play(fixture, "lift", 0);
    stage_ticks(fixture, 12);
    assert_at(bone_at(fixture, 1), 0, 0, 50, 1e-6);
    hold_gun(fixture);
    stage_ticks(fixture, 106);
    Tween phase = fixture->stage.arms.hold.entries[0].phase;
    assert_near(phase.now, 120 * 0.25 / 60, 1e-9);
    assert_near(phase.now - phase.before, 0.25 / 60, 1e-9);
}

static void a_pause_holds_the_pose_the_flash_and_the_camera(void **state) {
    StageFixture *fixture = *state;
    fixture->hero.walker.velocity = (Vec3){600, 0, 0};
    stage_ticks(fixture, 1);
    play(fixture, "lift", 0);
    fixture->hero.entity.health = 90;
    stage_ticks(fixture, 3);
    Transform before = stage_glance(fixture, (Glance){.blend = 1});
    double flash = fixture->stage.figures.items[0].flash.now;
    fixture->hero.walker.velocity = (Vec3){0};
    fixture->world.paused = true;
    stage_ticks(fixture, 20);
    follower_note_input(&fixture->stage.follower, &(InputFrame){.yaw = 30 * AIM_STEPS_PER_DEGREE});
    stage_ticks(fixture, 1);
    assert_at(bone_at(fixture, 0.3), 0, 0, 50, 1e-6);
    assert_near(fixture->stage.figures.items[0].flash.now, flash, 0);
    Transform camera = stage_glance(fixture, (Glance){.blend = 0.3, .yaw = 40});
    assert_near(vec3_distance(camera.position, before.position), 0, 1e-6);
}

static double yaw_of(Transform place) {
    return vec3_yaw(quat_rotate(place.rotation, (Vec3){1, 0, 0}));
}

static void a_rider_is_in_step_with_a_lift_that_rises_and_turns(void **state) {
    StageFixture *fixture = *state;
    Object lift = {.entity.id = 2}, *objects[] = {&lift};
    fixture->world.objects.items = objects;
    fixture->world.objects.count = 1;
    fixture->hero.walker.floor = 2;
    stage_ticks(fixture, 2);
    fixture->hero.walker.velocity.z = 300;
    for (int tick = 0; tick < 10; tick++) {
        entity_begin_tick(&lift.entity, false);
        lift.entity.position.z += 5;
        fixture->hero.entity.yaw = lift.entity.yaw = wrap_degrees(25.0 * (tick + 1));
        fixture->hero.entity.frozen = tick > 6;
        stage_ticks(fixture, 1);
        stage_glance(fixture, (Glance){.blend = 0.4});
        Puppet puppet;
        stage_body(&fixture->stage, &fixture->hero, &puppet);
        const Transform places[] = {puppet.place, object_place(&lift, 0.4)};
        for (int i = 0; i < 2; i++) {
            assert_at(places[i].position, 0, 0, 5 * (tick + 0.4), 1e-6);
            assert_near(yaw_of(places[i]), wrap_degrees(25 * (tick + 0.4)), 1e-6);
        }
    }
}

static void a_carried_actor_is_on_the_socket_that_is_shown(void **state) {
    StageFixture *fixture = *state;
    Actor carried = fixture->hero;
    Owner owner = {.entity = &fixture->hero.entity};
    carried.entity.id = 2;
    carried.walker.grip = &(Grip){.owned.owner = &owner,
                                  .socket = names_find(stage_content(fixture)->names, "hand_r"),
                                  .offset = {10, 0, 0}};
    fixture->hero.entity.yaw = 90;
    stage_ticks(fixture, 1);
    play(fixture, "lift", 0);
    stage_ticks(fixture, 3);
    Puppet puppet;
    stage_body(&fixture->stage, &carried, &puppet);
    assert_at(puppet.place.position, 0, 10, 50, 1e-6);
    assert_near(yaw_of(puppet.place), 90, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_montage_fades_in_and_out_over_its_own_times),
        STAGE_TEST(an_interrupted_fade_goes_on_from_where_it_was),
        STAGE_TEST(a_frame_between_ticks_is_between_their_poses),
        STAGE_TEST(hit_stop_holds_a_fade_but_not_the_flash),
        STAGE_TEST(a_slowed_actor_fades_and_holds_by_its_own_time),
        STAGE_TEST(a_pause_holds_the_pose_the_flash_and_the_camera),
        STAGE_TEST(a_rider_is_in_step_with_a_lift_that_rises_and_turns),
        STAGE_TEST(a_carried_actor_is_on_the_socket_that_is_shown),
        STAGE_TEST(a_correction_glides_unless_it_is_far),
        STAGE_TEST(nothing_blends_across_a_rewind),
        STAGE_TEST(a_gait_turns_with_the_travel_of_an_actor_that_faces_its_aim),
        STAGE_TEST(the_muzzle_is_on_the_mesh_that_is_shown),
        STAGE_TEST(a_first_person_reload_keeps_pace_with_the_real_one),
        STAGE_TEST(a_first_person_shot_plays_out_at_its_own_pace),
        STAGE_TEST(the_bodys_own_hands_are_brought_into_view_and_the_rest_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
