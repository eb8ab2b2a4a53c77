/* What scripts ask for at the end of a tick: another level, a save, or the end of the game. */
#include "script/bind/bindings.h"
#include "sim/data/plain_data.h"

void progress_open(Script *script) {
    lua_State *L = vm_state(script->vm);
    lua_pushboolean(L, false);
    script->saving = luaL_ref(L, LUA_REGISTRYINDEX);
}

static const char *check_progress(lua_State *L) {
    push_kept(L, script_of(L)->progress);
    return check_plain_data(L, -1, (PlainUse){"world.progress", "saved", LARGEST_PROGRESS});
}

Name check_marker(lua_State *L, const Level *level, const char *name) {
    Suggestion suggestion = {.wanted = name};
    for (int i = 0; i < level->marker_count; i++) {
        if (strcmp(level->markers[i].name, name) == 0)
            return level->markers[i].name;
        suggestion_offer(&suggestion, level->markers[i].name);
    }
    raise_error(L, "the level \"%s\" has no marker \"%s\"%s", level->name, name,
                suggestion_text(&suggestion));
}

int world_load_level(lua_State *L) {
    World *world = check_world(L);
    lua_settop(L, 2);
    const Level *level = check_content(L, 1, world->content->levels, "level");
    check_options(L, 2, "load_level", (const char *[]){"start", NULL});
    const char *start = option_name(L, 2, "start");
    Name marker = start ? check_marker(L, level, start) : NULL;
    check_progress(L); /* now, while the error can have a line */
    world->next_level = level->name;
    world->next_marker = marker;
    return 0;
}

static void announce(lua_State *L, const char *kind) {
    world_emit(binding_begin(L), kind, 0, value_table(NULL, 0));
    binding_end(L);
}

int world_save_progress(lua_State *L) {
    check_world(L);
    check_progress(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, script_of(L)->saving);
    announce(L, "progress_saved");
    return 0;
}

int world_quit(lua_State *L) {
    World *world = check_world(L);
    if (!world->quits) {
        world->quits = true;
        announce(L, "quit");
    }
    return 0;
}

static int push_progress_text(lua_State *L) {
    check_progress(L);
    return 1;
}

char *script_progress_text(Script *script) {
    lua_State *L = running_thread(script->world);
    lua_pushcfunction(L, push_progress_text);
    if (!call_script(L, 0, 1))
        return NULL;
    char *text = text_copy(lua_tostring(L, -1));
    lua_pop(L, 1);
    return text;
}

void script_set_progress(Script *script, const char *text) {
    lua_State *L = running_thread(script->world);
    push_plain_data(L, text);
    lua_rawseti(L, LUA_REGISTRYINDEX, script->progress);
}

char *script_take_saving(Script *script) {
    lua_State *L = vm_state(script->vm);
    push_kept(L, script->saving);
    char *text = lua_isstring(L, -1) ? text_copy(lua_tostring(L, -1)) : NULL;
    lua_pop(L, 1);
    if (text) {
        lua_pushboolean(L, false);
        lua_rawseti(L, LUA_REGISTRYINDEX, script->saving);
    }
    return text;
}
