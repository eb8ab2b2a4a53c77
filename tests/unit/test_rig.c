/* Skeletons, props and clips: reading them, and the poses that they give. */
#include "base/maths/random.h"
#include "support/content_fixture.h"
#include "support/near.h"
#include <stdlib.h>

/* JSON here is written with single quotes. The arms are 30 and 40 long, and hang from z = 100. */
#define FIGURE                                                                                     \
    "{'bones': [{'name': 'root'},"                                                                 \
    " {'name': 'chest', 'parent': 'root', 'at': [0, 0, 100], 'upper': 1, 'aim': 1},"               \
    " {'name': 'arm_r', 'parent': 'chest', 'at': [0, 20, 0], 'upper': 0.5, 'mirror': true},"       \
    " {'name': 'elbow_r', 'parent': 'arm_r', 'at': [0, 0, -30]},"                                  \
    " {'name': 'hand_r', 'parent': 'elbow_r', 'at': [0, 0, -40], 'limb': 'arm'}],"                 \
    " 'sockets': [{'name': 'grip_r', 'bone': 'hand_r', 'at': [1, 2, 3], 'mirror': true}],"         \
    " 'parts': [{'bone': 'arm_r', 'shape': 'box', 'size': [1, 1, 1], 'at': [0, 5, 0],"             \
    " 'mirror': true}]}"
#define CLIP(rest) "{'skeleton': 'figure', 'frames': 10, 'frame_rate': 1, " rest "}"

enum { ROOT, CHEST, ARM_R, ELBOW_R, HAND_R, ARM_L, ELBOW_L, HAND_L };

typedef struct {
    ContentFixture files; /* first, for the macros of content_fixture.h */
    const Rig *rig;
    Pose pose;
} Game;

static int set_up(void **state) {
    fixture_set_up(state);
    *state = memory_resize(*state, sizeof(Game));
    PUT("skeletons/figure.json", FIGURE);
    return 0;
}

static const Clip *load_clip(Game *game, const char *json) {
    fixture_put(&game->files, "clips/move.json", json);
    assert_string_equal(fixture_load(&game->files), "");
    game->rig = content_find(game->files.content->rigs, "figure");
    return rig_clip(game->rig, names_find(game->files.names, "move"));
}

static const Transform *posed(Game *game, const Clip *clip, double seconds) {
    pose_sample(&game->pose, game->rig, clip, seconds);
    pose_resolve(&game->pose, game->rig, 0);
    return game->pose.bones;
}

#define assert_about(got, x, y, z) assert_at(got, x, y, z, 1e-6)
#define FORWARD(place) quat_rotate((place).rotation, (Vec3){1, 0, 0})
#define UPWARD(place) quat_rotate((place).rotation, (Vec3){0, 0, 1})

static void mirror_images_are_added(void **state) {
    Game *game = *state;
    load_clip(game, CLIP("'keys': [{'frame': 0}]"));
    const Rig *rig = game->rig;
    assert_int_equal(rig->bone_count, 8);
    assert_string_equal(rig->bones[HAND_L].name, "hand_l");
    assert_int_equal(rig->bones[HAND_L].twin, HAND_R);
    assert_about(posed(game, NULL, 0)[HAND_L].position, 0, -20, 30);
    const Socket *grip = rig_socket(rig, NAME("grip_l"));
    assert_about(pose_socket(&game->pose, grip).position, 1, -22, 33);
    assert_int_equal(rig->parts[1].bone, ARM_L);
    assert_about(rig->parts[1].place.position, 0, -5, 0);
    assert_null(rig_socket(rig, NULL));
    assert_null(rig_clip(rig, NULL));
}

static void each_ease_follows_its_formula(void **state) {
    const struct {
        const char *name;
        double at_a_quarter;
    } eases[] = {{"linear", 16}, {"in", 4}, {"out", 28}, {"step", 0}, {"smooth", 10}};
    for (int i = 0; i < COUNT_OF(eases); i++) {
        char *json = text_format(CLIP("'keys': [{'frame': 2, 'root': {'at': [0, 0, 0]}},"
                                      "{'frame': 6, 'ease': '%s', 'root': {'at': [64, 0, 0]}}]"),
                                 eases[i].name);
        const Clip *clip = load_clip(*state, json);
        assert_about(posed(*state, clip, -5)->position, 0, 0, 0);
        assert_about(posed(*state, clip, 3)->position, eases[i].at_a_quarter, 0, 0);
        assert_about(posed(*state, clip, 6)->position, 64, 0, 0);
        assert_about(posed(*state, clip, 99)->position, 64, 0, 0);
        free(json);
    }
}

