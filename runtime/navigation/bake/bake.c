#include "navigation/bake/baking.h"
#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

/* The meshes that tiles may be copied from. */
typedef struct {
    const NavMesh *const *meshes;
    int count;
} Donors;

/* One with the same polygons, and if `with_leaps` the same leaps; or NULL. */
static const NavTile *find_twin(const Baking *baking, Donors donors, const NavTile *tile,
                                bool with_leaps, const NavMesh **home) {
    Box inner = tile_box(tile, baking->cell, -baking->cell);
    for (int i = 0; i < donors.count; i++) {
        *home = donors.meshes[i];
        int found = box_tree_next(&(*home)->tile_tree, inner, -1);
        const NavTile *twin = found < 0 ? NULL : &(*home)->tiles.items[found];
        if (twin && twin->key == tile->key &&
            (!with_leaps || twin->surroundings == tile->surroundings))
            return twin;
    }
    return NULL;
}

/* Tiles may be worked on at once, so each fills a list of its own, and those are joined in order.
 */
static void each_tile(const Baking *baking, void (*work)(void *context, int index), void *context) {
    int count = baking->mesh->tiles.count;
    if (baking->source->share_work)
        baking->source->share_work(count, work, context);
    else
        for (int i = 0; i < count; i++)
            work(context, i);
}

typedef struct {
    const Baking *baking;
    Donors donors;
    bool *wants; /* whether each tile must be made from its faces */
    NavFaces *faces;
    NavPolygons *ground;
    atomic_bool is_too_large;
} GroundWork;

static void find_tile_ground(void *context, int index) {
    GroundWork *work = context;
    const Baking *baking = work->baking;
    const NavTile *tile = &baking->mesh->tiles.items[index];
    NavPolygons *ground = &work->ground[index];
    const NavMesh *home;
    const NavTile *twin = find_twin(baking, work->donors, tile, false, &home);
    for (int i = 0; twin && i < twin->polygon_count; i++)
        list_push(ground, home->polygons.items[twin->first_polygon + i]);
    if (!twin && !work->wants[index])
        ground_from_box(baking, tile, &baking->source->solids[baking->lone_boxes.items[index]].form,
                        ground);
    else if (!twin && !ground_from_faces(baking, tile, &work->faces[index], ground))
        work->is_too_large = true;
    free(work->faces[index].items);
}

static void make_polygons(const Baking *baking, Donors donors) {
    NavMesh *mesh = baking->mesh;
    Region scratch = {0};
    size_t count = (size_t)mesh->tiles.count;
    GroundWork work = {baking, donors, .wants = region_alloc(&scratch, count, sizeof(bool))};
    work.faces = region_alloc(&scratch, count, sizeof *work.faces);
    work.ground = region_alloc(&scratch, count, sizeof *work.ground);
    const NavMesh *home;
    for (int i = 0; i < mesh->tiles.count; i++)
        work.wants[i] = baking->lone_boxes.items[i] < 0 &&
                        !find_twin(baking, donors, &mesh->tiles.items[i], false, &home);
    tiles_gather_faces(baking, work.wants, work.faces);
    each_tile(baking, find_tile_ground, &work);
    mesh->is_too_large = work.is_too_large;
    for (int i = 0; i < mesh->tiles.count; i++) {
        mesh->tiles.items[i].first_polygon = mesh->polygons.count;
        mesh->tiles.items[i].polygon_count = work.ground[i].count;
        for (int j = 0; j < work.ground[i].count; j++)
            list_push(&mesh->polygons, work.ground[i].items[j]);
        free(work.ground[i].items);
    }
    region_free(&scratch);
}

static void make_trees(NavMesh *mesh, double cell) {
    mesh->tile_tree = box_tree_create(mesh->tiles.count);
    for (int i = 0; i < mesh->tiles.count; i++)
        *box_tree_item(&mesh->tile_tree, i) = tile_box(&mesh->tiles.items[i], cell, 0);
    box_tree_finish(&mesh->tile_tree);
    mesh->polygon_tree = box_tree_create(mesh->polygons.count);
    for (int i = 0; i < mesh->polygons.count; i++) {
        Box *box = box_tree_item(&mesh->polygon_tree, i);
        for (int j = 0; j < mesh->polygons.items[i].count; j++)
            *box = box_with(*box, mesh->polygons.items[i].corners[j]);
    }
    box_tree_finish(&mesh->polygon_tree);
}

