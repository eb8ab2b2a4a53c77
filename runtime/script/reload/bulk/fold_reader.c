#include "script/reload/bulk/fold_reader.h"
#include "script/vm/vm_private.h"

/* The stack of a reading: two or three arguments, and then the reader's user values. */
enum { READER = 1, POSITION, ONLY_ITEMS, TABLES, OTHERS, METATABLE, SLOTS };

lua_Integer fold_token_integer(const char *token) {
    lua_Integer value;
    memcpy(&value, token + 1, sizeof value);
    return value;
}

/* Gives the end of the table's part of the string. Its keys are in order, positions first. */
static const char *scan_table(const char *key, FoldedTable *table, int *child_count) {
    for (const char *value; *key != 'e'; key = value + fold_token_size(value)) {
        value = key + fold_token_size(key);
        lua_Integer position = *key == 'i' ? fold_token_integer(key) : 0;
        if (position > 0 && table->length != NOT_A_LIST)
            table->length = position == table->length + 1 ? table->length + 1 : NOT_A_LIST;
        *child_count += *value == 'n';
    }
    return key + 1;
}

int fold_open(lua_State *L) {
    int count = (int)lua_rawlen(L, READER_TABLES);
    size_t size = sizeof(FoldReader) + (size_t)(count + 1) * sizeof(FoldedTable);
    FoldReader *reader = lua_newuserdatauv(L, size, READER_METATABLE);
    reader->image = lua_tostring(L, READER_IMAGE);
    reader->count = count;
    const char *at = reader->image;
    for (int i = 0, next_child = 1; i <= count; i++) {
        reader->tables[i] = (FoldedTable){
            .at = (uint32_t)(at - reader->image), .first_child = next_child, .partner = NO_PARTNER};
        if (i < count)
            at = scan_table(at, &reader->tables[i], &next_child);
    }
    for (int i = READER_IMAGE; i <= READER_METATABLE; i++) {
        lua_pushvalue(L, i);
        lua_setiuservalue(L, -2, i);
    }
    return 1;
}

static const FoldReader *begin_reading(lua_State *L) {
    lua_settop(L, ONLY_ITEMS);
    for (int i = READER_TABLES; i <= READER_METATABLE; i++)
        lua_getiuservalue(L, READER, i);
    return lua_touserdata(L, READER);
}

/* Gives the token after it. */
static const char *push_token(lua_State *L, const char *token, int *next_child) {
    double numbers[3] = {0};
    size_t size = fold_token_size(token);
    if (*token == 'd' || *token == 'v')
        memcpy(numbers, token + 1, size - 1);
    switch (*token) {
    case 'i': lua_pushinteger(L, fold_token_integer(token)); break;
    case 'd': lua_pushnumber(L, numbers[0]); break;
    case 'v': push_vec3(L, (Vec3){numbers[0], numbers[1], numbers[2]}); break;
    case 's': lua_pushlstring(L, token + 2, size - 2); break;
    case 'r': lua_rawgeti(L, OTHERS, fold_token_integer(token)); break;
    case 'n': lua_rawgeti(L, TABLES, ++*next_child); break;
    case 'm': lua_pushvalue(L, METATABLE); break;
    default: lua_pushboolean(L, *token == 't');
    }
    return token + size;
}

int fold_slots(lua_State *L) {
    const FoldReader *reader = begin_reading(L);
    const FoldedTable *table = &reader->tables[lua_tointeger(L, POSITION) - 1];
    int next_child = table->first_child;
    lua_createtable(L, table->length == NOT_A_LIST ? 0 : table->length, 0);
    for (const char *at = reader->image + table->at; *at != 'e'; lua_rawset(L, SLOTS))
        at = push_token(L, push_token(L, at, &next_child), &next_child);
    return 1;
}

int fold_next_unkept(lua_State *L) {
    const FoldReader *reader = lua_touserdata(L, READER);
    lua_Integer i = lua_tointeger(L, POSITION);
    while (i < reader->count && reader->tables[i].is_kept)
        i++;
    if (i == reader->count)
        return 0;
    lua_pushinteger(L, i + 1);
    if (reader->tables[i].partner == NO_PARTNER)
        return 1;
    lua_pushinteger(L, reader->tables[i].partner + 1);
    lua_pushboolean(L, reader->tables[i].keeps_edit);
    return 3;
}

/* Writes the table's fields into SLOTS, and gives how many they are. */
static int write_fields(lua_State *L, const FoldReader *reader, const FoldedTable *table) {
    int next_child = table->first_child, count = 0;
    for (const char *at = reader->image + table->at; *at != 'e' && *at != 'm'; count++) {
        at = push_token(L, push_token(L, at, &next_child), &next_child);
        sandbox_rawset(L, SLOTS);
    }
    return count;
}

static void refill(lua_State *L, const FoldReader *reader, int index) {
    lua_settop(L, METATABLE);
    lua_rawgeti(L, TABLES, index + 1);
    int others = -write_fields(L, reader, &reader->tables[index]);
    for (lua_pushnil(L); lua_next(L, SLOTS); lua_pop(L, 1))
        others++;
    if (others == 0)
        return;
    for (lua_pushnil(L); lua_next(L, SLOTS); lua_rawset(L, SLOTS)) { /* play has added some */
        lua_copy(L, -2, -1);
        lua_pushnil(L);
    }
    write_fields(L, reader, &reader->tables[index]);
}

int fold_refill_kept(lua_State *L) {
    const FoldReader *reader = begin_reading(L);
    const FoldedTable *tables = reader->tables, *holder = &tables[lua_tointeger(L, POSITION) - 1];
    bool only_items = lua_toboolean(L, ONLY_ITEMS);
    for (int child = holder[0].first_child; child < holder[1].first_child; child++) {
        if (!tables[child].is_kept || (only_items && !tables[child].is_item))
            continue;
        /* The tables at each depth under it are side by side. */
        for (int from = child, to = child + 1; from < to;
             from = tables[from].first_child, to = tables[to].first_child) {
            vm_renew_time(vm_from(L));
            for (int i = from; i < to; i++)
                refill(L, reader, i);
        }
    }
    return 0;
}