static void smooth_keys_never_overshoot(void **state) {
    const Clip *clip = load_clip(*state, CLIP("'keys': [{'frame': 0, 'root': {'at': [0, 0, 0]}},"
                                              "{'frame': 1, 'root': {'at': [100, 0, 0]}},"
                                              "{'frame': 8, 'root': {'at': [101, 0, 0]}},"
                                              "{'frame': 10, 'root': {'at': [101, 0, 0]}}]"));
    double previous = 0;
    for (int i = 0; i <= 1000; i++) {
        double x = posed(*state, clip, i / 100.0)->position.x;
        assert_true(x >= previous - 1e-9 && x <= 101 + 1e-9);
        previous = x;
    }
}

static void a_loop_can_turn_right_round(void **state) {
    const Clip *clip = load_clip(
        *state, CLIP("'loops': true, 'steps': [1, 6], 'keys': [{'frame': 1, 'root': [0, 0, 0]},"
                     "{'frame': 3.5, 'root': [0, 90, 0]}, {'frame': 6, 'root': [0, 180, 0]},"
                     "{'frame': 8.5, 'root': [0, 270, 0]}]"));
    assert_near(clip->steps[1], 6, 0);
    /* By symmetry, it is on time at each key and halfway between, and every quarter is alike. */
    for (int i = -8; i <= 16; i++) {
        double yaw = vec3_yaw(FORWARD(*posed(*state, clip, 1 + i * 1.25)));
        assert_near(wrap_degrees(yaw - i * 45), 0, 1e-6);
    }
    for (int i = -100; i <= 200; i++) {
        double yaw = vec3_yaw(FORWARD(*posed(*state, clip, i / 10.0)));
        double later = vec3_yaw(FORWARD(*posed(*state, clip, i / 10.0 + 2.5)));
        assert_near(wrap_degrees(later - yaw - 90), 0, 1e-6);
    }
}

static void a_limb_makes_the_triangle_that_reaches(void **state) {
    const Clip *clip =
        load_clip(*state, CLIP("'keys': [{'frame': 0, 'hand_r': {'at': [50, 20, 100], 'flare': 0},"
                               "'hand_l': {'at': [50, -20, 100], 'flare': 90}},"
                               "{'frame': 5, 'hand_r': {'at': [50, 20, 100], 'flare': 90}},"
                               "{'frame': 10, 'hand_r': {'at': [500, 20, 100], 'swing': 90}}]"));
    /* Sides of 30, 40 and 50 put the elbow 18 along and 24 off the line. */
    assert_about(posed(*state, clip, 0)[ELBOW_R].position, 18, 20, 76);
    assert_about(posed(*state, clip, 0)[ELBOW_L].position, 18, -44, 100);
    assert_about(posed(*state, clip, 5)[ELBOW_R].position, 18, 44, 100);
    assert_about(posed(*state, clip, 10)[HAND_R].position, 70, 20, 100);
    assert_about(UPWARD(posed(*state, clip, 10)[HAND_R]), 1, 0, 0);
}

static void a_limb_reaches_any_point_in_range(void **state) {
    Random random = {7};
    for (int i = 0; i < 200; i++) {
        double yaw = i ? random_range(&random, -180, 180) : 180;
        double pitch = i ? random_range(&random, -90, 90) : 0;
        double span = random_range(&random, 10.1, 69.9);
        Vec3 goal = vec3_add_scaled((Vec3){0, 20, 100}, vec3_from_angles(yaw, pitch), span);
        char *json = text_format(
            CLIP("'keys': [{'frame': 0, 'hand_r': {'at': [%.17g, %.17g, %.17g], 'flare': %d}}]"),
            goal.x, goal.y, goal.z, i);
        const Clip *clip = load_clip(*state, json);
        assert_about(posed(*state, clip, 0)[HAND_R].position, goal.x, goal.y, goal.z);
        free(json);
    }
}

static void a_grip_holds_between_keys(void **state) {
    const Clip *clip = load_clip(
        *state, CLIP("'relative_to': {'hand_l': 'hand_r'}, 'keys': [{'frame': 0,"
                     "'hand_r': {'at': [30, 10, 120], 'swing': -30}, 'hand_l': {'at': [0, 0, -9]}},"
                     "{'frame': 10, 'chest': [-20, 30, 0],"
                     "'hand_r': {'at': [30, -10, 80], 'swing': 100}}]"));
    for (int i = 0; i <= 20; i++) {
        const Transform *bones = posed(*state, clip, i / 2.0);
        Vec3 left = transform_point(transform_inverse(bones[HAND_R]), bones[HAND_L].position);
        assert_about(left, 0, 0, -9);
    }
}

