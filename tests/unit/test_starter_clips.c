/* What the starter game's animation promises to its gameplay. */
#include "base/sources/embedded.h"
#include "content/kinds/content.h"
#include "support/game_rig.h"
#include "support/near.h"
#include <cjson/cJSON.h>
#include <stdlib.h>

enum { RADIUS = 34, HEIGHT = 176, TICKS_PER_FRAME = 2 };

typedef struct {
    Sources sources;
    Names *names;
    Content *content;
    const Rig *rig;
} Starter;

static int set_up(void **state) {
    Starter *starter = *state = memory_alloc(sizeof *starter);
    Problems problems = {0};
    for (const EmbeddedFile *file = embedded_starter; file->path; file++)
        if (text_starts_with(file->path, "content/") && !strstr(file->path, "/levels/"))
            sources_put(&starter->sources, file->path, file->bytes, file->size, &problems);
    rig_put(&starter->sources, "content/game.json",
            "{\"format\": 1, \"start_level\": \"void\", \"player\": \"hero\"}");
    rig_put(&starter->sources, "content/levels/void.json", "{}");
    starter->names = names_create();
    starter->content = content_load(&starter->sources, starter->names, &problems);
    problems_print(&problems, stderr);
    problems_clear(&problems);
    if (starter->content)
        starter->rig = content_find(starter->content->rigs, "mannequin");
    return starter->rig ? 0 : -1;
}

static int tear_down(void **state) {
    Starter *starter = *state;
    content_destroy(starter->content);
    names_destroy(starter->names);
    sources_free(&starter->sources);
    free(starter);
    return 0;
}

static const Clip *clip_called(const Starter *starter, const Rig *rig, const char *name) {
    const Clip *clip = rig_clip(rig, names_find(starter->names, name));
    if (!clip)
        fail_msg("no clip \"%s\"", name);
    return clip;
}

static Transform socket_at(const Starter *starter, const Clip *clip, double seconds,
                           const char *socket) {
    Pose pose;
    pose_sample(&pose, starter->rig, clip, seconds);
    pose_resolve(&pose, starter->rig, 0);
    return pose_socket(&pose, rig_socket(starter->rig, names_find(starter->names, socket)));
}

/* The least gap between a window's shape and a capsule that starts `ahead`, over the ticks that it
   is open. The attacker's root motion stops where the capsules touch. */
static double closest_gap(const Starter *starter, const Section *section, const Window *window,
                          const Attachment *weapon, double ahead) {
    Attachment shape = {.hand_socket = window->socket, .shape_radius = window->radius};
    if (weapon && window->sweep != SWEEP_SOCKET)
        shape = *weapon;
    assert_non_null(rig_socket(starter->rig, shape.hand_socket));
    const Clip *clip = clip_called(starter, starter->rig, section->clip);
    double least = INFINITY;
    for (int tick = 0; tick < (window->to - window->from) * TICKS_PER_FRAME; tick++) {
        double frame = window->from + (double)tick / TICKS_PER_FRAME;
        double moved = (frame - section->motion_from) / (section->motion_to - section->motion_from);
        double x = greater(ahead - section->root_motion.x * clamp(moved, 0, 1), 2 * RADIUS);
        Transform hand =
            socket_at(starter, clip, frame / section->frames * clip->seconds, shape.hand_socket);
        for (int i = 0; i <= 20; i++) {
            Vec3 point =
                transform_point(hand, vec3_lerp(shape.shape_from, shape.shape_to, i / 20.));
            Vec3 axis = {x, 0, clamp(point.z, RADIUS, HEIGHT - RADIUS)};
            least = lesser(least, vec3_distance(point, axis) - RADIUS - shape.shape_radius);
        }
    }
    return least;
}

/* Returns the number of swings. */
static int check_reach(const Starter *starter, const char *name, const WeaponType *weapon) {
    const Montage *montage = content_find(starter->content->montages, name);
    for (int i = 0; i < montage->section_count; i++) {
        const Section *section = &montage->sections[i];
        assert_true(section->window_count > 0);
        for (int ahead = 2 * RADIUS; ahead <= 120; ahead += 13) {
            double gap = closest_gap(starter, section, section->windows,
                                     weapon ? &weapon->attachment : NULL, ahead);
            if (gap > -5)
                fail_msg("%s %s with %s: a gap of %.1f to a target %d ahead", name, section->name,
                         weapon ? weapon->name : "no weapon", gap, ahead);
        }
    }
    return montage->section_count;
}

