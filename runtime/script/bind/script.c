#include "script/bind/bindings.h"
#include "script/reload/heap.h"
#include "sim/play/play.h"
#include "sim/world/object.h"
#include <stdlib.h>

static void forward_log(void *host, const char *line) {
    Script *script = host;
    script->log(script->log_context, line);
}

static ScriptRef keep_new_table(lua_State *L, const char *mode) {
    lua_newtable(L);
    if (mode) {
        lua_newtable(L);
        lua_pushstring(L, mode);
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
    }
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

Script *script_create(World *world, void (*log)(void *context, const char *line), void *context) {
    Script *script = memory_alloc(sizeof *script);
    *script = (Script){.world = world, .log = log, .log_context = context};
    world->host->scripts = &script_callbacks;
    world->host->script_context = script;
    script->vm = vm_create((VmSetup){world->host->arena, &world->random, script, forward_log});
    lua_State *L = vm_state(script->vm);
    modules_open(L);
    script->owners = keep_new_table(L, NULL);
    script->entities = keep_new_table(L, "v");
    script->content_views = keep_new_table(L, NULL);
    script->shared = keep_new_table(L, NULL);
    script->progress = keep_new_table(L, NULL);
    progress_open(script);
    hooks_open(script);
    define_actor(L);
    define_object(L);
    define_input(L);
    define_timers(L);
    define_montage(L);
    define_projectile(L);
    define_content_view(L);
    define_player(L);
    define_world(L);
    define_classes(L);
    return script;
}

void script_destroy(Script *script) {
    vm_destroy(script->vm);
    free(script->tool_state);
    free(script);
}

ScriptOutcome script_run(Script *script, void (*body)(void *context), void *context,
                         ScriptError *error) {
    script->faulted = script->is_mute = false;
    if (script->profile)
        script->profile->depth = 0;
    script->spawn_data = 0;
    script->report = NULL;
    script->call_depth = 0;
    script->calls[0].path = NULL;
    script->task = NULL;
    script->task_thread = NULL;
    if (!vm_guard(script->vm, body, context, error))
        return SCRIPT_FATAL;
    if (script->world->hold_depth > 0) { /* a pcall caught an error from within the simulation */
        *error = (ScriptError){.message = "a hook could not be looked up; do classes inherit "
                                          "through more than 1000 parents?"};
        return SCRIPT_FATAL;
    }
    if (!script->faulted)
        return SCRIPT_OK;
    *error = script->fault;
    return SCRIPT_FAULT;
}

static bool loads(const void *test_path, const char *path) {
    if (test_path && strcmp(path, test_path) == 0)
        return true;
    return text_starts_with(path, "scripts/") && !text_starts_with(path, "scripts/effects/");
}

static bool may_require(const void *test_path, const char *path) {
    return test_path && text_starts_with(path, "tests/");
}

bool script_load(Script *script, const Sources *sources, const char *test_path,
                 const Content *content, ReloadReport *report, Problems *problems) {
    lua_State *L = vm_state(script->vm);
    size_t before = problems->reports;
    hooks_forget_skips(script);
    script->new_names = 0;
    /* A test's file has to declare its tests again. */
    ModuleSet set = {sources,   loads,  may_require,
                     test_path, report, .rests_if_unedited = !test_path};
    script->report = report;
    classes_yield_names(L, &set);
    if (!modules_load(L, &set, problems))
        return false;
    class_uses_check(L, content, false, problems);
    classes_check_in_use(L, script->world, content, problems);
    if (problems->reports == before)
        check_methods_in_use(L, problems);
    return problems->reports == before;
}

void script_collect_for_play(Script *script) {
    vm_collect_for_play(script->vm);
}

void script_begin_level(Script *script) {
    vm_begin_serials(script->vm);
}

void script_end_step(Script *script) {
    vm_note_serial(script->vm);
}

void script_review_collector(Script *script) {
    vm_review_collector(script->vm);
}

static void list_instance(lua_State *L, const Owner *owner) {
    if (!owner || !owner->instance)
        return;
    push_kept(L, owner->instance);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static void list_data(lua_State *L, const Entity *entity) {
    push_kept(L, entity->script);
    lua_getiuservalue(L, -1, ENTITY_DATA);
    lua_rawseti(L, -3, (lua_Integer)lua_rawlen(L, -3) + 1);
    lua_pop(L, 1);
}

static void list_actor_data(lua_State *L, const Actor *actor) {
    list_data(L, &actor->entity);
    list_instance(L, actor->controller.brain);
    for (int i = 0; i < actor->controller.traits.count; i++)
        list_instance(L, actor->controller.traits.items[i]);
    list_instance(L, actor->loadout.unarmed_action);
    for (int i = 0; i < actor->controller.states.count; i++)
        list_instance(L, actor->controller.states.items[i]);
    for (int i = 0; i < actor->loadout.weapons.count; i++) {
        list_instance(L, actor->loadout.weapons.items[i]->equipment);
        list_instance(L, actor->loadout.weapons.items[i]->action);
    }
}

/* One that is empty is left out, so that a game which has no use for it keeps its hashes. */
static void list_world_table(lua_State *L, ScriptRef table, const char *name) {
    push_kept(L, table);
    lua_pushnil(L);
    if (lua_next(L, -2)) {
        lua_pop(L, 2);
        lua_setfield(L, -2, name);
    } else {
        lua_pop(L, 1);
    }
}

void script_begin_hash(Script *script, VmHasher *hasher) {
    lua_State *L = vm_state(script->vm);
    const World *world = script->world;
    lua_newtable(L);
    list_instance(L, world->rules);
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->entity.removed)
            list_actor_data(L, world->actors.items[i]);
    for (int i = 0; i < world->objects.count; i++) {
        if (!world->objects.items[i]->entity.removed) {
            list_data(L, &world->objects.items[i]->entity);
            list_instance(L, world->objects.items[i]->owner);
        }
    }
    list_world_table(L, script->shared, "shared");
    list_world_table(L, script->progress, "progress");
    modules_push_data(L);
    lua_setfield(L, -2, "modules");
    console_push_variables(L);
    lua_setfield(L, -2, "console");
    vm_hasher_begin(hasher, L);
}

Hash script_code_hash(Script *script) {
    return heap_function_places(vm_state(script->vm));
}
