/* Looks outward from the mesh's rim for other ground, and keeps the drops and jumps to it that the
   real mover makes. */
#include "navigation/bake/baking.h"
#include "navigation/mesh/trial.h"

/* In radii of the body. */
#define SPACING 5
#define RUN_UP 1.5
#define LONGEST_LEAP 40
#define DROP_LENGTH 4 /* if the ground allows, so that it need not creep off the edge */

#define SLIP 5 /* cm */

enum { MOST_STARTS_ON_A_SIDE = 256 };

/* Where the line from a start is over one polygon. */
typedef struct {
    double near; /* how far off that begins; infinite for no landing */
    Vec3 point;
    Vec3 first; /* just within it */
} Landing;

static double jump_height(const NavBody *body) {
    return body->jump_speed * body->jump_speed / (2 * body->gravity);
}

/* How far a jump goes that comes down `rise` higher. */
static double jump_length(const NavBody *body, double rise) {
    double fall_speed = sqrt(greater(2 * body->gravity * (jump_height(body) - rise), 0));
    return body->max_speed * (body->jump_speed + fall_speed) / body->gravity +
           DROP_LENGTH * body->radius / 2;
}

double leaps_reach(const NavBody *body) {
    if (body->gravity == 0 || body->max_speed == 0)
        return 0;
    return clamp(jump_length(body, -body->max_drop), DROP_LENGTH * body->radius,
                 LONGEST_LEAP * body->radius);
}

static Landing landing_on(const NavBody *body, const NavPolygon *polygon, Vec3 from, Vec3 way) {
    double near = body->radius, far = leaps_reach(body);
    for (int i = 0; i < polygon->count && near < far; i++) {
        Vec3 a = polygon->corners[i], b = nav_corner(polygon, i + 1);
        double inside = nav_side(a, b, from), rate = nav_side(a, b, vec3_add(from, way)) - inside;
        if (rate > 0)
            near = greater(near, -inside / rate);
        else if (rate < 0)
            far = lesser(far, -inside / rate);
        else if (inside < 0)
            far = 0;
    }
    if (near >= far)
        return (Landing){.near = INFINITY};
    double last = greater(far - body->radius / 2, (near + far) / 2);
    double first = lesser(near + body->radius / 2, last);
    double distance = clamp(DROP_LENGTH * body->radius, first, last);
    return (Landing){near, nav_polygon_nearest(polygon, vec3_add_scaled(from, way, distance)),
                     nav_polygon_nearest(polygon, vec3_add_scaled(from, way, first))};
}

/* Whether a wall stands in the way at the top of a jump, or where a ceiling ends the jump. */
static bool is_walled(const Baking *baking, Vec3 from, Vec3 to) {
    const NavBody *body = &baking->source->body;
    double lift = lesser(jump_height(body) + body->step_height, body->height * 0.9);
    for (int i = 0; i < 2; i++, lift = jump_height(body) + body->height / 2) {
        Vec3 start = vec3_raised(from, greater(lift, body->height / 2));
        if (!trace_escaping(baking->scene, (Shape){0}, start, (Vec3){to.x, to.y, start.z},
                            (TraceFilter){0})
                 .blocked)
            return false;
    }
    return true;
}

/* Nobody sets off from the very point, so it must also work from a little way on. */
static const char *try_leap(const Baking *baking, Vec3 from, Vec3 to, bool is_jump) {
    const NavBody *body = &baking->source->body;
    const char *move = nav_try_leap(body, baking->scene, from, to, is_jump);
    if (!move)
        return NULL;
    Vec3 way = vec3_normalized(vec3_flat(vec3_sub(to, from)));
    Vec3 slip = vec3_scale(vec3_turned(way, 30), lesser(SLIP, body->radius / 3));
    const char *again = nav_try_leap(body, baking->scene, vec3_add(from, slip), to, is_jump);
    return again && strcmp(again, move) == 0 ? move : NULL;
}

/* False if there may be a way from elsewhere. */
static bool try_landing(const Baking *baking, Vec3 from, Vec3 to, NavLinks *leaps) {
    const NavBody *body = &baking->source->body;
    if (is_walled(baking, from, to) || !nav_find_ground(body, baking->scene, &to, body->height / 2))
        return true;
    double rise = to.z - from.z, length = nav_level_distance(from, to);
    if (-rise > greater(body->max_drop, body->step_height))
        return true;
    const char *move = NULL;
    double fall_seconds = sqrt(2 * greater(-rise, 0) / body->gravity);
    if (rise <= body->step_height + body->radius / 2 &&
        length <= (DROP_LENGTH + 1) * body->radius + body->max_speed * fall_seconds / 2)
        move = try_leap(baking, from, to, false);
    if (!move && body->jump_speed > 0 && rise < jump_height(body) &&
        length < jump_length(body, rise))
        move = try_leap(baking, from, to, true);
    if (move)
        list_push(leaps, (NavLink){from, to, move});
    return move;
}

