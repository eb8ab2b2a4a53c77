/* Running the designer's expressions in a game that is stopped midway, and undoing them. */
#include "tools/debug/debugger_private.h"
#include <ctype.h>
#include <stdlib.h>

/* A hook that fails inside an expression is no fault of the game's. */
static char *call_aside(Script *script, lua_CFunction body, void *context, VmPointWatcher watcher,
                        bool *is_fatal) {
    Script stopped = *script;
    ScriptError error;
    script->is_stopped = true;
    script->faulted = false;
    script->profile = NULL;
    script->task = NULL;
    bool succeeded = vm_call_aside(script->vm, body, context, watcher, &error, is_fatal);
    char *message = !succeeded        ? text_copy(error.message)
                    : script->faulted ? text_copy(script->fault.message)
                                      : NULL;
    *script = stopped;
    return message;
}

char *evaluate_undone(Debugger *debugger, lua_CFunction body, void *context) {
    Game *game = debugger->game;
    Snapshot before = {0};
    int mark_count = game->host.debug.marks.count;
    bool is_fatal;
    game_save(game, &before);
    char *error = call_aside(game->script, body, context, (VmPointWatcher){0}, &is_fatal);
    game_restore(game, &before);
    snapshot_free(&before);
    if (game->host.debug.marks.count > mark_count)
        debug_clear(&game->host.debug);
    return error;
}

/* Pushes the value, unless there is none. Lua's own temporaries are named in brackets. */
static const char *push_variable(lua_State *L, const VmFrame *frame, bool is_upvalue, int number) {
    lua_Debug place;
    const char *name = NULL;
    if (!frame || !lua_checkstack(frame->thread, 1) ||
        !lua_getstack(frame->thread, frame->level, &place))
        return NULL;
    if (is_upvalue) {
        lua_getinfo(frame->thread, "f", &place);
        lua_xmove(frame->thread, L, 1);
        name = lua_getupvalue(L, -1, number);
        lua_remove(L, name ? -2 : -1);
    } else if ((name = lua_getlocal(frame->thread, &place, number))) {
        lua_xmove(frame->thread, L, 1);
    }
    return name;
}

void evaluation_push_variables(lua_State *L, const VmFrame *frame, bool upvalues) {
    lua_Integer count = 0;
    lua_newtable(L);
    for (int step = 1; step >= (upvalues ? 1 : -1); step -= 2) {
        const char *name;
        for (int number = step; (name = push_variable(L, frame, upvalues, number));
             number += step) {
            if (step > 0 && (name[0] == '(' || strcmp(name, "_ENV") == 0)) {
                lua_pop(L, 1);
                continue;
            }
            lua_rawseti(L, -2, count + 2);
            lua_pushstring(L, step > 0 ? name : "...");
            lua_rawseti(L, -2, count + 1);
            count += 2;
        }
    }
    lua_pushinteger(L, count);
}

/* Of two locals with one name, the later hides the earlier. */
static bool push_named(lua_State *L, const VmFrame *frame, const char *wanted) {
    for (int is_upvalue = 0; is_upvalue < 2; is_upvalue++) {
        int found = 0;
        const char *name;
        for (int number = 1; (name = push_variable(L, frame, is_upvalue, number)); number++) {
            found = strcmp(name, wanted) == 0 ? number : found;
            lua_pop(L, 1);
        }
        if (found)
            return push_variable(L, frame, is_upvalue, found);
    }
    return false;
}

/* __index of an expression's environment. */
static int read_name(lua_State *L) {
    const VmFrame *frame = lua_touserdata(L, lua_upvalueindex(1));
    const char *name = luaL_checkstring(L, 2);
    if (push_named(L, frame, name))
        return 1;
    if (strcmp(name, "me") == 0) {
        const World *world = script_of(L)->world;
        const Entity *entity = entity_find(world, world->players[0].actor);
        push_kept(L, entity ? entity->script : 0);
        return 1;
    }
    if (!push_named(L, frame, "_ENV"))
        lua_pushglobaltable(L);
    lua_getfield(L, -1, name);
    return 1;
}

static bool compile(lua_State *L, const char *text) {
    return luaL_loadbufferx(L, text, strlen(text), "=expression", "t") == LUA_OK;
}

void evaluation_push(lua_State *L, const char *text, const VmFrame *frame, bool may_be_statement) {
    int top = lua_gettop(L);
    if (!compile(L, lua_pushfstring(L, "return %s", text)) &&
        !(may_be_statement && compile(L, text)))
        lua_error(L);
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushlightuserdata(L, (void *)frame);
    lua_pushcclosure(L, read_name, 1);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setupvalue(L, -2, 1);
    lua_replace(L, top + 1);
    lua_settop(L, top + 1);
}

