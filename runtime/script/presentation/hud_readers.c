/* The half of the `hud` library that reads the world, for any handler. All that it returns is a
   copy. */
#include "script/presentation/presentation_private.h"
#include "script/values/arguments.h"
#include "script/values/values.h"
#include "sim/sight/sight.h"

/* How far the aim of an actor without a gun is followed, in centimetres. */
#define UNARMED_REACH 20000

#define COPY_METATABLE "hud copy"

static EntityId check_id(lua_State *L) {
    lua_Integer id = luaL_optinteger(L, 1, 0);
    return id > 0 && id <= UINT32_MAX ? (EntityId)id : 0;
}

/* How far the picture is behind the last tick. */
static Vec3 shown_lag(const Occasion *occasion, const Entity *entity) {
    return vec3_scale(vec3_sub(entity->previous_position, entity->position), 1 - occasion->blend);
}

/* The __index of a copy. `data` may be large and is seldom wanted, so it is copied on first use. */
static int read_data(lua_State *L) {
    if (lua_type(L, 2) != LUA_TSTRING || strcmp(lua_tostring(L, 2), "data") != 0)
        return 0;
    const World *world = presentation_occasion(L, "data")->world;
    lua_pushliteral(L, "id");
    lua_rawget(L, 1);
    EntityId id = (EntityId)lua_tointeger(L, -1);
    const Actor *actor = actor_find(world, id);
    const Object *object = object_find(world, id);
    if (actor || object)
        hud_push_data(L, world, actor ? &actor->entity : &object->entity);
    else
        lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, 1, "data");
    return 1;
}

static int hud_shared(lua_State *L) {
    hud_push_data(L, presentation_occasion(L, "hud.shared")->world, NULL);
    return 1;
}

/* `thing` is an Actor, an Object or NULL. */
static int push_copy(lua_State *L, const Occasion *occasion, const void *thing) {
    const Entity *entity = thing;
    if (!entity) {
        lua_pushnil(L);
        return 1;
    }
    EntityField fields[MOST_ENTITY_FIELDS];
    int count = fields_list(entity->kind, FOR_HUD, fields);
    Vec3 lag = shown_lag(occasion, entity);
    lua_createtable(L, 0, count);
    luaL_setmetatable(L, COPY_METATABLE);
    for (int i = 0; i < count; i++) {
        if (fields[i].row->holds == HOLDS_OTHER && !fields[i].row->read)
            continue;
        FieldRoom room;
        Value value = field_get(occasion->world, entity, fields[i], &room);
        if (fields[i].row->holds == HOLDS_PLACE)
            value.vector = vec3_add(value.vector, lag);
        push_value(L, value, NULL);
        lua_setfield(L, -2, fields[i].row->key);
    }
    if (entity->kind->is_actor) {
        lua_pushboolean(L, viewer_looks_through(occasion->viewer, entity->id));
        lua_setfield(L, -2, "first_person");
    }
    return 1;
}

static int hud_actor(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.actor");
    return push_copy(L, occasion, actor_find(occasion->world, check_id(L)));
}

static int hud_object(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.object");
    return push_copy(L, occasion, object_find(occasion->world, check_id(L)));
}

static int hud_viewer(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.viewer");
    return push_copy(L, occasion, actor_find(occasion->world, occasion->viewer->actor));
}

static int push_copies(lua_State *L, const Occasion *occasion, Entity *const *entities, int count) {
    bool everywhere = lua_isnoneornil(L, 1);
    Vec3 center = everywhere ? (Vec3){0, 0, 0} : check_vec3(L, 1);
    double radius = everywhere ? INFINITY : check_number(L, 2, "the radius", 0, INFINITY);
    lua_newtable(L);
    for (int i = 0, listed = 0; i < count; i++) {
        if (!entities[i]->removed && vec3_distance(entities[i]->position, center) <= radius) {
            push_copy(L, occasion, entities[i]);
            lua_rawseti(L, -2, ++listed);
        }
    }
    return 1;
}

static int hud_actors(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.actors");
    const World *world = occasion->world;
    return push_copies(L, occasion, (Entity *const *)world->actors.items, world->actors.count);
}

static int hud_objects(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.objects");
    const World *world = occasion->world;
    return push_copies(L, occasion, (Entity *const *)world->objects.items, world->objects.count);
}

