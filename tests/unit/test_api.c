/* Holds api/ against the globals, objects and classes that are really registered. Runs from the
   repository's root. */
#include "base/sources/embedded.h"
#include "platform/files/source_folder.h"
#include "script/bind/bindings.h"
#include "support/game_rig.h"
#include "timeline/game/game.h"
#include "tools/test/testing.h"
#include <lualib.h>
#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

#define PROBE_PATH "tests/api_test.lua"

/* What a script can list for itself. */
#define LIST_GLOBALS                                                                               \
    "local function list(owner, members) for key in pairs(members) do log(owner .. ' ' .. key) "   \
    "end end list('_G', _G) list('vec3', vec3) "

static const char GAME_PROBE[] =
    LIST_GLOBALS "for _, kind in ipairs({'State', 'Equipment', 'Action', 'Brain', 'Rules', "
                 "'Trait', 'Object'}) do "
                 "list(kind:gsub('Object', 'ObjectScript'), _G[kind]('Probe').super) end "
                 "test('lists t', function(t) list('Test', t) end)";
static const char EFFECTS_PROBE[] = LIST_GLOBALS "list('fx', fx) list('hud', hud)";

static const char *const OBJECT_CLASSES[USERDATA_KIND_COUNT] = {
    [USERDATA_ACTOR] = "Actor",     [USERDATA_PLAYER] = "Player",
    [USERDATA_VEC3] = "Vec3",       [USERDATA_INPUT] = "Input",
    [USERDATA_TIMER] = "Handle",    [USERDATA_TASK] = "Handle",
    [USERDATA_LISTENER] = "Handle", [USERDATA_MONTAGE] = "Montage",
    [USERDATA_WORLD] = "world",     [USERDATA_GRIP] = "Handle",
    [USERDATA_OBJECT] = "Object",   [USERDATA_PROJECTILE] = "Projectile"};

typedef struct {
    Script *script;
    char *lines;
} Registered;

static void keep_line(void *context, const char *line) {
    text_append(&((Registered *)context)->lines, "%s\n", line);
}

/* An object's members are the keys of the table behind its __index. */
static void list_objects(void *context) {
    Registered *registered = context;
    lua_State *L = vm_state(registered->script->vm);
    for (UserdataKind kind = 0; kind < USERDATA_KIND_COUNT; kind++) {
        int top = lua_gettop(L);
        userdata_push(L, kind, 1, 1, 0);
        bool has_members = luaL_getmetafield(L, -1, "__index") != LUA_TNIL &&
                           (lua_istable(L, -1) || lua_getupvalue(L, -1, 1));
        const char *name = OBJECT_CLASSES[kind] ? OBJECT_CLASSES[kind] : "(unnamed)";
        for (lua_pushnil(L); has_members && lua_next(L, -2); lua_pop(L, 1))
            text_append(&registered->lines, "%s %s\n", name, lua_tostring(L, -2));
        lua_settop(L, top);
    }
    TestRequest request = {0};
    testing_begin(registered->script, 0);
    testing_resume(registered->script, NULL, &request);
}

static void add_test_library(void *context, Game *game) {
    (void)context;
    testing_install(game->script, (TestHost){0});
}

static int list_registered(void **state) {
    Registered registered = {0};
    Names *names = names_create();
    Problems problems = {0};
    Sources sources = {0};
    sources_read(&sources, ".", false, &problems);
    rig_put(&sources, PROBE_PATH, GAME_PROBE);
    rig_put(&sources, "scripts/effects/probe.lua", EFFECTS_PROBE);
    Generation *generation = generation_create(&sources, names, &problems);
    GameSetup setup = {.presents = true,
                       .log = keep_line,
                       .log_context = &registered,
                       .tool = {.script_path = PROBE_PATH, .attach = add_test_library}};
    Game *game = generation ? game_create(generation, setup, &problems) : NULL;
    problems_print(&problems, stderr);
    if (!game)
        return -1;
    registered.script = game->script;
    ScriptError error;
    script_run(game->script, list_objects, &registered, &error);
    game_destroy(game);
    generation_release(generation);
    names_destroy(names);
    *state = registered.lines;
    return 0;
}

static int release(void **state) {
    free(*state);
    return 0;
}

static void assert_disagreements(const char *more_annotations, const char *registered,
                                 const char *expected) {
    char *annotations = NULL;
    for (const EmbeddedFile *file = embedded_api; file->path; file++)
        text_append(&annotations, "%s\n", file->bytes);
    text_append(&annotations, "%s", more_annotations);
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    assert_int_equal(luaL_loadfile(L, "tests/support/api_comparison.lua"), LUA_OK);
    lua_pushstring(L, annotations);
    lua_pushstring(L, registered);
    free(annotations);
    lua_pcall(L, 2, 1, 0);
    assert_string_equal(lua_tostring(L, -1), expected);
    lua_close(L);
}

static void the_annotations_are_what_is_registered(void **state) {
    assert_disagreements("", *state, "");
}

static void an_annotation_too_many_is_noticed(void **state) {
    assert_disagreements("function Actor:fly() end\nfunction Vec3:fly() end\nfunction fly() end\n"
                         "function Test:fly() end\nfunction BrainClass:fly() end\n"
                         "function hud.fly() end\n---@class Montage\n---@field wings number\n",
                         *state,
                         "Actor.fly is in api/ but not registered\n"
                         "Brain.fly is in api/ but not registered\n"
                         "Montage.wings is in api/ but not registered\n"
                         "Test.fly is in api/ but not registered\n"
                         "Vec3.fly is in api/ but not registered\n"
                         "_G.fly is in api/ but not registered\n"
                         "hud.fly is in api/ but not registered");
}

static void an_annotation_too_few_is_noticed(void **state) {
    char *registered = text_format("%sworld fly\n_G fly\n", (char *)*state);
    assert_disagreements("", registered,
                         "_G.fly is registered but not in api/\n"
                         "world.fly is registered but not in api/");
    free(registered);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_annotations_are_what_is_registered),
                                       cmocka_unit_test(an_annotation_too_many_is_noticed),
                                       cmocka_unit_test(an_annotation_too_few_is_noticed)};
    return cmocka_run_group_tests(tests, list_registered, release);
}