static void every_swing_reaches_from_touching_to_120_ahead(void **state) {
    const Starter *starter = *state;
    int swings = check_reach(starter, "punch", NULL);
    for (int i = 0; i < starter->content->weapons.count; i++) {
        const WeaponType *weapon = &starter->content->weapons.items[i];
        if (!weapon->tag || !text_starts_with(weapon->tag, "weapon.melee."))
            continue;
        const cJSON *combo = cJSON_GetObjectItemCaseSensitive(weapon->action.params, "montage");
        swings += check_reach(starter, cJSON_GetStringValue(combo), weapon);
        swings += check_reach(starter, "jump_attack", weapon);
        swings += check_reach(starter, "skill", weapon);
    }
    assert_true(swings >= 1 + 3 + 4 + 3 + 1 + 2 * 4);
}

static void check_barrel(const Rig *rig, const Clip *under, const Clip *hold, Name hand,
                         double pitch) {
    for (int tick = 0; tick < 150; tick += 7) {
        Pose pose, upper;
        pose_sample(&pose, rig, under, tick / 60.0);
        pose_sample(&upper, rig, hold, tick / 60.0);
        pose_blend(&pose, rig, &upper, 1, true);
        pose_resolve(&pose, rig, pitch * hold->aim);
        Quat grip = pose_socket(&pose, rig_socket(rig, hand)).rotation;
        Vec3 barrel = quat_rotate(grip, (Vec3){1, 0, 0});
        assert_near(vec3_distance(barrel, vec3_from_angles(0, pitch)), 0, 1e-9);
    }
}

static void a_held_gun_points_along_the_aim_whatever_the_legs_do(void **state) {
    const Starter *starter = *state;
    const Rig *rig = starter->rig, *arms = content_find(starter->content->rigs, "arms");
    const char *const guns[] = {"pistol", "rifle", "shotgun"};
    const char *const legs[] = {"idle",      "walk",   "run",  "run_back", "run_left",
                                "run_right", "sprint", "jump", "fall"};
    for (int i = 0; i < COUNT_OF(guns); i++) {
        const Attachment *gun = &content_find(starter->content->weapons, guns[i])->attachment;
        const Clip *own_view = clip_called(starter, arms, gun->first_person_hold);
        check_barrel(arms, own_view, own_view, gun->hand_socket, 0);
        for (int j = 0; j < COUNT_OF(legs); j++)
            check_barrel(rig, clip_called(starter, rig, legs[j]),
                         clip_called(starter, rig, gun->hold), gun->hand_socket, j * 15 - 60);
    }
}

static void a_planted_foot_keeps_pace_with_the_ground(void **state) {
    const Starter *starter = *state;
    const struct {
        const char *name;
        double yaw;
    } gaits[] = {{"walk", 0},        {"walk_back", 180}, {"walk_left", -90},
                 {"walk_right", 90}, {"run", 0},         {"run_back", 180},
                 {"run_left", -90},  {"run_right", 90},  {"sprint", 0}};
    for (int i = 0; i < COUNT_OF(gaits); i++) {
        const Clip *clip = clip_called(starter, starter->rig, gaits[i].name);
        assert_int_equal(clip->step_count, 2);
        for (int step = 0; step < 2; step++) {
            const char *foot = step ? "foot_l" : "foot_r";
            double from = clip->steps[step] + 0.02, span = clip->seconds / 8;
            Vec3 start = socket_at(starter, clip, from, foot).position;
            Vec3 end = socket_at(starter, clip, from + span, foot).position;
            Vec3 travel = vec3_scale(vec3_from_angles(gaits[i].yaw, 0), clip->speed * span);
            double slip = vec3_length(vec3_flat(vec3_sub(vec3_add(end, travel), start)));
            if (slip > 0.15 * clip->speed * span || start.z > 12)
                fail_msg("%s: %s slips by %.1f at a height of %.1f", clip->name, foot, slip,
                         start.z);
        }
    }
}

static void the_slide_stays_under_90(void **state) {
    const Starter *starter = *state;
    const Rig *rig = starter->rig;
    const Clip *clip = clip_called(starter, rig, "slide");
    for (int step = 0; step <= 40; step++) {
        Pose pose;
        pose_sample(&pose, rig, clip, clip->seconds * step / 40);
        pose_resolve(&pose, rig, 0);
        for (int i = 0; i < rig->part_count; i++) {
            const Part *part = &rig->parts[i];
            Vec3 center = transform_point(pose.bones[part->bone], part->place.position);
            assert_true(center.z + vec3_length(part->size) / 2 < 90);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_swing_reaches_from_touching_to_120_ahead),
        cmocka_unit_test(a_held_gun_points_along_the_aim_whatever_the_legs_do),
        cmocka_unit_test(a_planted_foot_keeps_pace_with_the_ground),
        cmocka_unit_test(the_slide_stays_under_90),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
