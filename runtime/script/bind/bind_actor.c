/* The actor object and its fields. */
#include "script/bind/bindings.h"
#include "sim/movement/movement.h"
#include "sim/play/player.h"
#include <cjson/cJSON.h>

enum { DATA_VALUE = 1, INPUT_VALUE, USER_VALUES = INPUT_VALUE };

/* clang-format off */
#define FIELDS(X) \
    X(id) X(valid) X(character) X(state) X(weapon) X(weapon_tag) X(weapons) X(equipped) \
    X(equipment) X(ammo) X(reserve) X(reloading) X(max_health) X(on_ground) X(eye) X(center) \
    X(aim) X(forward) X(montage) X(upper_montage) X(in_hit_stop) X(input) X(data) X(player) \
    X(position) X(velocity) X(yaw) X(aim_yaw) X(aim_pitch) X(health) X(team)
/* clang-format on */

#define FIELD_CONSTANT(key) FIELD_##key,
#define FIELD_KEY(key) #key,

/* The properties follow the fields. */
enum { FIELDS(FIELD_CONSTANT) FIELD_COUNT };

static const char *const mode_names[] = {"walking", "falling", "flying"};

/* Leaves it on the stack. */
static ActorObject *create_object(lua_State *L, ActorId id) {
    ActorObject *object = object_push(L, OBJECT_ACTOR, sizeof *object, id, USER_VALUES);
    object->id = id;
    push_kept(L, script_of(L)->actors);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, id);
    lua_pop(L, 1);
    return object;
}

void push_actor(lua_State *L, ActorId id) {
    push_kept(L, script_of(L)->actors);
    if (lua_rawgeti(L, -1, id) == LUA_TNIL && id) {
        lua_pop(L, 1);
        create_object(L, id);
    }
    lua_remove(L, -2);
}

static ActorObject *check_object(lua_State *L, int index) {
    return object_check(L, index, OBJECT_ACTOR);
}

ActorId check_actor_id(lua_State *L, int index) {
    return check_object(L, index)->id;
}

Actor *check_living(lua_State *L, const ActorObject *object) {
    if (!object->actor)
        raise_error(L, "actor %u has been removed; check actor.valid first", object->id);
    return object->actor;
}

Actor *check_actor(lua_State *L, int index) {
    return check_living(L, check_object(L, index));
}

void actor_spawned(World *world, Actor *actor, const cJSON *data) {
    lua_State *L = running_thread(world);
    Script *script = script_of(L);
    create_object(L, actor->id)->actor = actor;
    lua_newtable(L);
    merge_json_edits(L, -1, NULL, actor->character->data);
    merge_json_edits(L, -1, NULL, data);
    push_kept(L, script->spawn_data);
    for (lua_pushnil(L); script->spawn_data && lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -5);
    }
    lua_pop(L, script->spawn_data ? 1 : 2);
    script->spawn_data = 0;
    lua_setiuservalue(L, -2, DATA_VALUE);
    actor->script_memory = lua_topointer(L, -1);
    actor->script = luaL_ref(L, LUA_REGISTRYINDEX);
}

void actor_changed(World *world, Actor *actor, const Character *old) {
    lua_State *L = running_thread(world);
    push_kept(L, actor->script);
    lua_getiuservalue(L, -1, DATA_VALUE);
    merge_json_edits(L, -1, old->data, actor->character->data);
    lua_pop(L, 2);
}

void actor_removed(World *world, Actor *actor) {
    lua_State *L = running_thread(world);
    push_kept(L, actor->script);
    check_object(L, -1)->actor = NULL;
    lua_pop(L, 1);
}

int check_property(lua_State *L, int index) {
    push_kept(L, script_of(L)->properties);
    lua_pushvalue(L, index);
    int found = lua_rawget(L, -2) == LUA_TNUMBER ? (int)lua_tointeger(L, -1) : -1;
    lua_pop(L, 2);
    if (found >= 0)
        return found;
    Suggestion suggestion = {.wanted = check_name(L, index, "the property")};
    for (int property = 0; property < PROPERTY_COUNT; property++)
        suggestion_offer(&suggestion, property_key(property));
    raise_error(L, "\"%s\" is not a property that can be overridden%s", suggestion.wanted,
                suggestion_text(&suggestion));
}

