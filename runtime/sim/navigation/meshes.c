#include "sim/navigation/meshes.h"
#include "navigation/mesh/trial.h"
#include "sim/navigation/navigation.h"
#include "sim/world/object.h"
#include <stdlib.h>

/* A bake's time is not counted, so this is what ends a loop that would bake for ever. */
enum { MOST_CHANGES_IN_A_TICK = 256 };

enum { MOST_KEPT_POLYGONS = 1000000 };

NavBody meshes_body(const Character *character, const double *numbers) {
    return (NavBody){numbers[MOVEMENT_CAPSULE_RADIUS],
                     numbers[MOVEMENT_CAPSULE_HEIGHT],
                     numbers[MOVEMENT_STEP_HEIGHT],
                     numbers[MOVEMENT_MAX_SLOPE],
                     numbers[MOVEMENT_MAX_SPEED],
                     numbers[MOVEMENT_ACCELERATION],
                     numbers[MOVEMENT_AIR_CONTROL],
                     numbers[MOVEMENT_GRAVITY],
                     character->can_jump ? numbers[MOVEMENT_JUMP_SPEED] : 0,
                     character->max_drop};
}

NavSolid meshes_solid(const Solid *solid, SolidForm form) {
    return (NavSolid){form, solid_shape_hash(0, solid, form)};
}

static bool is_obstacle(const World *world, const Object *object) {
    return object->collider.volume && object_stands_still(object, world->tick);
}

static NavSolid solid_of(const Object *object) {
    const Entity *entity = &object->entity;
    return meshes_solid(&object->form.solid,
                        object_solid_at(object, entity->position, entity->yaw).solid);
}

static Hash obstacles_key(World *world) {
    Obstacles *obstacles = &world->obstacles;
    if (obstacles->is_known && obstacles->tick == world->tick)
        return obstacles->key;
    Hash key = 0;
    for (int i = 0; i < world->objects.count; i++)
        if (is_obstacle(world, world->objects.items[i]))
            key = hash_integer(key, (int64_t)solid_of(world->objects.items[i]).key);
    int changes = obstacles->tick == world->tick ? obstacles->changes + (key != obstacles->key) : 0;
    *obstacles = (Obstacles){true, world->tick, key, changes, obstacles->latest_mesh};
    if (changes > MOST_CHANGES_IN_A_TICK)
        world->host->scripts->abandon(world, "solid objects changed between paths more than 256 "
                                             "times in one tick; is there an endless loop?");
    return key;
}

typedef struct {
    const World *world;
    NavBody body;
    bool with_objects;
    NavMesh *mesh;
} BakeOrder;

static void bake(void *context) {
    BakeOrder *order = context;
    const World *world = order->world;
    const Level *level = world->level;
    NavSolids solids = {0};
    for (int i = 0; i < level->solid_count; i++)
        list_push(&solids, meshes_solid(&level->solids[i], level->solids[i].form));
    for (int i = 0; order->with_objects && i < world->objects.count; i++)
        if (is_obstacle(world, world->objects.items[i]))
            list_push(&solids, solid_of(world->objects.items[i]));
    NavLinks links = {0};
    for (int i = 0; i < level->link_count; i++) {
        const LevelLink *link = &level->links[i];
        list_push(&links, (NavLink){link->from, link->to, link->move});
        if (link->both_ways)
            list_push(&links, (NavLink){link->to, link->from, link->move});
    }
    const Navigation *navigation = world->host->navigation;
    const NavMesh *earlier[MOST_KEPT_MESHES];
    for (int i = 0; i < navigation->meshes.count; i++)
        earlier[i] = navigation->meshes.items[navigation->meshes.count - 1 - i].mesh;
    NavSource source = {order->body,  solids.items, links.items,
                        solids.count, links.count,  .share_work = world->host->share_work};
    order->mesh = nav_bake(&source, earlier, navigation->meshes.count);
    free(solids.items);
    free(links.items);
}

