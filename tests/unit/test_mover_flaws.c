/* Each flaw that artists' meshes have, alone: what is within a mesh, and corners that are out of
   plane. test_mover_meshes tries them all together. */
#include "support/course.h"
#include "support/near.h"
#include "support/rough_mesh.h"
#include <stdlib.h>

/* A mesh on a floor. */
typedef struct {
    Mesh *mesh;
    Geometry *geometry;
    Scene scene;
} Site;

static Site site_of(RoughMesh *rough) {
    Mesh *mesh = rough_mesh_create(&rough->triangles);
    free(rough->triangles.items);
    Geometry *geometry =
        geometry_create((SolidForm[]){COURSE_FLOOR, {SOLID_MESH, .mesh = mesh, .scale = 1}}, 2);
    return (Site){mesh, geometry, {.geometry = geometry}};
}

static void site_free(Site *site) {
    geometry_destroy(site->geometry);
    mesh_destroy(site->mesh);
}

static bool is_within(const Site *site, Vec3 point, double length) {
    return trace_sweep(site->scene, (Shape){0}, point, vec3_raised(point, length), (TraceFilter){0})
        .started_inside;
}

static void run(Mover *mover, const Site *site, Vec3 wish, int ticks) {
    while (ticks-- > 0)
        course_tick(mover, site->scene, wish);
}

/* Nowhere within 250 cm of the origin is solid. */
static void check_hollow(RoughMesh *rough) {
    Site site = site_of(rough);
    for (int x = -250; x <= 250; x += 50)
        for (int y = -250; y <= 250; y += 50) {
            assert_false(is_within(&site, (Vec3){x, y, 100}, 0));
            assert_false(is_within(&site, (Vec3){x, y, 100}, 1));
            Mover hero = course_hero(site.scene, (Vec3){x, y, 0});
            assert_at(hero.feet, x, y, 0, 0);
            run(&hero, &site, (Vec3){0, 600, 0}, 70);
            assert_at(hero.feet, x, 300 - 34, 0, 0.1);
        }
    site_free(&site);
}

static const Flaws HARMLESS[] = {
    {0}, {.warp = 1e-3}, {.repeated = 0.5}, {.cut = 0.5}, {.collapsed = 0.5}};

static void an_open_mesh_has_no_inside(void **state) {
    (void)state;
    for (int i = 0; i < 2 * COUNT_OF(HARMLESS); i++) {
        RoughMesh hut = {.random = {i}, .flaws = HARMLESS[i / 2]};
        hut.flaws.two_sided = i % 2;
        RoughMesh lid = hut;
        rough_add_hut(&hut, 300, 300);
        check_hollow(&hut);
        rough_add_box(&lid, (Vec3){-300, -300, 0}, (Vec3){300, 300, 300}, FACES_ALL & ~FACE_BOTTOM);
        check_hollow(&lid);
    }
}

/* It is closed, and so is the same turned inside out, as a mirror leaves it. */
static void a_hut_with_thick_walls_has_room_within(void **state) {
    (void)state;
    for (int flipped = 0; flipped < 2; flipped++) {
        RoughMesh hut = {.flaws.flipped = flipped};
        rough_add_box(&hut, (Vec3){-320, -320, 0}, (Vec3){320, 320, 320}, FACES_ALL & ~FACE_BOTTOM);
        hut.flaws.flipped = !flipped;
        rough_add_box(&hut, (Vec3){-300, -300, 0}, (Vec3){300, 300, 300}, FACES_ALL & ~FACE_BOTTOM);
        for (int side = 0; side < 4; side++) {
            hut.yaw = 90 * side;
            rough_add_face(&hut, (Vec3){320, -320, 0}, (Vec3){320, 320, 0}, (Vec3){300, 300, 0},
                           (Vec3){300, -300, 0});
        }
        check_hollow(&hut);
    }
}

static void a_closed_mesh_with_cracks_is_solid(void **state) {
    (void)state;
    for (int i = 0; i < 8 * COUNT_OF(HARMLESS); i++) {
        RoughMesh block = {.random = {i}, .flaws = HARMLESS[i / 8], .yaw = 90 * i};
        rough_add_box(&block, (Vec3){-300, -300, 0}, (Vec3){300, 300, 900}, FACES_ALL);
        Site site = site_of(&block);
        assert_true(is_within(&site, (Vec3){10, 20, 100}, 0));
        assert_true(is_within(&site, (Vec3){10, 20, 100}, 1));
        assert_at(course_hero(site.scene, (Vec3){200, 0, 10}).feet, 334, 0, 10, 0.01);
        site_free(&site);
    }
}

