/* Objects and markers, as scripts see them. */
#include "script/bind/bindings.h"
#include "sim/fields/fields.h"
#include "sim/objects/motion.h"
#include "sim/play/objects.h"
#include <cjson/cJSON.h>
#include <stdlib.h>

Object *check_object(lua_State *L, int index) {
    return object_of(check_living(L, userdata_check(L, index, USERDATA_OBJECT), "object"));
}

static Ease check_ease(lua_State *L, int table) {
    const char *name = option_name(L, table, "ease");
    for (Ease ease = 0; name && ease < EASE_STEP; ease++)
        if (strcmp(name, ease_names[ease]) == 0)
            return ease;
    if (name)
        raise_error(L, "ease must be \"linear\", \"smooth\", \"in\" or \"out\", not \"%s\"", name);
    return EASE_LINEAR;
}

static int object_move_to(lua_State *L) {
    Object *object = check_object(L, 1);
    lua_settop(L, 4);
    Vec3 to = check_vector(L, 2, "the position");
    double seconds = check_number(L, 3, "the seconds", 0, LARGEST_NUMBER);
    check_options(L, 4, "move_to", (const char *[]){"yaw", "turn", "ease", NULL});
    if (option_push(L, 4, "yaw") && option_push(L, 4, "turn"))
        raise_error(L, "move_to takes a yaw to end at, or a turn to make, but not both");
    double yaw = option_number(L, 4, "yaw", object->entity.yaw, -LARGEST_NUMBER, LARGEST_NUMBER);
    double turn = option_number(L, 4, "turn", wrap_degrees(yaw - object->entity.yaw),
                                -LARGEST_NUMBER, LARGEST_NUMBER);
    motion_glide(script_of(L)->world, object, to, turn, seconds, check_ease(L, 4));
    return 0;
}

static int object_stop(lua_State *L) {
    motion_stop(script_of(L)->world, check_object(L, 1));
    return 0;
}

static int object_touching(lua_State *L) {
    const EntityIds *touching = &check_object(L, 1)->sensor.touching;
    lua_createtable(L, touching->count, 0);
    for (int i = 0; i < touching->count; i++) {
        push_actor(L, touching->items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int object_damage(lua_State *L) {
    return damage_entity(L, &check_object(L, 1)->entity);
}

static int object_emit(lua_State *L) {
    return emit_event(L, &check_object(L, 1)->entity, 2);
}

static int object_remove_self(lua_State *L) {
    Object *object = check_object(L, 1);
    object_remove(binding_begin(L), object);
    binding_end(L);
    return 0;
}

static int push_script(lua_State *L) {
    Object *object = check_object(L, 1);
    Owner *owner = object->owner;
    object_wake(script_of(L)->world, object); /* the caller may give it an `update` */
    push_instance_or_nil(L, owner->class_name ? owner : NULL);
    return 1;
}

void define_object(lua_State *L) {
    static const luaL_Reg methods[] = {{"move_to", object_move_to},
                                       {"stop", object_stop},
                                       {"touching", object_touching},
                                       {"damage", object_damage},
                                       {"emit", object_emit},
                                       {"remove", object_remove_self},
                                       {NULL, NULL}};
    define_entity(L, &object_entity_kind, methods,
                  (const LiveValue[]){{"script", push_script}, {0}});
}

/* The entry's `data` may hold anything, so it is left out, and on top of the stack. */
static ObjectEntry check_entry(lua_State *L, const Content *content) {
    if (!lua_istable(L, 1))
        raise_wrong_value(L, 1, "the object", "a table, such as { object = \"door\" }");
    if (option_push(L, 1, "name") && lua_type(L, -1) == LUA_TSTRING)
        check_lasting_name(L, -1, "name");
    lua_settop(L, 1);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, 2);
    }
    if (!option_push(L, 2, "data"))
        lua_pushnil(L);
    else if (!lua_istable(L, -1))
        raise_wrong_value(L, -1, "data", "a table");
    lua_pushnil(L);
    lua_setfield(L, 2, "data");
    ObjectEntry entry;
    Problems problems = {0};
    bool is_sound =
        content_parse_object(content, check_json(L, 2), "spawn_object", &entry, &problems);
    char reason[800];
    snprintf(reason, sizeof reason, "%s", problems.count ? problems.items[0] : "");
    problems_clear(&problems);
    if (!is_sound)
        raise_error(L, "%s", reason);
    return entry;
}

int world_spawn_object(lua_State *L) {
    World *world = check_world(L);
    ObjectEntry entry = check_entry(L, world->content);
    int data = lua_gettop(L);
    if (entry.class_name) {
        lua_pushstring(L, entry.class_name);
        check_class(L, -1, CLASS_OBJECT);
    }
    char *refusal = object_refusal(world, &entry);
    lua_pushstring(L, refusal);
    free(refusal);
    if (!lua_isnil(L, -1))
        raise_error(L, "%s", lua_tostring(L, -1));
    ScriptRef kept = script_of(L)->spawn_data = keep_value(L, data);
    Object *object = object_create(binding_begin(L), &entry);
    script_callbacks.release(world, kept);
    push_kept(L, object->entity.script);
    object_start(world, object);
    binding_end(L);
    return 1;
}

int world_object(lua_State *L) {
    const Object *object = object_named(check_world(L), check_name(L, 1, "the name"));
    push_kept(L, object ? object->entity.script : 0);
    return 1;
}

int world_objects(lua_State *L) {
    const World *world = check_world(L);
    return push_entities(L, (Entity *const *)world->objects.items, world->objects.count);
}

static void push_marker(lua_State *L, const Marker *marker) {
    push_value(L,
               VALUE_FIELDS({"name", value_text(marker->name)},
                            {"position", value_vector(marker->position)}),
               NULL);
    push_number(L, wrap_degrees(marker->yaw));
    lua_setfield(L, -2, "yaw");
    lua_newtable(L);
    merge_json_edits(L, (EditedTable){.index = -1}, NULL, marker->data);
    lua_setfield(L, -2, "data");
}

int world_marker(lua_State *L) {
    const Level *level = check_world(L)->level;
    const Marker *marker = content_search(level->markers, level->marker_count, sizeof *marker,
                                          check_name(L, 1, "the name"));
    if (marker)
        push_marker(L, marker);
    else
        lua_pushnil(L);
    return 1;
}

int world_markers(lua_State *L) {
    const Level *level = check_world(L)->level;
    const char *prefix = lua_isnoneornil(L, 1) ? "" : check_name(L, 1, "the prefix");
    lua_newtable(L);
    for (int i = 0, count = 0; i < level->marker_count; i++) {
        if (text_starts_with(level->markers[i].name, prefix)) {
            push_marker(L, &level->markers[i]);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}