static void forget_oldest(Navigation *navigation) {
    int polygons = 0;
    for (int i = navigation->meshes.count - 1, kept = 0; i >= 0; i--, kept++) {
        polygons += navigation->meshes.items[i].mesh->polygons.count;
        if (kept >= MOST_KEPT_MESHES || (kept >= 2 && polygons > MOST_KEPT_POLYGONS)) {
            nav_mesh_destroy(navigation->meshes.items[i].mesh);
            list_remove(&navigation->meshes, i);
        }
    }
}

const NavMesh *meshes_find(World *world, const Character *character, bool with_objects) {
    if (!world->host->navigation)
        world->host->navigation = memory_alloc(sizeof(Navigation));
    Navigation *navigation = world->host->navigation;
    BakeOrder order = {world, meshes_body(character, character->movement), with_objects, NULL};
    Hash level_hash = world->level->navigation_hash;
    Hash key = hash_integer(hash_bytes(level_hash, &order.body, sizeof order.body),
                            with_objects ? (int64_t)obstacles_key(world) : 0);
    if (with_objects)
        world->obstacles.latest_mesh = key;
    for (int i = navigation->meshes.count - 1; i >= 0; i--) {
        KeptMesh kept = navigation->meshes.items[i];
        if (kept.key == key) {
            list_remove(&navigation->meshes, i);
            list_push(&navigation->meshes, kept);
            return kept.mesh;
        }
    }
    world->host->scripts->untimed(world, bake, &order);
    list_push(&navigation->meshes, (KeptMesh){key, level_hash, order.mesh});
    forget_oldest(navigation);
    return order.mesh;
}

static bool is_at(const NavBody *body, Vec3 feet, Vec3 point, double reach) {
    return nav_level_distance(feet, point) <= reach && fabs(feet.z - point.z) <= body->height / 2;
}

/* The nearest place may be past a wall or up a ledge, so those to each side are tried too. */
Foothold meshes_foothold(const NavMesh *mesh, Scene scene, Vec3 point, double depth, bool is_goal) {
    enum { WAYS = 8 };
    const NavBody *body = &mesh->body;
    bool is_ground = nav_find_ground(body, scene, &point, depth);
    Foothold nearest = {nav_mesh_nearest(mesh, point, INFINITY), point, false};
    if (!is_ground || nearest.place.polygon < 0)
        return nearest;
    if (is_at(body, nearest.place.point, point, 0))
        return (Foothold){{nearest.place.polygon, point}, point, true};
    NavPlace place = nearest.place;
    for (int way = 0; way <= WAYS; way++) {
        if (way > 0) {
            Vec3 aside = vec3_from_angles(360.0 * way / WAYS, 0);
            place = nav_mesh_nearest(mesh, vec3_add_scaled(point, aside, 3 * body->radius),
                                     3 * body->radius);
        }
        if (place.polygon < 0 || vec3_distance(place.point, point) > 8 * body->radius ||
            !nav_find_ground(body, scene, &place.point, body->height / 2))
            continue;
        Vec3 aim = is_goal ? point : place.point;
        Vec3 end = nav_try_walk(body, scene, is_goal ? place.point : point, aim);
        if (is_at(body, end, aim, is_goal ? body->radius + 1 : 1))
            return (Foothold){place, is_goal ? end : point, true};
    }
    return nearest;
}

const NavMesh *navigation_latest_mesh(const World *world) {
    const Navigation *navigation = world->host->navigation;
    for (int i = 0; navigation && i < navigation->meshes.count; i++) {
        const KeptMesh *kept = &navigation->meshes.items[i];
        if (kept->key == world->obstacles.latest_mesh &&
            kept->level_hash == world->level->navigation_hash)
            return kept->mesh;
    }
    return NULL;
}

void navigation_free(WorldHost *host) {
    Navigation *navigation = host->navigation;
    if (!navigation)
        return;
    for (int i = 0; i < navigation->meshes.count; i++)
        nav_mesh_destroy(navigation->meshes.items[i].mesh);
    free(navigation->meshes.items);
    free(navigation->steps.items);
    nav_search_free(&navigation->search);
    free(navigation);
    host->navigation = NULL;
}
