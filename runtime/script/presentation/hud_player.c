/* The part of the `hud` library that is about the players, and the settings of this one. */
#include "script/presentation/presentation_keys.h"
#include "script/presentation/presentation_private.h"
#include "script/values/values.h"
#include "sim/play/player.h"

static const TableKey SETTINGS[] = {
    {"volume", KEY_NUMBER, offsetof(PlayerSettings, volume), .most = 1},
    {"sensitivity", KEY_NUMBER, offsetof(PlayerSettings, sensitivity), .least = LEAST_SENSITIVITY,
     .most = MOST_SENSITIVITY},
    {"invert_aim", KEY_FLAG, .offset = offsetof(PlayerSettings, invert_aim)},
    {"full_screen", KEY_FLAG, .offset = offsetof(PlayerSettings, full_screen)},
    {0}};

static PlayerSettings *settings_of(lua_State *L, const char *function) {
    PlayerSettings *settings = presentation_occasion(L, function)->viewer->settings;
    return settings ? settings : &((Presentation *)vm_host(L))->settings;
}

static int hud_settings(lua_State *L) {
    table_keys_push(L, SETTINGS, settings_of(L, "hud.settings"));
    return 1;
}

static int hud_change_settings(lua_State *L) {
    PlayerSettings *settings = settings_of(L, "hud.change_settings"), changed = *settings;
    table_keys_read(L, "hud.change_settings", SETTINGS, &changed);
    changed.is_unsaved |=
        changed.volume != settings->volume || changed.sensitivity != settings->sensitivity ||
        changed.invert_aim != settings->invert_aim || changed.full_screen != settings->full_screen;
    *settings = changed;
    return 0;
}

static int hud_quit(lua_State *L) {
    settings_of(L, "hud.quit")->quits = true;
    return 0;
}

static void push_player_copy(lua_State *L, const World *world, int player) {
    push_value(L,
               VALUE_FIELDS({"id", value_integer(player + 1)},
                            {"name", value_text(player_name(world, player))},
                            {"actor", value_actor(world->players[player].actor)}),
               NULL);
}

static int hud_player(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.player");
    push_player_copy(L, occasion->world, occasion->viewer->player);
    return 1;
}

static int hud_players(lua_State *L) {
    const World *world = presentation_occasion(L, "hud.players")->world;
    lua_newtable(L);
    for (int player = 0, listed = 0; player < MOST_PLAYERS; player++) {
        if (world->players[player].present) {
            push_player_copy(L, world, player);
            lua_rawseti(L, -2, ++listed);
        }
    }
    return 1;
}

void hud_add_player(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"settings", hud_settings}, {"change_settings", hud_change_settings},
        {"quit", hud_quit},         {"player", hud_player},
        {"players", hud_players},   {0}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
