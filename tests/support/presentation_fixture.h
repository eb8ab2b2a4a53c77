/* A presentation state beside a world that has no game scripts, so that a test is the only source
   of events. The floor's top is at z = 0, and a wall 200 wide has its face at x = 1000. */
#pragma once
#include "platform/address_space.h"
#include "script/presentation/presentation.h"
#include "sim/play/objects.h"
#include "sim/play/play.h"
#include "sim/play/spawn.h"
#include "support/content_fixture.h"
#include "support/near.h"

typedef struct {
    ContentFixture files; /* first, for the macros of content_fixture.h */
    WorldHost host;
    World *world;
    Presentation *presentation;
    Viewer viewer;
    char *printed; /* lines, with " turned into ' */
    ScriptError error;
} Theatre;

#define THEATRE ((Theatre *)*state)
#define THEATRE_TEST(test) cmocka_unit_test_setup_teardown(test, theatre_set_up, theatre_tear_down)

static inline void theatre_print(void *context, const char *line) {
    Theatre *theatre = context;
    text_append(&theatre->printed, "%s\n", line);
    swap_quotes(theatre->printed, '"', '\'');
}

static inline void ignore_hook(World *world, Owner *owner, Hook hook, const Value *values,
                               int count) {
    (void)world, (void)owner, (void)hook, (void)values, (void)count;
}

static inline void ignore_spawn(World *world, Entity *entity, const struct cJSON *base,
                                const struct cJSON *data) {
    (void)base;
    (void)world, (void)entity, (void)data;
}

static inline double no_priority(World *world, Name state) {
    (void)world, (void)state;
    return 0;
}

static inline void ignore_playback(World *world, const Playback *playback) {
    (void)world, (void)playback;
}

static inline void ignore_reference(World *world, ScriptRef reference) {
    (void)world, (void)reference;
}

static inline bool no_hook(World *world, const Owner *owner, Hook hook) {
    (void)world, (void)owner, (void)hook;
    return false;
}

static inline void ignore_removal(World *world, Entity *entity) {
    (void)world, (void)entity;
}

static inline void ignore_owner(World *world, Owner *owner) {
    (void)world, (void)owner;
}

static inline void ignore_time(World *world) {
    (void)world;
}

static inline int theatre_set_up(void **state) {
    static const Scripts NO_SCRIPTS = {.call = ignore_hook,
                                       .has_hook = no_hook,
                                       .forget_instance = ignore_owner,
                                       .entity_removed = ignore_removal,
                                       .priority = no_priority,
                                       .check_time = ignore_time,
                                       .entity_spawned = ignore_spawn,
                                       .playback_ended = ignore_playback,
                                       .release = ignore_reference};
    fixture_set_up(state);
    Theatre *theatre = *state = memory_resize(*state, sizeof *theatre);
    *theatre = (Theatre){theatre->files,
                         {arena_create(&ADDRESS_SPACE, 16 << 20), .scripts = &NO_SCRIPTS},
                         .presentation = presentation_create(theatre_print, theatre)};
    fixture_add_armoury(FIXTURE);
    PUT("levels/arena.json", "{'solids': [{'center': [0, 0, -50], 'size': [9000, 9000, 100]},"
                             "{'center': [1050, 0, 200], 'size': [100, 200, 400]}]}");
    PUT("weapons/rifle.json", "{'tag': 'weapon.gun.rifle', 'fire': {}, 'effects': 'Rifle'}");
    PUT("sounds/bang.wav", "not read here");
    return 0;
}

/* Loads the content as it is now, and makes the world. */
static inline void theatre_open(Theatre *theatre) {
    assert_string_equal(fixture_load(&theatre->files), "");
    const Content *content = theatre->files.content;
    theatre->world = world_create(&theatre->host, content, content->game.start_level, 1);
}

static inline int theatre_tear_down(void **state) {
    presentation_destroy(THEATRE->presentation);
    event_log_free(&THEATRE->host.events);
    arena_destroy(THEATRE->host.arena);
    free(THEATRE->printed);
    return fixture_tear_down(state);
}

static inline Actor *theatre_spawn(Theatre *theatre, Vec3 position) {
    return actor_spawn(theatre->world, theatre->files.content->game.player,
                       &(Placement){.position = position});
}

/* An object with a solid of this size, whose middle is its origin. */
static inline Object *theatre_box(Theatre *theatre, Vec3 position, Vec3 size) {
    return object_create(theatre->world, &(ObjectEntry){.position = position,
                                                        .gives = GIVES_SOLID,
                                                        .has_solid = true,
                                                        .solid.form = {SOLID_BOX, .size = size}});
}

static inline void theatre_write(Theatre *theatre, const char *path, const char *text) {
    Problems problems = {0};
    assert_true(sources_put(&theatre->files.sources, path, text, strlen(text), &problems));
}

/* Loads `text` as scripts/effects/test.lua, and returns the problems. */
static inline const char *theatre_load(Theatre *theatre, const char *text) {
    if (!theatre->world) {
        theatre_write(theatre, "scripts/effects/rifle.lua", "Effects('Rifle')");
        theatre_open(theatre);
    }
    theatre_write(theatre, "scripts/effects/test.lua", text);
    Problems problems = {0};
    bool loaded = presentation_load(theatre->presentation, &theatre->files.sources,
                                    theatre->files.content, NULL, &problems);
    assert_int_equal(loaded, problems.count == 0);
    return fixture_report(&theatre->files, &problems);
}

/* The error since the last call, with " turned into '; or "". */
static inline const char *theatre_error(Theatre *theatre) {
    if (!presentation_take_error(theatre->presentation, &theatre->error))
        return "";
    return swap_quotes(theatre->error.message, '"', '\'');
}

/* Returns what the handlers printed. */
static inline const char *theatre_send(Theatre *theatre, const char *kind, ActorId actor,
                                       Value fields) {
    free(theatre->printed);
    theatre->printed = text_copy("");
    Event event = {theatre->world->tick, kind, actor, fields};
    presentation_observe(theatre->presentation, theatre->world, &theatre->viewer, &event);
    return theatre->printed;
}

#define SCRIPT(text) assert_string_equal(theatre_load(THEATRE, text), "")
#define SEND(kind) theatre_send(THEATRE, kind, 0, value_table(NULL, 0))
#define HEARS(kind, printed) assert_string_equal(SEND(kind), printed)
#define ERROR_IS(text) assert_string_equal(theatre_error(THEATRE), text)
