#include "support/sandbox_rig.h"
#include "platform/address_space.h"
#include "script/vm/vm_hash.h"
#include <stdlib.h>

typedef struct {
    Sandbox *sandbox;
    const char *code;
    Problems problems;
    VmHasher *hasher;
    Hash hash;
} Job;

static void append(char *buffer, size_t capacity, const char *separator, const char *text) {
    size_t used = strlen(buffer);
    snprintf(buffer + used, capacity - used, "%s%s", used ? separator : "", text);
}

static void keep_line(void *host, const char *line) {
    Sandbox *sandbox = host;
    append(sandbox->log, sizeof sandbox->log, "\n", line);
}

static int find_class(lua_State *L) {
    if (!classes_push(L, "State", luaL_checkstring(L, 1)))
        lua_pushnil(L);
    return 1;
}

static int make_instance(lua_State *L) {
    luaL_argcheck(L, classes_push(L, "State", luaL_checkstring(L, 1)), 1, "no such class");
    classes_instantiate(L);
    return 1;
}

Sandbox *sandbox_create(size_t memory_limit) {
    Sandbox *sandbox = memory_alloc(sizeof *sandbox);
    sandbox->arena = arena_create(&ADDRESS_SPACE, memory_limit);
    Random *random = arena_alloc(sandbox->arena, sizeof *random);
    sandbox->vm = vm_create((VmSetup){sandbox->arena, random, sandbox, keep_line});
    lua_State *L = vm_state(sandbox->vm);
    modules_open(L);
    classes_define_kind(L, "State");
    lua_pushliteral(L, "from the root");
    lua_setfield(L, -2, "default");
    lua_pop(L, 1);
    lua_newtable(L);
    vm_define_global(L, "kept");
    lua_pushcfunction(L, find_class);
    vm_define_global(L, "class");
    lua_pushcfunction(L, make_instance);
    vm_define_global(L, "new");
    return sandbox;
}

void sandbox_destroy(Sandbox *sandbox) {
    vm_destroy(sandbox->vm);
    arena_destroy(sandbox->arena);
    sources_free(&sandbox->sources);
    reload_report_clear(&sandbox->report);
    free(sandbox);
}

void sandbox_put(Sandbox *sandbox, const char *path, const char *text) {
    Problems problems = {0};
    if (!text)
        sources_remove(&sandbox->sources, path);
    else if (!sources_put(&sandbox->sources, path, text, strlen(text), &problems))
        abort();
}

static bool loads(const void *context, const char *path) {
    (void)context;
    return text_starts_with(path, "scripts/") && !text_starts_with(path, "scripts/effects/");
}

static bool may_require(const void *context, const char *path) {
    (void)context;
    return text_starts_with(path, "tests/");
}

static const char *run(Job *job, void (*body)(void *context)) {
    Sandbox *sandbox = job->sandbox;
    ArenaImage image = {0};
    arena_save(sandbox->arena, &image);
    sandbox->text[0] = '\0';
    sandbox->fatal = !vm_guard(sandbox->vm, body, job, &sandbox->error);
    if (sandbox->fatal)
        problems_add(&job->problems, "%s", sandbox->error.message);
    if (job->problems.count)
        arena_restore(sandbox->arena, &image);
    for (int i = 0; i < job->problems.count; i++)
        append(sandbox->text, sizeof sandbox->text, "\n", job->problems.items[i]);
    problems_clear(&job->problems);
    arena_image_free(&image);
    if (lua_gettop(vm_state(sandbox->vm)) != 0)
        abort();
    return sandbox->text;
}

static void load(void *context) {
    Job *job = context;
    ModuleSet set = {&job->sandbox->sources, loads, may_require, .report = &job->sandbox->report};
    modules_load(vm_state(job->sandbox->vm), &set, &job->problems);
}

const char *sandbox_load(Sandbox *sandbox) {
    reload_report_clear(&sandbox->report);
    return run(&(Job){.sandbox = sandbox}, load);
}

static void evaluate(void *context) {
    Job *job = context;
    Sandbox *sandbox = job->sandbox;
    lua_State *L = vm_state(sandbox->vm);
    if (luaL_loadbuffer(L, job->code, strlen(job->code), "@scripts/eval.lua") == LUA_OK &&
        !vm_call(L, 0, LUA_MULTRET, &sandbox->error))
        lua_pushstring(L, sandbox->error.message);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    for (int i = 1; i <= lua_gettop(L); i++, lua_pop(L, 1))
        append(sandbox->text, sizeof sandbox->text, " ", vm_tostring(L, i));
    lua_settop(L, 0);
}

const char *sandbox_eval(Sandbox *sandbox, const char *code) {
    return run(&(Job){.sandbox = sandbox, .code = code}, evaluate);
}

static void hash(void *context) {
    Job *job = context;
    lua_State *L = vm_state(job->sandbox->vm);
    modules_push_data(L);
    vm_hasher_begin(job->hasher, L);
    vm_hasher_advance(job->hasher, INT64_MAX, &job->hash);
}

bool sandbox_try_hash(Sandbox *sandbox, Hash *result) {
    Job job = {.sandbox = sandbox, .hasher = vm_hasher_create()};
    bool completed = vm_guard(sandbox->vm, hash, &job, &sandbox->error);
    vm_hasher_destroy(job.hasher);
    *result = job.hash;
    return completed;
}

Hash sandbox_hash(Sandbox *sandbox) {
    Hash result;
    if (!sandbox_try_hash(sandbox, &result))
        abort();
    return result;
}
