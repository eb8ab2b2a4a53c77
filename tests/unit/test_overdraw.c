/* How much of the picture a quad is charged for. */
#include "support/near.h"
#include "view/render/overdraw.h"
#include "view/stage/camera.h"

/* The camera is at the origin. 100 ahead, it sees 100 to each side and 56.25 up and down. */
static Camera at_origin(void) {
    return camera_make(transform_upright((Vec3){0}, 0), 90, 16.0 / 9);
}

static bool spend(double *spent, const Vec3 corners[4]) {
    Camera camera = at_origin();
    return overdraw_spend(spent, camera.view_projection, corners);
}

static bool spend_on_wall(double *spent, double x, double left, double right, double up) {
    return spend(spent, (Vec3[]){{x, left, -up}, {x, right, -up}, {x, right, up}, {x, left, up}});
}

static double share_of_wall(double x, double left, double right, double up) {
    double spent = 0;
    assert_true(spend_on_wall(&spent, x, left, right, up));
    return spent;
}

static void only_what_is_in_the_picture_counts(void **state) {
    (void)state;
    assert_near(share_of_wall(100, -10, 10, 5.625), 0.01, 1e-6);
    assert_near(share_of_wall(100, 10, -10, 5.625), 0.01, 1e-6);
    assert_near(share_of_wall(100, 50, 1e6, 1e6), 0.25, 1e-6);
    assert_near(share_of_wall(100, -1e6, 1e6, 1e6), 1, 1e-6);
    assert_near(share_of_wall(100, 101, 1e6, 1e6), 0, 0);
    assert_near(share_of_wall(-100, -1e6, 1e6, 1e6), 0, 0);
    assert_near(share_of_wall(CAMERA_NEAR / 2, -1e6, 1e6, 1e6), 0, 0);
}

static void a_floor_that_passes_under_the_camera_is_half_the_picture(void **state) {
    (void)state;
    double spent = 0;
    spend(&spent, (Vec3[]){{-1e6, -1e6, -50}, {1e6, -1e6, -50}, {1e6, 1e6, -50}, {-1e6, 1e6, -50}});
    assert_near(spent, 0.5, 1e-3);
}

static void the_allowance_is_a_hundred_pictures(void **state) {
    (void)state;
    double spent = 0;
    int drawn = 0;
    for (int i = 0; i < 1000; i++)
        drawn += spend_on_wall(&spent, 100, 0, 1e6, 1e6);
    assert_in_range(drawn, 200, 201);
}

static void a_box_costs_its_largest_face_and_nothing_out_of_sight(void **state) {
    (void)state;
    Camera camera = at_origin();
    double spent = 0;
    assert_true(overdraw_spend_box(&spent, &camera, (Vec3){100, 0, 0}, (Vec3){20, 1, 11.25}));
    assert_near(spent, 0.01, 1e-6);
    assert_true(overdraw_spend_box(&spent, &camera, (Vec3){0}, (Vec3){900, 900, 900}));
    assert_near(spent, 1.01, 1e-6);
    spent = MOST_OVERDRAW;
    assert_false(overdraw_spend_box(&spent, &camera, (Vec3){100, 0, 0}, (Vec3){9, 9, 9}));
    assert_true(overdraw_spend_box(&spent, &camera, (Vec3){-100, 0, 0}, (Vec3){9, 9, 9}));
    assert_near(spent, MOST_OVERDRAW, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_is_in_the_picture_counts),
        cmocka_unit_test(a_floor_that_passes_under_the_camera_is_half_the_picture),
        cmocka_unit_test(the_allowance_is_a_hundred_pictures),
        cmocka_unit_test(a_box_costs_its_largest_face_and_nothing_out_of_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
