/* Hands shards to the Lua beside this file, and prints and writes what that makes of them. */
#include "platform/address_space.h"
#include "platform/files/files.h"
#include "script/bind/bindings.h"
#include "tools/sweep/shard.h"
#include <cjson/cJSON.h>
#include <errno.h>
#include <stdlib.h>

enum { REPORT_MEGABYTES = 2048, REPORT_SECONDS = 600, MOST_SHARD_MEGABYTES = 512 };

typedef struct {
    SweepOutputs outputs;
    const char *own_json; /* of the shard that has just run; or NULL */
    cJSON *shards;
    Vm *vm;
    Problems problems;
    bool has_failed_runs;
} SweepReport;

/* (report, writer): calls one of the writers, and pushes its text. */
static const char *write_with(lua_State *L, const char *writer, const char *argument) {
    lua_getfield(L, -1, writer);
    lua_pushstring(L, argument);
    lua_call(L, 1, 1);
    return lua_tostring(L, -1);
}

static void save(lua_State *L, SweepReport *report, const char *path, const char *writer) {
    if (!path)
        return;
    const char *text = write_with(L, writer, report->outputs.is_shard ? report->own_json : NULL);
    if (!file_write(path, text, strlen(text)))
        problems_add(&report->problems, "%s: cannot be written: %s", path, strerror(errno));
    lua_pop(L, 1);
}

static int make_report(lua_State *L) {
    SweepReport *report = lua_touserdata(L, 1);
    push_json(L, report->shards);
    lua_pushboolean(L, report->outputs.is_shard);
    vm_run_embedded(L, "tools/sweep/statistics.lua", 0);
    vm_run_embedded(L, "tools/sweep/summary.lua", 3);
    if (lua_type(L, -1) == LUA_TSTRING) {
        problems_add(&report->problems, "%s", lua_tostring(L, -1));
        return 0;
    }
    lua_getfield(L, -1, "failed");
    report->has_failed_runs = lua_tointeger(L, -1) > 0;
    lua_pop(L, 1);
    lua_pushvalue(L, -1);
    vm_run_embedded(L, "tools/sweep/tables.lua", 1);
    const char *table = write_with(L, "text", NULL);
    char *safe = text_printable(table, strlen(table), "\n\t");
    fputs(safe, stdout);
    free(safe);
    lua_pop(L, 1);
    save(L, report, report->outputs.csv_path, "csv");
    vm_run_embedded(L, "tools/page/html.lua", 0);
    lua_pushvalue(L, -1);
    vm_run_embedded(L, "tools/sweep/plot.lua", 1);
    vm_run_embedded(L, "tools/sweep/page.lua", 4);
    save(L, report, report->outputs.html_path, "html");
    return 0;
}

static void run_lua(void *context) {
    SweepReport *report = context;
    lua_State *L = vm_state(report->vm);
    ScriptError error;
    lua_pushcfunction(L, make_report);
    lua_pushlightuserdata(L, report);
    if (!vm_call(L, 1, 0, &error))
        problems_add(&report->problems, "--merge: a shard is damaged: %s", error.message);
}

static SweepResult finish(SweepReport *report) {
    if (!report->problems.count) {
        Arena *arena = arena_create(&ADDRESS_SPACE, (size_t)REPORT_MEGABYTES << 20);
        report->vm = vm_create((VmSetup){.arena = arena});
        vm_set_time_limit(report->vm, REPORT_SECONDS);
        ScriptError error;
        if (!vm_guard(report->vm, run_lua, report, &error))
            problems_add(&report->problems, "the report cannot be made: %s", error.message);
        vm_destroy(report->vm);
        arena_destroy(arena);
    }
    fflush(stdout);
    problems_print(&report->problems, stderr);
    bool has_failed = report->problems.count || report->has_failed_runs;
    problems_clear(&report->problems);
    cJSON_Delete(report->shards);
    return has_failed ? SWEEP_FAILED : SWEEP_DONE;
}

SweepResult shard_report(const char *json, SweepOutputs outputs) {
    SweepReport report = {outputs, json, .shards = cJSON_CreateArray()};
    cJSON_AddItemToArray(report.shards, cJSON_Parse(json));
    return finish(&report);
}

/* The JSON is the file's last cell, with its quotes doubled. NULL if there is none. */
static cJSON *parse_last_cell(char *csv) {
    char *cell = NULL;
    for (char *at = csv; (at = strstr(at, "{\"\"" SHARD_KEY "\"\":")); at++)
        cell = at;
    if (!cell)
        return NULL;
    char *end = cell;
    for (const char *at = cell; *at; at += at[0] == '"' && at[1] == '"' ? 2 : 1)
        *end++ = *at;
    *end = '\0';
    return cJSON_Parse(cell);
}

static void read_shard(SweepReport *report, const char *path) {
    char *csv;
    size_t size;
    if (!file_read(path, (size_t)MOST_SHARD_MEGABYTES << 20, &csv, &size)) {
        problems_add(&report->problems, "%s: cannot be read: %s", path, strerror(errno));
        return;
    }
    cJSON *shard = parse_last_cell(csv);
    free(csv);
    if (!shard) {
        problems_add(&report->problems,
                     "%s: is not the whole of a file that `sweep --shard I/N --csv` wrote", path);
        return;
    }
    if (cJSON_GetNumberValue(shard->child) != SHARD_FORMAT)
        problems_add(&report->problems, "%s: is a shard from a newer Riposte", path);
    cJSON_AddStringToObject(shard, "file", path);
    cJSON_AddItemToArray(report->shards, shard);
}

SweepResult sweep_merge(const char *const *paths, int count, SweepOutputs outputs) {
    SweepReport report = {outputs, .shards = cJSON_CreateArray()};
    for (int i = 0; i < count; i++)
        read_shard(&report, paths[i]);
    return finish(&report);
}
