/* Bakes a level and finds paths across it, beside Detour on the same polygons.
   Usage: bench_navigation [MODEL]. With no model file, the level is a keep of three floors. */
#include "bench/detour_peer.h"
#include "platform/clock.h"
#include "platform/files/files.h"
#include "sim/navigation/meshes.h"
#include "sim/navigation/navigation.h"
#include "support/game_rig.h"
#include <time.h>

enum { PAIRS = 2000, ROUNDS = 9, BAKES = 3 };

static void add_solid(char **text, const char *shape, Vec3 center, Vec3 size, int yaw) {
    text_append(text, ",{\"shape\":\"%s\",\"center\":[%g,%g,%g],\"size\":[%g,%g,%g],\"yaw\":%d}",
                shape, center.x, center.y, center.z, size.x, size.y, size.z, yaw);
}

static void put_keep(Sources *sources) {
    char *text = NULL;
    Random random = {1};
    text_append(&text, "{\"player_start\":{\"position\":[0,0,2000]},\"solids\":[");
    text_append(&text, "{\"center\":[0,0,-50],\"size\":[7000,7000,100]}");
    for (int floor = 0; floor < 3; floor++) {
        double half = 3500 - 900 * floor, height = 400 * floor;
        if (floor > 0) {
            add_solid(&text, "box", (Vec3){0, 0, height - 15}, (Vec3){2 * half, 2 * half, 30}, 0);
            add_solid(&text, "ramp", (Vec3){-half - 350, 0, height - 200}, (Vec3){700, 400, 400},
                      0);
        }
        for (int i = 0; i < 90 - 30 * floor; i++) {
            Vec3 center = {random_range(&random, -half, half), 0, height + 150};
            center.y = random_range(&random, -half, half);
            Vec3 size = {random_range(&random, 40, 700), 0, 300};
            size.y = random_range(&random, 40, 200);
            add_solid(&text, "box", center, size, 45 * i);
        }
    }
    text_append(&text, "]}");
    rig_put(sources, "content/levels/arena.json", text);
    free(text);
}

static void put_model(Sources *sources, const char *file) {
    char *bytes;
    size_t size;
    Problems problems = {0};
    rig_expect(file_read(file, SIZE_MAX - 1, &bytes, &size) &&
                   sources_put(sources, "content/models/level.glb", bytes, size, &problems),
               &problems, "the model is read");
    free(bytes);
    rig_put(sources, "content/levels/arena.json",
            "{\"player_start\":{\"position\":[0,0,20000]},"
            "\"solids\":[{\"shape\":\"mesh\",\"file\":\"models/level.glb\"}]}");
}

static const NavMesh *time_bake(Game *game) {
    double least = INFINITY, shortest = INFINITY;
    const NavMesh *mesh = NULL;
    for (int i = 0; i < BAKES; i++) {
        navigation_free(&game->host);
        double start = clock_seconds();
        clock_t used = clock(); /* by all of its threads */
        mesh = meshes_find(game->world, game->world->content->game.player, true);
        least = lesser(least, (double)(clock() - used) / CLOCKS_PER_SEC);
        shortest = lesser(shortest, clock_seconds() - start);
    }
    printf("bake: %.3f s of processor time, a wait of %.3f s; %d polygons, %d drops and jumps\n",
           least, shortest, mesh->polygons.count, mesh->links.count);
    return mesh;
}

static NavPlace random_place(const NavMesh *mesh, Random *random) {
    for (;;) {
        int index = (int)random_range(random, 0, mesh->polygons.count);
        if (mesh->polygons.items[index].count > 0)
            return (NavPlace){index, nav_polygon_center(&mesh->polygons.items[index])};
    }
}

static double length_of(const NavSearch *search) {
    double length = 0;
    for (int i = 1; i < search->steps.count; i++)
        length += vec3_distance(search->steps.items[i - 1].point, search->steps.items[i].point);
    return length;
}

static PeerPortal peer_portal(const NavPolygon *polygon, int from, const NavPortal *portal) {
    PeerPortal best = {0};
    double least = INFINITY;
    for (int side = 0; side < polygon->count; side++) {
        Vec3 a = polygon->corners[side], b = nav_corner(polygon, side + 1);
        Vec3 along = vec3_flat(vec3_sub(b, a));
        double start = vec3_dot(vec3_sub(portal->right, a), along) / vec3_dot(along, along);
        double end = vec3_dot(vec3_sub(portal->left, a), along) / vec3_dot(along, along);
        start = clamp(start, 0, 1);
        end = clamp(end, 0, 1);
        double gap = nav_level_distance(vec3_lerp(a, b, start), portal->right) +
                     nav_level_distance(vec3_lerp(a, b, end), portal->left);
        if (gap < least) {
            least = gap;
            best = (PeerPortal){from, portal->to, side, start, end};
        }
    }
    return best;
}

