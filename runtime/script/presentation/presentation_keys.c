#include "script/presentation/presentation_keys.h"
#include "script/presentation/presentation_private.h"
#include "script/values/arguments.h"

/* A miss may end well outside the world. */
#define FARTHEST (100 * WORLD_EXTENT)

typedef struct {
    lua_State *L;
    const char *function;
    const TableKey *key;
} TableReading;

/* The value in question is on top of the stack, here and below. */
static _Noreturn void refuse(TableReading reading, const char *wanted, const char *advice) {
    lua_State *L = reading.L;
    const char *found = push_value_in_words(L, -1);
    raise_error(L, "%s: %s must be %s, not %s%s", reading.function, reading.key->name, wanted,
                found, advice);
}

static double read_finite(TableReading reading) {
    if (lua_type(reading.L, -1) != LUA_TNUMBER || !isfinite(lua_tonumber(reading.L, -1)))
        refuse(reading, "a finite number", "");
    return lua_tonumber(reading.L, -1);
}

static double read_number(TableReading reading) {
    double number = read_finite(reading), least = reading.key->least, most = reading.key->most;
    if (number < least || number > most) {
        char wanted[80];
        snprintf(wanted, sizeof wanted, "from %.10g to %.10g", least, most);
        refuse(reading, wanted, "");
    }
    return number;
}

static Vec3 read_vector(TableReading reading) {
    const Vec3 *vector = test_vec3(reading.L, -1);
    if (vector && vec3_length(*vector) <= FARTHEST)
        return *vector;
    refuse(reading, vector ? "a finite vec3 within 1000 km" : "a vec3", "");
}

static const char *read_text(TableReading reading, const char *wanted) {
    if (lua_type(reading.L, -1) != LUA_TSTRING)
        refuse(reading, wanted, "");
    return lua_tostring(reading.L, -1);
}

static void read_color(TableReading reading, Color *color) {
    const char *wanted = "a colour, \"#rrggbb\" or \"#rrggbbaa\"";
    if (!color_parse(read_text(reading, wanted), color))
        refuse(reading, wanted, "");
}

static int read_choice(TableReading reading) {
    const char *const *choices = reading.key->choices;
    bool is_text = lua_type(reading.L, -1) == LUA_TSTRING;
    Suggestion suggestion = {.wanted = is_text ? lua_tostring(reading.L, -1) : ""};
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], suggestion.wanted) == 0)
            return i;
    }
    char wanted[160] = "one of";
    for (int i = 0; choices[i]; i++) {
        size_t used = strlen(wanted);
        snprintf(wanted + used, sizeof wanted - used, "%s \"%s\"", i ? "," : "", choices[i]);
        suggestion_offer(&suggestion, choices[i]);
    }
    refuse(reading, wanted, suggestion_text(&suggestion));
}

static ActorId read_actor(TableReading reading) {
    lua_Integer id = lua_type(reading.L, -1) == LUA_TNUMBER ? lua_tointeger(reading.L, -1) : 0;
    if (id < 1 || id > UINT32_MAX)
        refuse(reading,
               strcmp(reading.key->name, "object") == 0 ? "an object's id" : "an actor's id", "");
    return (ActorId)id;
}

static void read_value(TableReading reading, void *member) {
    switch (reading.key->type) {
    case KEY_NUMBER: *(double *)member = read_number(reading); break;
    case KEY_SHARE: *(double *)member = clamp(read_finite(reading), 0, 1); break;
    case KEY_VECTOR: *(Vec3 *)member = read_vector(reading); break;
    case KEY_DIRECTION: {
        Vec3 direction = vec3_normalized(read_vector(reading));
        if (!vec3_is_zero(direction))
            *(Vec3 *)member = direction;
        break;
    }
    case KEY_COLOR: read_color(reading, member); break;
    case KEY_TEXT: *(const char **)member = read_text(reading, "a string"); break;
    case KEY_TEXT_OR_FALSE:
        if (lua_toboolean(reading.L, -1))
            *(const char **)member = read_text(reading, "a string or false");
        break;
    case KEY_FLAG:
        if (!lua_isboolean(reading.L, -1))
            refuse(reading, "true or false", "");
        *(bool *)member = lua_toboolean(reading.L, -1);
        break;
    case KEY_CHOICE: *(int *)member = read_choice(reading); break;
    case KEY_ACTOR: *(ActorId *)member = read_actor(reading); break;
    }
}

