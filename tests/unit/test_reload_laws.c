/* The laws of reloading, which are in support/reload_laws/. Run it from the repository's root.
   Two arguments give the first and last seeds; with a third it only prints each case's digest. */
#include "support/sandbox_rig.h"
#include <lualib.h>
#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

#define FOLDER "tests/support/reload_laws/"

static const char *const MOMENTS[] = {"empty", "A", "B", "played", NULL};

static Sandbox *sandbox;
static ArenaImage images[COUNT_OF(MOMENTS)];
static const char *program, *first_seed = "1", *last_seed = "200";

/* (files by path): the problems, and the report. */
static int save(lua_State *L) {
    sources_free(&sandbox->sources);
    sandbox->sources = (Sources){0};
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1))
        sandbox_put(sandbox, lua_tostring(L, -2), lua_tostring(L, -1));
    lua_pushstring(L, sandbox_load(sandbox));
    char *report = reload_report_text(&sandbox->report, "Reloaded");
    lua_pushstring(L, report);
    free(report);
    return 2;
}

static int evaluate(lua_State *L) {
    lua_pushstring(L, sandbox_eval(sandbox, lua_tostring(L, 1)));
    return 1;
}

static int hash(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)sandbox_hash(sandbox));
    return 1;
}

static int digest(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)hash_text(0, lua_tostring(L, 1)));
    return 1;
}

static int keep(lua_State *L) {
    arena_save(sandbox->arena, &images[luaL_checkoption(L, 1, NULL, MOMENTS)]);
    return 0;
}

static int restore(lua_State *L) {
    arena_restore(sandbox->arena, &images[luaL_checkoption(L, 1, NULL, MOMENTS)]);
    return 0;
}

/* Calls a function of a file in FOLDER, and gives its result. */
static lua_Integer run_laws(const char *path, const char *name) {
    static const luaL_Reg GAME[] = {{"save", save},     {"eval", evaluate}, {"hash", hash},
                                    {"digest", digest}, {"keep", keep},     {"restore", restore},
                                    {NULL, NULL}};
    sandbox = sandbox_create((size_t)64 << 20);
    /* The merge is compiled at the first reload, which every case would otherwise pay for. */
    sandbox_load(sandbox);
    sandbox_load(sandbox);
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    luaL_loadfile(L, path);
    luaL_newlib(L, GAME);
    lua_pushliteral(L, FOLDER);
    lua_call(L, 2, 1);
    lua_getfield(L, -1, name);
    lua_stringtonumber(L, first_seed);
    lua_stringtonumber(L, last_seed);
    lua_pushfstring(L, "'%s' %s %s digests", program, first_seed, last_seed);
    lua_call(L, 3, 1);
    lua_Integer result = lua_tointeger(L, -1);
    lua_close(L);
    for (int i = 0; i < COUNT_OF(images); i++)
        arena_image_free(&images[i]);
    sandbox_destroy(sandbox);
    return result;
}

static void no_case_breaks_a_law(void **state) {
    (void)state;
    assert_int_equal(run_laws(FOLDER "laws.lua", "check"), 0);
}

static void bulk_data_fares_as_any_other(void **state) {
    (void)state;
    assert_int_equal(run_laws(FOLDER "folding.lua", "check"), 0);
}

int main(int argument_count, char **arguments) {
    program = arguments[0];
    if (argument_count > 2)
        first_seed = arguments[1], last_seed = arguments[2];
    if (argument_count > 3)
        return (int)run_laws(FOLDER "laws.lua", "print_digests");
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_case_breaks_a_law),
                                       cmocka_unit_test(bulk_data_fares_as_any_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