/* From the rim at the foot of a ledge or a hurdle, a jump meets that before it has risen. */
static void try_from_further_back(const Baking *baking, Vec3 from, Vec3 way, Vec3 to,
                                  NavLinks *leaps) {
    const NavBody *body = &baking->source->body;
    Vec3 shin = vec3_raised(from, body->radius / 2);
    Vec3 ahead = vec3_add_scaled(shin, way, 2 * body->radius);
    if (to.z - from.z <= body->step_height &&
        !trace_escaping(baking->scene, (Shape){0}, shin, ahead, (TraceFilter){0}).blocked)
        return;
    Vec3 back = vec3_add_scaled(from, way, -RUN_UP * body->radius);
    NavPlace place = nav_mesh_nearest(baking->mesh, back, body->height / 2);
    if (place.polygon >= 0 && nav_level_distance(place.point, back) == 0 &&
        nav_find_ground(body, baking->scene, &back, body->height / 2))
        try_landing(baking, back, to, leaps);
}

/* The nearest ground along a line that is not lower, and the nearest that is. */
typedef struct {
    Landing level, lower;
} Landings;

static Landings look_along(const NavMesh *mesh, Vec3 from, Vec3 way) {
    const NavBody *body = &mesh->body;
    double lowest = -greater(body->max_drop, body->step_height) - 1;
    double highest = greater(jump_height(body), body->step_height + 1);
    Vec3 end = vec3_add_scaled(from, way, leaps_reach(body));
    Box box = box_with((Box){vec3_raised(from, lowest), vec3_raised(from, highest)}, end);
    Landings best = {{.near = INFINITY}, {.near = INFINITY}};
    BOX_TREE_EACH(polygon, &mesh->polygon_tree, box) {
        Landing landing = landing_on(body, &mesh->polygons.items[polygon], from, way);
        double rise = landing.point.z - from.z;
        Landing *rival = rise < -body->step_height ? &best.lower : &best.level;
        if (rise >= lowest && rise <= highest && landing.near < rival->near)
            *rival = landing;
    }
    return best;
}

static void leap_to(const Baking *baking, Vec3 from, Vec3 way, Landing landing, NavLinks *leaps) {
    if (isfinite(landing.near) && !try_landing(baking, from, landing.point, leaps))
        try_from_further_back(baking, from, way, landing.first, leaps);
}

/* A stepping stone may lie between one start's line and the next. So where there is nothing to
   jump across to straight ahead, it looks to each side. */
static void leap_from(const Baking *baking, Vec3 from, Vec3 way, NavLinks *leaps) {
    const NavBody *body = &baking->mesh->body;
    if (is_walled(baking, from, vec3_add_scaled(from, way, 2 * body->radius)))
        return;
    Landings ahead = look_along(baking->mesh, from, way);
    leap_to(baking, from, way, ahead.level, leaps);
    leap_to(baking, from, way, ahead.lower, leaps);
    if (ahead.level.near < jump_length(body, 0))
        return;
    static const double turns[] = {-20, 20, -40, 40};
    for (int i = 0, before = leaps->count; i < COUNT_OF(turns) && leaps->count == before; i++) {
        Vec3 aside = vec3_turned(way, turns[i]);
        leap_to(baking, from, aside, look_along(baking->mesh, from, aside).level, leaps);
    }
}

/* Whether the tile has such a leap close by, as it would all along a ragged rim. */
static bool is_served(const NavBody *body, const NavLinks *leaps, Vec3 from, Vec3 way) {
    for (int i = 0; i < leaps->count; i++) {
        const NavLink *link = &leaps->items[i];
        if (vec3_distance(link->from, from) < SPACING * body->radius / 2 &&
            vec3_dot(vec3_normalized(vec3_flat(vec3_sub(link->to, link->from))), way) > 0.8)
            return true;
    }
    return false;
}

static void leap_from_side(const Baking *baking, Vec3 a, Vec3 b, NavLinks *leaps) {
    const NavBody *body = &baking->source->body;
    Vec3 way = vec3_normalized((Vec3){b.y - a.y, a.x - b.x, 0});
    int count =
        (int)lesser(1 + nav_level_distance(a, b) / (SPACING * body->radius), MOST_STARTS_ON_A_SIDE);
    for (int i = 0; i < count; i++) {
        Vec3 from = vec3_add_scaled(vec3_lerp(a, b, (i + 0.5) / count), way, -0.01);
        if (!is_served(body, leaps, from, way) &&
            nav_find_ground(body, baking->scene, &from, body->height / 2))
            leap_from(baking, from, way, leaps);
    }
}

void leaps_find(const Baking *baking, const NavTile *tile, NavLinks *leaps) {
    const NavMesh *mesh = baking->mesh;
    if (leaps_reach(&mesh->body) == 0)
        return;
    for (int i = tile->first_polygon; i < tile->first_polygon + tile->polygon_count; i++) {
        const NavPolygon *polygon = &mesh->polygons.items[i];
        for (int side = 0; side < polygon->count; side++)
            if (nav_side_is_rim(mesh, i, side))
                leap_from_side(baking, polygon->corners[side], nav_corner(polygon, side + 1),
                               leaps);
    }
}
