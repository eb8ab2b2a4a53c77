#include "view/render/scenery.h"
#include "view/gpu/shader.h"
#include <stdlib.h>

enum { CLUSTER_SIZE = 128, CUBE_INDICES = 36 };

/* As shaders/solid.glsl reads it. */
typedef struct {
    float center[3], is_ramp;
    float half[3], shine;
    float heading[2];
    Color color;
    float ruling[3];
} SolidInstance;

typedef LIST(SolidInstance) SolidInstances;

/* In the order of drawing. Large solids are floors and backdrops, which the others mostly cover.
   Meshes are drawn by view/render/skins.h. */
typedef enum { GROUP_SMALL, GROUP_LARGE, GROUP_SEE_THROUGH, GROUP_MESH } SolidGroup;

typedef struct {
    SolidGroup group;
    uint32_t cell;
    int solid;
} SortedSolid;

typedef struct {
    SolidGroup group;
    int first, count;
    Vec3 center;
    double radius, largest; /* the radii of the whole, and of its largest solid */
} Cluster;

enum { BUFFER_CORNERS, BUFFER_INDICES, BUFFER_INSTANCES, BUFFER_LOOSE, BUFFER_COUNT };

struct Scenery {
    GLuint program, depth_program, layout, buffers[BUFFER_COUNT];
    Hash shown;
    LIST(Cluster) clusters;
    SolidInstances loose, chosen; /* the second is those of one pass */
};

