/* Traces and the mover on triangles, against brute force and against boxes of the same shape. */
#include "base/memory.h"
#include "support/course.h"
#include "support/distance_oracle.h"
#include "support/near.h"
#include "support/triangle_oracle.h"
#include <stdlib.h>

enum { TRIANGLES = 12, SOLIDS = 10 };

static MeshTriangle stored(Vec3 a, Vec3 b, Vec3 c, int material) {
    return (MeshTriangle){{{a.x, a.y, a.z}, {b.x, b.y, b.z}, {c.x, c.y, c.z}}, material};
}

static Hit sweep(const Geometry *geometry, Shape shape, Vec3 from, Vec3 to) {
    return trace_sweep((Scene){.geometry = geometry}, shape, from, to, (TraceFilter){0});
}

typedef struct {
    const Corners *triangle;
    Shape shape;
    Vec3 from, to;
} Path;

static double gap_along(const void *context, double share) {
    const Path *path = context;
    Vec3 center = vec3_lerp(path->from, path->to, share);
    double half = greater(path->shape.half_height - path->shape.radius, 0);
    return oracle_triangle_distance(path->triangle, vec3_raised(center, -half),
                                    vec3_raised(center, half)) -
           path->shape.radius;
}

/* Returns whether it hit after the start. */
static bool check_trace(const Geometry *geometry, const Corners *triangles, Shape shape, Vec3 from,
                        Vec3 to) {
    Hit hit = sweep(geometry, shape, from, to);
    if (hit.started_inside) {
        assert_true(gap_along(&(Path){&triangles[hit.material], shape, from, to}, 0) < 0);
        return false;
    }
    /* A line stops just short, so that to pass through anything is to come to no distance. */
    Vec3 clear = vec3_lerp(from, hit.location, shape.radius > 0 ? 1 : 1 - 1e-6);
    for (int i = 0; i < TRIANGLES; i++)
        if (shape.radius > 0)
            assert_between(oracle_minimum(gap_along, &(Path){&triangles[i], shape, from, clear}),
                           -2e-6, INFINITY);
        else
            assert_true(oracle_triangle_distance(&triangles[i], from, clear) > 0);
    if (!hit.blocked)
        return false;
    const Corners *struck = &triangles[hit.material];
    Path path = {struck, shape, from, hit.location};
    assert_near(gap_along(&path, 1), 0, 2e-6);
    assert_near(oracle_triangle_distance(struck, hit.impact_point, hit.impact_point), 0, 2e-6);
    assert_near(vec3_length(hit.impact_normal), 1, 1e-12);
    assert_true(vec3_dot(hit.impact_normal, vec3_sub(to, from)) < 0);
    path.to = vec3_add(hit.location, hit.impact_normal);
    assert_near(gap_along(&path, 1), 1, 1e-4);
    return true;
}

/* Half of them keep to a coarse grid, so that edges are upright, level or shared. */
static Vec3 random_corner(Random *random, Vec3 middle, bool on_grid) {
    Vec3 at = vec3_add(middle, course_random_vector(random, 150));
    return on_grid
               ? (Vec3){100 * round(at.x / 100), 100 * round(at.y / 100), 100 * round(at.z / 100)}
               : at;
}

static Mesh *random_soup(Random *random, SolidForm form, Corners *placed) {
    MeshTriangle *triangles = memory_alloc(TRIANGLES * sizeof *triangles);
    for (int i = 0; i < TRIANGLES;) {
        Vec3 middle = course_random_vector(random, 150), own[3];
        for (int j = 0; j < 3; j++)
            own[j] = random_corner(random, middle, i % 2);
        triangles[i] = stored(own[0], own[1], own[2], i);
        for (int j = 0; j < 3; j++) {
            Vec3 scaled = vec3_scale(vec3_from_floats(triangles[i].corners[j]), form.scale);
            placed[i].corners[j] = vec3_add(form.center, vec3_turned(scaled, form.yaw));
        }
        i += vec3_length(vec3_cross(vec3_sub(own[1], own[0]), vec3_sub(own[2], own[0]))) > 1;
    }
    return mesh_create(triangles, TRIANGLES);
}

static void random_traces_match_brute_force(void **state) {
    (void)state;
    Random random = {8};
    int hits[3] = {0};
    for (int level = 0; level < 60; level++) {
        SolidForm form = {SOLID_MESH,
                          .center = course_random_vector(&random, level % 3 ? 500 : 9e5)};
        form.yaw = level % 2 ? random_range(&random, -180, 180) : 90 * level;
        form.scale = level % 4 ? random_range(&random, 0.5, 2) : 1;
        Corners triangles[TRIANGLES];
        Mesh *mesh = random_soup(&random, form, triangles);
        form.mesh = mesh;
        Geometry *geometry = geometry_create(&form, 1);
        for (int i = 0; i < 90; i++) {
            double radius = i % 3 ? random_range(&random, 0.1, 40) : 0;
            Shape shape = {radius, i % 3 == 2 ? radius + random_range(&random, 0, 80) : 0};
            Vec3 from = vec3_add(form.center, course_random_vector(&random, 500));
            Vec3 to = vec3_add(form.center, course_random_vector(&random, 200));
            to.z = i % 5 ? to.z : from.z;
            hits[i % 3] += check_trace(geometry, triangles, shape, from, to);
        }
        geometry_destroy(geometry);
        mesh_destroy(mesh);
    }
    for (int i = 0; i < 3; i++)
        assert_in_range(hits[i], 300, 1700);
}

