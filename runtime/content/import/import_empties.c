/* Keeps the nodes whose custom properties ask to be placed in a level. Nothing here fails, since
   the file may well be no level: what is wrong with one is for the level to say. */
#include "content/import/importer.h"
#include <stdlib.h>

#define UPRIGHT 0.9998 /* the cosine of about a degree */
#define SAME_SIZE 0.01
#define YAW_GRID 1024.0

static int compare_empties(const void *left, const void *right) {
    const AssetEmpty *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->properties, b->properties);
}

static bool is_scaled(const Affine *place) {
    return fabs(vec3_length(place->x) - 1) > SAME_SIZE ||
           fabs(vec3_length(place->y) - 1) > SAME_SIZE ||
           fabs(vec3_length(place->z) - 1) > SAME_SIZE;
}

static AssetEmpty empty_of(const Importer *importer, int index) {
    const SceneNode *node = &importer->scene->nodes.items[index];
    const PlacedNode *placed = &importer->nodes[index];
    Vec3 forward = placed->global.x, up = placed->global.z;
    return (AssetEmpty){isolated_text(importer->job, node->name),
                        isolated_text(importer->job, node->properties),
                        asset_round(placed->global.origin),
                        round(vec3_yaw(forward) * YAW_GRID) / YAW_GRID,
                        .has_mesh = node->has_mesh,
                        .is_tilted = up.z < UPRIGHT * vec3_length(up),
                        .is_scaled = is_scaled(&placed->local)};
}

void import_empties(Importer *importer) {
    const ModelScene *scene = importer->scene;
    int count = 0;
    for (int i = 0; i < scene->nodes.count; i++)
        count += scene->nodes.items[i].properties != NULL;
    if (count == 0)
        return;
    AssetEmpty *empties = isolated_alloc(importer->job, (size_t)count, sizeof *empties);
    for (int i = 0; i < scene->nodes.count; i++)
        if (scene->nodes.items[i].properties)
            empties[importer->asset->empty_count++] = empty_of(importer, i);
    qsort(empties, (size_t)count, sizeof *empties, compare_empties);
    importer->asset->empties = empties;
}
