/* Random traces through random scenes, judged by an independent distance function. */
#include "base/memory.h"
#include "platform/address_space.h"
#include "support/course.h"
#include "support/distance_oracle.h"
#include "support/near.h"

#define SOLIDS 24
#define BODIES 8
#define THINGS (SOLIDS + BODIES)
#define REACH 500
#define TOLERANCE (2 * TRACE_TOUCH)

typedef struct {
    Polytope solids[SOLIDS];
    Shape shapes[BODIES];
    Vec3 centers[THINGS];
    double sizes[THINGS]; /* no part is further than this from the centre */
} Things;

typedef struct {
    const Things *things;
    int thing;
    Shape shape;
    Vec3 from, to;
} Path;

static double gap_to(const Things *things, int thing, Shape shape, Vec3 center) {
    return thing < SOLIDS ? oracle_solid_gap(&things->solids[thing], shape, center)
                          : oracle_capsule_gap(things->shapes[thing - SOLIDS],
                                               things->centers[thing], shape, center);
}

static double gap_along(const void *context, double share) {
    const Path *path = context;
    return gap_to(path->things, path->thing, path->shape, vec3_lerp(path->from, path->to, share));
}

static void check_clear(Path path) {
    for (path.thing = 0; path.thing < THINGS; path.thing++) {
        Vec3 center = path.things->centers[path.thing];
        double reach = path.things->sizes[path.thing] + path.shape.radius + path.shape.half_height;
        if (oracle_segment_distance(path.from, path.to, center, center) <= reach)
            assert_between(oracle_minimum(gap_along, &path), -TOLERANCE, INFINITY);
    }
}

static void check_hit(Path path, Hit hit) {
    const Things *things = path.things;
    int thing = hit.body ? SOLIDS + (int)hit.body - 1 : hit.solid;
    Vec3 normal = hit.impact_normal, way = vec3_normalized(vec3_sub(path.to, path.from));
    double gap = gap_to(things, thing, path.shape, hit.location);
    assert_near(vec3_length(normal), 1, 1e-12);
    assert_near(gap_to(things, thing, (Shape){0}, hit.impact_point), 0, TOLERANCE);
    assert_near(vec3_distance(hit.location, vec3_add_scaled(path.from, way, hit.distance)), 0,
                1e-9);
    /* The normal is that of a plane which has the whole solid behind it. */
    for (int i = 0; i < 8 && thing < SOLIDS; i++)
        assert_between(
            vec3_dot(vec3_sub(things->solids[thing].corners[i], hit.impact_point), normal),
            -INFINITY, 1e-4);
    if (hit.started_inside) {
        assert_between(gap, -INFINITY, -TRACE_TOUCH / 2);
        assert_near(hit.distance, 0, 0);
        return;
    }
    assert_near(gap, 0, TOLERANCE);
    assert_near(oracle_capsule_gap(path.shape, hit.location, (Shape){0}, hit.impact_point), 0,
                TOLERANCE);
    assert_between(vec3_dot(normal, way), -1.001, -1e-12);
    if (path.shape.radius > 0)
        assert_near(gap_to(things, thing, path.shape, vec3_add(hit.location, normal)), 1,
                    TOLERANCE);
    path.to = hit.location;
    check_clear(path);
}

static Shape random_shape(Random *random) {
    double radius = random_below(random, 3) ? random_range(random, 0.5, 60) : 0;
    return (Shape){radius, random_below(random, 2) ? random_range(random, 0, 120) : 0};
}

static Geometry *build_things(Things *things, Bodies *bodies, Random *random, Vec3 origin) {
    SolidForm forms[SOLIDS];
    for (int i = 0; i < SOLIDS; i++) {
        forms[i] = course_random_solid(random, REACH);
        things->centers[i] = forms[i].center = vec3_add(forms[i].center, origin);
        things->solids[i] = oracle_polytope(forms[i]);
        things->sizes[i] = vec3_length(forms[i].size) / 2;
    }
    for (int i = 0; i < BODIES; i++) {
        Shape shape = random_shape(random);
        shape.radius += 1 + 100 * (i == 0);
        things->shapes[i] = shape;
        things->centers[SOLIDS + i] = vec3_add(origin, course_random_vector(random, REACH / 2.0));
        things->sizes[SOLIDS + i] = shape.radius + shape.half_height;
        bodies_add(bodies, (BodyTag)i + 1, shape, things->centers[SOLIDS + i]);
    }
    return geometry_create(forms, SOLIDS);
}

/* Anywhere, along an axis, along the surface just struck, or nowhere. */
static Vec3 random_motion(Random *random, Vec3 normal) {
    Vec3 motion = course_random_vector(random, REACH);
    switch (random_below(random, 8)) {
    case 0: return (Vec3){motion.x, 0, 0};
    case 1: return (Vec3){0, 0, motion.z};
    case 2: return vec3_add_scaled(motion, normal, -vec3_dot(motion, normal));
    case 3: return (Vec3){0};
    default: return motion;
    }
}

