#include "script/values/arguments.h"
#include "content/kinds/content.h"
#include <stdlib.h>

enum { LONGEST_NAME = 255, LONGEST_MESSAGE = 900 };

void raise_error(lua_State *L, const char *format, ...) {
    char message[LONGEST_MESSAGE + 2]; /* with one byte more, to see where a character ends */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    message[text_fitting_size(message, LONGEST_MESSAGE)] = '\0';
    luaL_error(L, "%s", message);
    abort(); /* luaL_error does not return */
}

const char *push_value_in_words(lua_State *L, int index) {
    int type = lua_type(L, index);
    if (type == LUA_TSTRING)
        return lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
    if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD)
        return lua_pushfstring(L, "a %s", lua_typename(L, type));
    if (type == LUA_TNUMBER && isnan(lua_tonumber(L, index)))
        return lua_pushliteral(L, "nan");
    return type == LUA_TNONE ? lua_pushliteral(L, "nil") : vm_tostring(L, index);
}

void raise_wrong_value(lua_State *L, int index, const char *what, const char *wanted) {
    raise_error(L, "%s must be %s, not %s", what, wanted, push_value_in_words(L, index));
}

static _Noreturn void raise_out_of_range(lua_State *L, int index, const char *what,
                                         const char *noun, double least, double most) {
    char wanted[96];
    if (lua_type(L, index) != LUA_TNUMBER)
        raise_wrong_value(L, index, what, noun);
    snprintf(wanted, sizeof wanted, "%s from %.10g to %.10g", noun, least, most);
    raise_wrong_value(L, index, what, wanted);
}

double check_number(lua_State *L, int index, const char *what, double least, double most) {
    double number = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : (double)NAN;
    if (!(number >= least && number <= most))
        raise_out_of_range(L, index, what, "a number", least, most);
    return number;
}

int check_integer(lua_State *L, int index, const char *what, int least, int most) {
    double number = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : (double)NAN;
    if (!(number >= least && number <= most && number == floor(number)))
        raise_out_of_range(L, index, what, "a whole number", least, most);
    return (int)number;
}

bool check_flag(lua_State *L, int index, const char *what) {
    if (!lua_isboolean(L, index))
        raise_wrong_value(L, index, what, "true or false");
    return lua_toboolean(L, index);
}

const char *check_name(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TSTRING)
        raise_wrong_value(L, index, what, "a name in quotes");
    size_t length;
    const char *name = lua_tolstring(L, index, &length);
    if (length > LONGEST_NAME || strlen(name) != length)
        raise_error(L, "%s must be a name of at most %d bytes, none of them zero", what,
                    LONGEST_NAME);
    return name;
}

Vec3 check_vector(lua_State *L, int index, const char *what) {
    const Vec3 *vector = test_vec3(L, index);
    if (!vector)
        raise_wrong_value(L, index, what, "a vec3");
    if (!vec3_in_world(*vector))
        raise_wrong_value(L, index, what, "finite and within 10 km of the origin");
    return *vector;
}

const void *find_or_raise(lua_State *L, const char *noun, const char *name, const void *items,
                          int count, size_t item_size) {
    const void *item = content_search(items, count, item_size, name);
    if (item)
        return item;
    Suggestion suggestion = {.wanted = name};
    content_offer_names(items, count, item_size, &suggestion);
    raise_error(L, "no %s \"%s\"%s", noun, name, suggestion_text(&suggestion));
}

static bool is_listed(lua_State *L, int index, const char *const *keys) {
    const char *key = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
    while (*keys && strcmp(*keys, key) != 0)
        keys++;
    return *keys != NULL;
}

/* The first in canonical order, so that the message is repeatable. */
static _Noreturn void raise_unknown_option(lua_State *L, int table, const char *what,
                                           const char *const *keys) {
    vm_push_sorted_keys(L, table);
    for (int i = 1; lua_rawgeti(L, -1, i), is_listed(L, -1, keys); i++)
        lua_pop(L, 1);
    Suggestion suggestion = {.wanted = vm_tostring(L, -1)};
    for (; *keys; keys++)
        suggestion_offer(&suggestion, *keys);
    raise_error(L, "%s has no option \"%s\"%s", what, suggestion.wanted,
                suggestion_text(&suggestion));
}

