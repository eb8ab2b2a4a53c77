/* A* over polygons. A portal is crossed where the line to the goal would cross it, and not at its
   middle, so that the size of a polygon does not sway the choice of way. */
#include "navigation/mesh/search.h"
#include <assert.h>
#include <stdlib.h>

#define LINK_RADII 4 /* what a link costs beyond its length, so that none is taken for nothing */
#define HAZARD_RADII 300 /* and what it costs to pass a hazard */

enum { RANDOM_TRIES = 256 };

void nav_search_free(NavSearch *search) {
    free(search->steps.items);
    free(search->nodes);
    free(search->open.items);
    free(search->reached.items);
    free(search->corridor.items);
    free(search->islands);
    *search = (NavSearch){0};
}

double nav_steps_length(const NavSteps *steps) {
    double length = 0;
    for (int i = 1; i < steps->count; i++)
        length += vec3_distance(steps->items[i - 1].point, steps->items[i].point);
    return length;
}

static void begin(NavSearch *search, const NavMesh *mesh, NavPlace start) {
    assert(start.polygon >= 0 && start.polygon < mesh->polygons.count);
    if (search->node_count < mesh->polygons.count || ++search->serial == 0) {
        free(search->nodes);
        search->node_count = mesh->polygons.count;
        search->nodes = memory_alloc((size_t)search->node_count * sizeof *search->nodes);
        search->serial = 1;
    }
    search->open.count = search->reached.count = search->corridor.count = search->steps.count = 0;
    search->nodes[start.polygon] = (NavNode){start.point, .parent = -1, .search = search->serial};
}

