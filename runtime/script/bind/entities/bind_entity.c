/* What stands for an actor or an object in scripts: one value for as long as anything holds it,
   with its `data`, and the fields that sim/fields/ lists. */
#include "script/bind/bindings.h"
#include "sim/world/object.h"
#include <assert.h>

static UserdataKind handle_kind(bool is_actor) {
    return is_actor ? USERDATA_ACTOR : USERDATA_OBJECT;
}

/* Leaves it on the stack. */
static EntityHandle *create_handle(lua_State *L, EntityId id, bool is_actor) {
    EntityHandle *handle =
        userdata_push(L, handle_kind(is_actor), sizeof *handle, id, ENTITY_VALUES);
    handle->id = id;
    push_kept(L, script_of(L)->entities);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, id);
    lua_pop(L, 1);
    return handle;
}

void push_entity(lua_State *L, Value entity) {
    push_kept(L, script_of(L)->entities);
    if (lua_rawgeti(L, -1, entity.object) == LUA_TNIL && entity.object) {
        lua_pop(L, 1);
        create_handle(L, entity.object, entity.type == VALUE_ACTOR);
    }
    lua_remove(L, -2);
}

int push_entities(lua_State *L, Entity *const *entities, int count) {
    lua_createtable(L, count, 0);
    for (int i = 0, listed = 0; i < count; i++) {
        if (!entities[i]->removed) {
            push_kept(L, entities[i]->script);
            lua_rawseti(L, -2, ++listed);
        }
    }
    return 1;
}

EntityHandle *test_entity(lua_State *L, int index) {
    EntityHandle *handle = userdata_test(L, index, USERDATA_ACTOR);
    return handle ? handle : userdata_test(L, index, USERDATA_OBJECT);
}

Entity *check_living(lua_State *L, const EntityHandle *handle, const char *noun) {
    if (!handle->entity)
        raise_error(L, "%s %u has been removed; check %s.valid first", noun, handle->id, noun);
    return handle->entity;
}

/* Lays the table that a script spawned it with over `data`, and notes its keys in `given`. */
static void lay_spawn_data(lua_State *L, int data, int given) {
    push_kept(L, script_of(L)->spawn_data);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, data);
        lua_pushvalue(L, -1);
        lua_pushboolean(L, true);
        lua_rawset(L, given);
    }
    lua_pop(L, 1);
    script_of(L)->spawn_data = 0;
}

void entity_spawned(World *world, Entity *entity, const struct cJSON *base,
                    const struct cJSON *own) {
    lua_State *L = running_thread(world);
    create_handle(L, entity->id, entity->kind->is_actor)->entity = entity;
    int handle = lua_gettop(L), data = handle + 1;
    lua_newtable(L);
    merge_json_edits(L, (EditedTable){.index = data}, NULL, base);
    merge_json_edits(L, (EditedTable){.index = data}, NULL, own);
    if (script_of(L)->spawn_data) {
        lua_newtable(L);
        lay_spawn_data(L, data, data + 1);
    } else { /* an object's own comes with each edit, since a save may change it too */
        push_json(L, entity->kind->is_actor ? own : NULL);
    }
    lua_setiuservalue(L, handle, ENTITY_GIVEN);
    lua_setiuservalue(L, handle, ENTITY_DATA);
    entity->script = luaL_ref(L, LUA_REGISTRYINDEX);
}

static const char *label_of(const Entity *entity) {
    return entity->kind->is_actor ? actor_of(entity)->character->name
                                  : object_label(object_of(entity));
}

void data_edited(World *world, Entity *entity, const struct cJSON *old, const struct cJSON *data) {
    lua_State *L = running_thread(world);
    int handle = lua_gettop(L) + 1;
    push_kept(L, entity->script);
    lua_getiuservalue(L, handle, ENTITY_DATA);
    EditedTable into = {handle + 1, .report = script_of(L)->report};
    into.given = lua_getiuservalue(L, handle, ENTITY_GIVEN) == LUA_TTABLE ? handle + 2 : 0;
    into.name = lua_pushfstring(L, "%s %I (%s): data", entity->kind->noun, (lua_Integer)entity->id,
                                label_of(entity));
    merge_json_edits(L, into, old, data);
    lua_settop(L, handle - 1);
}