static void a_symmetric_loop_swaps_sides(void **state) {
    const Clip *clip =
        load_clip(*state, CLIP("'loops': true, 'symmetric': true, 'keys': ["
                               "{'frame': 0, 'chest': [5, 20, 10], 'hand_r': {'at': [30, 25, 80]}},"
                               "{'frame': 7, 'hand_r': {'at': [-10, 40, 60], 'flare': 30}}]"));
    for (int i = 0; i < 10; i++) {
        Vec3 right = posed(*state, clip, i)[ELBOW_R].position;
        assert_about(posed(*state, clip, i + 5)[ELBOW_L].position, right.x, -right.y, right.z);
    }
}

static void a_pose_fills_in_what_a_key_leaves_out(void **state) {
    PUT("clips/guard.json",
        CLIP("'keys': [{'frame': 0, 'root': {'at': [1, 2, 3], 'turn': [0, 90, 0]}}]"));
    const Clip *clip = load_clip(
        *state, CLIP("'keys': [{'frame': 4, 'pose': 'guard', 'root': {'at': [7, 8, 9]}}]"));
    assert_about(posed(*state, clip, 4)->position, 7, 8, 9);
    assert_about(FORWARD(*posed(*state, clip, 4)), 0, 1, 0);
}

static void blending_and_aiming_take_each_bones_share(void **state) {
    Game *game = *state;
    const Clip *clip = load_clip(game, CLIP("'keys': [{'frame': 0, 'root': [0, 10, 0],"
                                            "'chest': [0, 40, 0], 'arm_r': [0, -80, 0]}]"));
    Pose other;
    pose_sample(&other, game->rig, clip, 0);
    pose_sample(&game->pose, game->rig, NULL, 0);
    pose_blend(&game->pose, game->rig, &other, 0.5, true);
    pose_resolve(&game->pose, game->rig, 30);
    /* The chest takes 20 degrees and the arm -20, which leaves it facing along the aim. */
    assert_about(FORWARD(game->pose.bones[ROOT]), 1, 0, 0);
    assert_about(FORWARD(game->pose.bones[ARM_R]), sqrt(0.75), 0, 0.5);
}

static void an_upper_clip_lets_the_pose_underneath_through(void **state) {
    Game *game = *state;
    const Clip *clip = load_clip(game, CLIP("'let_through': {'chest': 0.75},"
                                            "'keys': [{'frame': 0, 'chest': [0, 80, 0]}]"));
    for (int upper_only = 0; upper_only <= 1; upper_only++) {
        Pose sampled, faded_in;
        pose_sample(&sampled, game->rig, clip, 0);
        pose_sample(&faded_in, game->rig, NULL, 0);
        pose_blend(&faded_in, game->rig, &sampled, 1, false);
        pose_sample(&game->pose, game->rig, NULL, 0);
        pose_blend(&game->pose, game->rig, &faded_in, 1, upper_only);
        assert_near(vec3_yaw(FORWARD(game->pose.bones[CHEST])), upper_only ? 20 : 80, 1e-6);
    }
}

static void expect_problem(ContentFixture *files, const char *name, const char *json,
                           const char *message) {
    fixture_put(files, name, json);
    const char *got = fixture_load(files);
    char *wanted = text_format("content/%s: %s", name, message);
    if (files->content || strchr(got, '\n') || !text_starts_with(got, wanted))
        fail_msg("wanted: %s\ngot: %s", wanted, got);
    free(wanted);
}

