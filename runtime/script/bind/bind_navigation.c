/* Asking the world for paths and places to stand. */
#include "navigation/mesh/trial.h"
#include "script/bind/bindings.h"
#include "sim/navigation/meshes.h"
#include "sim/navigation/navigation.h"

#define PATH_SHOWN_SECONDS 1

/* Whom a question is about. */
typedef struct {
    const Character *character;
    ActorId actor; /* or 0 */
} Traveller;

static const char *const PLACE_OPTIONS[] = {"character", "actor", NULL};
static const char *const PATH_OPTIONS[] = {"character", "actor", "avoid", NULL};

static Traveller check_traveller(lua_State *L, int table, const char *what,
                                 const char *const *options) {
    const Content *content = script_of(L)->world->content;
    check_options(L, table, what, options);
    Traveller traveller = {content->game.player, 0};
    if (option_push(L, table, "actor")) {
        if (!test_entity(L, -1) ||
            (test_entity(L, -1)->entity && !test_entity(L, -1)->entity->kind->is_actor))
            raise_wrong_value(L, -1, "actor", "an actor");
        const Actor *actor = check_actor(L, lua_gettop(L));
        traveller = (Traveller){actor->character, actor->entity.id};
    }
    if (option_push(L, table, "character"))
        traveller.character = check_content(L, -1, content->characters, "character");
    if (!traveller.character)
        raise_error(L, "%s needs a `character`, since game.json has no player", what);
    return traveller;
}

static NavAvoided check_avoided(lua_State *L, int table, Vec3 places[MOST_NAV_AVOIDED]) {
    if (!option_push(L, table, "avoid"))
        return (NavAvoided){0};
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) > MOST_NAV_AVOIDED)
        raise_wrong_value(L, -1, "avoid", "a list of at most 16 points");
    int count = (int)lua_rawlen(L, -1);
    for (int i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i + 1);
        places[i] = check_vector(L, -1, "each item of avoid");
    }
    return (NavAvoided){places, count};
}

/* An actor's path shows for as long as it takes to walk, or until the actor asks for another. */
static void draw_path(DebugDraw *debug, NavPath path, Traveller traveller) {
    double speed = greater(traveller.character->movement[MOVEMENT_MAX_SPEED], 1);
    DebugMark mark = {.color = path.reason ? (Color){1, 0.3F, 0.25F, 1} : (Color){0.1F, 1, 0.2F, 1},
                      .seconds = PATH_SHOWN_SECONDS + (traveller.actor ? path.length / speed : 0),
                      .topic = traveller.actor};
    for (int i = 1; i < path.count; i++) {
        mark.from = path.steps[i - 1].point;
        mark.to = path.steps[i].point;
        debug_add(debug, mark);
    }
    mark.from = mark.to = path.steps[path.count - 1].point;
    mark.radius = 12;
    mark.text = path.reason ? text_copy(path.reason) : NULL;
    debug_add(debug, mark);
}

static void push_path(lua_State *L, NavPath path) {
    push_value(L,
               VALUE_FIELDS({"complete", value_flag(!path.reason)},
                            {"length", value_number(path.length)},
                            {"reason", value_text(path.reason)}),
               NULL);
    lua_createtable(L, path.count, 0);
    lua_createtable(L, path.count, 0);
    for (int i = 0; i < path.count; i++) {
        push_value(L, value_vector(path.steps[i].point), NULL);
        lua_rawseti(L, -3, i + 1);
        lua_pushstring(L, path.steps[i].move);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -3, "moves");
    lua_setfield(L, -2, "points");
}

static void refuse(lua_State *L, Traveller traveller, const char *what, const char *reason,
                   Vec3 from, Vec3 to) {
    world_emit(binding_begin(L), "refused", traveller.actor,
               VALUE_FIELDS({"what", value_text(what)}, {"reason", value_text(reason)},
                            {"from", value_vector(from)}, {"to", value_vector(to)}));
    binding_end(L);
}

int world_path(lua_State *L) {
    World *world = check_world(L);
    lua_settop(L, 3);
    Vec3 from = check_vector(L, 1, "the start of the path");
    Vec3 to = check_vector(L, 2, "the end of the path");
    Traveller traveller = check_traveller(L, 3, "path", PATH_OPTIONS);
    Vec3 places[MOST_NAV_AVOIDED];
    NavPath path =
        navigation_path(world, traveller.character, from, to, check_avoided(L, 3, places));
    if (debug_wanted(&world->host->debug, "navigation"))
        draw_path(&world->host->debug, path, traveller);
    push_path(L, path);
    if (path.reason)
        refuse(L, traveller, "path", path.reason, from, to);
    return 1;
}

/* That there is no such place is an answer. That the level is past the limit is not. */
static int push_place(lua_State *L, Traveller traveller, const char *reason, Vec3 point) {
    push_value(L, reason ? (Value){0} : value_vector(point), NULL);
    if (reason && strcmp(reason, "level_too_large") == 0)
        refuse(L, traveller, "walkable", reason, point, point);
    return 1;
}

int world_walkable(lua_State *L) {
    World *world = check_world(L);
    lua_settop(L, 2);
    Vec3 point = check_vector(L, 1, "the point");
    Traveller traveller = check_traveller(L, 2, "walkable", PLACE_OPTIONS);
    const char *reason = navigation_nearest(world, traveller.character, &point);
    return push_place(L, traveller, reason, point);
}

int world_random_walkable(lua_State *L) {
    World *world = check_world(L);
    lua_settop(L, 3);
    Vec3 point = check_vector(L, 1, "the centre");
    double radius = check_number(L, 2, "the radius", 0, 4 * WORLD_EXTENT);
    Traveller traveller = check_traveller(L, 3, "random_walkable", PLACE_OPTIONS);
    const char *reason = navigation_random(world, traveller.character, &point, radius);
    return push_place(L, traveller, reason, point);
}

int world_steer(lua_State *L) {
    check_world(L);
    const Actor *actor = check_actor(L, 1);
    Vec3 to = check_vector(L, 2, "the point");
    bool is_jump = luaL_checkoption(L, 3, NULL, (const char *[]){"drop", "jump", NULL});
    NavBody body = meshes_body(actor->character, actor->walker.numbers);
    NavMotion motion = {actor->entity.position, actor->walker.velocity, actor->walker.on_ground};
    NavSteering steering = nav_steer_leap(&body, motion, to, is_jump);
    push_value(L, value_vector(steering.stick), NULL);
    lua_pushboolean(L, steering.jumps);
    return 2;
}
