#include "script/values/values.h"
#include "script/values/arguments.h"

enum { DEEPEST = 8, MOST_FIELDS = 4096, MOST_TEXT = 1 << 20 };

void push_number(lua_State *L, double number) {
    if (fabs(number) < 0x1p31 && number == floor(number))
        lua_pushinteger(L, (lua_Integer)number);
    else
        lua_pushnumber(L, number);
}

/* With room for `spare` more keys. */
static void push_table(lua_State *L, Value table, int spare, PushEntity *push_entity) {
    luaL_checkstack(L, 8, NULL);
    int count = table.table.count, listed = count && !table.table.fields[0].key ? count : 0;
    int named = spare;
    for (int i = listed; i < count; i++)
        named += table.table.fields[i].value.type != VALUE_NIL;
    lua_createtable(L, listed, named);
    for (int i = 0, items = 0; i < count; i++) {
        const ValueField *field = &table.table.fields[i];
        if (field->key && field->value.type == VALUE_NIL)
            continue;
        push_value(L, field->value, push_entity);
        if (field->key)
            lua_setfield(L, -2, field->key);
        else
            lua_rawseti(L, -2, ++items);
    }
}

void push_value(lua_State *L, Value value, PushEntity *push_entity) {
    switch (value.type) {
    case VALUE_NIL: lua_pushnil(L); break;
    case VALUE_FLAG: lua_pushboolean(L, value.flag); break;
    case VALUE_INTEGER: lua_pushinteger(L, value.integer); break;
    case VALUE_NUMBER: lua_pushnumber(L, value.number); break;
    case VALUE_TEXT: lua_pushstring(L, value.text); break;
    case VALUE_VECTOR: push_vec3(L, value.vector); break;
    case VALUE_TABLE: push_table(L, value, 0, push_entity); break;
    case VALUE_ACTOR:
    case VALUE_OBJECT:
        if (push_entity)
            push_entity(L, value);
        else
            lua_pushinteger(L, value.actor);
        break;
    case VALUE_SCRIPT:
        if (value.script)
            lua_rawgeti(L, LUA_REGISTRYINDEX, value.script);
        else
            lua_pushnil(L);
        break;
    }
}

void push_event(lua_State *L, const Event *event, PushEntity *push_entity) {
    push_table(L, event->fields, 3, push_entity);
    lua_pushinteger(L, event->tick);
    lua_setfield(L, -2, "tick");
    lua_pushstring(L, event->kind);
    lua_setfield(L, -2, "kind");
    push_value(L, value_actor(event->actor), push_entity);
    lua_setfield(L, -2, "actor");
}

typedef struct {
    int keeper; /* a list, on the stack, of the memory and text that the result borrows */
    int kept, fields;
    size_t text_size;
} ValueReader;

static Value read_value(lua_State *L, int index, ValueReader *reader, int depth);

static void keep_top(lua_State *L, ValueReader *reader) {
    lua_rawseti(L, reader->keeper, ++reader->kept);
}

/* One string may be in a table many times, and each is copied. */
static const char *read_text(lua_State *L, int index, ValueReader *reader) {
    if ((reader->text_size += lua_rawlen(L, index)) > MOST_TEXT)
        luaL_error(L, "the table has more than %d MB of text", MOST_TEXT >> 20);
    return lua_tostring(L, index);
}

static Value read_table(lua_State *L, int index, ValueReader *reader, int depth) {
    if (depth == DEEPEST)
        luaL_error(L, "the table is nested more than %d deep, or contains itself", DEEPEST);
    luaL_checkstack(L, 8, NULL);
    vm_push_sorted_keys(L, index);
    int keys = lua_gettop(L), count = (int)lua_rawlen(L, keys);
    if ((reader->fields += count) > MOST_FIELDS)
        luaL_error(L, "the table has more than %d values", MOST_FIELDS);
    ValueField *fields = lua_newuserdatauv(L, (size_t)count * sizeof *fields, 0);
    keep_top(L, reader);
    for (int i = 0; i < count; i++) {
        bool named = lua_rawgeti(L, keys, i + 1) == LUA_TSTRING;
        if (!named && !(lua_isinteger(L, -1) && lua_tointeger(L, -1) == i + 1))
            luaL_error(L, "the table must be a list or have names for keys, but has the key %s",
                       vm_tostring(L, -1));
        fields[i].key = named ? read_text(L, -1, reader) : NULL;
        lua_rawget(L, index);
        fields[i].value = read_value(L, lua_gettop(L), reader, depth + 1);
        lua_pop(L, 1);
    }
    keep_top(L, reader);
    return value_table(fields, count);
}

static Value read_value(lua_State *L, int index, ValueReader *reader, int depth) {
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return (Value){0};
    case LUA_TBOOLEAN: return value_flag(lua_toboolean(L, index));
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? value_integer(lua_tointeger(L, index))
                                       : value_number(plain_nan(lua_tonumber(L, index)));
    case LUA_TSTRING:
        lua_pushvalue(L, index);
        keep_top(L, reader);
        return value_text(read_text(L, index, reader));
    case LUA_TTABLE: return read_table(L, index, reader, depth);
    default: break;
    }
    const Vec3 *vector = test_vec3(L, index);
    if (vector)
        return value_vector(
            (Vec3){plain_nan(vector->x), plain_nan(vector->y), plain_nan(vector->z)});
    const EntityId *object = userdata_test(L, index, USERDATA_OBJECT); /* its first member */
    if (object)
        return value_object(*object);
    const ActorId *actor = userdata_test(L, index, USERDATA_ACTOR);
    if (!actor)
        raise_error(
            L,
            "a %s cannot be stored here; use numbers, text, booleans, vec3, actors, objects "
            "and tables of those",
            luaL_typename(L, index));
    return value_actor(*actor);
}

Value check_value(lua_State *L, int index) {
    index = lua_absindex(L, index);
    bool absent = lua_isnone(L, index);
    lua_newtable(L);
    return absent ? (Value){0} : read_value(L, index, &(ValueReader){.keeper = lua_gettop(L)}, 0);
}
