/* Every shape is a profile, from the bottom up, carried round a ring. */
#include "view/render/part_mesh.h"
#include "base/memory.h"
#include "view/gpu/shader.h"

enum { MOST_SIDES = 24, MOST_ROWS = MOST_SIDES / 2 + 2 };

/* In a ring, the pairs are x and y; in a profile, they are outward and up. */
typedef struct {
    float corner[2], outward[2];
} Station;

typedef struct {
    Station stations[MOST_SIDES];
    int count;
} Outline;

static const int sides_by_detail[DETAIL_COUNT] = {MOST_SIDES, 12, 6};

static Outline ring_of(PartShape shape, int sides) {
    if (shape == PART_BOX)
        return (Outline){{{{1, 1}, {1, 0}},
                          {{1, 1}, {0, 1}},
                          {{-1, 1}, {0, 1}},
                          {{-1, 1}, {-1, 0}},
                          {{-1, -1}, {-1, 0}},
                          {{-1, -1}, {0, -1}},
                          {{1, -1}, {0, -1}},
                          {{1, -1}, {1, 0}}},
                         8};
    Outline ring = {.count = sides};
    for (int i = 0; i < sides; i++) {
        float x = (float)cos_degrees(360.0 * i / sides), y = (float)sin_degrees(360.0 * i / sides);
        ring.stations[i] = (Station){{x, y}, {x, y}};
    }
    return ring;
}

/* Two half globes, which meet in a sphere and are drawn apart in a capsule. */
static Outline round_profile(bool has_waist, int sides) {
    Outline profile = {0};
    int steps = (sides + 3) / 4;
    for (int half = -1; half <= 1; half += 2)
        for (int i = half > 0 && !has_waist; i <= steps; i++) {
            double latitude = 90.0 * i / steps - (half < 0 ? 90 : 0);
            profile.stations[profile.count++] =
                (Station){{0, half}, {cos_degrees(latitude), sin_degrees(latitude)}};
        }
    return profile;
}

static Outline profile_of(PartShape shape, int sides) {
    if (shape == PART_SPHERE || shape == PART_CAPSULE)
        return round_profile(shape == PART_CAPSULE, sides);
    if (shape == PART_CONE)
        return (Outline){
            {{{0, -1}, {0, -1}}, {{1, -1}, {0, -1}}, {{1, -1}, {1, 0.5F}}, {{0, 1}, {1, 0.5F}}}, 4};
    return (Outline){{{{0, -1}, {0, -1}},
                      {{1, -1}, {0, -1}},
                      {{1, -1}, {1, 0}},
                      {{1, 1}, {1, 0}},
                      {{1, 1}, {0, 1}},
                      {{0, 1}, {0, 1}}},
                     6};
}

static void upload_vertices(const Outline *ring, const Outline *profile) {
    float vertices[MOST_ROWS * MOST_SIDES][6];
    int count = 0;
    for (const Station *row = profile->stations; row < profile->stations + profile->count; row++)
        for (const Station *side = ring->stations; side < ring->stations + ring->count; side++) {
            float vertex[6] = {side->corner[0] * row->corner[0],
                               side->corner[1] * row->corner[0],
                               row->corner[1],
                               side->outward[0] * row->outward[0],
                               side->outward[1] * row->outward[0],
                               row->outward[1]};
            memcpy(vertices[count++], vertex, sizeof vertex);
        }
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof *vertices, vertices, GL_STATIC_DRAW);
}

/* The first and last rows are single points, so they need half the triangles. */
static GLsizei upload_indices(int sides, int rows) {
    GLushort triangles[MOST_ROWS * MOST_SIDES * 2][3];
    int count = 0;
    for (int row = 0; row + 1 < rows; row++)
        for (int side = 0; side < sides; side++) {
            GLushort a = row * sides + side, b = row * sides + (side + 1) % sides;
            if (row > 0)
                memcpy(triangles[count++], (GLushort[]){a, b, b + sides}, sizeof *triangles);
            if (row + 2 < rows)
                memcpy(triangles[count++], (GLushort[]){a, b + sides, a + sides},
                       sizeof *triangles);
        }
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, count * (GLsizeiptr)sizeof *triangles, triangles,
                 GL_STATIC_DRAW);
    return count * 3;
}

PartMesh part_mesh_create(PartShape shape, int detail) {
    Outline ring = ring_of(shape, sides_by_detail[detail]);
    Outline profile = profile_of(shape, sides_by_detail[detail]);
    PartMesh mesh;
    glGenVertexArrays(1, &mesh.layout);
    glGenBuffers(1, &mesh.vertices);
    glGenBuffers(1, &mesh.indices);
    glBindVertexArray(mesh.layout);
    glBindBuffer(GL_ARRAY_BUFFER, mesh.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
    upload_vertices(&ring, &profile);
    mesh.index_count = upload_indices(ring.count, profile.count);
    shader_feed(0, (int[]){3, 3}, 2, 0, 0);
    glBindVertexArray(0);
    return mesh;
}

void part_mesh_destroy(PartMesh *mesh) {
    glDeleteVertexArrays(1, &mesh->layout);
    glDeleteBuffers(1, &mesh->vertices);
    glDeleteBuffers(1, &mesh->indices);
}

Vec3 part_mesh_rounding(PartShape shape, Vec3 half) {
    double bevel = lesser(lesser(lesser(half.x, half.y), half.z) * 0.22, 1.5);
    switch (shape) {
    case PART_SPHERE: return half;
    case PART_CAPSULE: return (Vec3){half.x, half.y, lesser(half.x, half.z)};
    /* Too little to see, but its proportions still bend the normals. */
    case PART_CONE: return vec3_scale(half, 1e-3);
    default: return (Vec3){bevel, bevel, bevel};
    }
}
