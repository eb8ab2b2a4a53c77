/* Between tables and the text of sim/data/plain_data.h. */
#include "script/values/arguments.h"
#include "script/values/values.h"
#include "script/vm/userdata.h"
#include "sim/data/plain_data.h"
#include <cjson/cJSON.h>

#define LARGEST_EXACT ((lua_Integer)1 << 53)

/* The text is in a userdata, so that raising leaves nothing to free. */
typedef struct {
    lua_State *L;
    const PlainUse *use;
    int block; /* that userdata's place on the stack */
    size_t size;
    int keys[DEEPEST_PLAIN_DATA], depth; /* the places of the keys on the way to a value */
} PlainWriter;

static _Noreturn void refuse(const PlainWriter *writer, const char *reason) {
    lua_State *L = writer->L;
    const char *path = writer->use->name;
    for (int i = 0; i < writer->depth; i++) {
        int key = writer->keys[i];
        path = lua_isinteger(L, key) ? lua_pushfstring(L, "%s[%I]", path, lua_tointeger(L, key))
                                     : lua_pushfstring(L, "%s.%s", path, lua_tostring(L, key));
    }
    raise_error(L, "%s cannot be %s: %s", path, writer->use->verb, reason);
}

static void put(PlainWriter *writer, const char *text) {
    lua_State *L = writer->L;
    size_t length = strlen(text), size = writer->size + length;
    if (size > writer->use->most_bytes) {
        writer->depth = 0;
        refuse(writer, lua_pushfstring(L, "it is larger than the limit of %d bytes",
                                       (int)writer->use->most_bytes));
    }
    if (size > lua_rawlen(L, writer->block)) {
        memcpy(lua_newuserdatauv(L, 2 * size, 0), lua_touserdata(L, writer->block), writer->size);
        lua_replace(L, writer->block);
    }
    memcpy((char *)lua_touserdata(L, writer->block) + writer->size, text, length);
    writer->size = size;
}

static void put_number(PlainWriter *writer, double number) {
    if (!isfinite(number))
        refuse(writer, "it is not a finite number");
    PlainNumber spelt = plain_data_number(number);
    put(writer, spelt.text);
}

static void put_text(PlainWriter *writer, int index) {
    size_t length;
    const char *text = lua_tolstring(writer->L, index, &length);
    if (text_valid_length(text) != length)
        refuse(writer, "its text is not UTF-8, or has a zero byte");
    put(writer, "\"");
    for (; *text; text++) {
        char spelt[8] = {*text};
        if (*text == '"' || *text == '\\' || *text == '\n')
            snprintf(spelt, sizeof spelt, "\\%c", *text == '\n' ? 'n' : *text);
        else if ((unsigned char)*text < ' ')
            snprintf(spelt, sizeof spelt, "\\u%04x", (unsigned char)*text);
        put(writer, spelt);
    }
    put(writer, "\"");
}

static void check_key(const PlainWriter *writer, bool is_list, int position) {
    lua_State *L = writer->L;
    if (is_list ? !lua_isinteger(L, -1) || lua_tointeger(L, -1) != position
                : lua_type(L, -1) != LUA_TSTRING)
        refuse(writer, lua_pushfstring(L,
                                       "it has the key %s, and a table must be a list with no gaps "
                                       "or have only text for keys",
                                       vm_tostring(L, -1)));
    if (!is_list && strcmp(lua_tostring(L, -1), VECTOR_KEY) == 0)
        refuse(writer, "the key \"" VECTOR_KEY "\" is kept for vectors");
}

static void put_value(PlainWriter *writer, int index);