static void closed_meshes_that_overlap_are_solid(void **state) {
    (void)state;
    RoughMesh blocks = {0};
    rough_add_box(&blocks, (Vec3){-300, -300, 0}, (Vec3){300, 300, 900}, FACES_ALL);
    rough_add_box(&blocks, (Vec3){-900, -100, 0}, (Vec3){0, 100, 400}, FACES_ALL);
    Site site = site_of(&blocks);
    assert_true(is_within(&site, (Vec3){-100, 0, 100}, 0));
    assert_at(course_hero(site.scene, (Vec3){200, 0, 10}).feet, 334, 0, 10, 1e-6);
    site_free(&site);
}

static void nobody_is_thrown_out_of_a_closed_sky(void **state) {
    (void)state;
    RoughMesh level = {0};
    rough_add_box(&level, (Vec3){-2000, -2000, -50}, (Vec3){2000, 2000, 2000}, FACES_ALL);
    rough_add_box(&level, (Vec3){200, -100, 0}, (Vec3){300, 100, 300}, FACES_ALL);
    Site site = site_of(&level);
    Mover hero = course_hero(site.scene, (Vec3){0});
    run(&hero, &site, (Vec3){0, 600, 0}, 60);
    assert_at(hero.feet, 0, 600, 0, 1e-6);
    site_free(&site);
}

/* The jump takes 6/7 s, which is 52 ticks. A wall that overhangs may turn it down a little. */
static void a_jump_into_a_corner_out_of_plane_takes_its_usual_time(void **state) {
    (void)state;
    static const double warps[] = {1e-5, 1e-4, 1e-3, 1e-2};
    for (int i = 0; i < 600; i++) {
        RoughMesh corner = {.flaws.warp = warps[i % COUNT_OF(warps)]};
        double angle = 20 + i / 4.0;
        for (int side = 0; side < 2; side++) {
            Vec3 end = vec3_turned((Vec3){600, 0, 0}, side * angle), top = {0, 0, 400 + i};
            rough_add_face(&corner, (Vec3){0}, end, vec3_add(end, top), top);
        }
        Site site = site_of(&corner);
        Vec3 wish = vec3_turned((Vec3){-400, 0, 0}, angle / 2);
        Mover hero = course_hero(site.scene, vec3_scale(wish, -0.75));
        run(&hero, &site, wish, 60);
        course_jump(&hero);
        run(&hero, &site, wish, 26);
        assert_near(hero.feet.z, 420.0 * 420 / (2 * 980), 1);
        run(&hero, &site, wish, 26);
        assert_true(hero.on_ground && hero.feet.z == 0);
        site_free(&site);
    }
}

static void nobody_stands_on_a_riser_that_leans(void **state) {
    (void)state;
    RoughMesh step = {0};
    Vec3 left = {0.5, -200, 45}, right = {0.5, 200, 45};
    rough_add_face(&step, (Vec3){0, 200, 0}, (Vec3){0, -200, 0}, left, right);
    rough_add_face(&step, right, left, (Vec3){300, -200, 45}, (Vec3){300, 200, 45});
    Site site = site_of(&step);
    Mover ball = {{20, 20}, 45, 45, .feet = {-19.6, 0, 22}};
    run(&ball, &site, (Vec3){0}, 30);
    assert_true(ball.on_ground && ball.feet.z == 0);
    run(&ball, &site, (Vec3){5, 0, 0}, 300);
    assert_near(ball.feet.z, 45, 1e-9);
    site_free(&site);
}

/* It is wedged between a steep ramp and a wall, with its feet 93 cm up and 122 cm below the top. */
static void a_wedge_is_no_step_up_a_wall(void **state) {
    (void)state;
    SolidForm forms[] = {COURSE_FLOOR, course_ramp(0, 300, 60),
                         course_box((Vec3){-300, -1000, 0}, (Vec3){0, 1000, 215})};
    Geometry *geometry = geometry_create(forms, COUNT_OF(forms));
    Site site = {.scene = {.geometry = geometry}};
    Mover hero = course_hero(site.scene, (Vec3){34, 0, 100});
    run(&hero, &site, (Vec3){0}, 30);
    Vec3 wedged = hero.feet;
    assert_true(hero.on_ground);
    run(&hero, &site, (Vec3){-400, 0, 0}, 30);
    assert_at(hero.feet, wedged.x, wedged.y, wedged.z, 1e-3);
    geometry_destroy(geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_mesh_has_no_inside),
        cmocka_unit_test(a_hut_with_thick_walls_has_room_within),
        cmocka_unit_test(a_closed_mesh_with_cracks_is_solid),
        cmocka_unit_test(closed_meshes_that_overlap_are_solid),
        cmocka_unit_test(nobody_is_thrown_out_of_a_closed_sky),
        cmocka_unit_test(a_jump_into_a_corner_out_of_plane_takes_its_usual_time),
        cmocka_unit_test(nobody_stands_on_a_riser_that_leans),
        cmocka_unit_test(a_wedge_is_no_step_up_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