void entity_removed(World *world, Entity *entity) {
    lua_State *L = running_thread(world);
    push_kept(L, entity->script);
    *test_entity(L, -1) = (EntityHandle){
        entity->id, NULL, entity->kind->is_actor ? NULL : object_label(object_of(entity))};
    lua_pop(L, 1);
}

void *show_data(const World *world, const Entity *entity) {
    const Script *script = world->host->script_context;
    lua_State *L = vm_state(script->vm);
    if (!lua_checkstack(L, 2))
        return NULL;
    push_kept(L, entity ? entity->script : script->shared);
    if (entity) {
        lua_getiuservalue(L, -1, ENTITY_DATA);
        lua_remove(L, -2);
    }
    return L;
}

/* These three are reached only through read_member, which has checked the handle. */
static int push_id(lua_State *L) {
    lua_pushinteger(L, test_entity(L, 1)->id);
    return 1;
}

static int push_valid(lua_State *L) {
    lua_pushboolean(L, test_entity(L, 1)->entity != NULL);
    return 1;
}

static int push_data(lua_State *L) {
    const EntityHandle *handle = test_entity(L, 1);
    if (!handle->entity)
        check_living(L, handle, userdata_test(L, 1, USERDATA_ACTOR) ? "actor" : "object");
    lua_getiuservalue(L, 1, ENTITY_DATA);
    return 1;
}

static inline int read_member(lua_State *L, bool is_actor, const char *noun) {
    const EntityHandle *handle = userdata_check(L, 1, handle_kind(is_actor));
    const BoundFields *bound = &script_of(L)->bound_fields[is_actor];
    int index = check_member(L, noun);
    if (index == MEMBER_METHOD)
        return 1;
    if (bound->pushers[index])
        return bound->pushers[index](L);
    push_field(L, check_living(L, handle, noun), bound->fields[index]);
    return 1;
}

static int write_member(lua_State *L, bool is_actor, const char *noun) {
    Entity *entity = check_living(L, userdata_check(L, 1, handle_kind(is_actor)), noun);
    int index = check_member(L, noun);
    if (index == MEMBER_METHOD)
        raise_read_only(L, noun);
    write_field(L, entity, script_of(L)->bound_fields[is_actor].fields[index]);
    return 0;
}

static int actor_read(lua_State *L) {
    return read_member(L, true, "actor");
}

static int object_read(lua_State *L) {
    return read_member(L, false, "object");
}

static int actor_write(lua_State *L) {
    return write_member(L, true, "actor");
}

static int object_write(lua_State *L) {
    return write_member(L, false, "object");
}

static int entity_tostring(lua_State *L) {
    const EntityHandle *handle = test_entity(L, 1);
    const Entity *entity = handle->entity;
    bool is_actor = userdata_test(L, 1, USERDATA_ACTOR);
    const char *label = entity ? label_of(entity) : "removed";
    lua_pushfstring(L, "%s %I (%s)", is_actor ? "actor" : "object", (lua_Integer)handle->id, label);
    return 1;
}

static lua_CFunction find_pusher(const LiveValue *live_values, const char *key) {
    while (live_values->key && strcmp(live_values->key, key) != 0)
        live_values++;
    return live_values->push;
}

void define_entity(lua_State *L, const EntityKind *kind, const luaL_Reg *methods,
                   const LiveValue *live_values) {
    static const LiveValue common[] = {
        {"id", push_id}, {"valid", push_valid}, {"data", push_data}, {0}};
    BoundFields *bound = &script_of(L)->bound_fields[kind->is_actor];
    const char *keys[MOST_ENTITY_FIELDS + 1] = {0};
    for (int i = 0, count = fields_list(kind, FOR_SCRIPTS, bound->fields); i < count; i++) {
        const PartField *row = bound->fields[i].row;
        lua_CFunction own = find_pusher(live_values, row->key);
        keys[i] = row->key;
        bound->pushers[i] = own ? own : find_pusher(common, row->key);
        assert(bound->pushers[i] || row->read || row->is_stored);
    }
    userdata_define(L, handle_kind(kind->is_actor), kind->noun);
    lua_pushcfunction(L, entity_tostring);
    lua_setfield(L, -2, "__tostring");
    define_members(L, keys, methods, kind->is_actor ? actor_read : object_read,
                   kind->is_actor ? actor_write : object_write);
}
