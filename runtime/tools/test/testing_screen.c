#include "tools/test/testing_screen.h"
#include "script/bind/bindings.h"
#include "script/presentation/hud.h"
#include "sim/play/player.h"
#include "tools/test/testing.h"

static Presentation *present(lua_State *L) {
    const TestHost *host = testing_host(L);
    return host->present(host->context);
}

static int set_view(lua_State *L) {
    ActorId actor = lua_isnoneornil(L, 1) ? 0 : check_actor(L, 1)->entity.id;
    bool first_person = luaL_checkoption(L, 2, "third", (const char *[]){"third", "first", NULL});
    present(L);
    int player = actor ? actor_player(check_world(L), check_actor(L, 1)) : -1;
    *testing_host(L)->viewer =
        (Viewer){.actor = actor, .first_person = first_person, .player = player < 0 ? 0 : player};
    return 0;
}

/* NULL for nil. A misspelt kind would pass any check that there is no such effect. */
static const char *check_effect_kind(lua_State *L) {
    if (lua_isnoneornil(L, 1))
        return NULL;
    Suggestion suggestion = {.wanted = check_name(L, 1, "the kind")};
    for (FxKind kind = 0; kind < FX_KIND_COUNT; kind++) {
        if (strcmp(fx_kind_name(kind), suggestion.wanted) == 0)
            return suggestion.wanted;
        suggestion_offer(&suggestion, fx_kind_name(kind));
    }
    raise_error(L, "no kind of effect \"%s\"%s", suggestion.wanted, suggestion_text(&suggestion));
}

static int effect_kind(lua_State *L) {
    lua_pushstring(L, check_effect_kind(L));
    return 1;
}

static int effects(lua_State *L) {
    const char *kind = check_effect_kind(L);
    const Presentation *presentation = present(L);
    lua_newtable(L);
    for (int i = 0, count = 0; i < presentation_call_count(presentation); i++) {
        const Event *call = presentation_call(presentation, i);
        if (kind && strcmp(call->kind, kind) != 0)
            continue;
        push_value(L, call->fields, NULL);
        lua_pushstring(L, call->kind);
        lua_setfield(L, -2, "kind");
        lua_pushinteger(L, call->tick);
        lua_setfield(L, -2, "tick");
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static void raise_effects_error(lua_State *L) {
    const TestHost *host = testing_host(L);
    ScriptError *error = &script_of(L)->latest_error;
    if (host->take_effects_error(host->context, error)) {
        lua_pushstring(L, error->message);
        lua_error(L);
    }
}

/* (widget, value): draws a frame, in which that widget of the last one, if any, is chosen. With
   a widget, even 0, the screen is the player's unless t:view has said otherwise. */
static int hud(lua_State *L) {
    const TestHost *host = testing_host(L);
    const World *world = check_world(L);
    MenuEvents events = {
        {{MENU_PICK, .widget = (int)luaL_optinteger(L, 1, 0), .value = luaL_optnumber(L, 2, 0)}},
        .count = 1};
    Viewer viewer;
    HudScreen screen = host->screen(host->context, &viewer);
    screen.events = &events;
    if (!viewer.actor && !lua_isnoneornil(L, 1))
        viewer.actor = world->players[viewer.player].actor;
    hud_push_items(L, presentation_draw_hud(present(L), world, &viewer, &screen));
    raise_effects_error(L);
    return 1;
}

/* (text, value or nil) */
static int note_choice(lua_State *L) {
    const TestHost *host = testing_host(L);
    double value = luaL_optnumber(L, 2, 0);
    host->note_choice(host->context, luaL_checkstring(L, 1), lua_isnoneornil(L, 2) ? NULL : &value);
    return 0;
}

static int camera(lua_State *L) {
    const TestHost *host = testing_host(L);
    check_world(L);
    Viewer viewer;
    HudScreen screen = host->screen(host->context, &viewer);
    raise_effects_error(L);
    double field_of_view = 2 * atan2_degrees(screen.width / 2, screen.focal_length);
    push_value(L,
               VALUE_FIELDS({"position", value_vector(screen.camera)},
                            {"direction", value_vector(screen.forward)},
                            {"field_of_view", value_number(round(field_of_view * 1e6) / 1e6)},
                            {"first_person", value_flag(viewer.first_person)}),
               NULL);
    return 1;
}

static int enable_debug(lua_State *L) {
    debug_enable(&check_world(L)->host->debug, check_name(L, 1, "the channel"));
    return 0;
}

static int debug_marks(lua_State *L) {
    const DebugDraw *debug = &check_world(L)->host->debug;
    lua_newtable(L);
    for (int i = 0; i < debug->marks.count; i++) {
        const DebugMark *mark = &debug->marks.items[i];
        push_value(L,
                   VALUE_FIELDS({"from", value_vector(mark->from)}, {"to", value_vector(mark->to)},
                                {"radius", value_number(mark->radius)},
                                {"text", value_text(mark->text)}),
                   NULL);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

void testing_screen_add(lua_State *L) {
    static const luaL_Reg primitives[] = {
        {"view", set_view},           {"effects", effects},         {"hud", hud},
        {"camera", camera},           {"note_choice", note_choice}, {"debug", enable_debug},
        {"debug_marks", debug_marks}, {"effect_kind", effect_kind}, {NULL, NULL}};
    luaL_setfuncs(L, primitives, 0);
}
