/* A way round places that the mesh knows nothing of. Two kinds are tried: another corridor, which
   the search finds by paying dearly for each leg that passes a place, and the same ground by way of
   a point to one side. Only a finished line that keeps clear is taken. */
#include "navigation/mesh/search.h"
#include <assert.h>
#include <stdlib.h>

/* In radii of the body. */
#define BERTH 2
#define NEAREST_ASIDE 3

/* An end of the path may itself be within the berth, and this share of its distance then does. */
#define BERTH_SHARE 0.75

enum { ASIDE_RINGS = 3, ASIDE_WAYS = 12 };

typedef struct {
    NavSearch *search;
    const NavMesh *mesh;
    NavHazards hazards;
    NavSteps best;
    double shortest;
} Detour;

const NavHazard *nav_hazard_passed(NavHazards hazards, Vec3 from, Vec3 to) {
    Vec3 along = vec3_flat(vec3_sub(to, from));
    for (int i = 0; i < hazards.count; i++) {
        const NavHazard *hazard = &hazards.items[i];
        double share =
            vec3_dot(vec3_sub(hazard->place, from), along) / greater(vec3_dot(along, along), 1e-9);
        Vec3 near = vec3_lerp(from, to, clamp(share, 0, 1));
        if (nav_level_distance(near, hazard->place) < hazard->radius &&
            fabs(near.z - hazard->place.z) < hazard->height)
            return hazard;
    }
    return NULL;
}

static const NavHazard *first_passed(NavHazards hazards, const NavSteps *steps) {
    const NavHazard *hazard = NULL;
    for (int i = 1; i < steps->count && !hazard; i++)
        hazard = nav_hazard_passed(hazards, steps->items[i - 1].point, steps->items[i].point);
    return hazard;
}

/* Keeps the way through the places in turn, if it is clear and the shortest yet. */
static void try_way(Detour *detour, const NavPlace *places, int count, NavHazards shunned) {
    NavSearch *search = detour->search;
    NavSteps way = {0};
    bool is_clear = true;
    for (int i = 1; i < count && is_clear; i++) {
        is_clear = nav_find_shunning(search, detour->mesh, places[i - 1], places[i], shunned) &&
                   !first_passed(detour->hazards, &search->steps);
        for (int j = i > 1; j < search->steps.count; j++)
            list_push(&way, search->steps.items[j]);
    }
    double length = nav_steps_length(&way);
    if (is_clear && length < detour->shortest) {
        free(detour->best.items);
        detour->best = way;
        detour->shortest = length;
    } else {
        free(way.items);
    }
}

static void try_asides(Detour *detour, NavPlace start, NavPlace goal, Vec3 center) {
    const NavBody *body = &detour->mesh->body;
    for (int ring = 0; ring < ASIDE_RINGS; ring++)
        for (int way = 0; way < ASIDE_WAYS; way++) {
            Vec3 point = vec3_add_scaled(center, vec3_from_angles(360.0 * way / ASIDE_WAYS, 0),
                                         (NEAREST_ASIDE << ring) * body->radius);
            NavPlace aside = nav_mesh_nearest(detour->mesh, point, body->height);
            if (aside.polygon >= 0 &&
                vec3_distance(start.point, aside.point) + vec3_distance(aside.point, goal.point) <
                    detour->shortest)
                try_way(detour, (NavPlace[]){start, aside, goal}, 3, (NavHazards){0});
        }
}

void nav_go_round(NavSearch *search, const NavMesh *mesh, NavPlace start, NavPlace goal,
                  NavAvoided avoided) {
    assert(avoided.count <= MOST_NAV_AVOIDED);
    NavHazard hazards[MOST_NAV_AVOIDED];
    for (int i = 0; i < avoided.count; i++) {
        Vec3 place = avoided.places[i];
        double room = lesser(vec3_distance(place, start.point), vec3_distance(place, goal.point));
        hazards[i] = (NavHazard){place, lesser(BERTH * mesh->body.radius, BERTH_SHARE * room),
                                 mesh->body.height};
    }
    Detour detour = {search, mesh, {hazards, avoided.count}, search->steps, INFINITY};
    const NavHazard *first = first_passed(detour.hazards, &search->steps);
    if (!first)
        return;
    search->steps = (NavSteps){0};
    try_way(&detour, (NavPlace[]){start, goal}, 2, detour.hazards);
    try_asides(&detour, start, goal, first->place);
    free(search->steps.items);
    search->steps = detour.best;
}