static MovementMode check_mode(lua_State *L, int index) {
    const char *name = check_name(L, index, "movement_mode");
    for (int mode = 0; mode < COUNT_OF(mode_names); mode++)
        if (strcmp(mode_names[mode], name) == 0)
            return mode;
    raise_wrong_value(L, index, "movement_mode", "\"walking\", \"falling\" or \"flying\"");
}

/* Any skeleton's clip will do, so that one state serves characters which lack some. */
static Name check_clip(lua_State *L, int index) {
    const Content *content = script_of(L)->world->content;
    Suggestion suggestion = {.wanted = check_name(L, index, "locomotion")};
    Name name = names_find(content->names, suggestion.wanted);
    for (int i = 0; i < content->every_rig.count; i++)
        if (rig_clip(content->every_rig.items[i], name))
            return name;
    for (int i = 0; i < content->every_rig.count; i++)
        for (int j = 0; j < content->every_rig.items[i]->clip_count; j++)
            suggestion_offer(&suggestion, content->every_rig.items[i]->clips[j].name);
    raise_error(L, "no clip \"%s\"%s", suggestion.wanted, suggestion_text(&suggestion));
}

PropertyValue check_property_value(lua_State *L, int index, const Actor *actor, int property) {
    if (property < MOVEMENT_COUNT) {
        MovementRange range = movement_range(property);
        return (PropertyValue){check_number(L, index, range.key, range.least, range.most)};
    }
    if (property == PROPERTY_MOVEMENT_MODE)
        return (PropertyValue){check_mode(L, index)};
    if (property != PROPERTY_LOCOMOTION)
        return (PropertyValue){check_flag(L, index, property_key(property))};
    if (actor->character->model.rig)
        return (PropertyValue){.name = check_clip(L, index)};
    return (PropertyValue){.name = check_lasting_name(L, index, "locomotion")};
}

static void push_property(lua_State *L, const Actor *actor, int property) {
    if (property < MOVEMENT_COUNT)
        push_number(L, actor_number(actor, property));
    else if (property == PROPERTY_MOVEMENT_MODE)
        lua_pushstring(L, mode_names[actor_movement_mode(actor)]);
    else if (property == PROPERTY_LOCOMOTION)
        lua_pushstring(L, actor->properties.current[property].name);
    else
        lua_pushboolean(L, actor_flag(actor, property));
}

static void push_weapon_field(lua_State *L, const Actor *actor, int field) {
    const Weapon *weapon = actor_weapon(actor);
    if (!weapon || ((field == FIELD_ammo || field == FIELD_reserve) && !weapon->type->fire))
        lua_pushnil(L);
    else if (field == FIELD_equipment)
        push_instance(L, weapon->equipment);
    else if (field == FIELD_weapon || field == FIELD_weapon_tag)
        lua_pushstring(L, field == FIELD_weapon ? weapon->type->name : weapon->type->tag);
    else
        lua_pushinteger(L, field == FIELD_ammo ? weapon->ammo : weapon->reserve);
}

static void push_input_once(lua_State *L) {
    if (lua_getiuservalue(L, 1, INPUT_VALUE) != LUA_TNIL)
        return;
    push_input(L, 1);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, INPUT_VALUE);
}

static void push_field(lua_State *L, Actor *actor, int field) {
    switch (field) {
    case FIELD_character: lua_pushstring(L, actor->character->name); break;
    case FIELD_state: lua_pushstring(L, actor->state ? actor->state->class_name : NULL); break;
    case FIELD_weapon:
    case FIELD_weapon_tag:
    case FIELD_equipment:
    case FIELD_ammo:
    case FIELD_reserve: push_weapon_field(L, actor, field); break;
    case FIELD_weapons: push_weapon_names(L, actor); break;
    case FIELD_equipped: lua_pushboolean(L, actor->draw == DRAW_COMPLETE); break;
    case FIELD_reloading: lua_pushboolean(L, actor->reload != 0); break;
    case FIELD_max_health: push_number(L, actor->character->health); break;
    case FIELD_on_ground: lua_pushboolean(L, actor->on_ground); break;
    case FIELD_eye: push_vec3(L, actor_eye(actor)); break;
    case FIELD_center: push_vec3(L, actor_center(actor)); break;
    case FIELD_aim: push_vec3(L, actor_aim(actor)); break;
    case FIELD_forward: push_vec3(L, vec3_from_angles(actor->yaw, 0)); break;
    case FIELD_montage: push_playback(L, &actor->slots[SLOT_BODY]); break;
    case FIELD_upper_montage: push_playback(L, &actor->slots[SLOT_UPPER]); break;
    case FIELD_in_hit_stop: lua_pushboolean(L, actor->frozen || actor->hit_stop_ticks > 0); break;
    case FIELD_input: push_input_once(L); break;
    case FIELD_data: lua_getiuservalue(L, 1, DATA_VALUE); break;
    case FIELD_player: push_player(L, player_of(script_of(L)->world, actor)); break;
    case FIELD_position: push_vec3(L, actor->position); break;
    case FIELD_velocity: push_vec3(L, actor->velocity); break;
    case FIELD_yaw: push_number(L, actor->yaw); break;
    case FIELD_aim_yaw: push_number(L, actor->aim_yaw); break;
    case FIELD_aim_pitch: push_number(L, actor->aim_pitch); break;
    case FIELD_health: push_number(L, actor->health); break;
    case FIELD_team: lua_pushstring(L, actor->team); break;
    default: push_property(L, actor, field - FIELD_COUNT); break;
    }
}

