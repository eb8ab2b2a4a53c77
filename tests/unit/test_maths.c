/* Angles, vectors, transforms, hashes and random numbers. */
#include "base/hash.h"
#include "base/maths/random.h"
#include "base/maths/transform.h"
#include "support/near.h"

static void right_angles_are_exact(void **state) {
    (void)state;
    static const double sines[] = {0, 1, 0, -1};
    for (int quarter = -12; quarter <= 12; quarter++) {
        assert_true(sin_degrees(quarter * 90) == sines[(quarter + 12) % 4]);
        assert_true(cos_degrees(quarter * 90) == sines[(quarter + 13) % 4]);
    }
}

/* libm's long double routines are not among those that the linker redirects. */
static void angles_agree_with_libm(void **state) {
    (void)state;
    for (int step = -100; step <= 100; step++) {
        double degrees = step * 7.25;
        long double radians = degrees * M_PIl / 180;
        assert_near(sin_degrees(degrees), sinl(radians), 1e-12);
        assert_near(cos_degrees(degrees), cosl(radians), 1e-12);
        assert_near(atan2_degrees((double)sinl(radians), (double)cosl(radians)),
                    wrap_degrees(degrees), 1e-12);
    }
    assert_near(acos_degrees(0.5), 60, 1e-12);
    assert_near(acos_degrees(-1.5), 180, 1e-12);
}

static void a_half_turn_reads_as_plus_180(void **state) {
    (void)state;
    assert_true(wrap_degrees(-180) == 180 && wrap_degrees(540) == 180 && wrap_degrees(181) == -179);
    assert_true(atan2_degrees(-0.0, -1) == 180 && atan2_degrees(0, -0.0) == 0);
    assert_false(signbit(wrap_degrees(-360)) || signbit(wrap_degrees(-0.0)));
}

static void rotations_follow_unreals_axes(void **state) {
    (void)state;
    Vec3 forward = {1, 0, 0}, up = {0, 0, 1};
    assert_at(vec3_turned(forward, 90), 0, 1, 0, 1e-9);
    assert_at(quat_rotate(quat_from_angles(0, 90, 0), forward), 0, 1, 0, 1e-9);
    assert_at(quat_rotate(quat_from_angles(90, 0, 0), forward), 0, 0, 1, 1e-9);
    assert_at(quat_rotate(quat_from_angles(0, 0, 90), up), 0, 1, 0, 1e-9);
    assert_at(quat_rotate(quat_from_angles(0, 90, 90), up), -1, 0, 0, 1e-9);
    assert_at(quat_rotate(quat_from_angles(30, 90, 45), forward), 0, sqrt(3) / 2, 0.5, 1e-9);
    assert_at(vec3_from_angles(90, 30), 0, sqrt(3) / 2, 0.5, 1e-9);
}

static void transforms_compose_and_invert(void **state) {
    (void)state;
    Transform outer = transform_upright((Vec3){100, 0, 0}, 90);
    Transform inner = {{10, 0, 5}, quat_from_angles(90, 0, 0)};
    Transform both = transform_mul(outer, inner);
    assert_at(transform_point(both, (Vec3){2, 3, 0}), 97, 10, 7, 1e-9);
    assert_at(transform_point(transform_inverse(both), (Vec3){97, 10, 7}), 2, 3, 0, 1e-9);
}

static void a_blend_takes_the_shorter_arc_at_an_even_speed(void **state) {
    (void)state;
    Transform from = transform_upright((Vec3){0, 0, 0}, 120);
    Transform to = transform_upright((Vec3){8, 0, 0}, -120);
    Transform quarter = transform_blend(from, to, 0.25);
    assert_at(quarter.position, 2, 0, 0, 1e-9);
    assert_at(quat_rotate(quarter.rotation, (Vec3){1, 0, 0}), -sqrt(3) / 2, 0.5, 0, 1e-9);
    assert_at(quat_rotate(quat_blend(to.rotation, to.rotation, 0.5), (Vec3){1, 0, 0}), -0.5,
              -sqrt(3) / 2, 0, 1e-9);
}

static void vectors_keep_their_edge_cases(void **state) {
    (void)state;
    assert_true(vec3_is_zero(vec3_normalized((Vec3){0, 0, 0})));
    assert_at(vec3_normalized((Vec3){0, 3, 4}), 0, 0.6, 0.8, 1e-9);
    assert_at(vec3_cross((Vec3){1, 0, 0}, (Vec3){0, 1, 0}), 0, 0, 1, 1e-9);
    assert_true(vec3_in_world((Vec3){1e6, -1e6, 0}));
    assert_false(vec3_in_world((Vec3){0, 0, 1e6 + 1}) || vec3_in_world((Vec3){NAN, 0, 0}));
}

static void hashes_follow_values_and_their_order(void **state) {
    (void)state;
    assert_true(hash_number(0, 0.0) == hash_number(0, -0.0));
    assert_true(hash_number(0, NAN) == hash_number(0, -NAN));
    assert_true(hash_text(0, NULL) != hash_text(0, ""));
    assert_true(hash_text(hash_text(0, "a"), "bc") != hash_text(hash_text(0, "ab"), "c"));
    assert_true(hash_vec3(0, (Vec3){1, 2, 3}) != hash_vec3(0, (Vec3){2, 1, 3}));
}

static void the_random_stream_is_splitmix64(void **state) {
    (void)state;
    Random random = {0};
    assert_true(random_bits(&random) == 0xe220a8397b1dcdafU);
    assert_true(random_bits(&random) == 0x6e789e6aa1b965f4U);
    int counts[4] = {0};
    for (int i = 0; i < 4000; i++)
        counts[random_below(&random, 4)]++;
    for (int i = 0; i < 4; i++)
        assert_in_range(counts[i], 900, 1100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(angles_agree_with_libm),
        cmocka_unit_test(a_half_turn_reads_as_plus_180),
        cmocka_unit_test(rotations_follow_unreals_axes),
        cmocka_unit_test(transforms_compose_and_invert),
        cmocka_unit_test(a_blend_takes_the_shorter_arc_at_an_even_speed),
        cmocka_unit_test(vectors_keep_their_edge_cases),
        cmocka_unit_test(hashes_follow_values_and_their_order),
        cmocka_unit_test(the_random_stream_is_splitmix64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