/* The surface of a box or ramp about its own centre, each face in `cuts` by `cuts` squares. */
static Mesh *mesh_of(SolidForm form, int cuts) {
    static const int faces[6][4] = {{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3},
                                    {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}};
    Polytope solid = oracle_polytope((SolidForm){form.shape, .size = form.size});
    int count = 0;
    MeshTriangle *triangles = memory_alloc((size_t)12 * cuts * cuts * sizeof *triangles);
    for (int face = 0; face < 6; face++)
        for (int cell = 0; cell < cuts * cuts; cell++) {
            Vec3 at[4];
            for (int i = 0; i < 4; i++) {
                int column = cell % cuts + (i == 1 || i == 2), row = cell / cuts + (i >= 2);
                double u = column / (double)cuts;
                const int *c = faces[face];
                at[i] = vec3_lerp(vec3_lerp(solid.corners[c[0]], solid.corners[c[1]], u),
                                  vec3_lerp(solid.corners[c[3]], solid.corners[c[2]], u),
                                  row / (double)cuts);
            }
            triangles[count++] = stored(at[0], at[1], at[2], face);
            triangles[count++] = stored(at[0], at[2], at[3], face);
        }
    return mesh_create(triangles, count);
}

/* One level twice: of boxes and ramps, and of meshes in their shapes. */
typedef struct {
    Geometry *plain, *meshed;
    Mesh *meshes[SOLIDS];
    int count;
} Twins;

static Twins twins_of(const SolidForm *forms, int count) {
    Twins twins = {geometry_create(forms, count), .count = count};
    SolidForm meshed[SOLIDS];
    for (int i = 0; i < count; i++) {
        twins.meshes[i] = mesh_of(forms[i], 4);
        meshed[i] = (SolidForm){SOLID_MESH, forms[i].center, .yaw = forms[i].yaw,
                                .mesh = twins.meshes[i], .scale = 1};
    }
    twins.meshed = geometry_create(meshed, count);
    return twins;
}

static void twins_free(Twins *twins) {
    geometry_destroy(twins->plain);
    geometry_destroy(twins->meshed);
    for (int i = 0; i < twins->count; i++)
        mesh_destroy(twins->meshes[i]);
}

static void inner_edges_cost_no_speed_and_keep_the_floors_height(void **state) {
    (void)state;
    const SolidForm forms[] = {course_box((Vec3){-400, -400, -20}, (Vec3){400, 400, 0}),
                               course_box((Vec3){400, -400, -20}, (Vec3){1200, 400, 0}),
                               course_box((Vec3){-400, 300, 0}, (Vec3){400, 400, 400}),
                               course_box((Vec3){400, 300, 0}, (Vec3){1200, 400, 400})};
    Twins twins = twins_of(forms, COUNT_OF(forms));
    Scene scene = {.geometry = twins.meshed};
    for (int degrees = 0; degrees < 60; degrees += 5) {
        Mover hero = course_hero(scene, (Vec3){-300, 0, 0});
        Vec3 wish = vec3_turned((Vec3){600, 0, 0}, degrees);
        for (int tick = 1; tick <= 140; tick++) {
            course_tick(&hero, scene, wish);
            assert_true(hero.on_ground && hero.feet.z == 0);
            double seconds = tick * COURSE_TICK;
            assert_at(hero.feet, -300 + wish.x * seconds, lesser(wish.y * seconds, 300 - 34), 0,
                      1e-3);
        }
    }
    twins_free(&twins);
}

/* Each tick starts both from the same place, so that one close call does not part them for good. */
static void random_walks_go_as_they_do_on_boxes(void **state) {
    (void)state;
    Random random = {3};
    int ticks = 0, differing = 0;
    for (int level = 0; level < 30; level++) {
        SolidForm forms[SOLIDS] = {course_box((Vec3){-4000, -4000, -100}, (Vec3){4000, 4000, 0})};
        Polytope solids[SOLIDS];
        for (int i = 0; i < SOLIDS; i++) {
            forms[i] = i ? course_random_solid(&random, 400) : forms[0];
            Vec3 size = forms[i].size;
            forms[i].size = (Vec3){ceil(size.x), ceil(size.y), ceil(size.z)};
            solids[i] = oracle_polytope(forms[i]);
        }
        Twins twins = twins_of(forms, SOLIDS);
        Mover hero = course_hero((Scene){.geometry = twins.plain}, (Vec3){0});
        Vec3 wish = {0};
        for (int tick = 0; tick < 600; tick++, ticks++) {
            if (tick % 30 == 0)
                wish = vec3_scale(vec3_normalized(vec3_flat(
                                      vec3_sub(course_random_vector(&random, 400), hero.feet))),
                                  500);
            if (hero.on_ground && random_below(&random, 60) == 0)
                course_jump(&hero);
            Mover twin = hero;
            course_tick(&hero, (Scene){.geometry = twins.plain}, wish);
            course_tick(&twin, (Scene){.geometry = twins.meshed}, wish);
            assert_between(oracle_level_gap(solids, SOLIDS, twin.shape, course_center(&twin), 0),
                           -1e-5, 0);
            differing +=
                vec3_distance(hero.feet, twin.feet) > 0.01 || hero.on_ground != twin.on_ground;
        }
        twins_free(&twins);
    }
    assert_in_range(differing, 0, ticks / 1000);
}

