/* Cuts the ground plan into tiles, by a quadtree that is the same for every level, so that an edit
   changes only the tiles that it touches. */
#include "collision/trace/prism.h"
#include "navigation/bake/baking.h"
#include <stdlib.h>

/* Wide enough for the world at the least radius, and placed so that the origin, where levels are
   busiest, is near no square's edge. */
enum { ROOT_CELLS = TILE_CELLS << 18, ROOT_START = -ROOT_CELLS / 3 };

enum { MOST_SQUARES = 16 * MOST_NAV_TILES };

typedef struct {
    Baking *baking;
    Prism *prisms;
    Hash body_key;
    int tiles;     /* that need cells */
    double layers; /* in those */
} TilePlan;

static bool touches(const TilePlan *plan, int solid, Box square) {
    if (!box_meets(plan->baking->boxes[solid], square))
        return false;
    const Prism *prism = &plan->prisms[solid];
    if (plan->baking->source->solids[solid].form.shape == SOLID_MESH)
        return true;
    Vec3 center = {(square.low.x + square.high.x) / 2, (square.low.y + square.high.y) / 2, 0};
    Vec3 offset = turn(vec3_sub(center, prism->center), prism->cosine, -prism->sine);
    double reach = (square.high.x - center.x) * (fabs(prism->cosine) + fabs(prism->sine));
    return fabs(offset.x) <= prism->half.x + reach && fabs(offset.y) <= prism->half.y + reach;
}

static double shared_area(Box a, Box b) {
    return greater(lesser(a.high.x, b.high.x) - greater(a.low.x, b.low.x), 0) *
           greater(lesser(a.high.y, b.high.y) - greater(a.low.y, b.low.y), 0);
}

static bool is_within_limits(const TilePlan *plan) {
    return plan->tiles <= MOST_NAV_TILES && plan->layers <= MOST_NAV_LAYERS &&
           plan->baking->mesh->tiles.count <= MOST_SQUARES;
}

static void add_tile(TilePlan *plan, NavTile tile, const int *solids, int count, bool is_lone) {
    Baking *baking = plan->baking;
    Box square = tile_box(&tile, baking->cell, 0);
    tile.key = hash_bytes(plan->body_key, (int[]){tile.x, tile.y, tile.width}, 3 * sizeof(int));
    for (int i = 0; i < count; i++) {
        tile.key = hash_integer(tile.key, (int64_t)baking->source->solids[solids[i]].key);
        if (!is_lone)
            plan->layers +=
                shared_area(baking->boxes[solids[i]], square) / shared_area(square, square);
    }
    plan->tiles += !is_lone;
    list_push(&baking->mesh->tiles, tile);
    list_push(&baking->lone_boxes, is_lone ? solids[0] : -1);
}

static void divide(TilePlan *plan, NavTile tile, const int *candidates, int candidate_count) {
    const NavSource *source = plan->baking->source;
    Box square = tile_box(&tile, plan->baking->cell, BORDER_CELLS * plan->baking->cell);
    if (!is_within_limits(plan) || (source->only && box_tree_next(source->only, square, -1) < 0))
        return;
    LIST(int) near = {0};
    for (int i = 0; i < candidate_count; i++)
        if (touches(plan, candidates[i], square))
            list_push(&near, candidates[i]);
    bool is_lone = near.count == 1 && source->solids[near.items[0]].form.shape == SOLID_BOX;
    if (is_lone || (near.count > 0 && tile.width == TILE_CELLS)) {
        add_tile(plan, tile, near.items, near.count, is_lone);
    } else if (near.count > 0) {
        int half = tile.width / 2;
        for (int i = 0; i < 4; i++)
            divide(plan,
                   (NavTile){.x = tile.x + i % 2 * half, .y = tile.y + i / 2 * half, .width = half},
                   near.items, near.count);
    }
    free(near.items);
}

bool tiles_plan(Baking *baking) {
    const NavSource *source = baking->source;
    const NavBody *body = &source->body;
    Region scratch = {0};
    size_t count = (size_t)source->solid_count;
    TilePlan plan = {baking, .prisms = region_alloc(&scratch, count, sizeof(Prism))};
    plan.body_key = hash_number(hash_vec3(0, (Vec3){body->radius, body->height, body->step_height}),
                                body->max_slope);
    int *all = region_alloc(&scratch, count, sizeof *all);
    for (int i = 0; i < source->solid_count; i++) {
        all[i] = i;
        plan.prisms[i] = solid_prism(&source->solids[i].form);
        baking->boxes[i] = solid_box(&source->solids[i].form, &plan.prisms[i]);
    }
    divide(&plan, (NavTile){.x = ROOT_START, .y = ROOT_START, .width = ROOT_CELLS}, all,
           source->solid_count);
    region_free(&scratch);
    return is_within_limits(&plan);
}

static void deal(const BoxTree *wanting, const NavFace *face, NavFaces *faces) {
    Box box = BOX_EMPTY;
    for (int i = 0; i < face->count; i++)
        box = box_with(box, face->corners[i]);
    BOX_TREE_EACH(tile, wanting, box) {
        list_push(&faces[tile], *face);
    }
}

static Vec3 placed(const Prism *frame, Vec3 point) {
    return vec3_add(frame->center, turn(point, frame->cosine, frame->sine));
}

static void deal_solid(const BoxTree *wanting, const SolidForm *form, NavFaces *faces) {
    Prism frame = solid_prism(form);
    if (form->shape != SOLID_MESH) {
        Vec3 half = frame.half;
        double back = form->shape == SOLID_RAMP ? -half.z : half.z;
        NavFace top = {{placed(&frame, (Vec3){-half.x, -half.y, back}),
                        placed(&frame, (Vec3){half.x, -half.y, half.z}), placed(&frame, half),
                        placed(&frame, (Vec3){-half.x, half.y, back})},
                       4,
                       frame.center.z - half.z};
        deal(wanting, &top, faces);
        return;
    }
    int count;
    const MeshTriangle *triangles = mesh_triangles(form->mesh, &count);
    for (int i = 0; i < count; i++) {
        NavFace face = {.count = 3, .bottom = INFINITY};
        for (int j = 0; j < 3; j++)
            face.corners[j] =
                placed(&frame, vec3_scale(vec3_from_floats(triangles[i].corners[j]), form->scale));
        deal(wanting, &face, faces);
    }
}

void tiles_gather_faces(const Baking *baking, const bool *wants, NavFaces *faces) {
    const NavMesh *mesh = baking->mesh;
    BoxTree wanting = box_tree_create(mesh->tiles.count);
    for (int i = 0; i < mesh->tiles.count; i++)
        if (wants[i])
            *box_tree_item(&wanting, i) =
                tile_box(&mesh->tiles.items[i], baking->cell, BORDER_CELLS * baking->cell);
    box_tree_finish(&wanting);
    for (int i = 0; i < baking->source->solid_count; i++)
        if (box_tree_next(&wanting, baking->boxes[i], -1) >= 0)
            deal_solid(&wanting, &baking->source->solids[i].form, faces);
    box_tree_free(&wanting);
}