static void put_table(PlainWriter *writer, int index) {
    lua_State *L = writer->L;
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    if (writer->depth == DEEPEST_PLAIN_DATA)
        refuse(writer, "it is nested more than 16 deep, or contains itself");
    if (vm_has_metatable(L, index))
        refuse(writer, "it has a metatable, which would be lost");
    vm_push_sorted_keys(L, index);
    int keys = lua_gettop(L), count = (int)lua_rawlen(L, keys);
    bool is_list = lua_rawgeti(L, index, 1) != LUA_TNIL;
    put(writer, is_list ? "[" : "{");
    for (int i = 1; i <= count; i++, lua_pop(L, 2)) {
        lua_rawgeti(L, keys, i);
        check_key(writer, is_list, i);
        put(writer, i > 1 ? "," : "");
        writer->keys[writer->depth++] = lua_gettop(L);
        if (!is_list) {
            put_text(writer, -1);
            put(writer, ":");
        }
        lua_pushvalue(L, -1);
        lua_rawget(L, index);
        put_value(writer, lua_gettop(L));
        writer->depth--;
    }
    put(writer, is_list ? "]" : "}");
    lua_pop(L, 2);
}

static void put_value(PlainWriter *writer, int index) {
    lua_State *L = writer->L;
    const Vec3 *vector = test_vec3(L, index);
    lua_Integer whole = lua_isinteger(L, index) ? lua_tointeger(L, index) : 0;
    if (whole > LARGEST_EXACT || whole < -LARGEST_EXACT)
        refuse(writer, "it is a whole number beyond 2^53");
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: put(writer, lua_toboolean(L, index) ? "true" : "false"); return;
    case LUA_TNUMBER: put_number(writer, lua_tonumber(L, index)); return;
    case LUA_TSTRING: put_text(writer, index); return;
    case LUA_TTABLE: put_table(writer, index); return;
    default: break;
    }
    if (!vector)
        refuse(writer, lua_pushfstring(L,
                                       "it is %s; use numbers, text, booleans, vec3 and tables of "
                                       "those",
                                       push_value_in_words(L, index)));
    const double parts[] = {vector->x, vector->y, vector->z};
    for (int i = 0; i < 3; i++) {
        put(writer, i ? "," : "{\"" VECTOR_KEY "\":[");
        put_number(writer, parts[i]);
    }
    put(writer, "]}");
}

const char *check_plain_data(lua_State *L, int index, PlainUse use) {
    index = lua_absindex(L, index);
    if (lua_isnoneornil(L, index))
        return lua_pushliteral(L, NO_PLAIN_DATA);
    if (!lua_istable(L, index))
        raise_wrong_value(L, index, use.name, "a table");
    lua_newuserdatauv(L, 0, 0);
    PlainWriter writer = {L, &use, .block = lua_gettop(L)};
    put_table(&writer, index);
    lua_pushlstring(L, lua_touserdata(L, writer.block), writer.size);
    lua_replace(L, writer.block);
    return lua_tostring(L, -1);
}

static void push_part(lua_State *L, const cJSON *json) {
    Vec3 vector;
    double number = json->valuedouble;
    luaL_checkstack(L, 4, NULL);
    if (cJSON_IsNumber(json) && fabs(number) <= (double)LARGEST_EXACT && number == floor(number)) {
        lua_pushinteger(L, (lua_Integer)number);
    } else if (!json->child) {
        push_json(L, json);
    } else if (plain_data_vector(json, &vector)) {
        push_vec3(L, vector);
    } else {
        lua_newtable(L);
        int items = 0;
        for (const cJSON *child = json->child; child; child = child->next) {
            push_part(L, child);
            if (cJSON_IsObject(json))
                lua_setfield(L, -2, child->string);
            else
                lua_rawseti(L, -2, ++items);
        }
    }
}

void push_plain_data(lua_State *L, const char *text) {
    cJSON *json = memory_granted(cJSON_Parse(text));
    push_part(L, json);
    cJSON_Delete(json);
}

Command check_command(lua_State *L, int index) {
    const char *name = check_name(L, index, "the command's name");
    if (!label_is_sound(name, LONGEST_COMMAND_NAME))
        raise_error(L, "a command's name must be one line of 1 to %d bytes", LONGEST_COMMAND_NAME);
    PlainUse use = {"fields", "sent", .most_bytes = LONGEST_COMMAND_FIELDS};
    return (Command){.name = name, .fields = check_plain_data(L, index + 1, use)};
}