static void push_open(NavSearch *search, NavCandidate candidate) {
    if (search->open.count == search->open.capacity)
        search->open.items = list_make_room(search->open.items, search->open.count,
                                            &search->open.capacity, sizeof candidate);
    NavCandidate *heap = search->open.items;
    int at = search->open.count++;
    for (; at > 0 && heap[(at - 1) / 2].guess > candidate.guess; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = candidate;
}

static int pop_open(NavSearch *search) {
    NavCandidate *heap = search->open.items, last = heap[--search->open.count];
    int best = heap[0].polygon, at = 0;
    for (int child = 1; child < search->open.count; at = child, child = 2 * at + 1) {
        child += child + 1 < search->open.count && heap[child + 1].guess < heap[child].guess;
        if (heap[child].guess >= last.guess)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return best;
}

/* The point of the portal by which the way from `from` to `goal` is shortest. A goal on the near
   side counts as its mirror image. */
static Vec3 crossing(const NavPortal *portal, Vec3 from, Vec3 goal) {
    Vec3 along = vec3_flat(vec3_sub(portal->left, portal->right));
    double near = fabs(nav_side(portal->right, portal->left, from));
    double far = fabs(nav_side(portal->right, portal->left, goal)) + 1e-9;
    double share = (vec3_dot(vec3_sub(from, portal->right), along) * far +
                    vec3_dot(vec3_sub(goal, portal->right), along) * near) /
                   ((near + far) * vec3_dot(along, along));
    return vec3_lerp(portal->right, portal->left, clamp(share, 0, 1));
}

static void expand(NavSearch *search, const NavMesh *mesh, int polygon, NavPlace end,
                   NavHazards hazards) {
    const NavNode *node = &search->nodes[polygon];
    Vec3 goal = end.point;
    for (int i = mesh->first_portal[polygon]; i < mesh->first_portal[polygon + 1]; i++) {
        const NavPortal *portal = &mesh->portals.items[i];
        NavNode *next = &search->nodes[portal->to];
        bool is_known = next->search == search->serial;
        if (is_known && next->is_closed)
            continue;
        Vec3 point = portal->link < 0 ? crossing(portal, node->point, goal) : portal->left;
        double cost = node->cost + vec3_distance(node->point, point);
        if (portal->link >= 0) {
            point = mesh->links.items[portal->link].to;
            cost += vec3_distance(portal->left, point) + LINK_RADII * mesh->body.radius;
        }
        if (hazards.count > 0 &&
            (nav_hazard_passed(hazards, node->point, portal->link < 0 ? point : portal->left) ||
             nav_hazard_passed(hazards, point, portal->to == end.polygon ? goal : point)))
            cost += HAZARD_RADII * mesh->body.radius;
        double guess = cost + vec3_distance(point, goal);
        if (is_known && guess >= next->guess)
            continue;
        *next = (NavNode){point, cost, guess, polygon, i, search->serial, false};
        push_open(search, (NavCandidate){guess, portal->to});
    }
}

static void trace_corridor(NavSearch *search, int end) {
    for (const NavNode *node = &search->nodes[end]; node->parent >= 0;
         node = &search->nodes[node->parent])
        list_push(&search->corridor, node->portal);
    int *portals = search->corridor.items;
    for (int low = 0, high = search->corridor.count - 1; low < high; low++, high--) {
        int kept = portals[low];
        portals[low] = portals[high];
        portals[high] = kept;
    }
}

bool nav_find_path(NavSearch *search, const NavMesh *mesh, NavPlace start, NavPlace goal) {
    return nav_find_shunning(search, mesh, start, goal, (NavHazards){0});
}

bool nav_find_shunning(NavSearch *search, const NavMesh *mesh, NavPlace start, NavPlace goal,
                       NavHazards hazards) {
    bool is_complete = nav_can_reach(search, mesh, start.polygon, goal.polygon);
    if (!is_complete)
        goal = nav_mesh_nearest_among(mesh, goal.point, search->islands);
    begin(search, mesh, start);
    push_open(search, (NavCandidate){0, start.polygon});
    bool found = false;
    while (!found && search->open.count > 0) {
        int polygon = pop_open(search);
        found = polygon == goal.polygon;
        if (!found && !search->nodes[polygon].is_closed) {
            search->nodes[polygon].is_closed = true;
            expand(search, mesh, polygon, goal, hazards);
        }
    }
    NavPlace end = found ? goal : start; /* by rounding, a portal may lead only one way */
    trace_corridor(search, end.polygon);
    nav_pull_tight(search, mesh, start, end);
    return is_complete && found;
}

/* The part of a polygon's box that is within the square about a circle. */
static Box box_near(const NavMesh *mesh, int polygon, Vec3 center, double radius) {
    Box box = *box_tree_item(&mesh->polygon_tree, polygon);
    return (Box){{greater(box.low.x, center.x - radius), greater(box.low.y, center.y - radius), 0},
                 {lesser(box.high.x, center.x + radius), lesser(box.high.y, center.y + radius), 0}};
}

/* Lists what can be reached. Each node's `cost` is the area of its box_near and those before it. */
static double flood(NavSearch *search, const NavMesh *mesh, int start, Vec3 center, double radius) {
    double area = 0;
    list_push(&search->reached, start);
    for (int next = 0; next < search->reached.count; next++) {
        int polygon = search->reached.items[next];
        Vec3 size = box_size(box_near(mesh, polygon, center, radius));
        search->nodes[polygon].cost = area += greater(size.x, 0) * greater(size.y, 0);
        for (int i = mesh->first_portal[polygon]; i < mesh->first_portal[polygon + 1]; i++) {
            int to = mesh->portals.items[i].to;
            if (search->nodes[to].search == search->serial)
                continue;
            search->nodes[to].search = search->serial;
            if (box_gap_squared(*box_tree_item(&mesh->polygon_tree, to), center) <= radius * radius)
                list_push(&search->reached, to);
        }
    }
    return area;
}

NavPlace nav_random_place(NavSearch *search, const NavMesh *mesh, NavPlace start, Vec3 center,
                          double radius, Random *random) {
    begin(search, mesh, start);
    double area = flood(search, mesh, start.polygon, center, radius);
    for (int try = 0; try < RANDOM_TRIES && area > 0; try++) {
        double drawn = random_range(random, 0, area);
        int low = 0;
        for (int high = search->reached.count - 1; low < high;) {
            int middle = (low + high) / 2;
            if (search->nodes[search->reached.items[middle]].cost <= drawn)
                low = middle + 1;
            else
                high = middle;
        }
        int polygon = search->reached.items[low];
        Box box = box_near(mesh, polygon, center, radius);
        Vec3 point = {random_range(random, box.low.x, box.high.x), 0, 0};
        point.y = random_range(random, box.low.y, box.high.y);
        if (!nav_polygon_covers(&mesh->polygons.items[polygon], point))
            continue;
        point = nav_polygon_nearest(&mesh->polygons.items[polygon], point);
        if (vec3_distance(point, center) <= radius)
            return (NavPlace){polygon, point};
    }
    return vec3_distance(start.point, center) <= radius ? start : (NavPlace){-1, center};
}