static DetourPeer *make_peer(const NavMesh *mesh) {
    Region scratch = {0};
    size_t portal_count = (size_t)mesh->portals.count;
    PeerPolygon *polygons = region_alloc(&scratch, (size_t)mesh->polygons.count, sizeof *polygons);
    PeerPortal *portals = region_alloc(&scratch, portal_count, sizeof *portals);
    double(*links)[2][3] = region_alloc(&scratch, portal_count, sizeof *links);
    PeerMesh given = {polygons, portals, (const double(*)[2][3])links, mesh->polygons.count, 0, 0};
    for (int i = 0; i < mesh->polygons.count; i++) {
        const NavPolygon *polygon = &mesh->polygons.items[i];
        /* One that is struck out becomes a point far below. */
        polygons[i] = (PeerPolygon){3, {{0, 0, -30000}, {0, 0, -30000}, {0, 0, -30000}}};
        if (polygon->count > 0) {
            polygons[i].count = polygon->count;
            memcpy(polygons[i].corners, polygon->corners, sizeof polygon->corners);
        }
        for (int j = mesh->first_portal[i]; j < mesh->first_portal[i + 1]; j++) {
            const NavPortal *portal = &mesh->portals.items[j];
            if (portal->link < 0)
                portals[given.portal_count++] = peer_portal(polygon, i, portal);
            else
                memcpy(links[given.link_count++], &mesh->links.items[portal->link], sizeof *links);
        }
    }
    DetourPeer *peer = detour_create(given);
    rig_expect(peer, NULL, "Detour takes the mesh");
    region_free(&scratch);
    return peer;
}

static double peer_path(DetourPeer *peer, Vec3 from, Vec3 to) {
    return detour_path(peer, (double[]){from.x, from.y, from.z}, (double[]){to.x, to.y, to.z});
}

/* Each is given two points, finds their polygons, searches, and pulls the path tight. */
static void time_paths(Game *game, const NavMesh *mesh) {
    static Vec3 ends[PAIRS][2];
    DetourPeer *peer = make_peer(mesh);
    NavSearch search = {0};
    Random random = {1};
    double ours = 0, theirs = 0;
    for (int count = 0; count < PAIRS;) {
        NavPlace from = random_place(mesh, &random), to = random_place(mesh, &random);
        if (!nav_find_path(&search, mesh, from, to))
            continue;
        double length = peer_path(peer, from.point, to.point);
        if (length < 0)
            continue;
        ours += length_of(&search);
        theirs += length;
        ends[count][0] = from.point;
        ends[count++][1] = to.point;
    }
    double least[3] = {INFINITY, INFINITY, INFINITY};
    for (int round = 0; round < 3 * ROUNDS; round++) {
        double start = clock_cpu_seconds();
        for (int i = 0; i < PAIRS; i++) {
            if (round % 3 == 0)
                nav_find_path(&search, mesh, nav_mesh_nearest(mesh, ends[i][0], INFINITY),
                              nav_mesh_nearest(mesh, ends[i][1], INFINITY));
            else if (round % 3 == 1)
                peer_path(peer, ends[i][0], ends[i][1]);
            else
                navigation_path(game->world, game->world->content->game.player, ends[i][0],
                                ends[i][1], (NavAvoided){0});
        }
        least[round % 3] = lesser(least[round % 3], (clock_cpu_seconds() - start) / PAIRS * 1e6);
    }
    printf("path: %.1f us and %.1f m; Detour: %.1f us and %.1f m; %.2fx\n", least[0],
           ours / PAIRS / 100, least[1], theirs / PAIRS / 100, least[0] / least[1]);
    printf("with both ends traced to the ground, as world.path does: %.1f us; %.2fx\n", least[2],
           least[2] / least[1]);
    nav_search_free(&search);
    detour_destroy(peer);
}

int main(int count, char **arguments) {
    Names *names = names_create();
    Sources sources = rig_starter_sources(false);
    if (count > 1)
        put_model(&sources, arguments[1]);
    else
        put_keep(&sources);
    Generation *files = rig_files(sources, names);
    Game *game = rig_start(files, (GameSetup){0}, 0);
    time_paths(game, time_bake(game));
    game_destroy(game);
    generation_release(files);
    names_destroy(names);
    return 0;
}
