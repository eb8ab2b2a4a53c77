/* Loads a game as far as it will go, and hands it to check.lua and its neighbours. */
#include "tools/check/checks.h"
#include "platform/address_space.h"
#include "script/bind/bindings.h"
#include "script/presentation/presentation.h"
#include "tools/check/checks_facts.h"
#include "tools/check/checks_navigation.h"
#include <cjson/cJSON.h>
#include <stdlib.h>

/* Each file that runs without end costs its whole time limit, and a fresh start. */
enum { MOST_ATTEMPTS = 4 };

enum { LONGEST_PROBLEM = 2048 };

typedef struct {
    const Sources *sources;
    const Content *content;
    Findings *findings;
    Sources runnable; /* less any file that ran without end */
    WorldHost host;
    Region region;
    const Level *level;
    Script *script;
    bool game_loaded, effects_loaded;
    cJSON *attacks;
} Bench;

static int lend_problem(lua_State *L) {
    const char *line = luaL_checkstring(L, 1);
    problems_add(lua_touserdata(L, lua_upvalueindex(1)), "%.*s",
                 (int)text_fitting_size(line, LONGEST_PROBLEM), line);
    return 0;
}

/* (function, argument): nothing, or its error with the place in the game. */
static int lend_attempt(lua_State *L) {
    ScriptError error;
    return vm_call(L, 1, 0, &error) ? 0 : (lua_pushstring(L, error.message), 1);
}

static void lend_list(lua_State *L, const char *name, Problems *list) {
    lua_pushlightuserdata(L, list);
    lua_pushcclosure(L, lend_problem, 1);
    lua_setfield(L, -2, name);
}

/* Runs one of the runtime's Lua files with the host, and pushes what it returns. */
static lua_State *run_file(Bench *bench, const char *path) {
    lua_State *L = vm_state(bench->script->vm);
    checks_push_facts(L, bench->sources, bench->content, bench->game_loaded, bench->effects_loaded);
    lend_list(L, "problem", &bench->findings->problems);
    lend_list(L, "warning", &bench->findings->warnings);
    lua_pushcfunction(L, lend_attempt);
    lua_setfield(L, -2, "attempt");
    modules_lend(L);
    vm_run_embedded(L, path, 1);
    return L;
}

static void ignore_line(void *context, const char *line) {
    (void)context, (void)line;
}

static void load_game(void *context) {
    Bench *bench = context;
    Problems problems = {0};
    Content without_uses = *bench->content;
    without_uses.class_uses.count = 0;
    bench->game_loaded =
        script_load(bench->script, &bench->runnable, NULL, &without_uses, NULL, &problems);
    for (int i = 0; i < problems.count; i++)
        problems_add(&bench->findings->problems, "%s", problems.items[i]);
    problems_clear(&problems);
}

static bool run(Bench *bench, void (*body)(void *), ScriptError *error) {
    bool completed = script_run(bench->script, body, bench, error) != SCRIPT_FATAL;
    if (!completed)
        problems_add(&bench->findings->problems, "%s", error->message);
    return completed;
}

static void close_game(Bench *bench) {
    if (bench->script) {
        script_destroy(bench->script);
        arena_destroy(bench->host.arena);
        event_log_free(&bench->host.events);
        debug_free(&bench->host.debug);
    }
    bench->script = NULL;
}

/* A file that ends the load is replaced by one that fails in the ordinary way, with the same words,
   so that the others can still be examined. */
static bool open_game(Bench *bench) {
    bench->runnable = sources_copy(bench->sources);
    bench->level = content_parse_level(bench->content, cJSON_CreateObject(), "the level",
                                       &bench->region, &bench->findings->problems);
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        bench->host = (WorldHost){.arena = arena_create(&ADDRESS_SPACE, SCRIPT_MEMORY)};
        World *world = world_create(&bench->host, bench->content, bench->level, 1);
        bench->script = script_create(world, ignore_line, NULL);
        bench->script->is_examined = true;
        ScriptError error;
        if (run(bench, load_game, &error))
            return true;
        close_game(bench);
        char *stand_in = text_format("error([========[%s]========], 0)", error.message);
        if (sources_find(&bench->runnable, error.path))
            sources_put(&bench->runnable, error.path, stand_in, strlen(stand_in),
                        &bench->findings->problems);
        free(stand_in);
    }
    return false;
}

static void examine_text(void *context) {
    lua_pop(run_file(context, "tools/check/check.lua"), 1);
}

static void validate_classes(void *context) {
    lua_State *L = run_file(context, "tools/check/check_classes.lua");
    lua_getfield(L, -1, "validate");
    lua_call(L, 0, 0);
    lua_pop(L, 1);
}

void checks_examine(const Sources *sources, const Content *content, Findings *findings) {
    Bench bench = {sources, content, .findings = findings};
    bool opened = open_game(&bench);
    Presentation *presentation = presentation_create(NULL, NULL);
    Content without_uses = *content;
    without_uses.class_uses.count = 0;
    bench.effects_loaded =
        presentation_load(presentation, &bench.runnable, &without_uses, NULL, &findings->problems);
    if (bench.effects_loaded)
        presentation_load(presentation, &bench.runnable, content, NULL, &findings->problems);
    presentation_destroy(presentation);
    ScriptError error;
    if (opened && run(&bench, examine_text, &error))
        run(&bench, validate_classes, &error);
    close_game(&bench);
    sources_free(&bench.runnable);
    region_free(&bench.region);
    if (findings->problems.count == 0)
        checks_navigation(sources, content, &findings->warnings);
}

Problems checks_advise(const Sources *sources, const Content *content) {
    Findings findings = {0};
    checks_examine(sources, content, &findings);
    Problems advice = {0}, *lists[] = {&findings.problems, &findings.warnings};
    for (int list = 0; list < COUNT_OF(lists); list++) {
        for (int i = 0; i < lists[list]->count; i++)
            problems_add(&advice, "Warning: %s", lists[list]->items[i]);
        problems_clear(lists[list]);
    }
    return advice;
}

static void gather_attacks(void *context) {
    lua_State *L = run_file(context, "tools/check/frames.lua");
    cJSON *json = check_json(L, -1);
    ((Bench *)context)->attacks = cJSON_DetachItemFromObjectCaseSensitive(json, "rows");
    cJSON_Delete(json);
    lua_pop(L, 1);
}

cJSON *checks_attacks(const Sources *sources, const Content *content, Problems *problems) {
    Findings findings = {.problems = *problems};
    Bench bench = {sources, content, &findings, .effects_loaded = true};
    ScriptError error;
    if (open_game(&bench) && bench.game_loaded)
        run(&bench, gather_attacks, &error);
    close_game(&bench);
    sources_free(&bench.runnable);
    region_free(&bench.region);
    bool sound = findings.problems.reports == problems->reports;
    *problems = findings.problems;
    if (sound)
        return bench.attacks;
    cJSON_Delete(bench.attacks);
    return NULL;
}

void checks_compile(const Sources *sources, Problems *problems) {
    lua_State *L = luaL_newstate();
    for (int i = 0; i < sources->count; i++, lua_settop(L, 0)) {
        const Source *source = sources->items[i];
        if (!text_ends_with(source->path, ".lua") ||
            vm_compile(L, source->bytes, source->size, "="))
            continue;
        const char *message = lua_tostring(L, -1);
        problems_add(problems, message[0] == ':' ? "%s%s" : "%s:1: %s", source->path, message);
    }
    lua_close(L);
}
