/* self:play, and the montage handle. */
#include "script/bind/bindings.h"
#include "sim/animation/playback.h"

#define FASTEST_RATE 1000

/* Once the play has ended, it keeps how things stood. */
typedef struct {
    Playback *playback; /* NULL once it has ended */
    Name name, section;
    double frame, rate;
} Handle;

enum { FIELD_NAME, FIELD_SECTION, FIELD_FRAME, FIELD_RATE, FIELD_PLAYING };

void push_playback(lua_State *L, Playback *playback) {
    if (playback->serial && !playback->handle) {
        Handle *handle = userdata_push(L, USERDATA_MONTAGE, sizeof *handle, 0, 0);
        handle->playback = playback;
        playback->handle = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    push_kept(L, playback->handle);
}

static Handle standing(const Playback *playback) {
    return (Handle){NULL, playback->montage->name, playback_section(playback)->name,
                    playback->frame, playback->rate};
}

void playback_ended(World *world, const Playback *playback) {
    lua_State *L = running_thread(world);
    push_kept(L, playback->handle);
    *(Handle *)userdata_check(L, -1, USERDATA_MONTAGE) = standing(playback);
    lua_pop(L, 1);
    luaL_unref(L, LUA_REGISTRYINDEX, playback->handle);
}

static int check_section(lua_State *L, int index, const Montage *montage) {
    Suggestion suggestion = {.wanted = check_name(L, index, "the section")};
    Name name = names_find(script_of(L)->world->content->names, suggestion.wanted);
    int section = montage_find_section(montage, name);
    if (section >= 0)
        return section;
    for (int i = 0; i < montage->section_count; i++)
        suggestion_offer(&suggestion, montage->sections[i].name);
    raise_error(L, "the montage \"%s\" has no section \"%s\"%s", montage->name, suggestion.wanted,
                suggestion_text(&suggestion));
}

/* A vec3, or a table from section names to them, on top of the stack. */
static void read_warps(lua_State *L, PlayRequest *request) {
    int table = lua_gettop(L);
    if (!lua_istable(L, table)) {
        request->warps[request->warp_count++] =
            (WarpTarget){NULL, check_vector(L, table, "warp_to")};
        return;
    }
    vm_push_sorted_keys(L, table);
    while (lua_rawgeti(L, table + 1, request->warp_count + 1) != LUA_TNIL) {
        if (request->warp_count == MOST_WARP_TARGETS)
            raise_error(L, "warp_to may name at most %d sections", MOST_WARP_TARGETS);
        Name section = request->montage->sections[check_section(L, -1, request->montage)].name;
        lua_rawget(L, table);
        request->warps[request->warp_count++] =
            (WarpTarget){section, check_vector(L, -1, "warp_to")};
        lua_pop(L, 1);
    }
}

int owner_play(lua_State *L) {
    static const char *const keys[] = {"rate", "section", "warp_to", "warp_yaw", NULL};
    Owner *owner = check_actor_owner(L);
    lua_settop(L, 3);
    const Content *content = script_of(L)->world->content;
    PlayRequest request = {.montage = check_content(L, 2, content->montages, "montage")};
    check_options(L, 3, "play", keys);
    request.rate = option_number(L, 3, "rate", 1, 0, FASTEST_RATE);
    if (option_push(L, 3, "section"))
        request.section = check_section(L, -1, request.montage);
    if (option_push(L, 3, "warp_to"))
        read_warps(L, &request);
    request.turns = option_push(L, 3, "warp_yaw");
    request.warp_yaw =
        wrap_degrees(option_number(L, 3, "warp_yaw", 0, -LARGEST_NUMBER, LARGEST_NUMBER));
    Handle *handle = userdata_push(L, USERDATA_MONTAGE, sizeof *handle, 0, 0);
    handle->playback = &actor_of(owner->entity)->animator.slots[request.montage->slot];
    request.handle = keep_value(L, -1);
    playback_start(binding_begin(L), owner, &request);
    binding_end(L);
    return 1;
}

static Handle *check_handle(lua_State *L) {
    return userdata_check(L, 1, USERDATA_MONTAGE);
}

static Playback *check_playing(lua_State *L) {
    const Handle *handle = check_handle(L);
    if (!handle->playback)
        raise_error(L, "the montage \"%s\" has ended; check its `playing` first", handle->name);
    return handle->playback;
}

static int montage_jump(lua_State *L) {
    Playback *playback = check_playing(L);
    int section = check_section(L, 2, playback->montage);
    playback_jump(binding_begin(L), playback, section);
    binding_end(L);
    return 0;
}

static int montage_stop(lua_State *L) {
    Playback *playback = check_handle(L)->playback;
    if (playback) {
        playback_stop(binding_begin(L), playback);
        binding_end(L);
    }
    return 0;
}

static int montage_in_window(lua_State *L) {
    const Playback *playback = check_handle(L)->playback;
    const char *name = check_name(L, 2, "the window");
    lua_pushboolean(L, playback && playback_in_window(playback, name));
    return 1;
}

static int montage_at(lua_State *L) {
    Playback *playback = check_playing(L);
    const Section *section = &playback->montage->sections[check_section(L, 2, playback->montage)];
    double frame = check_number(L, 3, "the frame", 0, LARGEST_NUMBER);
    check_callback(L, 4, playback->owner);
    arena_push(script_of(L)->world->host->arena, &playback->marks,
               (FrameMark){section->name, frame, keep_value(L, 4), 0});
    return 0;
}

void mark_reached(World *world, Owner *owner, ScriptRef function) {
    lua_State *L = running_thread(world);
    push_kept(L, function);
    call_script(L, prepare_callback(L, owner), 0);
}

static int montage_read(lua_State *L) {
    const Handle *handle = check_handle(L);
    Handle now = handle->playback ? standing(handle->playback) : *handle;
    switch (check_member(L, "montage")) {
    case FIELD_NAME: lua_pushstring(L, now.name); break;
    case FIELD_SECTION: lua_pushstring(L, now.section); break;
    case FIELD_FRAME: push_number(L, now.frame); break;
    case FIELD_RATE: push_number(L, now.rate); break;
    case FIELD_PLAYING: lua_pushboolean(L, handle->playback != NULL); break;
    default: break;
    }
    return 1;
}

static int montage_write(lua_State *L) {
    Handle *handle = check_handle(L);
    if (check_member(L, "montage") != FIELD_RATE)
        raise_read_only(L, "montage");
    *(handle->playback ? &handle->playback->rate : &handle->rate) =
        check_number(L, 3, "rate", 0, FASTEST_RATE);
    return 0;
}

void define_montage(lua_State *L) {
    static const char *const fields[] = {"name", "section", "frame", "rate", "playing", NULL};
    static const luaL_Reg methods[] = {{"jump", montage_jump},
                                       {"stop", montage_stop},
                                       {"in_window", montage_in_window},
                                       {"at", montage_at},
                                       {NULL, NULL}};
    userdata_define(L, USERDATA_MONTAGE, "montage");
    define_members(L, fields, methods, montage_read, montage_write);
}
