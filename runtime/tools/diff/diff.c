#include "tools/diff/diff.h"
#include "platform/address_space.h"
#include "platform/files/files.h"
#include "platform/files/source_folder.h"
#include "script/reload/modules.h"
#include "script/values/values.h"
#include "tools/diff/jobs/job_pool.h"
#include "tools/diff/versions/revision.h"
#include "tools/test/scenario.h"
#include <errno.h>
#include <stdlib.h>

#define REPORT_MEMORY ((size_t)4 << 30)
#define SECONDS_FOR_THE_REPORT 3600

typedef struct {
    DiffSetup setup;
    Versions versions;
    JobPool pool;
    Vm *vm;
    DiffMoment *moment;
    Problems problems;
    bool passes;
} Diff;

/* (orders): their answers. */
static int run_jobs(lua_State *L) {
    Diff *diff = vm_host(L);
    cJSON *orders = check_json(L, 1), *answers = job_pool_run(&diff->pool, orders);
    cJSON_Delete(orders);
    push_json(L, answers);
    cJSON_Delete(answers);
    return 1;
}

/* (word) */
static int quote_for_shell(lua_State *L) {
    char *quoted = text_for_shell(luaL_checkstring(L, 1));
    lua_pushstring(L, quoted);
    free(quoted);
    return 1;
}

/* (text): one line that is safe to show. */
static int make_printable(lua_State *L) {
    char *text = text_printable(luaL_checkstring(L, 1), lua_rawlen(L, 1), "\n");
    lua_pushstring(L, text);
    free(text);
    return 1;
}

/* A path into the game's folder from anywhere else becomes one within it. */
static char *within_game(const char *path, const char *folder) {
    char *real = file_real_path(path), *root = file_real_path(folder);
    bool is_inside = real && root && text_starts_with(real, root) && real[strlen(root)] == '/';
    char *within = text_copy(is_inside ? real + strlen(root) + 1 : path);
    free(real);
    free(root);
    return within;
}

static void push_host(lua_State *L, const Diff *diff) {
    static const luaL_Reg functions[] = {
        {"run", run_jobs}, {"for_shell", quote_for_shell}, {"printable", make_printable}, {0}};
    const DiffSetup *setup = &diff->setup;
    cJSON *host = cJSON_CreateObject();
    cJSON_AddItemToObject(host, "changes", versions_describe(&diff->versions));
    cJSON *tests = cJSON_AddArrayToObject(host, "test_files");
    for (int i = 0; i < diff->versions.now.count; i++)
        if (scenario_is_file(diff->versions.now.items[i]->path))
            cJSON_AddItemToArray(tests, cJSON_CreateString(diff->versions.now.items[i]->path));
    cJSON *recordings = cJSON_AddArrayToObject(host, "recordings");
    for (int i = 0; i < setup->recordings.count; i++)
        cJSON_AddItemToArray(recordings, cJSON_CreateString(setup->recordings.items[i]));
    cJSON *accepted = cJSON_AddArrayToObject(host, "accepted");
    for (int i = 0; i < setup->accepted.count; i++) {
        char *path = within_game(setup->accepted.items[i], setup->folder);
        cJSON_AddItemToArray(accepted, cJSON_CreateString(path));
        free(path);
    }
    cJSON_AddStringToObject(host, "old", setup->old);
    cJSON_AddStringToObject(host, "folder", setup->folder);
    cJSON_AddStringToObject(host, "command", setup->command);
    cJSON_AddStringToObject(host, "shown", setup->shown);
    cJSON_AddNumberToObject(host, "window", setup->window_ticks);
    cJSON_AddNumberToObject(host, "jobs", setup->jobs);
    cJSON_AddBoolToObject(host, "wants_page", setup->html_path != NULL);
    push_json(L, host);
    cJSON_Delete(host);
    luaL_setfuncs(L, functions, 0);
    modules_lend(L);
}

