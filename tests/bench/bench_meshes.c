/* Builds a rolling terrain of the most triangles that a level may have, and traces against it. */
#include "base/memory.h"
#include "platform/clock.h"
#include "support/course.h"
#include <stdio.h>

enum { CELLS = 1000, CELL = 50, TRACES = 200000 };

static void set_corner(float corner[3], int column, int row) {
    corner[0] = (float)(column * CELL);
    corner[1] = (float)(row * CELL);
    corner[2] = (float)(150 * sin_degrees(column * 7) * cos_degrees(row * 5));
}

static MeshTriangle *make_terrain(void) {
    static const int corners[2][3][2] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}};
    MeshTriangle *triangles = memory_alloc((size_t)2 * CELLS * CELLS * sizeof *triangles);
    for (int i = 0; i < 2 * CELLS * CELLS; i++)
        for (int j = 0; j < 3; j++)
            set_corner(triangles[i].corners[j], i / 2 % CELLS + corners[i % 2][j][0],
                       i / 2 / CELLS + corners[i % 2][j][1]);
    return triangles;
}

static void time_traces(Scene scene, const char *name, Shape shape) {
    Random random = {1};
    int hits = 0;
    double start = clock_cpu_seconds();
    for (int i = 0; i < TRACES; i++) {
        Vec3 from =
            vec3_add((Vec3){25000, 25000, 300}, vec3_flat(course_random_vector(&random, 20000)));
        Vec3 to = vec3_add(from, course_random_vector(&random, 2000));
        hits += trace_sweep(scene, shape, from, to, (TraceFilter){0}).blocked;
    }
    printf("%s: %.2f us, %d%% hit\n", name, (clock_cpu_seconds() - start) / TRACES * 1e6,
           100 * hits / TRACES);
}

int main(void) {
    MeshTriangle *triangles = make_terrain();
    double start = clock_cpu_seconds();
    Mesh *mesh = mesh_create(triangles, 2 * CELLS * CELLS);
    printf("%d triangles: built in %.2f s\n", 2 * CELLS * CELLS, clock_cpu_seconds() - start);
    Geometry *geometry = geometry_create(&(SolidForm){SOLID_MESH, .mesh = mesh, .scale = 1}, 1);
    Scene scene = {.geometry = geometry};
    time_traces(scene, "line", (Shape){0, 0});
    time_traces(scene, "sphere", (Shape){5, 0});
    time_traces(scene, "capsule", COURSE_HERO);
    Mover hero = course_hero(scene, (Vec3){25000, 25000, 0});
    start = clock_cpu_seconds();
    for (int tick = 0; tick < TRACES; tick++)
        course_tick(&hero, scene, vec3_turned((Vec3){600, 0, 0}, tick * 0.1));
    printf("running: %.2f us a tick\n", (clock_cpu_seconds() - start) / TRACES * 1e6);
    geometry_destroy(geometry);
    mesh_destroy(mesh);
    return 0;
}