static bool is_known(const TableKey *keys, const char *name) {
    for (; keys->name; keys++) {
        if (strcmp(keys->name, name) == 0)
            return true;
    }
    return false;
}

static void warn_of_unknown(lua_State *L, const char *function, const TableKey *keys,
                            const char *name) {
    Suggestion suggestion = {.wanted = name};
    for (; keys->name; keys++) {
        if (!table_keys_given(L, keys->name))
            suggestion_offer(&suggestion, keys->name);
    }
    const char *advice =
        suggestion.best[0] ? suggestion_text(&suggestion) : "; a key of your own starts with _";
    luaL_where(L, 1);
    presentation_warn(vm_host(L), lua_pushfstring(L, "%swarning: %s does not use \"%s\"%s",
                                                  lua_tostring(L, -1), function, name, advice));
    lua_pop(L, 2);
}

static void check_other_keys(lua_State *L, const char *function, const TableKey *keys) {
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            luaL_error(L, "%s: every value needs a name, as in { %s = ... }", function, keys->name);
        const char *name = lua_tostring(L, -2);
        if (name[0] != '_' && !is_known(keys, name))
            warn_of_unknown(L, function, keys, name);
    }
}

bool table_keys_given(lua_State *L, const char *name) {
    bool given = option_push(L, 1, name);
    lua_pop(L, given);
    return given;
}

void table_keys_read(lua_State *L, const char *function, const TableKey *keys, void *into) {
    if (lua_gettop(L) != 1 || !lua_istable(L, 1))
        luaL_error(L, "%s takes one table, as in %s({ %s = ... })", function, function, keys->name);
    check_other_keys(L, function, keys);
    for (const TableKey *key = keys; key->name; key++, lua_pop(L, 1)) {
        lua_pushstring(L, key->name);
        if (lua_rawget(L, 1) != LUA_TNIL)
            read_value((TableReading){L, function, key}, (char *)into + key->offset);
        else if (key->required)
            luaL_error(L, "%s needs \"%s\"", function, key->name);
    }
}

static void push_color(lua_State *L, Color color) {
    char text[40];
    snprintf(text, sizeof text, "#%02lx%02lx%02lx%02lx", lroundf(color.r * 255),
             lroundf(color.g * 255), lroundf(color.b * 255), lroundf(color.a * 255));
    lua_pushlstring(L, text, text_ends_with(text, "ff") ? 7 : 9);
}

static void push_member(lua_State *L, const TableKey *key, const void *member) {
    switch (key->type) {
    case KEY_NUMBER:
    case KEY_SHARE: lua_pushnumber(L, *(const double *)member); break;
    case KEY_VECTOR:
    case KEY_DIRECTION: push_vec3(L, *(const Vec3 *)member); break;
    case KEY_COLOR: push_color(L, *(const Color *)member); break;
    case KEY_TEXT_OR_FALSE:
    case KEY_TEXT: lua_pushstring(L, *(const char *const *)member); break;
    case KEY_FLAG: lua_pushboolean(L, *(const bool *)member); break;
    case KEY_CHOICE: lua_pushstring(L, key->choices[*(const int *)member]); break;
    case KEY_ACTOR: lua_pushinteger(L, *(const ActorId *)member); break;
    }
}

void table_keys_push(lua_State *L, const TableKey *keys, const void *from) {
    lua_newtable(L);
    for (; keys->name; keys++) {
        push_member(L, keys, (const char *)from + keys->offset);
        lua_setfield(L, -2, keys->name);
    }
}