/* Of a point on the line from `a` to `b`: 0 at the one and 1 at the other. */
static double share_along(Vec3 a, Vec3 b, Vec3 point) {
    Vec3 along = vec3_flat(vec3_sub(b, a));
    return vec3_dot(vec3_sub(point, a), along) / vec3_dot(along, along);
}

/* Adds a portal where the side from `a` to `b`, on a tile's edge, runs back along one of `other`.
   Ground ends short of any wall or brink, so sides that meet are on one floor or a body apart. */
static void join_across(NavMesh *mesh, Vec3 a, Vec3 b, int other) {
    const NavPolygon *polygon = &mesh->polygons.items[other];
    for (int i = 0; i < polygon->count; i++) {
        Vec3 c = polygon->corners[i], d = nav_corner(polygon, i + 1);
        if (a.x == b.x ? c.x != a.x || d.x != a.x : c.y != a.y || d.y != a.y)
            continue;
        double start = share_along(a, b, d), end = share_along(a, b, c);
        double low = greater(start, 0), high = lesser(end, 1), middle = (low + high) / 2;
        if ((high - low) * nav_level_distance(a, b) < 0.01)
            continue;
        double there = lerp(d.z, c.z, (middle - start) / (end - start));
        if (fabs(there - lerp(a.z, b.z, middle)) < mesh->body.height * 0.55)
            list_push(&mesh->portals, (NavPortal){end < 1 ? c : b, start > 0 ? d : a, other, -1});
    }
}

static void join_polygon(NavMesh *mesh, const NavTile *tile, Box square, int index) {
    const NavPolygon *polygon = &mesh->polygons.items[index];
    for (int side = 0; side < polygon->count; side++) {
        Vec3 a = polygon->corners[side], b = nav_corner(polygon, side + 1);
        int beyond = tile->first_polygon + polygon->neighbours[side];
        if (polygon->neighbours[side] >= 0 && mesh->polygons.items[beyond].count > 0)
            list_push(&mesh->portals, (NavPortal){b, a, beyond, -1});
        if (!(a.x == b.x && (a.x == square.low.x || a.x == square.high.x)) &&
            !(a.y == b.y && (a.y == square.low.y || a.y == square.high.y)))
            continue;
        Box near = box_with((Box){a, a}, b);
        near.low.z -= mesh->body.height;
        near.high.z += mesh->body.height;
        BOX_TREE_EACH(other, &mesh->polygon_tree, near) {
            join_across(mesh, a, b, other);
        }
    }
}

static void make_portals(NavMesh *mesh, double cell) {
    mesh->first_portal = memory_alloc(((size_t)mesh->polygons.count + 1) * sizeof(int));
    for (int i = 0; i < mesh->tiles.count; i++) {
        const NavTile *tile = &mesh->tiles.items[i];
        for (int j = tile->first_polygon; j < tile->first_polygon + tile->polygon_count; j++) {
            join_polygon(mesh, tile, tile_box(tile, cell, 0), j);
            mesh->first_portal[j + 1] = mesh->portals.count;
        }
    }
}

typedef struct {
    const Baking *baking;
    Donors donors;
    NavLinks *leaps; /* of each tile */
} LeapWork;

static void find_tile_leaps(void *context, int index) {
    const LeapWork *work = context;
    const NavMesh *mesh = work->baking->mesh, *home;
    NavTile *tile = &mesh->tiles.items[index];
    double margin = leaps_reach(&mesh->body) + 8 * mesh->body.radius;
    Box around = tile_box(tile, work->baking->cell, margin);
    tile->surroundings = hash_bytes(0, &mesh->body, sizeof mesh->body);
    BOX_TREE_EACH(other, &mesh->tile_tree, around) {
        tile->surroundings =
            hash_integer(tile->surroundings, (int64_t)mesh->tiles.items[other].key);
    }
    const NavTile *twin = find_twin(work->baking, work->donors, tile, true, &home);
    for (int i = 0; twin && i < twin->link_count; i++)
        list_push(&work->leaps[index], home->links.items[twin->first_link + i]);
    if (!twin)
        leaps_find(work->baking, tile, &work->leaps[index]);
}