static void upload_cube(void) {
    static const int around[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const int triangles[6] = {0, 1, 2, 0, 2, 3};
    float vertices[6][4][6] = {0};
    GLushort indices[CUBE_INDICES];
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, sign = face % 2 ? 1 : -1;
        for (int i = 0; i < 4; i++) {
            float *vertex = vertices[face][i];
            vertex[axis] = vertex[3 + axis] = (float)sign;
            vertex[(axis + 1) % 3] = (float)(around[i][0] * sign);
            vertex[(axis + 2) % 3] = (float)around[i][1];
        }
        for (int i = 0; i < 6; i++)
            indices[face * 6 + i] = face * 4 + triangles[i];
    }
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

Scenery *scenery_create(bool fine) {
    Scenery *scenery = memory_alloc(sizeof *scenery);
    scenery->program = shader_load_lit("solid", fine);
    scenery->depth_program = shader_load_depth("solid");
    glGenVertexArrays(1, &scenery->layout);
    glGenBuffers(COUNT_OF(scenery->buffers), scenery->buffers);
    glBindVertexArray(scenery->layout);
    glBindBuffer(GL_ARRAY_BUFFER, scenery->buffers[BUFFER_CORNERS]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, scenery->buffers[BUFFER_INDICES]);
    upload_cube();
    shader_feed(0, (int[]){3, 3}, 2, 0, 0);
    glBindVertexArray(0);
    return scenery;
}

void scenery_destroy(Scenery *scenery) {
    glDeleteProgram(scenery->program);
    glDeleteProgram(scenery->depth_program);
    glDeleteVertexArrays(1, &scenery->layout);
    glDeleteBuffers(COUNT_OF(scenery->buffers), scenery->buffers);
    free(scenery->clusters.items);
    free(scenery->loose.items);
    free(scenery->chosen.items);
    free(scenery);
}

static SolidInstance instance_of(const Content *content, const Solid *solid) {
    /* A level that a test made may outlast its surface. */
    const Surface *surface = content_find(content->surfaces, solid->surface);
    if (!surface)
        surface = content_find(content->surfaces, "default");
    const SolidForm *form = &solid->form;
    Vec3 ruling = vec3_turned(form->center, -form->yaw);
    return (SolidInstance){{form->center.x, form->center.y, form->center.z},
                           form->shape == SOLID_RAMP,
                           {form->size.x / 2, form->size.y / 2, form->size.z / 2},
                           surface->shine,
                           {cos_degrees(form->yaw), sin_degrees(form->yaw)},
                           solid->color.a > 0 ? solid->color : surface->color,
                           {ruling.x, ruling.y, ruling.z}};
}

static Solid placed(Solid solid, Transform frame) {
    solid.form.center = transform_point(frame, solid.form.center);
    solid.form.yaw += vec3_yaw(quat_rotate(frame.rotation, (Vec3){1, 0, 0}));
    return solid;
}

void scenery_add(Scenery *scenery, const Content *content, const Solid *solid, Transform frame,
                 Transform home) {
    Solid shown = placed(*solid, frame), at_home = placed(*solid, home);
    SolidInstance instance = instance_of(content, &shown);
    memcpy(instance.ruling, instance_of(content, &at_home).ruling, sizeof instance.ruling);
    list_push(&scenery->loose, instance);
}

static double radius_of(const Solid *solid) {
    return vec3_length(solid->form.size) / 2;
}

/* Along a Z-order curve over the ground, so that neighbours sort together. */
static uint32_t cell_of(Vec3 point) {
    uint32_t x = (uint32_t)((point.x + WORLD_EXTENT) / 32), cell = 0;
    uint32_t y = (uint32_t)((point.y + WORLD_EXTENT) / 32);
    for (int bit = 0; bit < 16; bit++)
        cell |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    return cell;
}

static int compare_entries(const void *left, const void *right) {
    const SortedSolid *a = left, *b = right;
    if (a->group != b->group)
        return (int)a->group - (int)b->group;
    return a->cell != b->cell ? (a->cell < b->cell ? -1 : 1) : a->solid - b->solid;
}

static Cluster cluster_from(const Level *level, const SortedSolid *entries, int first) {
    Cluster cluster = {.group = entries[first].group, .first = first};
    int end = first;
    for (; end < level->solid_count && end < first + CLUSTER_SIZE; end++) {
        if (entries[end].group != cluster.group)
            break;
        cluster.center = vec3_add(cluster.center, level->solids[entries[end].solid].form.center);
    }
    cluster.count = end - first;
    cluster.center = vec3_scale(cluster.center, 1.0 / cluster.count);
    for (int i = first; i < end; i++) {
        const Solid *solid = &level->solids[entries[i].solid];
        double reach = vec3_distance(solid->form.center, cluster.center) + radius_of(solid);
        cluster.radius = greater(cluster.radius, reach);
        cluster.largest = greater(cluster.largest, radius_of(solid));
    }
    return cluster;
}

static void rebuild(Scenery *scenery, const Content *content, const Level *level) {
    SortedSolid *entries = memory_alloc((level->solid_count + 1) * sizeof *entries);
    for (int i = 0; i < level->solid_count; i++) {
        const Solid *solid = &level->solids[i];
        SolidGroup group = solid->skin                               ? GROUP_MESH
                           : instance_of(content, solid).color.a < 1 ? GROUP_SEE_THROUGH
                           : radius_of(solid) > 2000                 ? GROUP_LARGE
                                                                     : GROUP_SMALL;
        entries[i] = (SortedSolid){group, cell_of(solid->form.center), i};
    }
    qsort(entries, level->solid_count, sizeof *entries, compare_entries);

    SolidInstance *instances = memory_alloc((level->solid_count + 1) * sizeof *instances);
    for (int i = 0; i < level->solid_count; i++)
        instances[i] = instance_of(content, &level->solids[entries[i].solid]);
    glBindBuffer(GL_ARRAY_BUFFER, scenery->buffers[BUFFER_INSTANCES]);
    glBufferData(GL_ARRAY_BUFFER, level->solid_count * (GLsizeiptr)sizeof *instances, instances,
                 GL_STATIC_DRAW);
    free(instances);

    scenery->clusters.count = 0;
    for (int first = 0; first < level->solid_count - level->mesh_count;) {
        Cluster cluster = cluster_from(level, entries, first);
        list_push(&scenery->clusters, cluster);
        first += cluster.count;
    }
    free(entries);
}

void scenery_update(Scenery *scenery, const Content *content, const Level *level) {
    Hash wanted = level->solids_hash;
    for (int i = 0; i < content->surfaces.count; i++) {
        const Surface *surface = &content->surfaces.items[i];
        wanted = hash_bytes(hash_text(wanted, surface->name), &surface->color, sizeof(Color));
        wanted = hash_number(wanted, surface->shine);
    }
    if (wanted != scenery->shown)
        rebuild(scenery, content, level);
    scenery->shown = wanted;
    scenery->loose.count = 0;
}

/* Clusters that follow one another are drawn with one call. */
typedef struct {
    int first, count;
} ClusterSpan;

static void span_draw(ClusterSpan span) {
    if (!span.count)
        return;
    shader_feed(2, (int[]){4, 4, 2, 4, 3}, 5, span.first * sizeof(SolidInstance), 1);
    glDrawElementsInstanced(GL_TRIANGLES, CUBE_INDICES, GL_UNSIGNED_SHORT, NULL, span.count);
}

static void span_extend(ClusterSpan *span, const Cluster *cluster) {
    if (span->first + span->count != cluster->first) {
        span_draw(*span);
        *span = (ClusterSpan){cluster->first, 0};
    }
    span->count += cluster->count;
}

/* A loose solid is culled as a cluster of one. */
static Cluster cluster_of(const SolidInstance *solid) {
    double radius = vec3_length((Vec3){solid->half[0], solid->half[1], solid->half[2]});
    return (Cluster){solid->color.a < 1 ? GROUP_SEE_THROUGH : GROUP_SMALL,
                     .center = {solid->center[0], solid->center[1], solid->center[2]},
                     .radius = radius, .largest = radius};
}

/* What one pass draws: the solids in a camera's sight, or else those in a beam of light. */
typedef struct {
    const Camera *camera;
    bool see_through;
    Vec3 center, light;
    double radius;
} SceneryPass;

static bool is_visible(const Cluster *cluster, const Camera *camera) {
    double nearest = vec3_distance(cluster->center, camera->position) - cluster->radius;
    return cluster->largest * camera_focal_length(camera) > nearest &&
           camera_sees(camera, cluster->center, cluster->radius);
}

static bool is_drawn(const Cluster *cluster, const SceneryPass *pass) {
    if ((cluster->group == GROUP_SEE_THROUGH) != pass->see_through)
        return false;
    if (pass->camera)
        return is_visible(cluster, pass->camera);
    double aside = vec3_length(vec3_cross(vec3_sub(cluster->center, pass->center), pass->light));
    return aside < pass->radius + cluster->radius;
}

static void draw_loose(Scenery *scenery, const SceneryPass *pass) {
    SolidInstances *chosen = &scenery->chosen;
    chosen->count = 0;
    for (int i = 0; i < scenery->loose.count; i++) {
        Cluster cluster = cluster_of(&scenery->loose.items[i]);
        if (is_drawn(&cluster, pass))
            list_push(chosen, scenery->loose.items[i]);
    }
    glBindBuffer(GL_ARRAY_BUFFER, scenery->buffers[BUFFER_LOOSE]);
    glBufferData(GL_ARRAY_BUFFER, chosen->count * (GLsizeiptr)sizeof(SolidInstance), chosen->items,
                 GL_STREAM_DRAW);
    span_draw((ClusterSpan){0, chosen->count});
}

/* A loose solid is drawn a hair nearer, so that a lift that is flush with the floor shows whole. */
static void draw_pass(Scenery *scenery, GLuint program, SceneryPass pass) {
    glUseProgram(program);
    glBindVertexArray(scenery->layout);
    if (pass.camera) {
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(-0.25F, -4);
    }
    draw_loose(scenery, &pass);
    if (pass.camera)
        glDisable(GL_POLYGON_OFFSET_FILL);
    glBindBuffer(GL_ARRAY_BUFFER, scenery->buffers[BUFFER_INSTANCES]);
    ClusterSpan span = {0};
    for (int i = 0; i < scenery->clusters.count; i++)
        if (is_drawn(&scenery->clusters.items[i], &pass))
            span_extend(&span, &scenery->clusters.items[i]);
    span_draw(span);
}

void scenery_draw(Scenery *scenery, const Camera *camera, bool see_through) {
    draw_pass(scenery, scenery->program, (SceneryPass){camera, .see_through = see_through});
}

void scenery_draw_shadows(Scenery *scenery, Vec3 center, Vec3 light, double radius) {
    draw_pass(scenery, scenery->depth_program,
              (SceneryPass){.center = center, .light = light, .radius = radius});
}
