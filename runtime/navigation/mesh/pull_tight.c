/* The funnel algorithm finds the shortest line within a corridor. That may still bend round a
   corner where there is only open ground, so each bend is then dropped if it can be seen past. */
#include "navigation/mesh/search.h"

enum { LONGEST_LOOK = 256 }; /* in polygons */

static bool is_same_spot(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y;
}

/* The polygon that the line goes into from this one, or -1. */
static int next_along(const NavMesh *mesh, int polygon, int previous, Vec3 from, Vec3 to) {
    for (int i = mesh->first_portal[polygon]; i < mesh->first_portal[polygon + 1]; i++) {
        const NavPortal *portal = &mesh->portals.items[i];
        if (portal->link < 0 && portal->to != previous && nav_side(from, to, portal->left) >= 0 &&
            nav_side(from, to, portal->right) <= 0 && nav_side(portal->right, portal->left, to) < 0)
            return portal->to;
    }
    return -1;
}

static bool is_straight_walk(const NavMesh *mesh, NavStep from, Vec3 to) {
    int polygon = from.polygon, previous = -1;
    for (int i = 0; i < LONGEST_LOOK; i++) {
        int next = next_along(mesh, polygon, previous, from.point, to);
        if (next < 0)
            break;
        previous = polygon;
        polygon = next;
    }
    const NavPolygon *last = &mesh->polygons.items[polygon];
    return nav_polygon_covers(last, to) &&
           fabs(nav_polygon_nearest(last, to).z - to.z) < mesh->body.height / 2;
}

/* No step before `first` is dropped. */
static void walk_to(NavSearch *search, const NavMesh *mesh, int first, NavPlace place) {
    const NavStep *steps = search->steps.items;
    if (is_same_spot(steps[search->steps.count - 1].point, place.point))
        return;
    while (search->steps.count > first &&
           is_straight_walk(mesh, steps[search->steps.count - 2], place.point))
        search->steps.count--;
    list_push(&search->steps, (NavStep){place.point, "walk", place.polygon});
}

/* From the last step to `end`, through portals that are no links. */
static void funnel(NavSearch *search, const NavMesh *mesh, int from, int to, NavPlace end) {
    int first = search->steps.count, left_at = from - 1, right_at = from - 1;
    Vec3 apex = search->steps.items[first - 1].point, left = apex, right = apex;
    const NavPortal last = {end.point, end.point, end.polygon, -1};
    for (int i = from; i <= to; i++) {
        const NavPortal *portal = i < to ? &mesh->portals.items[search->corridor.items[i]] : &last;
        int bend = -1;
        if (nav_side(apex, right, portal->right) >= 0) {
            if (is_same_spot(apex, right) || nav_side(apex, left, portal->right) <= 0) {
                right = portal->right;
                right_at = i;
            } else {
                apex = left;
                bend = left_at;
            }
        }
        if (bend < 0 && nav_side(apex, left, portal->left) <= 0) {
            if (is_same_spot(apex, left) || nav_side(apex, right, portal->left) >= 0) {
                left = portal->left;
                left_at = i;
            } else {
                apex = right;
                bend = right_at;
            }
        }
        if (bend < 0 || bend == to)
            continue;
        int polygon = mesh->portals.items[search->corridor.items[bend]].to;
        walk_to(search, mesh, first, (NavPlace){polygon, apex});
        left = right = apex;
        i = left_at = right_at = bend;
    }
    walk_to(search, mesh, first, end);
}

void nav_pull_tight(NavSearch *search, const NavMesh *mesh, NavPlace start, NavPlace end) {
    list_push(&search->steps, (NavStep){start.point, "walk", start.polygon});
    int from = 0, polygon = start.polygon;
    for (int i = 0; i < search->corridor.count; i++) {
        const NavPortal *portal = &mesh->portals.items[search->corridor.items[i]];
        if (portal->link >= 0) {
            const NavLink *link = &mesh->links.items[portal->link];
            funnel(search, mesh, from, i, (NavPlace){polygon, link->from});
            list_push(&search->steps, (NavStep){link->to, link->move, portal->to});
            from = i + 1;
        }
        polygon = portal->to;
    }
    funnel(search, mesh, from, search->corridor.count, end);
}