static int hud_socket(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.socket");
    const Actor *actor = actor_find(occasion->world, check_id(L));
    const char *name = luaL_checkstring(L, 2);
    Transform place;
    if (actor && viewer_socket(occasion->viewer, occasion->world, actor, name, &place))
        push_vec3(L, place.position);
    else
        lua_pushnil(L);
    return 1;
}

static int hud_time(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.time");
    lua_pushnumber(L, ((double)occasion->world->tick - 1 + occasion->blend) / TICK_RATE);
    return 1;
}

static int hud_aim(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.aim");
    const Actor *actor = actor_find(occasion->world, occasion->viewer->actor);
    if (!actor)
        return push_copy(L, occasion, NULL);
    const Fire *fire = actor_weapon(actor) ? actor_weapon(actor)->type->fire : NULL;
    bool is_newer = occasion->screen && !vec3_is_zero(occasion->screen->aim);
    Vec3 from = vec3_add(actor_eye(actor), shown_lag(occasion, &actor->entity));
    Vec3 to = vec3_add_scaled(from, is_newer ? occasion->screen->aim : actor_aim(actor),
                              fire ? fire->trace_length : UNARMED_REACH);
    Hit hit =
        sight_trace(sight_of_picture(occasion->world), (Trace){MEETS_ALL,
                                                               from,
                                                               to,
                                                               {fire ? fire->trace_radius : 0, 0},
                                                               &actor->entity.id,
                                                               .ignored_count = 1});
    push_value(L,
               VALUE_FIELDS({"blocked", value_flag(hit.blocked)},
                            {"impact_point", value_vector(hit.impact_point)},
                            {"impact_normal", value_vector(hit.impact_normal)},
                            {"surface", value_text(query_hit_surface(occasion->world, &hit))},
                            {"target", value_actor(hit.body)},
                            {"object", value_object(hit.volume)}),
               NULL);
    return 1;
}

static void add_control(lua_State *L, const Viewer *viewer, const char *name,
                        const Control *control) {
    static const char *const DEVICES[] = {[DEVICE_KEY] = "key",
                                          [DEVICE_MOUSE] = "mouse",
                                          [DEVICE_PAD_BUTTON] = "pad",
                                          [DEVICE_PAD_AXIS] = "pad"};
    lua_createtable(L, control->binding_count, 0);
    for (int i = 0; i < control->binding_count; i++) {
        const Binding *binding = &control->bindings[i];
        char own[KEY_LABEL_SIZE];
        bool has_own = binding->device == DEVICE_KEY && viewer->key_label &&
                       viewer->key_label(binding->code, own);
        push_value(L,
                   VALUE_FIELDS({"label", value_text(has_own ? own : binding->label)},
                                {"device", value_text(DEVICES[binding->device])},
                                {"scale", value_number(binding->scale)}),
                   NULL);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, name);
}

static int hud_bindings(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.bindings");
    const Viewer *viewer = occasion->viewer;
    const Controls *controls = &occasion->world->content->controls;
    lua_newtable(L);
    add_control(L, viewer, "switch_view", &controls->switch_view);
    for (int i = 0; i < controls->action_count; i++)
        add_control(L, viewer, controls->actions[i].name, &controls->actions[i]);
    for (int i = 0; i < controls->axis_count; i++)
        add_control(L, viewer, controls->axes[i].name, &controls->axes[i]);
    return 1;
}

static int hud_content(lua_State *L) {
    const Content *content = presentation_occasion(L, "hud.content")->world->content;
    push_json(L, check_content(L, 1, content->files, "content file")->json);
    return 1;
}

void hud_add_readers(lua_State *L) {
    static const luaL_Reg READERS[] = {
        {"actor", hud_actor},       {"actors", hud_actors},   {"viewer", hud_viewer},
        {"socket", hud_socket},     {"time", hud_time},       {"aim", hud_aim},
        {"bindings", hud_bindings}, {"content", hud_content}, {"object", hud_object},
        {"objects", hud_objects},   {"shared", hud_shared},   {0},
    };
    lua_newtable(L);
    lua_pushcfunction(L, read_data);
    lua_setfield(L, -2, "__index");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_setfield(L, LUA_REGISTRYINDEX, COPY_METATABLE);
    luaL_setfuncs(L, READERS, 0);
}
