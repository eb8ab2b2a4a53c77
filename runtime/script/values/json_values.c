#include "script/values/values.h"
#include "script/vm/vm_private.h"
#include <cjson/cJSON.h>
#include <string.h>

enum { DEEPEST = 16, MOST_VALUES = 4000000, MOST_TEXT = 64 << 20 };

static void push_as(lua_State *L, const cJSON *json, bool is_editable) {
    luaL_checkstack(L, 4, NULL);
    if (!json || cJSON_IsNull(json)) {
        lua_pushnil(L);
    } else if (cJSON_IsNumber(json)) {
        push_number(L, json->valuedouble);
    } else if (cJSON_IsString(json)) {
        lua_pushstring(L, json->valuestring);
    } else if (cJSON_IsBool(json)) {
        lua_pushboolean(L, cJSON_IsTrue(json));
    } else {
        lua_newtable(L);
        if (is_editable)
            stamp_at(L, -1)->role = ROLE_CONTENT;
        int items = 0;
        for (const cJSON *child = json->child; child; child = child->next) {
            push_as(L, child, is_editable);
            if (cJSON_IsObject(json))
                lua_setfield(L, -2, child->string);
            else
                lua_rawseti(L, -2, ++items);
        }
    }
}

void push_json(lua_State *L, const cJSON *json) {
    push_as(L, json, false);
}

void push_editable_json(lua_State *L, const cJSON *json) {
    push_as(L, json, true);
}

/* With keys in the same order. cJSON_Compare takes twice as long for each level of nesting. */
static bool same_json(const cJSON *a, const cJSON *b) {
    if (!a || !b)
        return false;
    if (!(cJSON_IsObject(a) && cJSON_IsObject(b)) && !(cJSON_IsArray(a) && cJSON_IsArray(b)))
        return cJSON_Compare(a, b, true);
    bool named = cJSON_IsObject(a);
    for (a = a->child, b = b->child; a && b; a = a->next, b = b->next)
        if ((named && strcmp(a->string, b->string) != 0) || !same_json(a, b))
            return false;
    return !a && !b;
}

/* Pushes a table from each key of an object, which may be NULL, to its value. */
static void push_index(lua_State *L, const cJSON *json) {
    lua_newtable(L);
    for (const cJSON *child = json ? json->child : NULL; child; child = child->next) {
        lua_pushlightuserdata(L, (void *)child);
        lua_setfield(L, -2, child->string);
    }
}

static const cJSON *look_up(lua_State *L, int index, const char *key) {
    lua_getfield(L, index, key);
    const cJSON *json = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return json;
}

/* One key, whose value was `was` and is `now`; either may be NULL. */
static void merge_key(lua_State *L, EditedTable into, const cJSON *was, const cJSON *now) {
    const char *key = (now ? now : was)->string;
    int top = lua_gettop(L);
    lua_pushstring(L, key);
    bool is_table = lua_rawget(L, into.index) == LUA_TTABLE;
    bool goes_within = is_table && cJSON_IsObject(now) && !cJSON_IsArray(was);
    int given = into.given ? lua_getfield(L, into.given, key) : LUA_TNIL;
    if (given != LUA_TNIL && !(given == LUA_TTABLE && goes_within)) {
        lua_settop(L, top);
        return;
    }
    EditedTable within = {top + 1, given == LUA_TNIL ? 0 : top + 2, into.report, NULL};
    if (is_table && into.report)
        within.name = lua_pushfstring(L, "%s.%s", into.name, key);
    if (is_table && !has_role(L, within.index, ROLE_CONTENT)) {
        if (into.report)
            reload_report_add(
                into.report, NOTE_LEFT, "content", 0,
                lua_pushfstring(L, "%s keeps the table that play put there", within.name));
    } else if (goes_within) {
        merge_json_edits(L, within, cJSON_IsObject(was) ? was : NULL, now);
    } else {
        lua_pushstring(L, key);
        push_editable_json(L, now);
        lua_rawset(L, into.index);
        if (now)
            order_note_new_key(L, into.index);
    }
    lua_settop(L, top);
}