static void no_line_slips_between_triangles(void **state) {
    (void)state;
    SolidForm block = {SOLID_BOX, {1000, 0, 0}, {400, 400, 400}, .yaw = 0};
    Twins twins = twins_of(&block, 1);
    Random random = {5};
    for (int i = 0; i < 2000; i++) {
        double along = i % 2 ? 100 * (i % 3 - 1) : random_range(&random, -190, 190);
        Vec3 seam = {800, along, i % 4 < 2 ? along : 100}, way = course_random_vector(&random, 1);
        way.x = 1;
        Hit hit =
            sweep(twins.meshed, (Shape){0}, vec3_add_scaled(seam, way, -500), vec3_add(seam, way));
        assert_true(hit.blocked);
        assert_at(hit.impact_point, seam.x, seam.y, seam.z, 1e-9);
        assert_at(hit.impact_normal, -1, 0, 0, 0);
    }
    twins_free(&twins);
}

static void touching_means_what_it_does_on_a_box(void **state) {
    (void)state;
    const SolidForm forms[] = {course_box((Vec3){0, -200, -40}, (Vec3){400, 200, 0}),
                               course_box((Vec3){400, -200, -40}, (Vec3){800, 200, 0}),
                               course_box((Vec3){800, -200, 0}, (Vec3){900, 200, 400})};
    const struct {
        Shape shape;
        Vec3 from, to;
    } traces[] = {
        {{0, 0}, {10, 5, 0}, {700, 5, 0}},        {{0, 0}, {10, 5, 50}, {10, 5, 0}},
        {{0, 0}, {10, 5, 0}, {10, 5, 50}},        {{0, 0}, {10, 5, 0}, {10, 5, -5}},
        {{34, 88}, {10, 5, 88}, {700, 5, 88}},    {{34, 88}, {10, 5, 130}, {2000, 5, 130}},
        {{34, 88}, {10, 5, 450}, {2000, 5, 450}}, {{20, 0}, {100, 0, 50}, {100, 0, 20}}};
    Twins twins = twins_of(forms, COUNT_OF(forms));
    for (int i = 0; i < COUNT_OF(traces); i++) {
        Hit want = sweep(twins.plain, traces[i].shape, traces[i].from, traces[i].to);
        Hit got = sweep(twins.meshed, traces[i].shape, traces[i].from, traces[i].to);
        assert_true(got.blocked == want.blocked && got.solid == want.solid && !got.started_inside);
        assert_near(got.distance, want.distance, 1e-6);
        assert_near(vec3_distance(got.impact_point, want.impact_point), 0, 1e-6);
        assert_near(vec3_distance(got.impact_normal, want.impact_normal), 0, 1e-6);
    }
    twins_free(&twins);
}

static void a_capsule_placed_within_a_mesh_comes_out(void **state) {
    (void)state;
    const SolidForm forms[] = {course_box((Vec3){-4000, -4000, -500}, (Vec3){4000, 4000, 0}),
                               course_box((Vec3){0, -1000, 0}, (Vec3){1000, 1000, 2000})};
    Twins twins = twins_of(forms, COUNT_OF(forms));
    Scene scene = {.geometry = twins.meshed};
    Hit hit = sweep(twins.meshed, (Shape){0}, (Vec3){100, 0, 500}, (Vec3){110, 0, 500});
    assert_true(hit.started_inside && hit.solid == 1 && hit.distance == 0);
    assert_at(hit.impact_normal, -1, 0, 0, 0);
    assert_at(course_hero(scene, (Vec3){-500, 0, -60}).feet, -500, 0, 0, 1e-6);
    assert_at(course_hero(scene, (Vec3){-2000, 0, -300}).feet, -2000, 0, 0, 1e-6);
    for (int x = -20; x < 200; x += 20)
        assert_at(course_hero(scene, (Vec3){x, 0, 0}).feet, -34, 0, 0, 1e-6);
    twins_free(&twins);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_traces_match_brute_force),
        cmocka_unit_test(inner_edges_cost_no_speed_and_keep_the_floors_height),
        cmocka_unit_test(random_walks_go_as_they_do_on_boxes),
        cmocka_unit_test(no_line_slips_between_triangles),
        cmocka_unit_test(touching_means_what_it_does_on_a_box),
        cmocka_unit_test(a_capsule_placed_within_a_mesh_comes_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