static int actor_read(lua_State *L) {
    const ActorObject *object = check_object(L, 1);
    int field = check_member(L, "actor");
    if (field == FIELD_id)
        lua_pushinteger(L, object->id);
    else if (field == FIELD_valid)
        lua_pushboolean(L, object->actor != NULL);
    else if (field != MEMBER_METHOD)
        push_field(L, check_living(L, object), field);
    return 1;
}

static double check_angle(lua_State *L, const char *what) {
    return wrap_degrees(check_number(L, 3, what, -LARGEST_NUMBER, LARGEST_NUMBER));
}

static void write_rounds(lua_State *L, Actor *actor, int field) {
    Weapon *weapon = actor_weapon(actor);
    if (!weapon || !weapon->type->fire)
        raise_error(L, "actor %u holds no gun", actor->id);
    if (field == FIELD_ammo)
        weapon->ammo = check_integer(L, 3, "ammo", 0, weapon->type->fire->magazine);
    else
        weapon->reserve = check_integer(L, 3, "reserve", 0, (int)LARGEST_NUMBER);
}

static int actor_write(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    World *world = script_of(L)->world;
    int field = check_member(L, "actor");
    switch (field) {
    case FIELD_position: movement_teleport(world, actor, check_vector(L, 3, "position")); break;
    case FIELD_velocity: movement_set_velocity(actor, check_vector(L, 3, "velocity")); break;
    case FIELD_yaw: actor->yaw = check_angle(L, "yaw"); break;
    case FIELD_aim_yaw: actor->aim_yaw = check_angle(L, "aim_yaw"); break;
    case FIELD_aim_pitch: actor->aim_pitch = clamp(check_angle(L, "aim_pitch"), -90, 90); break;
    case FIELD_health:
        actor->health = greater(0, check_number(L, 3, "health", -LARGEST_NUMBER, LARGEST_NUMBER));
        break;
    case FIELD_team: actor->team = lua_isnil(L, 3) ? NULL : check_lasting_name(L, 3, "team"); break;
    case FIELD_ammo:
    case FIELD_reserve: write_rounds(L, actor, field); break;
    default:
        if (field < FIELD_COUNT)
            raise_read_only(L, "actor");
        property_write(world, actor, field - FIELD_COUNT,
                       check_property_value(L, 3, actor, field - FIELD_COUNT));
    }
    return 0;
}

static int actor_tostring(lua_State *L) {
    const ActorObject *object = check_object(L, 1);
    lua_pushfstring(L, "actor %I (%s)", (lua_Integer)object->id,
                    object->actor ? object->actor->character->name : "removed");
    return 1;
}

void define_actor(lua_State *L) {
    const char *keys[FIELD_COUNT + PROPERTY_COUNT + 1] = {FIELDS(FIELD_KEY)};
    lua_newtable(L);
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        keys[FIELD_COUNT + property] = property_key(property);
        lua_pushinteger(L, property);
        lua_setfield(L, -2, property_key(property));
    }
    script_of(L)->properties = luaL_ref(L, LUA_REGISTRYINDEX);
    object_define(L, OBJECT_ACTOR, "actor");
    lua_pushcfunction(L, actor_tostring);
    lua_setfield(L, -2, "__tostring");
    define_members(L, keys, actor_methods, actor_read, actor_write);
}
