#include "sim/navigation/navigation.h"
#include "navigation/mesh/trial.h"
#include "sim/navigation/meshes.h"
#include "sim/world/query.h"

static const char *lack_of(const NavMesh *mesh) {
    return mesh->is_too_large ? "level_too_large" : "start_not_walkable";
}

/* One who asks in mid-air is about to land. */
static Foothold start_at(const NavMesh *mesh, Scene scene, Vec3 point) {
    return meshes_foothold(mesh, scene, point, mesh->body.height + mesh->body.max_drop, false);
}

static Foothold goal_at(const NavMesh *mesh, Scene scene, Vec3 point) {
    return meshes_foothold(mesh, scene, point, mesh->body.height, true);
}

static Vec3 grounded(const NavMesh *mesh, Scene scene, Vec3 point) {
    nav_find_ground(&mesh->body, scene, &point, mesh->body.height / 2);
    return point;
}

static bool is_open_without_objects(World *world, const Character *character, Vec3 from, Vec3 to) {
    const NavMesh *mesh = meshes_find(world, character, false);
    Scene scene = query_scene(world, MEETS_SOLIDS);
    scene.volumes = NULL;
    Foothold start = start_at(mesh, scene, from), goal = goal_at(mesh, scene, to);
    return start.is_joined && goal.is_joined &&
           nav_can_reach(&world->host->navigation->search, mesh, start.place.polygon,
                         goal.place.polygon);
}

static void add_walk(Navigation *navigation, Vec3 point) {
    if (nav_level_distance(navigation->steps.items[navigation->steps.count - 1].point, point) > 0)
        list_push(&navigation->steps, (NavStep){point, "walk", -1});
}

static const char *add_steps(World *world, const NavMesh *mesh, Vec3 from, Vec3 to,
                             NavAvoided avoided) {
    Navigation *navigation = world->host->navigation;
    Scene scene = query_scene(world, MEETS_SOLIDS);
    Foothold start = start_at(mesh, scene, from), goal = goal_at(mesh, scene, to);
    if (start.place.polygon < 0)
        return lack_of(mesh);
    const NavSearch *search = &navigation->search;
    bool found = nav_find_path(&navigation->search, mesh, start.place, goal.place);
    if (found)
        nav_go_round(&navigation->search, mesh, start.place, goal.place, avoided);
    add_walk(navigation, start.place.point);
    for (int i = 1; i < search->steps.count; i++)
        list_push(&navigation->steps, search->steps.items[i]);
    if (found && goal.is_joined) {
        add_walk(navigation, goal.ground);
    } else if (navigation->steps.count > 1) {
        Vec3 *end = &navigation->steps.items[navigation->steps.count - 1].point;
        *end = grounded(mesh, scene, *end);
    }
    return !start.is_joined  ? "start_not_walkable"
           : !goal.is_joined ? "goal_not_walkable"
           : !found          ? "no_route"
                             : NULL;
}

NavPath navigation_path(World *world, const Character *character, Vec3 from, Vec3 to,
                        NavAvoided avoided) {
    const NavMesh *mesh = meshes_find(world, character, true);
    Navigation *navigation = world->host->navigation;
    navigation->steps.count = 0;
    list_push(&navigation->steps, (NavStep){from, "walk", -1});
    NavPath path = {.reason = add_steps(world, mesh, from, to, avoided)};
    if (path.reason && strcmp(path.reason, "no_route") == 0 && world->obstacles.key &&
        is_open_without_objects(world, character, from, to))
        path.reason = "blocked";
    path.steps = navigation->steps.items;
    path.count = navigation->steps.count;
    path.length = nav_steps_length(&navigation->steps);
    return path;
}

const char *navigation_nearest(World *world, const Character *character, Vec3 *point) {
    const NavMesh *mesh = meshes_find(world, character, true);
    NavPlace place = nav_mesh_nearest(mesh, *point, INFINITY);
    if (place.polygon < 0)
        return lack_of(mesh);
    *point = grounded(mesh, query_scene(world, MEETS_SOLIDS), place.point);
    return NULL;
}

const char *navigation_random(World *world, const Character *character, Vec3 *point,
                              double radius) {
    const NavMesh *mesh = meshes_find(world, character, true);
    Scene scene = query_scene(world, MEETS_SOLIDS);
    Foothold start = start_at(mesh, scene, *point);
    if (!start.is_joined)
        return lack_of(mesh);
    NavPlace place = nav_random_place(&world->host->navigation->search, mesh, start.place, *point,
                                      radius, &world->random);
    if (place.polygon < 0)
        return "no_route";
    *point = grounded(mesh, scene, place.point);
    return NULL;
}
