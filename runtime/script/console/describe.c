#include "script/console/describe.h"
#include "script/bind/bindings.h"
#include "sim/world/object.h"
#include <ctype.h>

enum { DEEPEST = 4, LONGEST_FIELD = 200 };

static const char MORE[] = "...";

typedef struct {
    char *text;
    size_t length, capacity;
    bool full;
} Description;

static void put(Description *writer, const char *text) {
    size_t length = strlen(text);
    if (writer->full)
        return;
    if (writer->length + length + sizeof MORE > writer->capacity) {
        writer->full = true;
        text = MORE;
        length = writer->length + sizeof MORE <= writer->capacity ? strlen(MORE) : 0;
    }
    memcpy(writer->text + writer->length, text, length);
    writer->length += length;
    writer->text[writer->length] = '\0';
}

/* A character at a time, so that none is cut in two. */
static void put_quoted(Description *writer, const char *text, size_t size) {
    put(writer, "\"");
    for (size_t i = 0; i < size && !writer->full;) {
        char piece[8] = {text[i++]};
        unsigned char byte = (unsigned char)piece[0];
        if (byte == '"' || byte == '\\' || byte == '\n')
            snprintf(piece, sizeof piece, "\\%c", byte == '\n' ? 'n' : byte);
        else if (byte < ' ')
            snprintf(piece, sizeof piece, "\\%03d", byte);
        for (int n = 1; byte >= 0xc0 && n < 4 && (text[i] & 0xc0) == 0x80; n++)
            piece[n] = text[i++];
        put(writer, piece);
    }
    put(writer, "\"");
}

static bool is_identifier(lua_State *L, int index) {
    size_t size = 0;
    const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &size) : "";
    for (size_t i = 0; i < size; i++)
        if (!isalnum((unsigned char)text[i]) && text[i] != '_')
            return false;
    return size > 0 && !isdigit((unsigned char)text[0]);
}

static void put_value(Description *writer, lua_State *L, int index, int depth);

static void put_key(Description *writer, lua_State *L, int index) {
    if (is_identifier(L, index)) {
        put(writer, lua_tostring(L, index));
        return;
    }
    put(writer, "[");
    put_value(writer, L, index, DEEPEST);
    put(writer, "]");
}

/* Pushes the key and the value that are `number` in the sorted keys on top of the stack. */
static bool push_entry(lua_State *L, int table, lua_Integer number) {
    if (lua_rawgeti(L, -1, number) == LUA_TNIL) {
        lua_pop(L, 1);
        return false;
    }
    lua_pushvalue(L, -1);
    lua_rawget(L, table);
    return true;
}

static void put_table(Description *writer, lua_State *L, int table, int depth) {
    lua_Integer count = 0;
    vm_check_time(vm_of(L));
    vm_push_sorted_keys(L, table);
    for (; !writer->full && push_entry(L, table, count + 1); lua_pop(L, 2)) {
        put(writer, count++ ? ", " : "{ ");
        if (!lua_isinteger(L, -2) || lua_tointeger(L, -2) != count) {
            put_key(writer, L, -2);
            put(writer, " = ");
        }
        put_value(writer, L, -1, depth + 1);
    }
    put(writer, count ? " }" : "{}");
    lua_pop(L, 1);
}

static void put_value(Description *writer, lua_State *L, int index, int depth) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int type = lua_type(L, index);
    if (type == LUA_TSTRING) {
        put_quoted(writer, lua_tostring(L, index), lua_rawlen(L, index));
    } else if (type == LUA_TFUNCTION || type == LUA_TTHREAD) {
        put(writer, lua_typename(L, type));
    } else if (type != LUA_TTABLE) {
        put(writer, vm_tostring(L, index));
        lua_pop(L, 1);
    } else if (depth < DEEPEST) {
        put_table(writer, L, index, depth);
    } else {
        put(writer, "{...}");
    }
}

void describe_value(lua_State *L, int index, char *buffer, size_t capacity) {
    put_value(&(Description){.text = buffer, .length = strlen(buffer), .capacity = capacity}, L,
              index, 0);
}

typedef struct {
    FieldVisitor *visit;
    void *context;
} Visit;

/* Pops the value. */
static void visit_value(lua_State *L, Visit visit, const char *group, const char *name) {
    char value[LONGEST_FIELD] = "";
    describe_value(L, -1, value, sizeof value);
    visit.visit(visit.context, group, name, value);
    lua_pop(L, 1);
}

/* Pops the table. */
static void visit_table(lua_State *L, Visit visit, const char *group) {
    int table = lua_gettop(L);
    if (lua_istable(L, table)) {
        vm_push_sorted_keys(L, table);
        for (lua_Integer i = 1; push_entry(L, table, i); i++, lua_pop(L, 1)) {
            char name[LONGEST_FIELD] = "";
            put_key(&(Description){.text = name, .capacity = sizeof name}, L, -2);
            visit_value(L, visit, group, name);
        }
    }
    lua_settop(L, table - 1);
}

static void visit_owner(lua_State *L, Visit visit, const Owner *owner) {
    if (!owner || !owner->instance)
        return;
    char group[LONGEST_FIELD];
    snprintf(group, sizeof group, "%s%s%s", class_kind_name(owner->kind),
             owner->class_name ? " " : "", owner->class_name ? owner->class_name : "");
    push_kept(L, owner->instance);
    visit_table(L, visit, group);
}

static void visit_actor(lua_State *L, Visit visit, const Actor *actor) {
    const Weapon *weapon = actor_weapon(actor);
    visit_owner(L, visit, actor->controller.state);
    visit_owner(L, visit, weapon ? weapon->action : actor->loadout.unarmed_action);
    visit_owner(L, visit, weapon ? weapon->equipment : NULL);
    visit_owner(L, visit, actor->controller.brain);
    for (int i = 0; i < actor->controller.traits.count; i++)
        if (actor->controller.traits.items[i]->running)
            visit_owner(L, visit, actor->controller.traits.items[i]);
}

void describe_entity(Script *script, const Entity *entity, FieldVisitor *visitor, void *context) {
    lua_State *L = running_thread(script->world);
    Visit visit = {visitor, context};
    if (entity->kind->is_actor)
        visit_actor(L, visit, actor_of(entity));
    else
        visit_owner(L, visit, object_of(entity)->owner);
    push_kept(L, entity->script);
    lua_getfield(L, -1, "data");
    visit_table(L, visit, "data");
    lua_pop(L, 1);
}

void describe_rules(Script *script, FieldVisitor *visitor, void *context) {
    lua_State *L = running_thread(script->world);
    Visit visit = {visitor, context};
    visit_owner(L, visit, script->world->rules);
    push_kept(L, script->shared);
    visit_table(L, visit, "world.shared");
    push_kept(L, script->progress);
    visit_table(L, visit, "world.progress");
}