void merge_json_edits(lua_State *L, EditedTable into, const cJSON *old, const cJSON *json) {
    if (old == json || same_json(old, json))
        return;
    into.index = lua_absindex(L, into.index);
    luaL_checkstack(L, 12, NULL);
    if (old) {
        push_index(L, json);
        for (const cJSON *was = old->child; was; was = was->next)
            if (!look_up(L, -1, was->string))
                merge_key(L, into, was, NULL);
        lua_pop(L, 1);
        push_index(L, old);
    }
    for (const cJSON *now = json ? json->child : NULL; now; now = now->next) {
        const cJSON *was = old ? look_up(L, -1, now->string) : NULL;
        if (!same_json(was, now))
            merge_key(L, into, was, now);
    }
    lua_pop(L, old ? 1 : 0);
}

typedef struct {
    size_t values, text;
} JsonTally;

/* Raises for what JSON cannot hold, before anything is built that would have to be freed. */
static void check_fits(lua_State *L, int index, int depth, JsonTally *tally) {
    int type = lua_type(L, index);
    if (type == LUA_TSTRING && (tally->text += lua_rawlen(L, index)) > MOST_TEXT)
        luaL_error(L, "the table has more than %d MB of text", MOST_TEXT >> 20);
    if (++tally->values > MOST_VALUES)
        luaL_error(L, "the table has more than %d values", MOST_VALUES);
    if (type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING || test_vec3(L, index))
        return;
    if (type != LUA_TTABLE)
        luaL_error(L, "JSON cannot hold a %s", luaL_typename(L, index));
    if (depth == DEEPEST)
        luaL_error(L, "the table is nested more than %d deep, or contains itself", DEEPEST);
    luaL_checkstack(L, 8, NULL);
    lua_Integer length = (lua_Integer)lua_rawlen(L, index), keys = 0;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1), keys++) {
        if (lua_type(L, -2) != (length ? LUA_TNUMBER : LUA_TSTRING))
            luaL_error(L, "a table must be a list or have only names for keys");
        if (!length)
            check_fits(L, lua_gettop(L) - 1, depth + 1, tally);
        check_fits(L, lua_gettop(L), depth + 1, tally);
    }
    if (length && keys != length)
        luaL_error(L, "a list must have no gaps");
}

static cJSON *to_json(lua_State *L, int index) {
    const Vec3 *vector = test_vec3(L, index);
    if (vector)
        return cJSON_CreateDoubleArray((double[]){vector->x, vector->y, vector->z}, 3);
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: return cJSON_CreateBool(lua_toboolean(L, index));
    case LUA_TNUMBER: return cJSON_CreateNumber(lua_tonumber(L, index));
    case LUA_TSTRING: return cJSON_CreateString(lua_tostring(L, index));
    case LUA_TTABLE: break;
    default: return cJSON_CreateNull();
    }
    vm_push_sorted_keys(L, index);
    int count = (int)lua_rawlen(L, -1);
    bool is_list = count == 0 || lua_rawlen(L, index) > 0;
    cJSON *json = is_list ? cJSON_CreateArray() : cJSON_CreateObject();
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        lua_pushvalue(L, -1);
        lua_rawget(L, index);
        if (is_list)
            cJSON_AddItemToArray(json, to_json(L, lua_gettop(L)));
        else
            cJSON_AddItemToObject(json, lua_tostring(L, -2), to_json(L, lua_gettop(L)));
        lua_pop(L, 2);
    }
    lua_pop(L, 1);
    return json;
}

cJSON *check_json(lua_State *L, int index) {
    index = lua_absindex(L, index);
    check_fits(L, index, 0, &(JsonTally){0});
    cJSON *json = to_json(L, index);
    if (cJSON_IsArray(json) && !json->child) /* a whole file is an object */
        json->type = cJSON_Object;
    return json;
}