static void a_wrong_clip_gets_one_exact_problem(void **state) {
    const char *const cases[][2] = {
        {CLIP("'keys': []"), "keys: expected a list of at least one key"},
        {CLIP("'keys': [{'frame': 0, 'chset': [0, 0, 0]}]"),
         "keys[0].chset: no bone 'chset' in the skeleton; did you mean 'chest'?"},
        {CLIP("'keys': [{'frame': 0, 'chest': 4}]"), "keys[0].chest: expected [pitch, yaw, roll]"},
        {CLIP("'keys': [{'frame': 0, 'chest': {'trun': [0, 0, 0]}}]"),
         "keys[0].chest.trun: unknown key"},
        {CLIP("'keys': [{'frame': 0, 'chest': {'flare': 1}}]"),
         "keys[0].chest.flare: only the end"},
        {CLIP("'keys': [{'frame': 3}, {'frame': 3}]"), "keys[1].frame: 3 must be later"},
        {CLIP("'keys': [{'frame': 11}]"), "keys[0].frame: 11 is past the clip's 10 frames"},
        {CLIP("'loops': true, 'keys': [{'frame': 10}]"), "keys[0].frame: in a loop"},
        {CLIP("'let_through': {'chest': 2}, 'keys': [{'frame': 0}]"),
         "let_through.chest: 2 is out"},
        {CLIP("'steps': [12], 'keys': [{'frame': 0}]"), "steps[0]: 12 is past"},
        {CLIP("'symmetric': true, 'keys': [{'frame': 0}]"), "symmetric: only a clip that loops"},
        {CLIP("'keys': [{'frame': 0, 'pose': 'mvoe'}]"),
         "keys[0].pose: no clip 'mvoe'; did you mean 'move'?"},
        {CLIP("'keys': [{'frame': 0, 'pose': 'move'}]"), "keys[0].pose: poses lead on"},
        {CLIP("'relative_to': {'chest': 'root'}, 'keys': [{'frame': 0}]"),
         "relative_to.chest: 'chest' is not the end of a limb"},
        {CLIP("'relative_to': {'hand_r': 'elbow_r'}, 'keys': [{'frame': 0}]"),
         "relative_to.hand_r: 'elbow_r' moves with this limb"},
        {CLIP("'relative_to': {'hand_r': 'hand_l'}, 'keys': [{'frame': 0}]"),
         "relative_to.hand_r: 'hand_l' must come before"},
        {"{'skeleton': 'figur', 'frames': 1, 'keys': [{'frame': 0}]}", "skeleton: no skeleton"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_problem(*state, "clips/move.json", cases[i][0], cases[i][1]);
}

static void a_wrong_skeleton_gets_one_problem_and_its_clips_none(void **state) {
    const char *const cases[][2] = {
        {"{'bones': []}", "bones: expected a list of at least one bone"},
        {"{'bones': [{'name': 'a'}, {'name': 'a'}]}", "bones[1]: there is already a bone 'a'"},
        {"{'bones': [{'name': 'a', 'parent': 'a'}]}", "bones[0].parent: no bone 'a' before"},
        {"{'bones': [{'name': 'a', 'mirror': true}]}", "bones[0]: 'a' is mirrored, so its name"},
        {"{'bones': [{'name': 'a', 'limb': 'leg'}]}", "bones[0].limb: the end of a limb needs"},
        {"{'bones': [{'name': 'a'}, {'name': 'b', 'parent': 'a'},"
         "{'name': 'c', 'parent': 'b', 'limb': 'leg'}]}",
         "bones[2].limb: a limb needs length"},
        {"{'bones': [{'name': 'a', 'aim': 1}, {'name': 'b', 'aim': 0.5}]}", "bones: the bones'"},
        {"{'bones': [{'name': 'chest'}], 'sockets': [{'name': 's', 'bone': 'x'}]}",
         "sockets[0].bone: no bone 'x'"},
        {"{'bones': [{'name': 'chest'}], 'sockets': [{'name': 's'}, {'name': 's'}]}",
         "sockets[1]: there is already a socket 's'"},
    };
    PUT("clips/move.json", CLIP("'keys': [{'frame': 0, 'chest': [0, 0, 0]}]"));
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_problem(*state, "skeletons/figure.json", cases[i][0], cases[i][1]);
}

static void mirror_images_count_toward_the_limit(void **state) {
    char *json = text_copy("{'bones': [{'name': 'root'}");
    for (int i = 0; i < MOST_BONES / 2; i++)
        text_append(&json, ", {'name': 'toe%d_r', 'mirror': true}", i);
    text_append(&json, "]}");
    expect_problem(*state, "skeletons/figure.json", json, "bones: has too many bones");
    free(json);
}

static void a_prop_has_no_bones(void **state) {
    expect_problem(*state, "props/stick.json",
                   "{'parts': [{'shape': 'box', 'size': [1, 1, 1], 'bone': 'a'}]}",
                   "parts[0].bone: a prop has no bones");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, fixture_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(mirror_images_are_added),
        TEST(each_ease_follows_its_formula),
        TEST(smooth_keys_never_overshoot),
        TEST(a_loop_can_turn_right_round),
        TEST(a_limb_makes_the_triangle_that_reaches),
        TEST(a_limb_reaches_any_point_in_range),
        TEST(a_grip_holds_between_keys),
        TEST(a_symmetric_loop_swaps_sides),
        TEST(a_pose_fills_in_what_a_key_leaves_out),
        TEST(blending_and_aiming_take_each_bones_share),
        TEST(an_upper_clip_lets_the_pose_underneath_through),
        TEST(a_wrong_clip_gets_one_exact_problem),
        TEST(a_wrong_skeleton_gets_one_problem_and_its_clips_none),
        TEST(mirror_images_count_toward_the_limit),
        TEST(a_prop_has_no_bones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
