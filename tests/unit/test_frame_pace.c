/* Frames against a display that is only arithmetic. */
#include "support/near.h"
#include "view/devices/frame_pace.h"

/* Its swap returns at the next refresh. Gives the most refreshes that one frame stayed for. */
static int longest_stay(double rate, double work) {
    double now = 0;
    int longest = 0;
    for (int frame = 0, shown = 0; frame < 1000; frame++) {
        double start = now;
        int refresh = (int)ceil((now + work) * rate);
        now = refresh / rate;
        now += frame_pace_wait(now - start, true);
        longest = refresh - shown > longest ? refresh - shown : longest;
        shown = refresh;
    }
    return longest;
}

static void every_refresh_of_any_display_gets_a_frame(void **state) {
    (void)state;
    const double rates[] = {30, 59.94, 60, 75, 144, 165, 240, 360, 540};
    for (int i = 0; i < 9; i++) {
        assert_int_equal(longest_stay(rates[i], 0.1 / rates[i]), 1);
        assert_int_equal(longest_stay(rates[i], 0.95 / rates[i]), 1);
        assert_int_equal(longest_stay(rates[i], 1.5 / rates[i]), 2);
    }
}

static void frames_that_no_display_paces_do_not_spin(void **state) {
    (void)state;
    assert_near(frame_pace_wait(0.001, false), 1.0 / 144 - 0.001, 1e-12);
    assert_near(frame_pace_wait(0.001, true), 1.0 / 600 - 0.001, 1e-12);
    assert_near(frame_pace_wait(1, false), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_refresh_of_any_display_gets_a_frame),
        cmocka_unit_test(frames_that_no_display_paces_do_not_spin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
