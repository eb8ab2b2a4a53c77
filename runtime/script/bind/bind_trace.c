/* Asking the world what is where, and drawing the answers for a developer. */
#include "script/bind/bindings.h"
#include "sim/animation/hurtbox.h"
#include "sim/combat/touch.h"
#include "sim/sight/sight.h"
#include <stdlib.h>

enum { MOST_IGNORED = 256 };

void push_hit(lua_State *L, const Hit *hit) {
    const World *world = script_of(L)->world;
    push_value(L,
               VALUE_FIELDS({"blocked", value_flag(hit->blocked)},
                            {"location", value_vector(hit->location)},
                            {"distance", value_number(hit->distance)},
                            {"impact_point", value_vector(hit->impact_point)},
                            {"impact_normal", value_vector(hit->impact_normal)},
                            {"surface", value_text(query_hit_surface(world, hit))},
                            {"solid", value_text(query_hit_solid(world, hit))},
                            {"actor", value_actor(hit->body)}, {"part", hurtbox_part(world, hit)},
                            {"object", value_object(hit->volume)},
                            {"started_inside", value_flag(hit->started_inside)}),
               push_entity);
}

/* An actor, an object or a list of them, on top of the stack. */
static int check_ignored(lua_State *L, EntityId *ignored) {
    if (test_entity(L, -1)) {
        ignored[0] = test_entity(L, -1)->id;
        return 1;
    }
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) > MOST_IGNORED)
        raise_wrong_value(L, -1, "ignore", "an actor, an object or a list of at most 256");
    int count = (int)lua_rawlen(L, -1);
    for (int i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i + 1);
        if (!test_entity(L, -1))
            raise_wrong_value(L, -1, "each item of ignore", "an actor or an object");
        ignored[i] = test_entity(L, -1)->id;
    }
    return count;
}

int world_trace_shape(lua_State *L) {
    static const char *const keys[] = {"radius", "half_height", "ignore", "actors",
                                       "rewind", "debug",       NULL};
    World *world = check_world(L);
    lua_settop(L, 3);
    EntityId ignored[MOST_IGNORED];
    Trace trace = {.from = check_vector(L, 1, "the start of the trace"), .ignored = ignored};
    trace.to = check_vector(L, 2, "the end of the trace");
    check_options(L, 3, "trace", keys);
    trace.shape.radius = option_number(L, 3, "radius", 0, 0, WORLD_EXTENT);
    trace.shape.half_height = option_number(L, 3, "half_height", 0, 0, WORLD_EXTENT);
    if (option_push(L, 3, "ignore"))
        trace.ignored_count = check_ignored(L, ignored);
    trace.mask = option_flag(L, 3, "actors", true) ? MEETS_ALL : MEETS_SOLIDS;
    const char *channel = option_name(L, 3, "debug");
    trace.channel = channel ? channel : "traces";
    bool rewinds = option_flag(L, 3, "rewind", trace.mask == MEETS_ALL) && world->caller;
    Hit hit = sight_trace(sight_of_attacker(world, rewinds ? world->caller->entity : NULL), trace);
    push_hit(L, &hit);
    return 1;
}

int world_overlap(lua_State *L) {
    const World *world = check_world(L);
    Vec3 center = check_vector(L, 1, "the centre");
    Shape sphere = {check_number(L, 2, "the radius", 0, 4 * WORLD_EXTENT), 0};
    EntityId few[64], *ids = few;
    int count = query_actors(world, sphere, center, few, COUNT_OF(few));
    if (count > COUNT_OF(few)) {
        ids = lua_newuserdatauv(L, (size_t)count * sizeof *ids, 0);
        query_actors(world, sphere, center, ids, count);
    }
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        push_actor(L, ids[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

int world_overlap_hits(lua_State *L) {
    const World *world = check_world(L);
    Vec3 center = check_vector(L, 1, "the centre");
    double radius = check_number(L, 2, "the radius", 0, 4 * WORLD_EXTENT);
    Touches touches = touches_in_sphere(world, center, radius);
    lua_createtable(L, touches.count, 0);
    for (int i = 0; i < touches.count; i++) {
        Touch touch = touches.items[i];
        push_value(L,
                   VALUE_FIELDS({"target", entity_value(touch.target)},
                                {"object", entity_object_value(touch.target)},
                                {"part", value_text(touch.part)},
                                {"point", value_vector(touch.point)},
                                {"normal", value_vector(touch.normal)}),
                   push_entity);
        lua_rawseti(L, -2, i + 1);
    }
    arena_free_list(world->host->arena, &touches);
    return 1;
}

/* NULL when the channel, the first argument, is off. Arguments are checked either way, so that
   turning a channel on cannot bring an error with it. */
static DebugDraw *check_channel(lua_State *L) {
    DebugDraw *debug = &check_world(L)->host->debug;
    return debug_wanted(debug, check_name(L, 1, "the channel")) ? debug : NULL;
}

static DebugMark check_style(lua_State *L, int table) {
    check_options(L, table, "a debug mark", (const char *[]){"color", "radius", "seconds", NULL});
    DebugMark mark = {.color = {1, 1, 1, 1}};
    const char *color = option_name(L, table, "color");
    if (color && !color_parse(color, &mark.color))
        raise_error(L, "color must be like \"#ff8000\", not \"%s\"", color);
    mark.radius = option_number(L, table, "radius", 0, 0, WORLD_EXTENT);
    mark.seconds = option_number(L, table, "seconds", 0, 0, 60);
    return mark;
}

int world_debug_line(lua_State *L) {
    DebugDraw *debug = check_channel(L);
    DebugMark mark = check_style(L, 4);
    mark.from = check_vector(L, 2, "the start of the line");
    mark.to = check_vector(L, 3, "the end of the line");
    if (debug)
        debug_add(debug, mark);
    return 0;
}

enum { FIRST_DEBUG_VALUE = 5, LONGEST_DEBUG_TEXT = 1000 };

/* Only plain values, so that formatting them runs no script. */
static void check_debug_values(lua_State *L) {
    for (int i = FIRST_DEBUG_VALUE; i <= lua_gettop(L); i++)
        if (!lua_isstring(L, i) && !lua_isboolean(L, i) && !lua_isnil(L, i))
            raise_wrong_value(L, i, "each value to format", "a number, string, boolean or nil");
}

/* A format that does not suit its values gives the complaint as the text. */
static const char *format_debug_values(lua_State *L) {
    int count = lua_gettop(L) - FIRST_DEBUG_VALUE + 1;
    luaL_getmetafield(L, 3, "__index");
    lua_getfield(L, -1, "format");
    lua_replace(L, FIRST_DEBUG_VALUE - 1);
    lua_copy(L, 3, -1);
    lua_insert(L, FIRST_DEBUG_VALUE);
    lua_pcall(L, count + 1, 1, 0);
    return luaL_tolstring(L, -1, NULL);
}

int world_debug_text(lua_State *L) {
    DebugDraw *debug = check_channel(L);
    DebugMark mark = check_style(L, 4);
    mark.from = mark.to = check_vector(L, 2, "the position");
    const char *text = luaL_checkstring(L, 3);
    check_debug_values(L);
    if (!debug)
        return 0;
    if (lua_gettop(L) >= FIRST_DEBUG_VALUE)
        text = format_debug_values(L);
    mark.text = text_format("%.*s", (int)text_fitting_size(text, LONGEST_DEBUG_TEXT), text);
    char *line = text_format("%s: %s", lua_tostring(L, 1), mark.text);
    script_of(L)->log(script_of(L)->log_context, line);
    free(line);
    debug_add(debug, mark);
    return 0;
}