static void make_leaps(const Baking *baking, Donors donors) {
    NavMesh *mesh = baking->mesh;
    NavLinks *leaps = memory_alloc(((size_t)mesh->tiles.count + 1) * sizeof *leaps);
    each_tile(baking, find_tile_leaps, &(LeapWork){baking, donors, leaps});
    for (int i = 0; i < mesh->tiles.count; i++) {
        mesh->tiles.items[i].first_link = mesh->links.count;
        mesh->tiles.items[i].link_count = leaps[i].count;
        for (int j = 0; j < leaps[i].count; j++)
            list_push(&mesh->links, leaps[i].items[j]);
        free(leaps[i].items);
    }
    free(leaps);
}

NavPlace nav_link_end(const NavMesh *mesh, Vec3 point) {
    NavPlace place = nav_mesh_nearest(mesh, point, mesh->body.height + 2 * mesh->body.radius);
    if (nav_level_distance(place.point, point) > 2 * mesh->body.radius ||
        fabs(place.point.z - point.z) > mesh->body.height / 2)
        place.polygon = -1;
    return place;
}

/* Gives each polygon, after its own portals, one for each link that starts in it. */
static void attach_links(NavMesh *mesh) {
    Region scratch = {0};
    int *first = region_alloc(&scratch, (size_t)mesh->polygons.count, sizeof *first);
    int *next = region_alloc(&scratch, (size_t)mesh->links.count + 1, sizeof *next);
    int *ends = region_alloc(&scratch, (size_t)mesh->links.count, sizeof *ends);
    for (int i = mesh->links.count - 1; i >= 0; i--) {
        int start = nav_link_end(mesh, mesh->links.items[i].from).polygon;
        ends[i] = nav_link_end(mesh, mesh->links.items[i].to).polygon;
        if (start >= 0 && ends[i] >= 0) {
            next[i + 1] = first[start]; /* these count from 1 */
            first[start] = i + 1;
        }
    }
    const NavPortal *sides = region_adopt(&scratch, mesh->portals.items, free);
    memset(&mesh->portals, 0, sizeof mesh->portals);
    for (int polygon = 0, side = 0; polygon < mesh->polygons.count; polygon++) {
        while (side < mesh->first_portal[polygon + 1])
            list_push(&mesh->portals, sides[side++]);
        for (int link = first[polygon]; link; link = next[link]) {
            Vec3 from = mesh->links.items[link - 1].from;
            list_push(&mesh->portals, (NavPortal){from, from, ends[link - 1], link - 1});
        }
        mesh->first_portal[polygon + 1] = mesh->portals.count;
    }
    region_free(&scratch);
}

Geometry *nav_source_geometry(const NavSource *source) {
    SolidForm *forms = memory_alloc(((size_t)source->solid_count + 1) * sizeof *forms);
    for (int i = 0; i < source->solid_count; i++)
        forms[i] = source->solids[i].form;
    Geometry *geometry = geometry_create(forms, source->solid_count);
    free(forms);
    return geometry;
}

NavMesh *nav_bake(const NavSource *source, const NavMesh *const *earlier, int earlier_count) {
    assert(source->body.radius >= 1 && source->body.height >= 2 * source->body.radius);
    NavMesh *mesh = memory_alloc(sizeof *mesh);
    mesh->body = source->body;
    Baking baking = {source, mesh, .cell = source->body.radius / RADIUS_CELLS};
    baking.boxes = memory_alloc(((size_t)source->solid_count + 1) * sizeof *baking.boxes);
    mesh->is_too_large = !tiles_plan(&baking);
    Geometry *geometry = mesh->is_too_large ? NULL : nav_source_geometry(source);
    baking.scene.geometry = geometry;
    Donors donors = {earlier, earlier_count};
    if (!mesh->is_too_large)
        make_polygons(&baking, donors);
    if (mesh->is_too_large)
        mesh->tiles.count = mesh->polygons.count = 0;
    make_trees(mesh, baking.cell);
    make_portals(mesh, baking.cell);
    if (!source->only)
        make_leaps(&baking, donors);
    for (int i = 0; i < source->link_count; i++)
        list_push(&mesh->links, source->links[i]);
    attach_links(mesh);
    nav_mesh_find_islands(mesh);
    geometry_destroy(geometry);
    free(baking.boxes);
    free(baking.lone_boxes.items);
    return mesh;
}