/* Lua has no null, and cannot tell an empty object from an empty list. */
static void print_json(lua_State *L) {
    cJSON *json = check_json(L, -1);
    for (cJSON *cause = cJSON_GetObjectItem(json, "causes")->child; cause; cause = cause->next) {
        cJSON *first = cJSON_GetObjectItem(cause, "first");
        cJSON_GetObjectItem(cause, "differences")->type = cJSON_Object;
        if (!cJSON_HasObjectItem(cause, "key"))
            cJSON_AddNullToObject(cause, "key");
        if (!first)
            cJSON_AddNullToObject(cause, "first");
        else if (!cJSON_HasObjectItem(first, "actor"))
            cJSON_AddNullToObject(first, "actor");
    }
    char *text = cJSON_Print(json);
    puts(text);
    free(text);
    cJSON_Delete(json);
}

static void make_moment(Diff *diff, lua_State *L) {
    cJSON *order = check_json(L, -1);
    Job job = {&diff->versions, diff->setup.folder, names_create(), order,
               .answer = cJSON_CreateObject()};
    diff->passes = diff_moment_make(&job, diff->moment);
    problems_print(&job.problems, stderr);
    problems_clear(&job.problems);
    region_free(&job.region);
    names_destroy(job.names);
    cJSON_Delete(job.answer);
    cJSON_Delete(order);
}

static void lead(void *context) {
    Diff *diff = context;
    const DiffSetup *setup = &diff->setup;
    lua_State *L = vm_state(diff->vm);
    push_host(L, diff);
    vm_run_embedded(L, "tools/diff/diff.lua", 1);
    int result = lua_gettop(L);
    lua_getfield(L, result, "passes");
    diff->passes = lua_toboolean(L, -1);
    if (lua_getfield(L, result, "complaint") != LUA_TNIL)
        fputs(lua_tostring(L, -1), stderr);
    if (lua_getfield(L, result, "moment") != LUA_TNIL)
        make_moment(diff, L);
    if (lua_getfield(L, result, setup->as_json ? "json" : "text") == LUA_TTABLE)
        print_json(L);
    else if (!lua_isnil(L, -1))
        fputs(lua_tostring(L, -1), stdout);
    if (lua_getfield(L, result, "page") != LUA_TNIL &&
        !file_write(setup->html_path, lua_tostring(L, -1), lua_rawlen(L, -1)))
        problems_add(&diff->problems, "%s: cannot be written: %s", setup->html_path,
                     strerror(errno));
}

static void compare(Diff *diff) {
    Arena *arena = arena_create(&ADDRESS_SPACE, REPORT_MEMORY);
    diff->pool = (JobPool){&diff->versions, diff->setup.folder, .size = diff->setup.jobs};
    diff->vm = vm_create((VmSetup){arena, &(Random){0}, .host = diff});
    vm_set_time_limit(diff->vm, SECONDS_FOR_THE_REPORT);
    ScriptError error;
    if (!vm_guard(diff->vm, lead, diff, &error))
        problems_add(&diff->problems, "riposte diff: %s", error.message);
    job_pool_free(&diff->pool);
    vm_destroy(diff->vm);
    arena_destroy(arena);
}

static bool read_old(const DiffSetup *setup, Sources *old, const Sources *now, Problems *problems) {
    Problems found = {0};
    bool is_read = folder_exists(setup->old)
                       ? sources_read(old, setup->old, false, &found)
                       : revision_read(old, setup->old, setup->folder, now, &found);
    for (int i = 0; i < found.count; i++)
        problems_add(problems, "In the old game, %s", found.items[i]);
    problems_clear(&found);
    return is_read;
}

bool diff_run(DiffSetup setup, DiffMoment *moment) {
    Diff diff = {setup, .moment = moment};
    Sources old = {0}, now = {0};
    bool is_read = sources_read(&now, setup.folder, true, &diff.problems) &&
                   read_old(&setup, &old, &now, &diff.problems);
    diff.versions = versions_compare(old, now);
    if (is_read)
        compare(&diff);
    problems_print(&diff.problems, stderr);
    bool passes = diff.passes && diff.problems.count == 0;
    problems_clear(&diff.problems);
    versions_free(&diff.versions);
    return passes;
}
