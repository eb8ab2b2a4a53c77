/* The index of bodies, against a look at every body. */
#include "platform/address_space.h"
#include "support/course_fixture.h"
#include "support/distance_oracle.h"
#include "support/near.h"
#include <stdlib.h>

#define MOST 16384

typedef struct {
    Shape shape;
    Vec3 center;
    Body *body;
} Entry;

typedef struct {
    Arena *arena;
    Bodies *bodies;
    Entry entries[MOST]; /* by tag, less one */
} Fixture;

static int begin(void **state) {
    Fixture *fixture = *state = memory_alloc(sizeof *fixture);
    fixture->arena = arena_create(&ADDRESS_SPACE, 64 << 20);
    fixture->bodies = bodies_create(fixture->arena);
    return 0;
}

static int end(void **state) {
    arena_destroy(((Fixture *)*state)->arena);
    free(*state);
    return 0;
}

static Vec3 random_place(Random *random, double reach) {
    Vec3 place = course_random_vector(random, reach);
    return (Vec3){place.x, place.y, place.z / reach * 200};
}

/* Adds, moves or removes each body. */
static void stir(Fixture *fixture, Random *random, int count, double reach) {
    for (int i = 0; i < count; i++) {
        Entry *entry = &fixture->entries[i];
        double radius = random_range(random, 1, random_below(random, 200) ? 64 : reach / 20);
        entry->shape = (Shape){radius, 88};
        entry->center = random_place(random, reach);
        if (!entry->body) {
            entry->body = bodies_add(fixture->bodies, (BodyTag)i + 1, entry->shape, entry->center);
        } else if (random_below(random, 4)) {
            bodies_move(fixture->bodies, entry->body, entry->shape, entry->center);
        } else {
            bodies_remove(fixture->bodies, entry->body);
            entry->body = NULL;
        }
    }
}

static void check_sweep(const Fixture *fixture, int count, Shape shape, Vec3 from, Vec3 to) {
    Hit hit =
        trace_sweep((Scene){NULL, .bodies = fixture->bodies}, shape, from, to, (TraceFilter){0});
    if (hit.blocked) {
        const Entry *entry = &fixture->entries[hit.body - 1];
        assert_non_null(entry->body);
        assert_between(oracle_capsule_gap(entry->shape, entry->center, shape, hit.location),
                       hit.started_inside ? -INFINITY : -1e-6, 1e-6);
    }
    for (int i = 0; i < count && !hit.started_inside; i++) {
        const Entry *entry = &fixture->entries[i];
        double half_axis = greater(entry->shape.half_height - entry->shape.radius, 0) +
                           greater(shape.half_height - shape.radius, 0);
        if (entry->body)
            assert_between(oracle_segment_distance(from, hit.location,
                                                   vec3_raised(entry->center, -half_axis),
                                                   vec3_raised(entry->center, half_axis)),
                           shape.radius + entry->shape.radius - 2e-6, INFINITY);
    }
}

static void check_overlap(const Fixture *fixture, int count, Shape shape, Vec3 center) {
    BodyTag tags[9];
    int found = bodies_overlap(fixture->bodies, shape, center, tags, COUNT_OF(tags)), expected = 0;
    for (int i = 0; i < count; i++) {
        const Entry *entry = &fixture->entries[i];
        if (!entry->body || oracle_capsule_gap(entry->shape, entry->center, shape, center) >= 0)
            continue;
        if (expected < COUNT_OF(tags))
            assert_int_equal(tags[expected], i + 1);
        expected++;
    }
    assert_int_equal(found, expected);
    assert_int_equal(bodies_overlap(fixture->bodies, shape, center, NULL, 0), expected);
}

static void check_crowd(Fixture *fixture, int count, double reach, int queries) {
    static const Shape shapes[] = {{0, 0}, {5, 5}, {34, 88}, {700, 0}, {0, 0}, {1e5, 0}, {150, 0}};
    Random random = {(uint64_t)count};
    for (int round = 0; round < 3; round++) {
        stir(fixture, &random, count, reach);
        for (int query = 0; query < queries; query++) {
            Shape shape = shapes[query % COUNT_OF(shapes)];
            Vec3 from = random_place(&random, reach * 1.2);
            Vec3 to = vec3_add(from, random_place(&random, query % 2   ? 300
                                                           : query % 6 ? 2e4
                                                                       : 1e6));
            to.x = query % 5 ? to.x : from.x;
            check_sweep(fixture, count, shape, from, to);
            check_overlap(fixture, count, shape, from);
        }
    }
}

static void serves_a_few(void **state) {
    check_crowd(*state, 5, 400, 1000);
}

static void serves_hundreds(void **state) {
    check_crowd(*state, 300, 4000, 1000);
}