void check_options(lua_State *L, int table, const char *what, const char *const *keys) {
    if (lua_isnoneornil(L, table))
        return;
    if (!lua_istable(L, table))
        raise_wrong_value(L, table, lua_pushfstring(L, "the options of %s", what), "a table");
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (!is_listed(L, -2, keys))
            raise_unknown_option(L, table, what, keys);
}

bool option_push(lua_State *L, int table, const char *key) {
    if (!lua_istable(L, table))
        return false;
    table = lua_absindex(L, table);
    lua_pushstring(L, key);
    if (lua_rawget(L, table) != LUA_TNIL)
        return true;
    lua_pop(L, 1);
    return false;
}

double option_number(lua_State *L, int table, const char *key, double fallback, double least,
                     double most) {
    if (!option_push(L, table, key))
        return fallback;
    double number = check_number(L, -1, key, least, most);
    lua_pop(L, 1);
    return number;
}

bool option_flag(lua_State *L, int table, const char *key, bool fallback) {
    if (!option_push(L, table, key))
        return fallback;
    bool flag = check_flag(L, -1, key);
    lua_pop(L, 1);
    return flag;
}

Vec3 option_vector(lua_State *L, int table, const char *key, Vec3 fallback) {
    if (!option_push(L, table, key))
        return fallback;
    Vec3 vector = check_vector(L, -1, key);
    lua_pop(L, 1);
    return vector;
}

const char *option_name(lua_State *L, int table, const char *key) {
    if (!option_push(L, table, key))
        return NULL;
    const char *name = check_name(L, -1, key);
    lua_pop(L, 1);
    return name;
}

void raise_read_only(lua_State *L, const char *what) {
    raise_error(L, "%s.%s cannot be written", what, vm_tostring(L, 2));
}

static int refuse_write(lua_State *L) {
    raise_error(L, "the field \"%s\" cannot be written", vm_tostring(L, 2));
}

/* Makes the function on top of the stack the __index of the table under it, and leaves that table
   in its place. Lua then finds a method without a call. */
static void put_behind_methods(lua_State *L) {
    lua_newtable(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
}

void define_members(lua_State *L, const char *const *fields, const luaL_Reg *methods,
                    lua_CFunction read, lua_CFunction write) {
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    for (int i = 0; fields[i]; i++) {
        lua_pushinteger(L, i);
        lua_setfield(L, -2, fields[i]);
    }
    lua_pushvalue(L, -1);
    lua_pushcclosure(L, read, 1);
    if (!fields[0])
        put_behind_methods(L);
    lua_setfield(L, -3, "__index");
    lua_pushcclosure(L, write ? write : refuse_write, 1);
    lua_setfield(L, -2, "__newindex");
    lua_pop(L, 1);
}

static const char *const OWNER_METHODS[] = {"after",   "every", "on",       "override", "play",
                                            "release", "run",   "multiply", "carry",    NULL};

int check_member(lua_State *L, const char *what) {
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TFUNCTION)
        return MEMBER_METHOD;
    if (type == LUA_TNUMBER)
        return (int)lua_tointeger(L, -1);
    Suggestion suggestion = {.wanted = vm_tostring(L, 2)};
    vm_offer_keys(L, lua_upvalueindex(1), &suggestion);
    const char *advice = suggestion_text(&suggestion);
    if ((strcmp(what, "actor") == 0 || strcmp(what, "object") == 0) &&
        is_listed(L, 2, OWNER_METHODS))
        advice = "; call it on self, which ends it with the state";
    else if (!*advice && strcmp(what, "actor") == 0)
        advice = "; keep values of your own in actor.data";
    else if (!*advice && strcmp(what, "object") == 0)
        advice = "; keep values of your own in object.data";
    raise_error(L, "%s has no field \"%s\"%s", what, suggestion.wanted, advice);
}
