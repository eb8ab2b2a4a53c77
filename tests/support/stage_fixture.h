/* A Stage over a world that the test moves by hand: the view only ever reads one. The rigs have a
   single bone whose clips hold or slide it along one axis, so a blend reads off as a position. */
#pragma once
#include "sim/animation/stance.h"
#include "sim/fields/fields.h"
#include "support/content_fixture.h"
#include "support/near.h"
#include "view/stage/stage.h"

typedef struct {
    void *files; /* a ContentFixture */
    WorldHost host;
    World world;
    Actor hero, *actors[1];
    Weapon gun, *weapons[1];
    Stage stage;
} StageFixture;

static inline void put_clip(ContentFixture *files, const char *name, const char *skeleton,
                            const char *extra, const char *from, const char *to) {
    char *path = text_format("clips/%s.json", name);
    char *text = text_format("{'skeleton': '%s', 'frames': 30, %s 'keys': ["
                             "{'frame': 0, 'root': {'at': [%s]}},"
                             "{'frame': 15, 'root': {'at': [%s]}, 'ease': 'linear'}]}",
                             skeleton, extra, from, to);
    fixture_put(files, path, text);
    free(path);
    free(text);
}

static inline void put_animation(ContentFixture *files) {
    fixture_put(files, "skeletons/body.json",
                "{'bones': [{'name': 'root', 'upper': 1, 'aim': 1}],"
                "'sockets': [{'name': 'hand_r', 'bone': 'root'}]}");
    fixture_put(files, "skeletons/arms.json", "{'extends': 'body'}");
    put_clip(files, "idle", "body", "'loops': true,", "0, 0, 0", "0, 0, 0");
    put_clip(files, "run", "body", "'loops': true, 'speed': 600,", "10, 0, 0", "10, 0, 0");
    put_clip(files, "run_left", "body", "'loops': true, 'speed': 600,", "0, -10, 0", "0, -10, 0");
    put_clip(files, "lift", "body", "", "0, 0, 100", "0, 0, 100");
    put_clip(files, "rise", "body", "", "0, 0, 0", "0, 0, 150");
    put_clip(files, "carry", "arms", "'loops': true,", "30, 10, -20", "30, 10, -20");
    put_clip(files, "push", "arms", "", "0, 0, 0", "150, 0, 0");
    fixture_put(
        files, "montages/lift.json",
        "{'blend_in': 0.1, 'blend_out': 0.2, 'sections': [{'clip': 'lift', 'frames': 30}]}");
    fixture_put(files, "montages/rise.json",
                "{'blend_in': 0, 'sections': [{'clip': 'rise', 'frames': 30}]}");
    fixture_put(files, "montages/load.json",
                "{'sections': [{'frames': 60, 'notifies': [{'name': 'reload'}]}]}");
    fixture_put(files, "montages/shoot.json", "{'sections': [{'frames': 1}]}");
    fixture_put(files, "montages/push.json",
                "{'blend_in': 0, 'blend_out': 0, 'sections': [{'clip': 'push', 'frames': 30}]}");
}

static inline void put_game(ContentFixture *files) {
    fixture_put(files, "game.json",
                "{'start_level': 'arena', 'player': 'hero', 'camera':"
                "{'arm_length': 200, 'arm_height': 140, 'shoulder': 50, 'lag': 0.1}}");
    /* A floor, and far from the origin a room 300 wide with a low roof and a slanted pillar. */
    fixture_put(files, "levels/arena.json",
                "{'solids': [{'center': [0, 0, -50], 'size': [100000, 100000, 100]},"
                "{'center': [4800, 0, 200], 'size': [100, 500, 400]},"
                "{'center': [5200, 0, 200], 'size': [100, 500, 400]},"
                "{'center': [5000, 200, 200], 'size': [500, 100, 400]},"
                "{'center': [5000, 0, 230], 'size': [500, 500, 100]},"
                "{'center': [5000, -160, 200], 'size': [40, 40, 400], 'yaw': 30}]}");
    fixture_put(files, "props/gun.json", "{'sockets': [{'name': 'muzzle', 'at': [60, 0, 0]}]}");
    fixture_put(
        files, "weapon_montages.json",
        "{'weapon.gun': {'first_person': {'equip': 'push', 'reload': 'push', 'fire': 'push'},"
        "'third_person': {'equip': 'lift', 'reload': 'load', 'fire': 'shoot'}}}");
    fixture_put(files, "weapons/gun.json",
                "{'tag': 'weapon.gun', 'fire': {},"
                "'attachment': {'prop': 'gun', 'first_person_hold': 'carry'}}");
    fixture_put(files, "characters/hero.json",
                "{'weapons': ['gun'], 'model': {'skeleton': 'body', 'first_person': 'arms'}}");
}

static inline const Content *stage_content(const StageFixture *fixture) {
    return ((ContentFixture *)fixture->files)->content;
}

/* Loads the files, and starts the world afresh. */
static inline void stage_load_warned(StageFixture *fixture, const char *warnings) {
    assert_string_equal(fixture_load(fixture->files), warnings);
    const Content *content = stage_content(fixture);
    const WeaponType *gun = content->game.player->weapons[0];
    fixture->gun = (Weapon){gun, .socket = gun->attachment.hand_socket};
    fixture->weapons[0] = &fixture->gun;
    const Character *character = content->game.player;
    fixture->hero =
        (Actor){.entity = {.id = 1, .kind = &actor_kind, .health = 100, .max_health = 100},
                .character = character,
                .walker.on_ground = true,
                .loadout = {.held = -1, .weapons = {fixture->weapons, 1, 1}},
                .animator.locomotion = character->locomotion};
    fields_set_initial(&fixture->hero.entity);
    memcpy(fixture->hero.walker.numbers, character->movement, sizeof character->movement);
    stance_find_locomotion(&fixture->hero);
    fixture->actors[0] = &fixture->hero;
    fixture->world = (World){.host = &fixture->host,
                             .content = content,
                             .level = content->game.start_level,
                             .actors = {fixture->actors, 1, 1}};
}

static inline void stage_load(StageFixture *fixture) {
    stage_load_warned(fixture, "");
}

static inline int stage_set_up(void **state) {
    StageFixture *fixture = *state = memory_alloc(sizeof *fixture);
    fixture_set_up(&fixture->files);
    put_animation(fixture->files);
    put_game(fixture->files);
    stage_load(fixture);
    return 0;
}

static inline int stage_tear_down(void **state) {
    StageFixture *fixture = *state;
    stage_free(&fixture->stage);
    fixture_tear_down(&fixture->files);
    free(fixture);
    return 0;
}

/* Ticks in which the hero goes on at its velocity, and nothing else changes. */
static inline void stage_ticks(StageFixture *fixture, int count) {
    Actor *hero = &fixture->hero;
    for (int i = 0; i < count; i++) {
        hero->entity.previous_position = hero->entity.position;
        hero->entity.position =
            vec3_add_scaled(hero->entity.position, hero->walker.velocity, TICK_SECONDS);
        hero->entity.pace =
            hero->entity.frozen || fixture->world.paused ? 0 : hero->entity.time_scale;
        hero->entity.time.now += hero->entity.pace;
        fixture->world.clock.now += !fixture->world.paused;
        fixture->world.tick++;
        stage_step(&fixture->stage, &fixture->world, hero->entity.id);
    }
}

/* Returns the camera. */
static inline Transform stage_glance(StageFixture *fixture, Glance glance) {
    stage_frame(&fixture->stage, &fixture->world, fixture->hero.entity.id, glance);
    return fixture->stage.camera;
}

#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, stage_set_up, stage_tear_down)