typedef struct {
    VmFrame frame;
    const char *text;
    bool holds, reached_script;
    char shown[LONGEST_VALUE * 5];
} Expression;

static int run_condition(lua_State *L) {
    Expression *expression = lua_touserdata(L, 1);
    evaluation_push(L, expression->text, &expression->frame, false);
    lua_call(L, 0, 1);
    expression->holds = lua_toboolean(L, -1);
    return 0;
}

static bool is_word(const char *at, size_t length, const char *word) {
    return length == strlen(word) && strncmp(at, word, length) == 0;
}

/* Such a field may make its object when it is first read. */
static bool is_live_field(const Script *script, const char *at, size_t length) {
    const BoundFields *bound = &script->bound_fields[true];
    for (int i = 0; i < MOST_ENTITY_FIELDS && bound->fields[i].row; i++)
        if (bound->pushers[i] && is_word(at, length, bound->fields[i].row->key))
            return !is_word(at, length, "id") && !is_word(at, length, "valid") &&
                   !is_word(at, length, "data");
    return false;
}

/* Whether it is only names, fields, plain values and operators. When in doubt, it is not. */
static bool only_reads(const Script *script, const char *at) {
    static const char WORD[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    bool follows_value = false;
    for (size_t length; *at; at += length ? length : 1) {
        bool is_quote = *at == '"' || *at == '\'';
        length = is_quote ? strcspn(at + 1, (char[]){*at, '\\', 0}) + 2 : strspn(at, WORD);
        if (strchr("{[:", *at) || text_starts_with(at, "--") ||
            ((is_quote || *at == '(') && follows_value) || (is_quote && at[length - 1] != *at) ||
            is_word(at, length, "function") || is_live_field(script, at, length))
            return false;
        bool is_operator =
            is_word(at, length, "and") || is_word(at, length, "or") || is_word(at, length, "not");
        if (!isspace((unsigned char)*at))
            follows_value = *at == ')' || (length && !is_operator);
    }
    return true;
}

static void refuse_scripts(void *context, const VmPoint *point) {
    if (point->kind != POINT_LINE)
        return;
    ((Expression *)context)->reached_script = true;
    luaL_error(point->thread, "this needs a snapshot");
}

/* A condition may be tried many times in each tick, and most need nothing undone. One that leads
   into a script after all, by a metamethod, is stopped before its first line. */
char *evaluate_condition(Debugger *debugger, lua_State *thread, const char *text, bool *holds) {
    Script *script = debugger->game->script;
    Expression expression = {{thread, 0}, text, .reached_script = !only_reads(script, text)};
    char *error = NULL;
    bool is_fatal = false;
    if (!expression.reached_script)
        error = call_aside(script, run_condition, &expression,
                           (VmPointWatcher){refuse_scripts, &expression}, &is_fatal);
    if (is_fatal || expression.reached_script)
        free(error);
    if (is_fatal)
        vm_abandon(script->vm, "out of script memory in a breakpoint's condition");
    if (expression.reached_script)
        error = evaluate_undone(debugger, run_condition, &expression);
    *holds = expression.holds;
    return error;
}

static int run_for_text(lua_State *L) {
    Expression *expression = lua_touserdata(L, 1);
    evaluation_push(L, expression->text, &expression->frame, false);
    lua_call(L, 0, 1);
    if (lua_type(L, -1) == LUA_TSTRING)
        snprintf(expression->shown, sizeof expression->shown, "%s", lua_tostring(L, -1));
    else
        describe_value(L, -1, expression->shown, sizeof expression->shown);
    return 0;
}

/* Up to the brace that closes the one at `open`; 0 if none does. */
static size_t braced_length(const char *open) {
    int depth = 0;
    for (const char *at = open; *at; at++)
        if ((depth += (*at == '{') - (*at == '}')) == 0)
            return (size_t)(at - open);
    return 0;
}

char *evaluate_message(Debugger *debugger, lua_State *thread, const char *message) {
    char *line = text_copy("");
    for (size_t length; *message; message += length) {
        length = *message == '{' ? braced_length(message) : 0;
        if (!length) {
            length = 1 + strcspn(message + 1, "{");
            text_append(&line, "%.*s", (int)length, message);
            continue;
        }
        char *text = text_copy_part(message + 1, length++ - 1);
        Expression expression = {{thread, 0}, .text = text};
        char *error = evaluate_undone(debugger, run_for_text, &expression);
        text_append(&line, error ? "<%s>" : "%s", error ? error : expression.shown);
        free(error);
        free(text);
    }
    return line;
}
