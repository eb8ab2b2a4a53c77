/* The half of the `hud` library that reads the world, for any handler. All that it returns is a
   copy. */
#include "script/presentation/presentation_private.h"
#include "script/values/arguments.h"
#include "script/values/values.h"

/* How far the aim of an actor without a gun is followed, in centimetres. */
#define UNARMED_REACH 20000

static const Actor *actor_by_id(lua_State *L, const World *world) {
    lua_Integer id = luaL_optinteger(L, 1, 0);
    return id > 0 && id <= UINT32_MAX ? actor_find(world, (ActorId)id) : NULL;
}

static double blend_of(const Occasion *occasion) {
    return occasion->screen ? occasion->screen->blend : 1;
}

/* How far the picture is behind the last tick. */
static Vec3 shown_lag(const Occasion *occasion, const Actor *actor) {
    return vec3_scale(vec3_sub(actor->previous_position, actor->position), 1 - blend_of(occasion));
}

static void set_field(lua_State *L, const char *key, Value value) {
    push_value(L, value, NULL);
    lua_setfield(L, -2, key);
}

static void add_weapons(lua_State *L, const Actor *actor) {
    push_weapon_names(L, actor);
    lua_setfield(L, -2, "weapons");
    const Weapon *weapon = actor_weapon(actor);
    if (!weapon)
        return;
    set_field(L, "weapon", value_text(weapon->type->name));
    set_field(L, "weapon_tag", value_text(weapon->type->tag));
    if (!weapon->type->fire)
        return;
    set_field(L, "ammo", value_integer(weapon->ammo));
    set_field(L, "reserve", value_integer(weapon->reserve));
    set_field(L, "magazine", value_integer(weapon->type->fire->magazine));
    set_field(L, "spread", value_number(weapon->type->fire->spread));
}

static int push_actor_copy(lua_State *L, const Occasion *occasion, const Actor *actor) {
    if (!actor) {
        lua_pushnil(L);
        return 1;
    }
    Vec3 lag = shown_lag(occasion, actor);
    const Playback *body = &actor->slots[SLOT_BODY];
    Value copy = VALUE_FIELDS(
        {"id", value_integer(actor->id)}, {"character", value_text(actor->character->name)},
        {"position", value_vector(vec3_add(actor->position, lag))},
        {"eye", value_vector(vec3_add(actor_eye(actor), lag))},
        {"velocity", value_vector(actor->velocity)}, {"yaw", value_number(actor->yaw)},
        {"aim_yaw", value_number(actor->aim_yaw)}, {"aim_pitch", value_number(actor->aim_pitch)},
        {"height", value_number(actor_number(actor, MOVEMENT_CAPSULE_HEIGHT))},
        {"on_ground", value_flag(actor->on_ground)}, {"health", value_number(actor->health)},
        {"max_health", value_number(actor->character->health)},
        {"invulnerable", value_flag(actor_flag(actor, PROPERTY_INVULNERABLE))},
        {"state", value_text(actor->state ? actor->state->class_name : NULL)},
        {"montage", value_text(body->serial ? body->montage->name : NULL)},
        {"team", value_text(actor->team)}, {"equipped", value_flag(actor->draw == DRAW_COMPLETE)},
        {"reloading", value_flag(actor->reload != 0)});
    push_value(L, copy, NULL);
    set_field(L, "first_person", value_flag(viewer_looks_through(occasion->viewer, actor->id)));
    add_weapons(L, actor);
    return 1;
}

static int hud_actor(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.actor");
    return push_actor_copy(L, occasion, actor_by_id(L, occasion->world));
}

static int hud_viewer(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.viewer");
    return push_actor_copy(L, occasion, actor_find(occasion->world, occasion->viewer->actor));
}

static int hud_actors(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.actors");
    bool everywhere = lua_isnoneornil(L, 1);
    Vec3 center = everywhere ? (Vec3){0, 0, 0} : check_vec3(L, 1);
    double radius = everywhere ? INFINITY : check_number(L, 2, "the radius", 0, INFINITY);
    lua_newtable(L);
    for (int i = 0, count = 0; i < occasion->world->actors.count; i++) {
        const Actor *actor = occasion->world->actors.items[i];
        if (!actor->removed && vec3_distance(actor->position, center) <= radius) {
            push_actor_copy(L, occasion, actor);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int hud_socket(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.socket");
    const Actor *actor = actor_by_id(L, occasion->world);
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
    lua_pushnumber(L, ((double)occasion->world->tick - 1 + blend_of(occasion)) / TICK_RATE);
    return 1;
}

static int hud_aim(lua_State *L) {
    const Occasion *occasion = presentation_occasion(L, "hud.aim");
    const Actor *actor = actor_find(occasion->world, occasion->viewer->actor);
    if (!actor)
        return push_actor_copy(L, occasion, NULL);
    const Fire *fire = actor_weapon(actor) ? actor_weapon(actor)->type->fire : NULL;
    bool is_newer = occasion->screen && !vec3_is_zero(occasion->screen->aim);
    Vec3 from = vec3_add(actor_eye(actor), shown_lag(occasion, actor));
    Vec3 to = vec3_add_scaled(from, is_newer ? occasion->screen->aim : actor_aim(actor),
                              fire ? fire->trace_length : UNARMED_REACH);
    BodyTag self = actor->id;
    Hit hit =
        trace_sweep(world_scene(occasion->world), (Shape){.radius = fire ? fire->trace_radius : 0},
                    from, to, (TraceFilter){.ignored = &self, .ignored_count = 1});
    push_value(L,
               VALUE_FIELDS({"blocked", value_flag(hit.blocked)},
                            {"impact_point", value_vector(hit.impact_point)},
                            {"impact_normal", value_vector(hit.impact_normal)},
                            {"surface", value_text(world_hit_surface(occasion->world, &hit))},
                            {"target", value_actor(hit.body)}),
               NULL);
    return 1;
}

static void add_control(lua_State *L, const char *name, const Control *control) {
    static const char *const DEVICES[] = {[DEVICE_KEY] = "key",
                                          [DEVICE_MOUSE] = "mouse",
                                          [DEVICE_PAD_BUTTON] = "pad",
                                          [DEVICE_PAD_AXIS] = "pad"};
    lua_createtable(L, control->binding_count, 0);
    for (int i = 0; i < control->binding_count; i++) {
        const Binding *binding = &control->bindings[i];
        push_value(L,
                   VALUE_FIELDS({"label", value_text(binding->label)},
                                {"device", value_text(DEVICES[binding->device])},
                                {"scale", value_number(binding->scale)}),
                   NULL);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, name);
}

static int hud_bindings(lua_State *L) {
    const Controls *controls = &presentation_occasion(L, "hud.bindings")->world->content->controls;
    lua_newtable(L);
    add_control(L, "switch_view", &controls->switch_view);
    for (int i = 0; i < controls->action_count; i++)
        add_control(L, controls->actions[i].name, &controls->actions[i]);
    for (int i = 0; i < controls->axis_count; i++)
        add_control(L, controls->axes[i].name, &controls->axes[i]);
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
        {"bindings", hud_bindings}, {"content", hud_content}, {0},
    };
    luaL_setfuncs(L, READERS, 0);
}
