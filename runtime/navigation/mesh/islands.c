/* An island is all the ground that can be walked between with no link. There are far fewer of them
   than polygons, so that what cannot be reached is known without searching all that can. */
#include "navigation/mesh/search.h"
#include <stdlib.h>

/* `order` lists the polygons island by island. */
static void label(NavMesh *mesh, int *order) {
    for (int i = 0; i < mesh->polygons.count; i++)
        mesh->island[i] = -1;
    for (int seed = 0, next = 0, count = 0; seed < mesh->polygons.count; seed++) {
        if (mesh->island[seed] >= 0)
            continue;
        order[count++] = seed;
        mesh->island[seed] = mesh->island_count;
        for (; next < count; next++)
            for (int i = mesh->first_portal[order[next]]; i < mesh->first_portal[order[next] + 1];
                 i++) {
                const NavPortal *portal = &mesh->portals.items[i];
                if (portal->link < 0 && mesh->island[portal->to] < 0) {
                    mesh->island[portal->to] = mesh->island_count;
                    order[count++] = portal->to;
                }
            }
        mesh->island_count++;
    }
}

void nav_mesh_find_islands(NavMesh *mesh) {
    size_t room = ((size_t)mesh->polygons.count + 1) * sizeof(int);
    int *order = memory_alloc(room), *listed_by = memory_alloc(room);
    mesh->island = memory_alloc(room);
    label(mesh, order);
    mesh->first_exit = memory_alloc(((size_t)mesh->island_count + 1) * sizeof(int));
    for (int at = 0; at < mesh->polygons.count; at++) {
        int polygon = order[at], island = mesh->island[polygon];
        for (int i = mesh->first_portal[polygon]; i < mesh->first_portal[polygon + 1]; i++) {
            int other = mesh->island[mesh->portals.items[i].to];
            if (other != island && listed_by[other] != island + 1) {
                listed_by[other] = island + 1;
                list_push(&mesh->exits, other);
            }
        }
        mesh->first_exit[island + 1] = mesh->exits.count;
    }
    free(order);
    free(listed_by);
}

bool nav_can_reach(NavSearch *search, const NavMesh *mesh, int start, int goal) {
    int wanted = mesh->island[goal];
    if (mesh->island[start] == wanted)
        return true;
    if (search->island_count < mesh->island_count) {
        free(search->islands);
        search->island_count = mesh->island_count;
        search->islands = memory_alloc((size_t)mesh->island_count * sizeof *search->islands);
    }
    memset(search->islands, 0, (size_t)mesh->island_count * sizeof *search->islands);
    search->reached.count = 0;
    list_push(&search->reached, mesh->island[start]);
    search->islands[mesh->island[start]] = true;
    for (int next = 0; next < search->reached.count && !search->islands[wanted]; next++) {
        int island = search->reached.items[next];
        for (int i = mesh->first_exit[island]; i < mesh->first_exit[island + 1]; i++)
            if (!search->islands[mesh->exits.items[i]]) {
                search->islands[mesh->exits.items[i]] = true;
                list_push(&search->reached, mesh->exits.items[i]);
            }
    }
    return search->islands[wanted];
}
