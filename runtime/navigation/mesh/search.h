/* Finding ways over a mesh. No result depends on what a NavSearch was used for before. */
#pragma once
#include "base/maths/random.h"
#include "navigation/mesh/nav_mesh.h"

typedef struct {
    Vec3 point;
    const char *move; /* by which it is reached */
    int polygon;
} NavStep;

typedef LIST(NavStep) NavSteps;

double nav_steps_length(const NavSteps *steps);

typedef struct {
    Vec3 point;         /* where the best way so far enters the polygon */
    double cost, guess; /* to there; and with the straight line to the goal added */
    int parent, portal;
    uint32_t search; /* the rest is of this one */
    bool is_closed;
} NavNode;

typedef struct {
    double guess;
    int polygon;
} NavCandidate;

/* Working memory, and the latest result. All zero is ready. */
typedef struct {
    NavSteps steps;
    NavNode *nodes; /* by polygon */
    int node_count;
    uint32_t serial;
    LIST(NavCandidate) open;
    LIST(int) reached, corridor;
    bool *islands;
    int island_count;
} NavSearch;

void nav_search_free(NavSearch *search);

/* From one polygon to another. If not, `islands` marks all that can be reached. */
bool nav_can_reach(NavSearch *search, const NavMesh *mesh, int start, int goal);

/* Fills `steps`, from the start on. If the goal cannot be reached it returns false, and they end at
   the place nearest to it that can. */
bool nav_find_path(NavSearch *search, const NavMesh *mesh, NavPlace start, NavPlace goal);

enum { MOST_NAV_AVOIDED = 16 };

/* Where feet would rather not go. */
typedef struct {
    const Vec3 *places;
    int count;
} NavAvoided;

/* After nav_find_path has reached the goal: if `steps` pass within about the body's width of a
   place, replaces them with a way that passes none. If it finds no such way, they stay. */
void nav_go_round(NavSearch *search, const NavMesh *mesh, NavPlace start, NavPlace goal,
                  NavAvoided avoided);

/* Spread evenly over what is within `radius` of `center`, and can be reached from `start` by way of
   polygons that are. Nowhere, if there is no such place. */
NavPlace nav_random_place(NavSearch *search, const NavMesh *mesh, NavPlace start, Vec3 center,
                          double radius, Random *random);

/* For nav_go_round: an upright cylinder that reaches `height` above and below a place. */
typedef struct {
    Vec3 place;
    double radius, height;
} NavHazard;

typedef struct {
    const NavHazard *items;
    int count;
} NavHazards;

/* One that the line goes through, or NULL. */
const NavHazard *nav_hazard_passed(NavHazards hazards, Vec3 from, Vec3 to);

/* As nav_find_path, but it goes a long way for a corridor that need pass none of the hazards. */
bool nav_find_shunning(NavSearch *search, const NavMesh *mesh, NavPlace start, NavPlace goal,
                       NavHazards hazards);

/* For the search: adds the steps that lead from `start` through the portals of `corridor` to `end`,
   pulled tight. */
void nav_pull_tight(NavSearch *search, const NavMesh *mesh, NavPlace start, NavPlace end);
