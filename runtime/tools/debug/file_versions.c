#include "tools/debug/file_versions.h"
#include "platform/files/files.h"
#include "script/vm/vm.h"
#include <lualib.h>
#include <stdlib.h>

void file_versions_free(FileVersions *versions) {
    for (int i = 0; i < versions->list.count; i++) {
        FileVersion *version = versions->list.items[i];
        for (int j = 0; j < version->functions.count; j++)
            free(version->functions.items[j].name);
        free(version->functions.items);
        free(version->stops.items);
        free(version->path);
        free(version->text);
        free(version);
    }
    if (versions->lua)
        lua_close(versions->lua);
    free(versions->list.items);
    free(versions->folder);
    *versions = (FileVersions){0};
}

FileVersion *file_versions_add(FileVersions *versions, const Source *source) {
    for (int i = 0; i < versions->list.count; i++) {
        FileVersion *version = versions->list.items[i];
        if (version->hash == source->hash && strcmp(version->path, source->path) == 0)
            return version;
    }
    FileVersion *version = memory_alloc(sizeof *version);
    *version = (FileVersion){versions->list.count + 1, text_copy(source->path),
                             text_copy(source->bytes), .hash = source->hash};
    list_push(&versions->list, version);
    return version;
}

FileVersion *file_versions_read(FileVersions *versions, const char *path) {
    char *file = text_format("%s/%s", versions->folder, path), *bytes = NULL;
    size_t size;
    Sources sources = {0};
    Problems problems = {0};
    bool is_read = text_ends_with(path, ".lua") && sources_is_game_file(path) &&
                   file_read(file, sources_most_bytes(path), &bytes, &size) &&
                   sources_put(&sources, path, bytes, size, &problems);
    FileVersion *version = is_read ? file_versions_add(versions, sources.items[0]) : NULL;
    problems_clear(&problems);
    sources_free(&sources);
    free(bytes);
    free(file);
    return version;
}

static char *path_within(const char *folder, const char *file) {
    bool is_within =
        folder && file && text_starts_with(file, folder) && file[strlen(folder)] == '/';
    return is_within ? text_copy(file + strlen(folder) + 1) : NULL;
}

char *file_versions_path(const FileVersions *versions, const char *file) {
    char *folder = file_real_path(versions->folder), *real = file_real_path(file);
    char *path = path_within(folder, real);
    free(folder);
    free(real);
    return path ? path : path_within(versions->folder, file);
}

/* Leaves the library under it. */
static lua_State *push_function(FileVersions *versions, const char *name) {
    if (!versions->lua) {
        versions->lua = memory_granted(luaL_newstate());
        luaL_openlibs(versions->lua);
        vm_run_embedded(versions->lua, "script/reload/tokens.lua", 0);
        vm_run_embedded(versions->lua, "tools/test/function_lines.lua", 1);
        vm_run_embedded(versions->lua, "tools/debug/file_versions.lua", 1);
    }
    lua_settop(versions->lua, 1);
    lua_getfield(versions->lua, 1, name);
    return versions->lua;
}

static int pop_integer(lua_State *L) {
    int integer = (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return integer;
}

static void analyse(FileVersions *versions, FileVersion *version) {
    enum { FUNCTIONS = 2, STOPS };
    if (version->is_analysed)
        return;
    version->is_analysed = true;
    lua_State *L = push_function(versions, "analyse");
    lua_pushstring(L, version->text);
    if (lua_pcall(L, 1, 2, 0) != LUA_OK)
        return;
    for (int i = 1; lua_rawgeti(L, FUNCTIONS, i) != LUA_TNIL; i++, lua_settop(L, STOPS)) {
        lua_getfield(L, STOPS + 1, "name");
        lua_getfield(L, STOPS + 1, "last");
        lua_getfield(L, STOPS + 1, "first");
        FunctionSpan span = {.first = pop_integer(L)};
        span.last = pop_integer(L);
        span.name = text_copy(lua_tostring(L, -1));
        list_push(&version->functions, span);
        while (version->stops.count <= span.last) {
            lua_rawgeti(L, STOPS, version->stops.count);
            list_push(&version->stops, pop_integer(L));
        }
    }
}

int file_version_stop(FileVersions *versions, FileVersion *version, int line) {
    analyse(versions, version);
    return line > 0 && line < version->stops.count ? version->stops.items[line] : 0;
}

int file_version_follow(FileVersions *versions, const FileVersion *from, const FileVersion *to,
                        int line) {
    if (from == to || line <= 0)
        return line;
    lua_State *L = push_function(versions, "follow");
    lua_pushstring(L, from->text);
    lua_pushstring(L, to->text);
    lua_pushinteger(L, line);
    return lua_pcall(L, 3, 1, 0) == LUA_OK ? pop_integer(L) : 0;
}

const FunctionSpan *file_version_function(FileVersions *versions, FileVersion *version, int first,
                                          int last) {
    analyse(versions, version);
    for (int i = 0; i < version->functions.count; i++)
        if (version->functions.items[i].first == first && version->functions.items[i].last == last)
            return &version->functions.items[i];
    return NULL;
}

FileVersion *file_version_of_function(FileVersions *versions, FileVersion *loaded, int first,
                                      int last) {
    if (file_version_function(versions, loaded, first, last))
        return loaded;
    for (int i = versions->list.count - 1; i >= 0; i--) {
        FileVersion *version = versions->list.items[i];
        if (strcmp(version->path, loaded->path) == 0 &&
            file_version_function(versions, version, first, last))
            return version;
    }
    return NULL;
}