static void serves_the_most(void **state) {
    check_crowd(*state, MOST, 4e4, 35);
}

static void ties_go_to_solids_then_low_tags_and_filters_pass(void **state) {
    Bodies *bodies = ((Fixture *)*state)->bodies;
    const BodyTag order[] = {3, 1, 4, 2}, ignored[] = {1, 2};
    for (int i = 0; i < COUNT_OF(order); i++)
        bodies_add(bodies, order[i], COURSE_HERO, (Vec3){134, 0, 88});
    Scene scene = {.bodies = bodies};
    Shape sphere = {5, 0};
    Vec3 from = {0, 0, 100}, to = {500, 0, 100};
    Hit hit = trace_sweep(scene, sphere, from, to, (TraceFilter){0});
    assert_true(hit.body == 1 && hit.solid == -1);
    assert_at(hit.impact_point, 100, 0, 100, 1e-9);
    TraceFilter filter = {.ignored = ignored, .ignored_count = 2};
    assert_int_equal(trace_sweep(scene, sphere, from, to, filter).body, 3);
    filter = (TraceFilter){ignored, 2, .self = 3};
    assert_int_equal(trace_sweep(scene, sphere, from, to, filter).body, 4);
    scene.geometry = LEVEL(0, block(100, 200, 300)).geometry;
    hit = trace_sweep(scene, sphere, from, to, (TraceFilter){0});
    assert_true(hit.body == 0 && hit.solid == 0);
}

static void a_snapshot_holds_the_index(void **state) {
    Fixture *fixture = *state;
    Body *body = bodies_add(fixture->bodies, 1, COURSE_HERO, (Vec3){0});
    ArenaImage image = {0};
    arena_save(fixture->arena, &image);
    bodies_move(fixture->bodies, body, COURSE_HERO, (Vec3){5000, 0, 0});
    for (BodyTag tag = 2; tag < 100; tag++)
        bodies_add(fixture->bodies, tag, COURSE_HERO, (Vec3){0});
    arena_restore(fixture->arena, &image);
    BodyTag found = 0;
    assert_int_equal(bodies_overlap(fixture->bodies, COURSE_HERO, (Vec3){0}, &found, 1), 1);
    assert_int_equal(found, 1);
    arena_image_free(&image);
}

static void count_volume(void *context, const Volume *volume, void *thing) {
    (void)volume;
    (void)thing;
    ++*(int *)context;
}

/* Volumes creep, some twice between two fills, and now and then jump, while walkers wander. */
static void a_cache_finds_what_the_index_does(void **state) {
    enum { COUNT = 12, WALKERS = 3 };
    Volumes *volumes = volumes_create(((Fixture *)*state)->arena);
    Random random = {0};
    Volume *items[COUNT] = {0};
    Vec3 places[COUNT] = {0};
    VolumeCache caches[WALKERS] = {0};
    int found = 0;
    for (int round = 0; round < 20000; round++) {
        for (int move = 0; move < COUNT; move++) {
            int i = (int)random_below(&random, COUNT);
            Vec3 way = vec3_scale(vec3_from_angles(i * 30 + round * 0.7, 0), i + 1);
            places[i] =
                random_below(&random, 3000) ? vec3_add(places[i], way) : random_place(&random, 600);
            VolumeForm form = {{SOLID_BOX, places[i], {300, 20, 400}, .yaw = round * (i % 3)}, 0};
            items[i] = volumes_put(volumes, items[i], (BodyTag)i + 1, NULL, form, 0);
        }
        for (int i = 0; i < WALKERS; i++) {
            Vec3 at = vec3_scale(vec3_from_angles(i * 120 + round * 0.1 * i, 0), 300);
            Box box = box_grown((Box){at, at}, 40);
            if (random_below(&random, 20) == 0)
                volumes_prepare(volumes, &caches[i], at, 40);
            int cached = 0, indexed = 0;
            volumes_each(volumes, &caches[i], box, count_volume, &cached);
            volumes_each(volumes, NULL, box, count_volume, &indexed);
            assert_int_equal(cached, indexed);
            assert_false(indexed && volumes_none_near(volumes, &caches[i], at, 40));
            found += indexed;
        }
    }
    assert_true(found > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(serves_a_few, begin, end),
        cmocka_unit_test_setup_teardown(serves_hundreds, begin, end),
        cmocka_unit_test_setup_teardown(serves_the_most, begin, end),
        cmocka_unit_test_setup_teardown(ties_go_to_solids_then_low_tags_and_filters_pass, begin,
                                        end),
        cmocka_unit_test_setup_teardown(a_snapshot_holds_the_index, begin, end),
        cmocka_unit_test_setup_teardown(a_cache_finds_what_the_index_does, begin, end),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