static void agrees_with_brute_force(void **state) {
    (void)state;
    int misses = 0, inside = 0, touching = 0, struck = 0;
    for (int seed = 0; seed < 40; seed++) {
        Random random = {seed};
        Vec3 origin = seed % 2 ? (Vec3){-99e4, 99e4, 99e4} : (Vec3){0};
        Arena *arena = arena_create(&ADDRESS_SPACE, 1 << 20);
        Bodies *bodies = bodies_create(arena);
        Things things;
        Geometry *geometry = build_things(&things, bodies, &random, origin);
        Path path = {.things = &things};
        Hit hit = {0};
        for (int query = 0; query < 500; query++) {
            /* Most traces that follow a hit start from it, so touching. */
            path.from = hit.location;
            if (!hit.blocked || hit.started_inside || random_below(&random, 4) == 0) {
                path.shape = random_shape(&random);
                path.from = course_random_vector(&random, REACH);
                path.from.z = path.from.z / 3 + 100;
                path.from = vec3_add(path.from, origin);
            }
            path.to = vec3_add(path.from, random_motion(&random, hit.impact_normal));
            hit = trace_sweep((Scene){geometry, .bodies = bodies}, path.shape, path.from, path.to,
                              (TraceFilter){0});
            if (hit.blocked)
                check_hit(path, hit);
            else
                check_clear(path);
            ++*(!hit.blocked         ? &misses
                : hit.started_inside ? &inside
                : hit.distance == 0  ? &touching
                                     : &struck);
        }
        geometry_destroy(geometry);
        arena_destroy(arena);
    }
    assert_true(misses > 500 && inside > 500 && touching > 500 && struck > 500);
}

static void assert_same(Hit a, Hit b) {
    assert_true(a.blocked == b.blocked && a.started_inside == b.started_inside);
    assert_true(a.solid == b.solid && a.distance == b.distance);
    assert_true(vec3_equal(a.impact_point, b.impact_point) &&
                vec3_equal(a.impact_normal, b.impact_normal));
}

static Hit nearest_of_each(Geometry *const *singles, int count, Shape shape, Vec3 from, Vec3 to) {
    Hit best = trace_sweep((Scene){0}, shape, from, to, (TraceFilter){0});
    for (int i = 0; i < count && !best.started_inside; i++) {
        Hit hit = trace_sweep((Scene){.geometry = singles[i]}, shape, from, to, (TraceFilter){0});
        hit.solid = i;
        if (hit.blocked && (!best.blocked || hit.started_inside || hit.distance < best.distance))
            best = hit;
    }
    return best;
}

static void vector_and_portable_code_give_the_same_bits_as_no_hierarchy(void **state) {
    (void)state;
    enum { COUNT = 2000 };
    static SolidForm forms[COUNT];
    static Geometry *singles[COUNT];
    Random random = {7};
    Vec3 origin = {9e5, -9e5, 0};
    for (int i = 0; i < COUNT; i++) {
        forms[i] = i % 10 == 9 ? forms[i / 2] : course_random_solid(&random, 5000);
        forms[i].center = vec3_add_scaled(forms[i].center, origin, i % 10 != 9);
        singles[i] = geometry_create(&forms[i], 1);
    }
    Geometry *vector = geometry_create(forms, COUNT), *portable = geometry_create(forms, COUNT);
    geometry_use_portable_code(portable);
    for (int query = 0; query < 50000; query++) {
        Shape shape = random_shape(&random);
        Vec3 from = vec3_add(origin, course_random_vector(&random, 5000));
        from.z = 25 * (double)random_below(&random, 16);
        Vec3 to = vec3_add_scaled(from, random_motion(&random, (Vec3){0, 0, 1}), 1 + query % 20);
        Hit hit = trace_sweep((Scene){.geometry = vector}, shape, from, to, (TraceFilter){0});
        assert_same(hit,
                    trace_sweep((Scene){.geometry = portable}, shape, from, to, (TraceFilter){0}));
        if (query % 101 == 0)
            assert_same(hit, nearest_of_each(singles, COUNT, shape, from, to));
    }
    for (int i = 0; i < COUNT; i++)
        geometry_destroy(singles[i]);
    geometry_destroy(vector);
    geometry_destroy(portable);
}

static void segments_agree_with_brute_force(void **state) {
    (void)state;
    Random random = {3};
    for (int query = 0; query < 20000; query++) {
        Shape shape = random_shape(&random);
        Vec3 center = course_random_vector(&random, 50), point, normal;
        Vec3 a = query % 50 ? course_random_vector(&random, 150) : center;
        Vec3 b = vec3_add(a, random_motion(&random, (Vec3){0, 0, 1}));
        double radius = random_range(&random, 0, 40), gap;
        double half_axis = greater(shape.half_height - shape.radius, 0);
        double expected = oracle_segment_distance(a, b, vec3_raised(center, -half_axis),
                                                  vec3_raised(center, half_axis)) -
                          radius - shape.radius;
        assert_int_equal(trace_segment_touches(a, b, radius, shape, center, &gap, &point, &normal),
                         expected < 0);
        assert_near(gap, expected, 1e-9);
        assert_near(vec3_length(normal), 1, 1e-12);
        if (gap > -radius) {
            assert_near(oracle_capsule_gap(shape, center, (Shape){0}, point), 0, 1e-9);
            assert_near(oracle_segment_distance(a, b, point, point), gap + radius, 1e-9);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_brute_force),
        cmocka_unit_test(vector_and_portable_code_give_the_same_bits_as_no_hierarchy),
        cmocka_unit_test(segments_agree_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
