/* Turns an error's value and a thread's frames into a ScriptError. A designer can mend only the
   game's files, so frames of C and of the runtime's Lua are neither blamed nor listed. */
#include "base/text.h"
#include "script/vm/vm_private.h"
#include <stdio.h>
#include <stdlib.h>

/* Finding a frame takes as many steps as its level, and a stack may hold 200,000. */
enum { DEEPEST_LEVEL = 200, MOST_TRACEBACK_LINES = 20 };

/* Finds the first frame of a game's Lua at or past `*level`, and steps past it. */
static bool next_game_frame(lua_State *thread, int *level, lua_Debug *frame) {
    while (*level < DEEPEST_LEVEL && lua_getstack(thread, (*level)++, frame)) {
        lua_getinfo(thread, "Sln", frame);
        if (frame->currentline > 0 && !text_starts_with(frame->short_src, RUNTIME_CHUNK))
            return true;
    }
    return false;
}

static const char *frame_path(const lua_Debug *frame) {
    return frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
}

/* What follows the ":12: " at the start of `text`, or NULL if that is not there. */
static const char *past_line_number(const char *text) {
    size_t digits = text[0] == ':' ? strspn(text + 1, "0123456789") : 0;
    return digits && text_starts_with(text + 1 + digits, ": ") ? text + digits + 3 : NULL;
}

/* The colon of the first ":12: " in the first line, or NULL. */
static const char *find_line_number(const char *message) {
    for (const char *at = message; *at && *at != '\n'; at++) {
        if (past_line_number(at))
            return at;
    }
    return NULL;
}

static bool starts_with_place(const char *message, const char *path) {
    return text_starts_with(message, path) && past_line_number(message + strlen(path));
}

static bool reads_as_overflow(const char *message) {
    const char *colon = find_line_number(message);
    const char *cause = colon ? past_line_number(colon) : message;
    return strcmp(cause, "stack overflow") == 0 || strcmp(cause, "C stack overflow") == 0;
}

void error_screen(lua_State *L, lua_State *thread, int level) {
    if (lua_type(L, -1) != LUA_TSTRING)
        return;
    Vm *vm = vm_from(L);
    const char *message = lua_tostring(L, -1);
    if (reads_as_overflow(message) && !function_set_runs(&vm->raisers, thread, level))
        vm_abandon(vm, STACK_OVERFLOW);
    if (!text_starts_with(message, "...") || !lua_checkstack(L, 2))
        return;
    lua_Debug frame;
    while (next_game_frame(thread, &level, &frame)) {
        if (starts_with_place(message, frame.short_src)) {
            lua_pushfstring(L, "%s%s", frame_path(&frame), message + strlen(frame.short_src));
            lua_replace(L, -2);
            return;
        }
    }
}

/* Appends as much as fits, in whole UTF-8 characters. */
static void append(char *buffer, size_t capacity, const char *text, size_t length) {
    size_t used = strlen(buffer);
    length = text_fitting_size(text, length < capacity - used ? length : capacity - used - 1);
    memcpy(buffer + used, text, length);
    buffer[used + length] = '\0';
}

static void add_traceback_line(ScriptError *error, const char *line) {
    if (error->traceback[0])
        append(error->traceback, sizeof error->traceback, "\n", 1);
    append(error->traceback, sizeof error->traceback, line, strlen(line));
}

static void add_traceback(ScriptError *error, lua_State *thread) {
    lua_Debug frame;
    char line[512], previous[512] = "";
    bool repeating = false;
    for (int level = 0, lines = 0; next_game_frame(thread, &level, &frame);) {
        bool named = frame.name && strcmp(frame.name, "?") != 0;
        snprintf(line, sizeof line, "  %s:%d%s%s", frame_path(&frame), frame.currentline,
                 named ? ": in " : "", named ? frame.name : "");
        bool repeats = strcmp(line, previous) == 0;
        if (repeats && repeating)
            continue;
        repeating = repeats;
        bool last = ++lines == MOST_TRACEBACK_LINES;
        add_traceback_line(error, repeats || last ? "  ..." : line);
        if (last)
            return;
        memcpy(previous, line, sizeof line);
    }
}

/* Whether the message begins with a place in the game, as it does when Lua or `error` made it. */
static bool names_its_place(const char *message, lua_State *thread) {
    const char *colon = find_line_number(message);
    if (!colon)
        return false;
    bool in_game = text_starts_with(message, "scripts/") || text_starts_with(message, "tests/");
    if (in_game && strncmp(colon - 4, ".lua", 4) == 0)
        return true;
    lua_Debug frame;
    for (int level = 0; next_game_frame(thread, &level, &frame);) {
        if (starts_with_place(message, frame_path(&frame)))
            return true;
    }
    return false;
}

static void set_message(ScriptError *error, const char *message, lua_State *thread) {
    const char *colon = find_line_number(message);
    if (colon && text_starts_with(message, RUNTIME_CHUNK))
        message = past_line_number(colon);
    lua_Debug frame;
    int level = 0;
    if (names_its_place(message, thread)) {
        colon = find_line_number(message);
        append(error->path, sizeof error->path, message, (size_t)(colon - message));
        error->line = (int)strtol(colon + 1, NULL, 10);
    } else if (next_game_frame(thread, &level, &frame)) {
        const char *path = frame_path(&frame);
        append(error->path, sizeof error->path, path, strlen(path));
        error->line = frame.currentline;
        snprintf(error->message, sizeof error->message, "%s:%d: ", path, error->line);
    }
    append(error->message, sizeof error->message, message, strlen(message));
}

static int push_value_as_message(lua_State *L) {
    if (lua_isstring(L, 1) || luaL_getmetafield(L, 1, "__tostring") != LUA_TNIL) {
        vm_tostring(L, 1);
        return 1;
    }
    lua_pushliteral(L, "message");
    if (lua_istable(L, 1) && lua_rawget(L, 1) == LUA_TSTRING)
        return 1;
    if (lua_isnil(L, 1) || lua_isboolean(L, 1))
        lua_pushfstring(L, "error raised with %s in place of a message", vm_tostring(L, 1));
    else
        lua_pushfstring(L, "error raised with a %s in place of a message", luaL_typename(L, 1));
    return 1;
}

void error_describe(lua_State *L, lua_State *thread, ScriptError *error) {
    int top = lua_gettop(L);
    if (lua_type(L, top) != LUA_TSTRING && lua_checkstack(L, 2)) {
        lua_pushcfunction(L, push_value_as_message);
        lua_pushvalue(L, top);
        lua_pcall(L, 1, 1, 0);
    }
    bool readable = lua_type(L, -1) == LUA_TSTRING;
    *error = (ScriptError){0};
    set_message(error, readable ? lua_tostring(L, -1) : "error raised with no message", thread);
    add_traceback(error, thread);
    lua_settop(L, top);
}

void error_describe_fatal(const Vm *vm, const char *reason, ScriptError *error) {
    *error = (ScriptError){0};
    lua_State *blamed = NULL;
    for (const Activation *at = vm->active; at; at = at->outer) {
        if (at->outer && at->outer->thread == at->thread)
            continue;
        add_traceback(error, at->thread);
        if (!blamed && error->traceback[0])
            blamed = at->thread;
    }
    set_message(error, reason, blamed ? blamed : vm->base.thread);
}

void error_push_place(lua_State *L) {
    lua_Debug frame;
    int level = 0;
    if (next_game_frame(L, &level, &frame))
        lua_pushfstring(L, "%s:%d", frame_path(&frame), frame.currentline);
    else
        lua_pushliteral(L, "?");
}
